"""The rules that the adapter protocol does not reach, asked through the program's commands."""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

from common import WORK, Failure, run

# Each question, with its answer as words.
Answers = dict[str, str]

RESULTS = ["1-0", "0-1", "1/2-1/2"]
NOTATIONS = [["lan"], *(["san", "--lang", letters] for letters in ("fr", "de", "es", "figurine"))]
BLOCKADES = 600
SEARCHED_NODES = 2000


def is_chess960(fen: str) -> bool:
    return re.search("[A-Ha-h]", fen.split()[2]) is not None


def with_gaps_counted(board: str) -> str:
    """From a 1 for each empty square to FEN."""
    return re.sub("1+", lambda gap: str(len(gap[0])), board)


@dataclass(frozen=True)
class Game:
    fen: str
    moves: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join([self.fen, *self.moves])

    def pgn(self, result: str) -> str:
        variant = '[Variant "Chess960"]\n' * is_chess960(self.fen)
        tags = f'[Result "{result}"]\n{variant}[SetUp "1"]\n[FEN "{self.fen}"]\n'
        return f"{tags}\n{' '.join(self.moves)} {result}\n\n"


def written(name: str, text: str) -> Path:
    (WORK / name).write_text(text, encoding="utf-8")
    return WORK / name


def json_of(program: Path, *arguments: str | Path) -> dict[str, list[dict[str, object]]]:
    report = WORK / "answers.json"
    report.unlink(missing_ok=True)
    done = run(program, *arguments, "--json", report)
    if not report.exists():
        raise Failure(f"{program} {arguments[0]} gave no answer", done.stdout.splitlines()[-5:])
    return dict(json.loads(report.read_text(encoding="utf-8")))


def standings(program: Path, games: list[Game]) -> Answers:
    """The library's own word on how a game stands, which the adapter's statuses take apart."""
    answers = {}
    for game in games:
        shown = run(program, "show", "--fen", game.fen, "--moves", " ".join(game.moves), "--json", "-")
        words = [f"exit:{shown.returncode}"]
        if shown.returncode == 0:
            facts = json.loads(shown.stdout)
            words = [facts["status"], *sorted(facts["claims"])]
            words += ["unreachable"] * bool(facts["unreachable"])
        answers[f"show {game}"] = " ".join(words)
    return answers


def blockade(chance: random.Random) -> str:
    """Locked pawns, with each king on its own side and perhaps a few pieces anywhere."""
    board = [["1"] * 8 for _ in range(8)]
    first_file, stride = chance.randrange(2), chance.choice([1, 2, 2, 3])
    rank = chance.randint(2, 4)
    for file in range(first_file, 8, stride):
        white = rank + (file % 2 if stride == 1 else chance.random() < 0.1) - (rank == 4)
        board[white][file], board[white + 1][file] = "P", "p"
    for piece in chance.choices("BBBbbbNnRrPp", k=chance.randrange(4)):
        board[chance.randint(1, 6)][chance.randrange(8)] = piece
    board[0][chance.randrange(8)], board[7][chance.randrange(8)] = "K", "k"
    rows = "/".join("".join(row) for row in reversed(board))
    return f"{with_gaps_counted(rows)} {chance.choice('wb')} - - 0 1"


def mating_chances(program: Path, fens: list[str], nodes: int) -> Answers:
    """5.2.2 and 6.9, for each side."""
    file = written("winnable.fen", "".join(fen + "\n" for fen in fens))
    answers = {}
    for position in json_of(program, "winnable", file, "--nodes", str(nodes))["positions"]:
        fen = fens[int(str(position["line"])) - 1]
        for side, mark in zip(("white", "black"), str(position["answer"])):
            answers[f"winnable --nodes {nodes} {fen} {side}"] = mark
    return answers


def results(program: Path, games: list[Game], *options: str) -> Answers:
    """The article by which `check` faults each game, if it is given each result in turn."""
    played = [(game, result) for game in games for result in RESULTS]
    file = written("results.pgn", "".join(game.pgn(result) for game, result in played))
    faults: list[list[str]] = [[] for _ in played]
    for finding in json_of(program, "check", file, "--seed", "1", *options)["findings"]:
        source = finding["source"]
        if isinstance(source, dict) and source["game"]:
            faults[source["game"] - 1].append(str(finding["rule"]))
    return {
        " ".join(["check", *options, str(game), result]): " ".join(sorted(articles)) or "lawful"
        for (game, result), articles in zip(played, faults)
    }


def notations(program: Path, games: list[Game]) -> Answers:
    """How each game is written, and what that is read back as."""
    file = written("games.pgn", "".join(game.pgn("*") for game in games))
    answers = {}
    for notation in NOTATIONS:
        lines = run(program, "convert", file, "--to", *notation).stdout.splitlines()
        spelt = [Game(game.fen, tuple(line.split())) for game, line in zip(games, lines)]
        foreign = written("foreign.pgn", "".join(game.pgn("*") for game in spelt))
        language = ["--from-lang", notation[-1]] * ("--lang" in notation)
        read = run(program, "convert", foreign, *language, "--to", "uci").stdout.splitlines()
        for game, line, moves in zip(games, lines, read):
            answers[f"convert --to {' '.join(notation)} {game}"] = f"{line} {moves}"
    return answers


def ask(program: Path, games: list[Game], fens: list[str]) -> Answers:
    played = [game for game in games if game.moves]
    return {
        **standings(program, games),
        **mating_chances(program, fens, 0),
        **results(program, played),
        **results(program, played, "--strict"),
        **notations(program, played),
    }


def compare(base: Path, change: Path, games: list[Game]) -> tuple[Answers, Answers]:
    """Both programs' answers. What a search decides within a budget is a matter of tuning and not
    of the Laws, so only the verdicts that both reach are compared."""
    chance = random.Random("blockades")
    fens = sorted({game.fen for game in games} | {blockade(chance) for _ in range(BLOCKADES)})
    before, after = ask(base, games, fens), ask(change, games, fens)
    searched = mating_chances(change, fens, SEARCHED_NODES)
    for question, mark in mating_chances(base, fens, SEARCHED_NODES).items():
        if "?" not in mark + searched.get(question, "?"):
            before[question], after[question] = mark, searched[question]
    return before, after
