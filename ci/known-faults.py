#!/usr/bin/env python3
"""Holds `arbiter show` to a list of cases: known-faults.py ARBITER CASES.json"""
import json
import subprocess
import sys
from typing import Any


def unordered(value: Any) -> Any:
    return sorted(value) if isinstance(value, list) else value


def passes(arbiter: str, case: dict[str, Any]) -> bool:
    command = [arbiter, "show", "--fen", case["fen"], "--moves", " ".join(case["moves"])]
    command += ["--json", "-"] + (["--chess960"] if case.get("chess960") else [])
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if "refused" in case:
        return run.returncode == 2 and case["refused"] in run.stderr
    shown = json.loads(run.stdout) if run.returncode == 0 else {}
    return all(unordered(shown.get(key)) == unordered(value) for key, value in case["expect"].items())


def main() -> int:
    with open(sys.argv[2], encoding="utf-8") as file:
        cases = json.load(file)
    failed = [case["name"] for case in cases if not passes(sys.argv[1], case)]
    for name in failed:
        print(f"wrong: {name}")
    print(f"notation: {len(cases) - len(failed)} of {len(cases)} known faults are handled")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
