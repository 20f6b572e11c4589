"""The adapter for python-chess, from 0.22 on: arbiter check --library python-chess[=FOLDER]"""

import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, Callable, Dict, Iterable, Optional

FOLDER = "".join(sys.argv[1:])
sys.path.insert(0, FOLDER or ".")
try:
    chess: Any = import_module("chess")
    if FOLDER and not Path(FOLDER, "chess", "__init__.py").exists():
        raise ImportError(f"{FOLDER} holds no package 'chess'")
    pgn: Any = import_module("chess.pgn")
    polyglot: Any = import_module("chess.polyglot")
except (ImportError, AttributeError) as trouble:
    advice = "run 'pip install chess', or name another interpreter in $PYTHON"
    print(f"{sys.executable} cannot import python-chess ({trouble}); {advice}", file=sys.stderr)
    sys.exit(127)

STATUSES = {
    "check": "is_check",
    "checkmate": "is_checkmate",
    "stalemate": "is_stalemate",
    "insufficient_material": "is_insufficient_material",
    "threefold_repetition": "is_repetition",
    "fivefold_repetition": "is_fivefold_repetition",
    "can_claim_threefold": "can_claim_threefold_repetition",
    "can_claim_fifty_moves": "can_claim_fifty_moves",
    "game_over": "is_game_over",
}
# With no legal move these are false by design, since the game has ended in another way.
CLOCK_STATUSES = {"fifty_moves": "is_fifty_moves", "seventy_five_moves": "is_seventyfive_moves"}


class Game:
    """A method for each request. It refuses its input by raising ValueError."""

    def __init__(self) -> None:
        self.board = chess.Board()

    def load(self, fen: str) -> None:
        self.board = chess.Board(fen)

    def load960(self, fen: str) -> None:
        self.board = chess.Board(fen, chess960=True)

    def tryfen(self, fen: str) -> None:
        board = chess.Board(fen)
        if not board.is_valid():
            raise ValueError(f"status {board.status()!r}")
        self.board = board

    def play(self, moves: str) -> None:
        for move in moves.split():
            self.board.push_uci(move)

    def try_move(self, text: str) -> None:
        """The library has two ways to validate a move, and they must agree."""
        move = chess.Move.from_uci(text)
        is_legal = self.board.is_legal(move)
        try:
            parsed = self.board.parse_uci(text)
        except ValueError:
            parsed = None
        if move.promotion is None and bool(is_legal) != bool(parsed):
            raise AssertionError(f"is_legal() and parse_uci() disagree about {text}")
        self.push(parsed)

    def trysan(self, san: str) -> None:
        self.push(self.board.parse_san(san))

    def push(self, move: Any) -> None:
        if not move:
            raise ValueError("no move, or a null move")
        self.board.push(move)

    def undo(self, _: str) -> None:
        self.board.pop()

    def spell(self, moves: Iterable[Any]) -> str:
        return " ".join(self.board.uci(move) for move in moves)

    def moves(self, _: str) -> str:
        return self.spell(self.board.legal_moves)

    def captures(self, _: str) -> str:
        return self.spell(self.board.generate_legal_captures())

    def checks(self, _: str) -> str:
        return self.spell(filter(self.board.gives_check, list(self.board.legal_moves)))

    def count(self, depth: int) -> int:
        moves = list(self.board.legal_moves)
        if depth == 1:
            return len(moves)
        total = 0
        for move in moves:
            self.board.push(move)
            total += self.count(depth - 1)
            self.board.pop()
        return total

    def perft(self, depth: str) -> str:
        return str(self.count(int(depth)))

    def fen(self, _: str) -> str:
        return str(self.board.fen())

    def san(self, _: str) -> str:
        board = self.board
        return " ".join(f"{board.san(move)}:{board.uci(move)}" for move in list(board.legal_moves))

    def status(self, _: str) -> str:
        methods = {**STATUSES, **CLOCK_STATUSES} if any(self.board.legal_moves) else STATUSES
        known = {name: getattr(self.board, method, None) for name, method in methods.items()}
        return " ".join(f"{name}:{bool(test()):d}" for name, test in known.items() if test)

    def key(self, _: str) -> str:
        return f"{polyglot.zobrist_hash(self.board):016x}"

    def verify(self, _: str) -> None:
        fen = self.board.fen(en_passant="fen")
        if self.board != chess.Board(fen, chess960=self.board.chess960):
            raise AssertionError(f"the board is not equal to its own FEN, {fen}")

    def copy(self, _: str) -> None:
        original, self.board = self.board, self.board.copy()
        original.clear()  # shows what the two still share

    def put(self, text: str) -> None:
        piece, square = text.split()
        self.board.set_piece_at(chess.SQUARE_NAMES.index(square), chess.Piece.from_symbol(piece))

    def remove(self, square: str) -> None:
        self.board.remove_piece_at(chess.SQUARE_NAMES.index(square))

    def readpgn(self, digits: str) -> None:
        # As a file opened in text mode gives it, with its line ends translated.
        text = io.TextIOWrapper(io.BytesIO(bytes.fromhex(digits)), "utf-8", "replace")
        node = pgn.read_game(text)
        if node is None or node.errors:
            raise ValueError(node.errors[0] if node else "no game")
        self.board = node.board()
        while node.variations:
            node = node.variations[0]
            self.board.push(node.move)

    def writepgn(self, _: str) -> str:
        return str(pgn.Game.from_board(self.board)).encode().hex()


Handler = Callable[[str], Optional[str]]


def handlers_of(game: Game) -> Dict[str, Handler]:
    names = """load load960 play undo moves captures perft fen san status trysan tryfen key verify
        copy put remove readpgn writepgn""".split()
    if hasattr(game.board, "gives_check"):
        names.append("checks")
    handlers = {"try": game.try_move, **{name: getattr(game, name) for name in names}}
    greeting = f"1 {' '.join(handlers)} name python-chess {chess.__version__}"
    return {**handlers, "hello": lambda _: greeting}


def reply(handler: Optional[Handler], text: str) -> str:
    try:
        return f"@ok {handler(text) or ''}" if handler else "@unsupported"
    except ValueError as error:
        return f"@rejected {error!r}"
    except Exception as error:
        return f"@threw {error!r}"


def main() -> None:
    handlers = handlers_of(Game())
    for line in sys.stdin:
        request, _, text = line.rstrip("\r\n").partition(" ")
        print(reply(handlers.get(request), text), flush=True)


if __name__ == "__main__":
    main()
