"""What the steps of the gate share."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

PROGRAM = Path("build/arbiter")
WORK = Path("build/gate")
MOST_LINES = 8
# Only a hang meets this, however loaded the machine is.
PATIENCE_SECONDS = 1800


class Failure(Exception):
    """Why the gate fails: a headline, and the few lines that show it."""

    def __init__(self, headline: str, details: Sequence[str] = ()) -> None:
        lines = list(details[:MOST_LINES])
        if len(details) > MOST_LINES:
            lines.append(f"... and {len(details) - MOST_LINES} more")
        super().__init__("\n    ".join([headline, *lines]))


def run(*command: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            input=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="backslashreplace",
            timeout=PATIENCE_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as hang:
        raise Failure(f"{' '.join(map(str, command[:2]))} hangs") from hang


def must(headline: str, *command: str | Path) -> str:
    """The command's output. If it fails, so does the gate, with its last words."""
    done = run(*command)
    if done.returncode != 0:
        raise Failure(headline, done.stdout.splitlines()[-MOST_LINES:])
    return done.stdout


def make(headline: str, *arguments: str | Path) -> None:
    must(headline, "make", "-s", f"-j{os.cpu_count() or 2}", *arguments)


def entries(file: Path) -> list[str]:
    """The lines that are neither blank nor comments; none if there is no such file."""
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    return [line for line in lines if line.strip() and not line.startswith("#")]
