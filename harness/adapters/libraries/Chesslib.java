// The adapter for bhlangonijr's chesslib: arbiter check --library chesslib[=CLASSPATH]
// Methods that only some versions have are looked up by name.
import com.github.bhlangonijr.chesslib.Board;
import com.github.bhlangonijr.chesslib.Piece;
import com.github.bhlangonijr.chesslib.Square;
import com.github.bhlangonijr.chesslib.game.Game;
import com.github.bhlangonijr.chesslib.game.GameFactory;
import com.github.bhlangonijr.chesslib.game.PlayerType;
import com.github.bhlangonijr.chesslib.move.Move;
import com.github.bhlangonijr.chesslib.move.MoveConversionException;
import com.github.bhlangonijr.chesslib.move.MoveGenerator;
import com.github.bhlangonijr.chesslib.move.MoveList;
import com.github.bhlangonijr.chesslib.pgn.PgnException;
import com.github.bhlangonijr.chesslib.pgn.PgnHolder;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

@SuppressWarnings("deprecation")
public class Chesslib {
    interface Question {
        Object answer(String text) throws Exception;
    }

    interface Command {
        void run(String text) throws Exception;
    }

    static class Rejected extends Exception {
        Rejected(String why) {
            super(why);
        }
    }

    static final String START = new Board().getFen();
    static final Map<String, Question> handlers = new LinkedHashMap<>();
    static Board board = new Board();
    static MoveList played = new MoveList();

    static boolean has(String method, Class<?>... parameters) {
        try {
            return Board.class.getMethod(method, parameters) != null;
        } catch (NoSuchMethodException absent) {
            return false;
        }
    }

    static Object call(String method) throws Exception {
        return Board.class.getMethod(method).invoke(board);
    }

    static void load(String fen) {
        board = new Board();
        board.loadFromFen(fen);
        played = new MoveList(fen);
    }

    static void play(Move move) throws Rejected {
        if (!board.doMove(move, true)) throw new Rejected("doMove returned false");
        played.add(move);
    }

    static void playSan(String san) throws Exception {
        MoveList read = new MoveList(board.getFen());
        read.addSanMove(san, true, true);
        if (read.isEmpty()) throw new Rejected("no move");
        play(read.getLast());
    }

    static List<Move> legalMoves() throws Exception {
        return MoveGenerator.generateLegalMoves(board);
    }

    static String coordinates(Move move) {
        return move.toString().toLowerCase(Locale.ROOT);
    }

    static String moves(String unused) throws Exception {
        StringBuilder all = new StringBuilder();
        for (Move move : legalMoves()) all.append(coordinates(move)).append(' ');
        return all.toString();
    }

    static String captures(String unused) throws Exception {
        StringBuilder all = new StringBuilder();
        for (Object move : (List<?>) call("pseudoLegalCaptures"))
            if (board.isMoveLegal((Move) move, false)) all.append(coordinates((Move) move) + " ");
        return all.toString();
    }

    static String san(String unused) throws Exception {
        StringBuilder all = new StringBuilder();
        for (Move move : legalMoves()) {
            MoveList line = new MoveList(board.getFen());
            line.add(move);
            all.append(line.toSanArray()[0] + ":" + coordinates(move) + " ");
        }
        return all.toString();
    }

    static long perft(int depth) throws Exception {
        List<Move> moves = legalMoves();
        if (depth == 1) return moves.size();
        long total = 0;
        for (Move move : moves) {
            board.doMove(move);
            total += perft(depth - 1);
            board.undoMove();
        }
        return total;
    }

    static String status(String unused) throws Exception {
        String said = "check:" + board.isKingAttacked() + " checkmate:" + board.isMated()
                + " stalemate:" + board.isStaleMate() + " draw:" + board.isDraw()
                + " insufficient_material:" + board.isInsufficientMaterial();
        if (has("isRepetition")) said += " threefold_repetition:" + call("isRepetition");
        if (has("isRepetition", int.class))
            said += " fivefold_repetition:"
                    + Board.class.getMethod("isRepetition", int.class).invoke(board, 5);
        return said;
    }

    /** The piece is a FEN letter, or "" to leave the square empty. */
    static void edit(String name, String letter) {
        Square square = Square.valueOf(name.toUpperCase(Locale.ROOT));
        if (board.getPiece(square) != Piece.NONE) board.unsetPiece(board.getPiece(square), square);
        if (!letter.isEmpty()) board.setPiece(Piece.values()["PNBRQKpnbrqk".indexOf(letter)], square);
        played = new MoveList(board.getFen());
    }

    /** Only from a file can every version read a game. */
    static void readPgn(String hex) throws Exception {
        byte[] bytes = new byte[hex.length() / 2];
        for (int i = 0; i < bytes.length; i++)
            bytes[i] = (byte) Integer.parseInt(hex.substring(2 * i, 2 * i + 2), 16);
        Path file = Files.write(Files.createTempFile("arbiter", ".pgn"), bytes);
        PgnHolder holder = new PgnHolder(file.toString());
        try {
            holder.loadPgn();
        } finally {
            Files.delete(file);
        }
        if (holder.getGame().isEmpty()) throw new Rejected("no game");
        Game game = holder.getGame().get(0);
        game.loadMoveText();
        load(game.getHalfMoves().getStartFen());
        for (Move move : game.getHalfMoves()) play(move);
    }

    static String writePgn(String unused) throws Exception {
        com.github.bhlangonijr.chesslib.game.Event event = GameFactory.newEvent("?");
        event.setSite("?");
        event.setStartDate("????.??.??");
        Game game = GameFactory.newGame("1", GameFactory.newRound(event, 1));
        game.setWhitePlayer(GameFactory.newPlayer(PlayerType.HUMAN, "?"));
        game.setBlackPlayer(GameFactory.newPlayer(PlayerType.HUMAN, "?"));
        game.setPlyCount(String.valueOf(played.size()));
        game.setMoveText(new StringBuilder());
        game.setHalfMoves(new MoveList(played));
        if (!played.getStartFen().equals(START)) game.setFen(played.getStartFen());
        byte[] bytes = game.toPgn(true, true).getBytes(StandardCharsets.UTF_8);
        return String.format("%0" + 2 * bytes.length + "x", new BigInteger(1, bytes));
    }

    static void command(String name, Command command) {
        handlers.put(name, text -> {
            command.run(text);
            return "";
        });
    }

    /** It has no `try` or `tryfen`: doMove and loadFromFen trust their input. */
    static void addHandlers() {
        command("load", Chesslib::load);
        command("play", text -> {
            for (String move : text.split(" ")) play(new Move(move, board.getSideToMove()));
        });
        command("undo", text -> {
            board.undoMove();
            played.removeLast();
        });
        command("trysan", Chesslib::playSan);
        command("copy", text -> board = board.clone());
        command("put", text -> edit(text.substring(2), text.substring(0, 1)));
        command("remove", square -> edit(square, ""));
        command("readpgn", Chesslib::readPgn);
        handlers.put("writepgn", Chesslib::writePgn);
        handlers.put("moves", Chesslib::moves);
        handlers.put("perft", depth -> perft(Integer.parseInt(depth)));
        handlers.put("fen", text -> board.getFen());
        handlers.put("san", Chesslib::san);
        handlers.put("status", Chesslib::status);
        String key = has("getIncrementalHashKey") ? "getIncrementalHashKey" : "hashCode";
        handlers.put("key", text -> call(key));
        if (has("pseudoLegalCaptures")) handlers.put("captures", Chesslib::captures);
    }

    static String reply(String request, String text) {
        if (request.equals("hello"))
            return "@ok 1 " + String.join(" ", handlers.keySet()) + " name chesslib";
        if (!handlers.containsKey(request)) return "@unsupported";
        try {
            return "@ok " + handlers.get(request).answer(text);
        } catch (Rejected | MoveConversionException | PgnException refusal) {
            return "@rejected " + refusal.getMessage();
        } catch (InvocationTargetException wrapper) {
            return "@threw " + wrapper.getCause();
        } catch (Exception | StackOverflowError error) {
            return "@threw " + error;
        }
    }

    public static void main(String[] arguments) throws Exception {
        addHandlers();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ", 2);
            System.out.println(reply(words[0], words.length > 1 ? words[1] : "").replace('\n', ' '));
        }
    }
}
