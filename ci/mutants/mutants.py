#!/usr/bin/env python3
"""Mutates the rule code of both backends, and reports what `arbiter check` kills.

Run it with `make mutants`. Results are kept in build/mutants/, so a stopped run carries on.
"""

import argparse
import hashlib
import os
import random
import re
import shutil
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bench import ESCAPES, Bench, record_answers
from operators import Mutant, mutants_of

WORK = Path("build/mutants")
EQUIVALENT = Path("ci/mutants/equivalent.txt")
# dispatch.c only asks the processor what it can run.
RULE_CODE = [
    file
    for folder in ("engine/mailbox", "engine/bitboard")
    for file in sorted(Path(folder).glob("*.[ch]"))
    if file.name != "dispatch.c"
]
DEAD = {"killed", "crashed", "hung", "tested"}
ALIVE = {"survived", "escaped"}


def fingerprint() -> str:
    """Of the program, which holds the rules, the check and the corpus."""
    return hashlib.sha256(Path("build/arbiter").read_bytes()).hexdigest()[:16]


def known_fates(program: str, keep_kills: bool) -> dict[str, str]:
    fates = {}
    for log in sorted(WORK.glob("*.log")):
        # What follows the last newline was cut short.
        for line in log.read_text(encoding="utf-8").split("\n")[:-1]:
            tried_on, fate, name = line.split(" ", 2)
            if tried_on == program or (keep_kills and fate not in ALIVE):
                fates[name] = fate
    return fates


def try_all(mutants: list[Mutant], program: str, deep: bool) -> None:
    """One worker's share of one file."""
    folder = WORK / f"bench-{os.getpid()}"
    try:
        bench = Bench(folder, mutants[0].file, deep)
        with open(WORK / f"{os.uname().nodename}-{os.getpid()}.log", "a", encoding="utf-8") as log:
            for mutant in mutants:
                print(program, bench.fate(mutant), mutant.name, file=log, flush=True)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    print(f"tried {len(mutants)} mutants of {mutants[0].file}", file=sys.stderr)


def listed_equivalents() -> set[str]:
    """A paragraph of the file is a reason, as a comment, and the mutants that it holds for."""
    names = set()
    for paragraph in EQUIVALENT.read_text(encoding="utf-8").strip().split("\n\n"):
        if not paragraph.startswith("# "):
            sys.exit(f"{EQUIVALENT}: no reason is given for {paragraph.splitlines()[0]}")
        names |= {line for line in paragraph.splitlines() if not line.startswith("#")}
    return names


def report(chosen: list[Mutant], fates: dict[str, str]) -> bool:
    listed = listed_equivalents()
    existing = {mutant.name for file in RULE_CODE for mutant in mutants_of(file)}
    faults = [f"listed as equivalent, but gone: {name}" for name in sorted(listed - existing)]
    tally: dict[str, Counter[str]] = {}
    for mutant in chosen:
        fate = fates[mutant.name]
        if fate == "survived" and mutant.name in listed:
            fate = "equivalent"
        elif fate == "survived":
            faults.append(f"survived, at line {mutant.line_number}: {mutant.name}")
        elif fate == "escaped":
            fate = "survived"
            faults.append(f"survived, but is wrong on a position in {ESCAPES}: {mutant.name}")
        elif mutant.name in listed:
            faults.append(f"listed as equivalent, but {fate}: {mutant.name}")
        for row in str(mutant.file), "total":
            tally.setdefault(row, Counter())[fate] += 1

    columns = ["killed", "crashed", "hung", "tested", "equivalent", "survived", "unbuildable"]
    print(" " * 28 + "".join(f"{column:>12}" for column in columns))
    for row, counts in sorted(tally.items()):
        print(f"{row:<28}" + "".join(f"{counts[column]:>12}" for column in columns))
    dead = sum(tally["total"][fate] for fate in DEAD)
    print(*faults, sep="\n")
    print(f"{dead} of {dead + tally['total']['survived']} non-equivalent mutants are dead.")
    return dead > 0 and not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: all rule code")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--shard", default="1/1", metavar="I/N", help="only every Nth mutant")
    parser.add_argument("--sample", type=int, metavar="N", help="only N, chosen by --seed")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deep", action="store_true", help="hunt survivors on many more positions")
    parser.add_argument(
        "--keep-kills", action="store_true", help="after adding cases: retry only the survivors"
    )
    options = parser.parse_args()
    shard = re.fullmatch(r"([1-9]\d*)/(\d+)", options.shard)
    if not shard or int(shard[1]) > int(shard[2]):
        parser.error(f"--shard must be like 2/8, not '{options.shard}'")
    if options.jobs < 1 or (options.sample is not None and options.sample < 1):
        parser.error("--jobs and --sample must be at least 1")
    if missing := [file for file in options.files if not file.is_file()]:
        parser.error(f"{missing[0]}: no such file")

    chosen = [mutant for file in options.files or RULE_CODE for mutant in mutants_of(file)]
    if options.sample and options.sample < len(chosen):
        print(f"A sample of {options.sample} of {len(chosen)} mutants, with seed {options.seed}.")
        # By name, so that a larger sample, or one of edited code, keeps the same mutants.
        chosen.sort(key=lambda mutant: random.Random(f"{options.seed} {mutant.name}").random())
        del chosen[options.sample :]
    chosen = chosen[int(shard[1]) - 1 :: int(shard[2])]
    if not chosen:
        parser.error("there is no mutant to try")

    WORK.mkdir(parents=True, exist_ok=True)
    program = fingerprint() + ("-deep" if options.deep else "")
    fates = known_fates(program, options.keep_kills)
    untried = [mutant for mutant in chosen if mutant.name not in fates]
    if options.deep and untried:
        record_answers()
    by_file = [[m for m in untried if m.file == file] for file in sorted({m.file for m in untried})]
    shares = [each[job :: options.jobs] for each in by_file for job in range(options.jobs)]
    with ProcessPoolExecutor(options.jobs) as pool:
        for work in [pool.submit(try_all, share, program, options.deep) for share in shares if share]:
            work.result()
    return 0 if report(chosen, known_fates(program, options.keep_kills)) else 1


if __name__ == "__main__":
    sys.exit(main())
