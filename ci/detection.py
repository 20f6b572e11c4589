#!/usr/bin/env python3
"""Measures how `arbiter check` does on each planted fault of harness/tests/faulty."""

import argparse
import json
import resource
import random
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

# In questions. An adapter is asked about four times as many for each case as an engine.
EARLY = {"uci": 3000, "adapter": 12000}


@dataclass(frozen=True)
class Outcome:
    fault: str
    ids: list[str]
    questions: int
    pieces: int
    rule: str
    right_article: bool | None  # None if the fault names no article
    is_early: bool = False


def names_article(rule: str | None, allowed: list[str]) -> bool:
    """A narrower or wider number of the same article is right too."""
    return rule is not None and any(
        f"{rule}.".startswith(f"{article}.") or article.startswith(f"{rule}.") for article in allowed
    )


def measure(build: Path, row: list[str], mode: str, options: list[str]) -> Outcome:
    fault, articles, interface = row
    allowed = articles.split(",")
    has_article = "-" not in allowed
    flag, mode = ("--adapter", "adapter") if interface == "adapter" else ("--uci", mode)
    command = [str(build / "arbiter"), "check", flag, f"{build}/faulty --fault {fault} {mode}"]
    run = subprocess.run([*command, *options, "--json", "-"], capture_output=True, check=False)
    findings = json.loads(run.stdout)["findings"]
    if run.returncode != 1 or not findings:
        return Outcome(fault, [], 0, 0, "", False if has_article else None)
    first = min(findings, key=lambda finding: int(finding["first_question"]))
    return Outcome(
        fault,
        [finding["id"] for finding in findings],
        int(first["first_question"]),
        sum(letter.isalpha() for letter in first["fen"].split()[0]),
        first["rule"] or "-",
        names_article(first["rule"], allowed) if has_article else None,
        int(first["first_question"]) <= EARLY[interface],
    )


def measure_pairs(
    build: Path, rows: list[list[str]], alone: dict[str, list[str]], count: int, options: list[str]
) -> None:
    """Two faults that are each one finding alone should be two findings together."""
    singles = [row for row in rows if len(alone.get(row[0], [])) == 1]
    chooser = random.Random(1)
    twos = 0
    for _ in range(count):
        one = chooser.choice(singles)
        other = chooser.choice([row for row in singles if row[2] == one[2] and row != one])
        outcome = measure(build, [f"{one[0]},{other[0]}", "-", one[2]], "uci", options)
        twos += len(outcome.ids) == 2
        flag = "" if len(outcome.ids) == 2 else "PAIR"
        print(f"{flag:7} {outcome.fault} {' '.join(outcome.ids)}", flush=True)
    print(f"{twos} of {count} pairs of faults give two findings")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `check`.")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--mode", choices=["uci", "bare", "search", "searchmoves", "trusting"], default="uci")
    parser.add_argument("--only", default="", help="faults whose names have one of these, by commas")
    parser.add_argument("--every", type=int, default=1, help="take every nth fault")
    parser.add_argument("--pairs", type=int, default=0, help="also try so many faults in pairs")
    arguments, options = parser.parse_known_args()
    listing = subprocess.check_output([arguments.build / "faulty", "list"], text=True)
    rows = [line.split("\t") for line in listing.splitlines()][:: arguments.every]
    outcomes = []
    for row in rows:
        if any(part in row[0] for part in arguments.only.split(",")) and (
            arguments.mode == "uci" or row[2] == "uci"
        ):
            outcome = measure(arguments.build, row, arguments.mode, options)
            outcomes.append(outcome)
            flag = "MISSED" if not outcome.ids else "ARTICLE" if outcome.right_article is False else ""
            print(
                f"{flag:7} {outcome.fault:46} {outcome.questions:6} {outcome.pieces:2}",
                f"{outcome.rule:8} {' '.join(outcome.ids)}",
                flush=True,
            )
    found = [outcome for outcome in outcomes if outcome.ids]
    if not found:
        print("no fault was found")
        return 1
    early = sum(outcome.questions <= 3000 for outcome in found)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    pieces = statistics.median(outcome.pieces for outcome in found)
    articles = [o.right_article for o in outcomes if o.right_article is not None]
    print(
        f"{len(found)} of {len(outcomes)} faults found, {early} within 3,000 questions;",
        f"median witness {pieces:g} pieces;",
        f"right article for {sum(articles)} of the {len(articles)} that name one;",
        f"{sum(len(outcome.ids) == 1 for outcome in found)} give one finding,",
        f"and none more than {max(len(outcome.ids) for outcome in found)};",
        f"{usage.ru_utime + usage.ru_stime:.1f} processor seconds",
    )
    if arguments.pairs:
        alone = {outcome.fault: outcome.ids for outcome in outcomes}
        measure_pairs(arguments.build, rows, alone, arguments.pairs, options)
    is_soon = sum(outcome.is_early for outcome in found) >= 0.9 * len(outcomes)
    return 0 if len(found) == len(outcomes) and is_soon and pieces <= 6 else 1


if __name__ == "__main__":
    sys.exit(main())
