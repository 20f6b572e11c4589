"""Code and rule coverage, held to the floors of ci/gate/floors.txt."""

import json
from collections import Counter
from pathlib import Path

from common import Failure, entries

FLOORS = Path("ci/gate/floors.txt")
LINES = Path("build/coverage/lines.json")
Floors = dict[str, float]


def read(*trees: Path) -> Floors:
    """The highest floor that any of the trees sets for each measure."""
    floors: Floors = {}
    for tree in trees:
        for line in entries(tree / FLOORS):
            try:
                measure, percent = line.rsplit(maxsplit=1)
                floors[measure] = max(floors.get(measure, 0), float(percent))
            except ValueError:
                raise Failure(f"{tree / FLOORS}: '{line}' is not a measure and a number") from None
    return floors


def hold(floors: Floors, measure: str, reached: int, total: int, missing: list[str]) -> str:
    if measure not in floors:
        raise Failure(f"{FLOORS} has no floor for '{measure}'")
    if total == 0:
        raise Failure(f"{measure}: nothing was measured")
    # Rounded down, so that a miss never reads as 100%.
    summary = f"{measure} {1000 * reached // total / 10:g}% ({reached}/{total})"
    if 100 * reached < floors[measure] * total:
        raise Failure(f"{summary} is under its floor of {floors[measure]:g}%", missing)
    return summary


def code(floors: Floors) -> str:
    reached: Counter[str] = Counter()
    total: Counter[str] = Counter()
    missed: dict[str, dict[str, list[str]]] = {}
    for file in json.loads(LINES.read_text(encoding="utf-8"))["files"]:
        part = "engine" if file["file"].startswith("engine/") else "harness"
        for line in file["lines"]:
            if line.get("gcovr/noncode") or line.get("gcovr/excluded"):
                continue
            branches = [branch["count"] for branch in line["branches"]]
            for kind, counts in ("lines", [line["count"]]), ("branches", branches):
                measure = f"{part} {kind}"
                total[measure] += len(counts)
                reached[measure] += sum(map(bool, counts))
                if not all(counts):
                    places = missed.setdefault(measure, {}).setdefault(file["file"], [])
                    places.append(str(line["line_number"]))

    def worst_files(measure: str) -> list[str]:
        files = sorted(missed.get(measure, {}).items(), key=lambda item: -len(item[1]))
        return [f"{file}: {' '.join(lines[:15])}{' ...' * (len(lines) > 15)}" for file, lines in files]

    return ", ".join(
        hold(floors, measure, reached[measure], total[measure], worst_files(measure))
        for measure in ("engine lines", "engine branches", "harness lines")
    )


def rules(floors: Floors, report: Path) -> str:
    situations = json.loads(report.read_text(encoding="utf-8"))["coverage"]["situations"]
    unseen = [each["name"] for each in situations if not any(each["cells"].values())]
    cells = [
        (f"{each['name']}: {cell}", hits)
        for each in situations
        for cell, hits in each["cells"].items()
    ]
    empty = [name for name, hits in cells if not hits]
    return ", ".join(
        hold(floors, measure, len(every) - len(missing), len(every), missing)
        for measure, every, missing in (
            ("rule situations", situations, unseen),
            ("rule cells", cells, empty),
        )
    )
