// A starter adapter in Java (docs/adapter.md). Game asks `arbiter serve uci`, so that it runs as it
// stands: make it call your library instead.
//
//     javac Adapter.java
//     arbiter check --adapter 'java Adapter'
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

public class Adapter {
    /** Refuses a FEN or a move by throwing IllegalArgumentException. */
    static class Game {
        private final PrintWriter requests;
        private final BufferedReader replies;
        private String position = "startpos moves";

        Game() throws IOException {
            Process oracle = new ProcessBuilder("arbiter", "serve", "uci").start();
            requests = new PrintWriter(oracle.getOutputStream(), true);
            replies = new BufferedReader(new InputStreamReader(oracle.getInputStream()));
        }

        void load(String fen) {
            position = "fen " + fen + " moves";
        }

        void play(String move) {
            position += " " + move;
        }

        List<String> moves() throws IOException {
            requests.println("position " + position + "\nperft 1\nisready");
            List<String> moves = new ArrayList<>();
            for (String line; !(line = replies.readLine()).equals("readyok"); )
                if (line.matches("\\w+: 1")) moves.add(line.split(":")[0]);
            return moves;
        }
    }

    static String reply(Game game, String request, String text) throws IOException {
        switch (request) {
            case "hello":
                return "@ok 1 load play moves name Java starter";
            case "moves":
                return "@ok " + String.join(" ", game.moves());
            case "load":
                game.load(text);
                return "@ok";
            case "play":
                for (String move : text.split(" ")) game.play(move);
                return "@ok";
            default:
                return "@unsupported";
        }
    }

    public static void main(String[] arguments) throws IOException {
        Game game = new Game();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ", 2);
            try {
                System.out.println(reply(game, words[0], words.length > 1 ? words[1] : ""));
            } catch (IllegalArgumentException refusal) {
                System.out.println("@rejected " + refusal.getMessage());
            } catch (RuntimeException error) {
                System.out.println("@threw " + error);
            }
        }
    }
}
