"""Real output of every command, made once for all tests."""

import atexit
import functools
import json
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ARBITER_BUILD", SOURCE / "build"))
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

MARKUP = "<img src=x onerror=alert(1)>"
# Also a valid file name. The surrogate stands for a byte that is not UTF-8.
HOSTILE = MARKUP + "]]>&amp;'\"`$(touch injected)\x1b[2J\udcff" + "W" * 80


def write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="surrogateescape")


def arbiter(folder: Path, expected_exit: int, *words: str) -> None:
    done = subprocess.run([BUILD / "arbiter", *words], cwd=folder, capture_output=True)
    if done.returncode != expected_exit:
        raise AssertionError(f"{words}: exit {done.returncode}: {done.stdout + done.stderr!r}")


def check(folder: Path, name: str, expected_exit: int, *words: str) -> None:
    reports = ["--json", f"check-{name}.json", "--junit", f"{name}.xml", "--html", f"{name}.html"]
    arbiter(folder, expected_exit, "check", "--jobs", "1", "--seed", "1", *words, *reports)


def faulty_engine(folder: Path, faults: str) -> list[str]:
    """The options for an engine with those faults and a hostile name."""
    name = shlex.quote(f"id name {HOSTILE}")
    engine = shlex.quote(str(BUILD / "faulty"))
    write(folder / "engine", f"{engine} --fault $1 uci | {{ read -r own_name; printf '%s\\n' {name}; cat; }}\n")
    return ["--uci", f"sh engine {faults}"]


def run_checks(folder: Path) -> None:
    check(folder, "conforms", 0, "--cases", "100", "--max-nodes", "1000")
    faults = "castles_out_of_check,right_survives_rook_capture"
    check(folder, "findings", 1, *faulty_engine(folder, faults), "--cases", "600", "--epd", "f.epd")
    baseline = ["--baseline", "check-findings.json", "--cases", "300"]
    check(folder, "baseline", 0, *faulty_engine(folder, "castles_out_of_check"), *baseline)
    write(folder / f"{HOSTILE}.epd", f"{START}; D1 21\n{HOSTILE}\n")
    write(folder / "game.pgn", f'[White "{MARKUP}"]\n[Result "*"]\n\n1. e4 e5 2. Ke3 *\n')
    check(folder, "files", 1, f"{HOSTILE}.epd", "game.pgn")
    write(folder / "bad.epd", f"{START}; D1 20\n{HOSTILE}\n")
    check(folder, "error", 2, "bad.epd")
    check(folder, "inconclusive", 3, "--uci", "true", "--cases", "10")


def run_others(folder: Path) -> None:
    arbiter(folder, 0, "show", "--moves", "f3 e5 g4 Qh4", "--json", "show-mate.json")
    arbiter(folder, 0, "show", "--moves", "Nf3 Nf6 Ng1 Ng8 " * 2, "--json", "show-claim.json")
    arbiter(folder, 0, "perft", "2", "--json", "perft-plain.json")
    arbiter(folder, 0, "perft", "3", "--divide", "--stats", "--json", "perft-full.json")
    write(folder / "ends.fen", f"k7/8/1K6/8/8/8/8/7R w - - 0 1\n{HOSTILE}\n")
    arbiter(folder, 2, "winnable", "ends.fen", "--json", "winnable-file.json")
    peer = ["--peer", f"{shlex.quote(str(BUILD / 'arbiter'))} serve uci"]
    arbiter(folder, 0, "bench", "--quick", "--rounds", "2", *peer, "--json", "bench-quick.json")


def run_campaign(folder: Path) -> None:
    """Until it finds a fault; then once more, with the fault gone."""
    run = ["campaign", "run", "store", "--jobs", "1", "--name", HOSTILE, "--revision", HOSTILE]
    engine = faulty_engine(folder, "castles_out_of_check")
    reports = ["--json", "campaign-found.json", "--html", "campaign.html"]
    arbiter(folder, 1, *run, *engine, "--first", "--seconds", "0", *reports)
    arbiter(folder, 0, *run, "--uci", f"{shlex.quote(str(BUILD / 'faulty'))} uci", "--sweep", "KvK")
    arbiter(folder, 0, "campaign", "report", "store", "--json", "campaign-fixed.json")


def combine(folder: Path) -> None:
    counts = {"line_total": 12345, "line_covered": 12000, "branch_total": 9, "branch_covered": 5}
    name = f"{MARKUP}{'W' * 80}"
    files = [dict(counts, filename=f"{name}/{name}.c")]
    write(folder / "gcovr.summary", json.dumps(dict(counts, files=files)))
    inputs = ["--check", "check-findings.json", "--bench", "bench-quick.json"]
    inputs += ["--campaign", "campaign-fixed.json"]
    arbiter(folder, 0, "report", *inputs, "--coverage", "gcovr.summary", "--html", "all.html")


@functools.cache
def outputs() -> Path:
    """A folder with SCHEMA-*.json, *.xml and *.html."""
    folder = Path(tempfile.mkdtemp(prefix="arbiter-reports-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    run_checks(folder)
    run_others(folder)
    run_campaign(folder)
    combine(folder)
    return folder
