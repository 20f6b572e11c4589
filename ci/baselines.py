#!/usr/bin/env python3
"""Measures baselines on the planted faults: whether a baseline of one fault hides a second, and
whether the first alone passes its own baseline on other seeds."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path


def check(build: Path, faults: str, mode: str, *options: str | Path) -> int:
    subject = f"{build}/faulty --fault {faults} {mode}"
    command: list[str | Path] = [build / "arbiter", "check", f"--{mode}", subject, "--no-search"]
    return subprocess.run([*command, *options], capture_output=True, check=False).returncode


def ids_in(report: Path) -> set[str]:
    return {finding["id"] for finding in json.loads(report.read_text("utf-8"))["findings"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `check`.")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--mode", choices=["uci", "adapter"], default="uci")
    parser.add_argument("--faults", type=int, default=1000, help="take so many, at random")
    parser.add_argument("--pairs", type=int, default=500, help="at random, beside those of one id")
    parser.add_argument("--seeds", type=int, default=2, help="other seeds for each fault alone")
    parser.add_argument("--choice", type=int, default=1, help="seeds the choice of faults and pairs")
    arguments, options = parser.parse_known_args()
    build, mode = arguments.build, arguments.mode
    listing = subprocess.check_output([build / "faulty", "list"], text=True)
    rows = [line.split("\t") for line in listing.splitlines()]
    names = [row[0] for row in rows if row[2] == mode]
    choice = random.Random(arguments.choice)
    names = choice.sample(names, min(arguments.faults, len(names)))
    with tempfile.TemporaryDirectory() as folder:
        reports = {name: Path(folder, f"{name}.json") for name in names}
        names = [n for n in names if check(build, n, mode, *options, "--json", reports[n]) == 1]

        def passes(known: str, faults: str, seed: int) -> bool:
            extra: list[str | Path] = ["--baseline", reports[known], "--seed", str(seed)]
            return check(build, faults, mode, *options, *extra, "--fail-fast") == 0

        alone = [(name, seed + 2) for name in names for seed in range(arguments.seeds)]
        alarms = [(name, seed) for name, seed in alone if not passes(name, name, seed)]
        print(f"a fault fails its own baseline in {len(alarms)} of {len(alone)} runs:", alarms)
        pairs = [(one, other) for one in names for other in names if one != other]
        alike = [pair for pair in pairs if ids_in(reports[pair[0]]) & ids_in(reports[pair[1]])]
        drawn = choice.sample(pairs, min(arguments.pairs, len(pairs)))
        hidden = {pair for pair in {*alike, *drawn} if passes(pair[0], ",".join(pair), 2)}
        for title, group in ("at random", drawn), ("that share an id", alike):
            found = [pair for pair in group if pair in hidden]
            print(f"hidden in {len(found)} of {len(group)} pairs {title}:", found)
    return 0 if not alarms and 100 * len(hidden & {*drawn}) < len(drawn) else 1


if __name__ == "__main__":
    sys.exit(main())
