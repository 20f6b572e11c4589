"""A starter adapter in Python (docs/adapter.md).

Game asks `arbiter serve uci`, so that it runs as it stands: make it call your library instead.

    arbiter check --adapter 'python3 adapter.py'
"""

import re
import subprocess
import sys
from itertools import takewhile


class Game:
    """Refuses a FEN or a move by raising ValueError."""

    def __init__(self) -> None:
        pipe = subprocess.PIPE
        oracle = subprocess.Popen(["arbiter", "serve", "uci"], stdin=pipe, stdout=pipe, text=True)
        assert oracle.stdin and oracle.stdout
        self.requests, self.replies = oracle.stdin, oracle.stdout
        self.position = "startpos moves"

    def load(self, fen: str) -> None:
        self.position = f"fen {fen} moves"

    def play(self, move: str) -> None:
        self.position += f" {move}"

    def moves(self) -> list[str]:
        print(f"position {self.position}\nperft 1\nisready", file=self.requests, flush=True)
        lines = takewhile(lambda line: line != "readyok\n", self.replies)
        return re.findall(r"^(\w+): 1$", "".join(lines), re.MULTILINE)


def reply(game: Game, request: str, text: str) -> str:
    if request == "hello":
        return "@ok 1 load play moves name Python starter"
    if request == "moves":
        return "@ok " + " ".join(game.moves())
    if request == "load":
        game.load(text)
    elif request == "play":
        for move in text.split():
            game.play(move)
    else:
        return "@unsupported"
    return "@ok"


def main() -> None:
    game = Game()
    for line in sys.stdin:
        request, _, text = line.strip().partition(" ")
        try:
            print(reply(game, request, text), flush=True)
        except ValueError as error:
            print(f"@rejected {error!r}", flush=True)
        except Exception as error:
            print(f"@threw {error!r}", flush=True)


if __name__ == "__main__":
    main()
