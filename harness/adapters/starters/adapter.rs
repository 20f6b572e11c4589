//! A starter adapter in Rust (docs/adapter.md). Game asks `arbiter serve uci`, so that it runs as it
//! stands: make it call your library instead.
//!
//!     rustc -O adapter.rs
//!     arbiter check --adapter ./adapter
use std::io::{self, BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

struct Game {
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    position: String,
}

/// An `Err` from `load` or `play` refuses the FEN or the move.
impl Game {
    fn new() -> io::Result<Game> {
        let oracle = Command::new("arbiter")
            .args(["serve", "uci"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        Ok(Game {
            requests: oracle.stdin.expect("piped"),
            replies: BufReader::new(oracle.stdout.expect("piped")),
            position: "startpos moves".to_string(),
        })
    }

    fn load(&mut self, fen: &str) -> Result<(), String> {
        self.position = format!("fen {fen} moves");
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        self.position += &format!(" {text}");
        Ok(())
    }

    fn moves(&mut self) -> Vec<String> {
        let request = format!("position {}\nperft 1\nisready\n", self.position);
        self.requests.write_all(request.as_bytes()).expect("the oracle runs");
        let lines = (&mut self.replies).lines().map(Result::unwrap);
        lines
            .take_while(|line| line != "readyok")
            .filter_map(|line| line.strip_suffix(": 1").map(str::to_string))
            .filter(|text| !text.contains(' '))
            .collect()
    }
}

fn verdict(result: Result<(), String>) -> String {
    result.map_or_else(|why| format!("@rejected {why}"), |()| "@ok".to_string())
}

fn main() -> io::Result<()> {
    let mut game = Game::new()?;
    for line in io::stdin().lock().lines() {
        let line = line?;
        let reply = match line.split_once(' ').unwrap_or((&line, "")) {
            ("hello", _) => "@ok 1 load play moves name Rust starter".to_string(),
            ("load", fen) => verdict(game.load(fen)),
            ("play", moves) => verdict(moves.split(' ').try_for_each(|text| game.play(text))),
            ("moves", _) => format!("@ok {}", game.moves().join(" ")),
            _ => "@unsupported".to_string(),
        };
        println!("{reply}"); // flushes at each newline
    }
    Ok(())
}
