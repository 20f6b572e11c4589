#!/usr/bin/env python3
"""The gate for a pull request, run by `make gate`. docs/contributing/gate.md explains each step."""

import argparse
import functools
import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import behaviour
import floors
import speed
from base import Base
from common import PROGRAM, WORK, Failure, make, must, run

CASES = 10_000


def check(headline: str, report: Path, *arguments: str | Path) -> int:
    """Runs `arbiter check`, which must conform, and returns the number of cases."""
    report.unlink(missing_ok=True)
    done = run(PROGRAM, "check", "--seed", "1", "--json", report, *arguments)
    if not report.exists():
        raise Failure(f"{headline}: exit {done.returncode}", done.stdout.splitlines()[-5:])
    result = json.loads(report.read_text(encoding="utf-8"))
    if done.returncode != 0:
        details = [f"{error['file']}:{error['line']}: {error['cause']}" for error in result["errors"]]
        for finding in result["findings"]:
            source = finding.get("source") or {}
            place = f"{source['file']}:{source['line']}: " if source.get("file") else ""
            details.append(f"{place}{finding['summary']}: {finding['fen']} {' '.join(finding['moves'])}")
        raise Failure(f"{headline} (see {report})", details or done.stdout.splitlines()[-5:])
    return int(result["cases"])


class Gate:
    def __init__(self, revision: str) -> None:
        self.revision = revision

    @functools.cached_property
    def base(self) -> Base:
        return Base(self.revision)

    @functools.cached_property
    def floors(self) -> floors.Floors:
        return floors.read(Path(), self.base.tree)

    def also_in_base(self, *patterns: str) -> list[Path]:
        """The base's files that the change has altered or removed."""
        tree = self.base.tree
        files = sorted(file for pattern in patterns for file in tree.glob(pattern))
        return [file for file in files if not self.base.has_the_same(file.relative_to(tree))]

    def corpus(self) -> str:
        patterns = "corpus/*.epd", "corpus/*.pgn"
        files = sorted(file for pattern in patterns for file in Path().glob(pattern))
        files += self.also_in_base(*patterns)
        if not files:
            raise Failure("there is no corpus")
        report = WORK / "corpus.json"
        cases = check("the corpus does not hold", report, "--max-nodes", "0", "--mailbox-nodes", "5000", *files)
        return f"{cases} cases of {len(files)} files hold"

    @functools.cached_property
    def generated(self) -> Path:
        report = WORK / "backends.json"
        check("the backends disagree", report, "--fail-fast", "--cases", str(CASES))
        return report

    def backends(self) -> str:
        return f"every bitboard path agrees with the mailbox (see {self.generated})"

    def rules(self) -> str:
        return floors.rules(self.floors, self.generated)

    def behaviour(self) -> str:
        return behaviour.check(self.base)

    def inputs(self) -> str:
        make("the replay does not build", "FLAVOUR=test", "build/test/replay")
        folders = [Path("fuzz/inputs")]
        if self.also_in_base("fuzz/inputs/*/*"):
            folders.append(self.base.tree / "fuzz/inputs")
        for folder in folders:
            must(f"a saved input of {folder} fails", "build/test/replay", "--all", folder)
        return f"{sum(len(list(folder.glob('*/*'))) for folder in folders)} saved fuzz inputs replay"

    def coverage(self) -> str:
        make("the tests fail", "coverage-measure")
        return floors.code(self.floors)

    def speed(self) -> str:
        return speed.check(self.base, self.floors.get("speed", 100))


# The cheap ones first.
STEPS: dict[str, Callable[[Gate], str]] = {
    step.__name__: step
    for step in (Gate.backends, Gate.corpus, Gate.rules, Gate.behaviour, Gate.speed, Gate.inputs, Gate.coverage)
}


def passes(name: str, step: Callable[[], str]) -> bool:
    started = time.monotonic()
    try:
        print(f"ok    {name:<10} {step()} [{time.monotonic() - started:.0f} s]", flush=True)
        return True
    except Failure as failure:
        print(f"FAIL  {name:<10} {failure}", flush=True)
        return False


def build() -> str:
    make("the change does not build")
    return str(PROGRAM)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base", default="", help="a revision; the merge base if left out")
    parser.add_argument("--declare", action="store_true", help="write down what differs")
    parser.add_argument("--no-base", action="store_true", help="only coverage, by this tree's floors")
    parser.add_argument("steps", nargs="*", help=f"some of: {' '.join(STEPS)}")
    options = parser.parse_args()
    if unknown := [name for name in options.steps if name not in STEPS]:
        parser.error(f"no step '{unknown[0]}'; there are: {' '.join(STEPS)}")
    # Variables given to `make gate`, such as ONLY, must not narrow the builds and tests below.
    for variable in "MAKEFLAGS", "MFLAGS", "ONLY":
        os.environ.pop(variable, None)
    WORK.mkdir(parents=True, exist_ok=True)

    gate = Gate(options.base)
    if options.no_base:
        gate.floors = floors.read(Path())
    elif not passes("base", lambda: gate.base.describe()):
        return 1
    if not passes("build", build):
        return 1
    if options.declare:
        return 0 if passes("declare", lambda: behaviour.declare(gate.base)) else 1

    names = options.steps or list(STEPS)
    failed = [name for name in names if not passes(name, functools.partial(STEPS[name], gate))]
    if failed:
        print(f"Failed: {', '.join(failed)}.")
    else:
        print("Those steps pass; the others were not run." if options.steps else "The gate passes.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
