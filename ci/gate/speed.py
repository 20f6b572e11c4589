"""Times the base and the change in turn, so that both meet the same machine."""

import resource
import statistics
from pathlib import Path

from base import Base
from common import PROGRAM, Failure, must

# An opening, a middlegame and an ending from chessprogramming.org, "Perft Results".
WORKLOADS = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", "6"),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", "5"),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", "7"),
]
FEWEST_ROUNDS, MOST_ROUNDS = 3, 12


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(program: Path, fen: str, depth: str) -> float:
    before = processor_seconds()
    must("perft fails", program, "perft", depth, "--fen", fen, "--threads", "1", "--hash", "0")
    return processor_seconds() - before


def check(base: Base, floor_percent: float) -> str:
    """Noise only adds time, so the best times are compared, and a bad result earns more rounds."""
    programs = [base.program(), PROGRAM]
    best = {(program, work): float("inf") for program in programs for work in WORKLOADS}
    for rounds in range(1, MOST_ROUNDS + 1):
        for work in WORKLOADS:
            for program in programs if rounds % 2 else reversed(programs):
                best[program, work] = min(best[program, work], timed(program, *work))
        percent = 100 * statistics.geometric_mean(
            best[programs[0], work] / best[PROGRAM, work] for work in WORKLOADS
        )
        summary = f"perft runs at {percent:.0f}% of the base's speed, best of {rounds} rounds"
        if rounds >= FEWEST_ROUNDS and percent >= floor_percent:
            return summary
    raise Failure(f"{summary}; the floor is {floor_percent:g}%")
