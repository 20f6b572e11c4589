#!/usr/bin/env python3
"""Measures how `arbiter check` does on each planted fault of harness/tests/searcher."""

import argparse
import json
import subprocess
import sys
from pathlib import Path


def reported(build: Path, fault: str, options: list[str]) -> dict[str, str]:
    """The severity of each finding and each piece of advice, by id."""
    engine = f"{build}/searcher --fault {fault}"
    command = [str(build / "arbiter"), "check", "--engine", engine, *options, "--json", "-"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return {finding["id"]: finding["severity"] for finding in report["findings"] + report["advice"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `check`.")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--every", type=int, default=1, help="take every nth fault")
    arguments, options = parser.parse_known_args()
    listing = subprocess.check_output([arguments.build / "searcher", "list"], text=True)
    rows = [line.split("\t") for line in listing.splitlines()][:: arguments.every]
    found = explained = 0
    for fault, severity, _, expected in rows:
        findings = reported(arguments.build, fault, options)
        is_explained = findings.get(expected) == severity
        found += bool(findings)
        explained += is_explained
        flag = "" if is_explained else "CAUSE" if findings else "MISSED"
        print(f"{flag:7} {fault:36} {' '.join(findings)}", flush=True)
    print(f"{found} of {len(rows)} search faults reported, {explained} with the right cause and weight")
    return 0 if explained == len(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
