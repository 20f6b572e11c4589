#!/usr/bin/env python3
"""Holds the frozen counts of corpus/ to Stockfish, and gives new lines theirs.

Uses nothing of Arbiter, so that the counts owe nothing to the code that they test.
"""

import argparse
import functools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

MOST_NODES = 200_000
DEEPEST = 7
# Marks a position that crashes Stockfish or overflows its list; Fairy-Stockfish counts those.
BEYOND = 'c0 "beyond Stockfish"'


class Engine:
    def __init__(self, name: str) -> None:
        program = shutil.which(name, path=os.environ["PATH"] + ":/usr/games")
        if not program:
            sys.exit(f"no program '{name}'; 'ci/deps peer' installs it")
        self.process = subprocess.Popen(
            [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def count(self, line: str, depth: int) -> int:
        assert self.process.stdin and self.process.stdout
        fen = line.split(";")[0].strip()
        moves = re.search(r";\s*moves ([^;]*)", line)
        chess960 = re.search("[A-Ha-h]", fen.split()[2]) is not None
        self.process.stdin.write(
            f"setoption name UCI_Chess960 value {str(chess960).lower()}\n"
            f"position fen {fen} moves {moves[1] if moves else ''}\ngo perft {depth}\n"
        )
        self.process.stdin.flush()
        for reply in self.process.stdout:
            if reply.startswith("Nodes searched:"):
                return int(reply.split(":")[1])
        raise EOFError("the engine ended without a count")


@functools.cache
def started(name: str) -> Engine:
    return Engine(name)


def counts_of(line: str) -> list[tuple[int, int]]:
    return [(int(depth), int(nodes)) for depth, nodes in re.findall(r";\s*D(\d+) (\d+)", line)]


def with_counts(engine: Engine, line: str) -> str:
    line = line.rstrip("; ")
    for depth in range(1, DEEPEST + 1):
        nodes = engine.count(line, depth)
        if nodes > MOST_NODES:
            break
        line += f"; D{depth} {nodes}"
        if nodes == 0:
            break
    return line


def differences(engine: Engine, line: str) -> list[str]:
    if not counts_of(line):
        return ["no counts; run ci/corpus.py --freeze"]
    return [
        f"D{depth} is {frozen}, but Stockfish counts {nodes}"
        for depth, frozen in counts_of(line)
        if (nodes := engine.count(line, depth)) != frozen
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: corpus/*.epd")
    parser.add_argument("--freeze", action="store_true", help="add counts to lines without any")
    options = parser.parse_args()

    confirmed = wrong = 0
    for file in options.files or sorted(Path(__file__).parent.parent.glob("corpus/*.epd")):
        if not file.is_file():
            parser.error(f"{file}: no such file")
        lines = file.read_text(encoding="utf-8").splitlines()
        for index, line in enumerate(lines):
            if not line.strip() or line.startswith("#"):
                continue
            engine = started("fairy-stockfish" if BEYOND in line else "stockfish")
            try:
                if options.freeze and not counts_of(line):
                    lines[index] = line = with_counts(engine, line)
                faults = differences(engine, line)
            except (EOFError, BrokenPipeError, IndexError):
                faults = ["Stockfish gave no count; is the position valid?"]
                started.cache_clear()
            for fault in faults:
                print(f"{file}:{index + 1}: {fault}", file=sys.stderr)
            wrong += bool(faults)
            confirmed += 0 if faults else len(counts_of(line))
        if options.freeze:
            file.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"{confirmed} counts confirmed, {wrong} lines wrong")
    return 0 if confirmed and not wrong else 1


if __name__ == "__main__":
    sys.exit(main())
