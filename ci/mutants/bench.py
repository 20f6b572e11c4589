"""Builds `arbiter` with one mutant in it, and lets its own check look for it."""

import os
import resource
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from operators import Mutant

CC = os.environ.get("CC", "cc")
COMPILE = [CC, "-std=c11", "-D_XOPEN_SOURCE=700", "-O0", "-w", "-pipe"]
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
ARCHIVES = ["build/libharness.a", "build/libarbiter.a"]
LIBRARIES = ["-pthread", "-ljansson", "-lsqlite3", "-linih", "-ldl", "-lm"]
LINKER = ["-fuse-ld=gold"] if shutil.which("ld.gold") else []
POSITIONS = sorted(map(str, Path("corpus").glob("*.epd")))
GAMES = sorted(map(str, Path("corpus").glob("*.pgn")))

# The arguments of `arbiter check`, cheapest first: most mutants die in the first stage.
STAGES = [
    [*POSITIONS, "--max-nodes", "300"],
    [*POSITIONS, *GAMES, "--max-nodes", "5000", "--mailbox-nodes", "1"],
]
# The check asks the mailbox for its own counts only when it is the subject.
MAILBOX_STAGE = [*POSITIONS, "--max-nodes", "300", "--backend", "mailbox"]
# A fault in the perft table's keys needs four plies or more to show.
TABLE_STAGE = [*POSITIONS, "--max-nodes", "30000", "--mailbox-nodes", "1", "--backend", "shortcuts"]
# For what no case can show, such as a count at depth 0.
TEST_OBJECTS = [f"build/obj/engine/tests/{name}_test.o" for name in ("bitboard", "perft", "san")]
TESTS = "@(san/the_moves_to*|perft/a_key*|perft/the_table_changes*|bitboard/@(plays_unreachable|counts_the_empty)*)"
# A mutant that takes this many times the processor time of the unmutated code hangs.
HANG_FACTOR = 4
MOST_MEMORY = 2 << 30

# For the hunt: what the unmutated code answers, and the positions on which a survivor differed.
HUNT_OBJECT = "build/obj/ci/mutants/hunt.o"
ANSWERS = Path("build/mutants/answers")
ESCAPES = Path("build/mutants/escapes.epd")
HUNTED_POSITIONS = {"bitboard": 1_000_000, "mailbox": 20_000}
HUNT_SECONDS = 120
PATHS_OF_UNIT = {
    "avx512.c": ["avx512"],
    "avx2.c": ["avx512", "avx2-reuse", "avx2"],
    "pext.c": ["pext"],
    "portable.c": ["portable"],
}


def compiled_with(file: Path) -> Iterator[Path]:
    """The engine's sources that are, or include, the file."""
    for listing in sorted(Path("build/obj/engine").rglob("*.d")):
        words = listing.read_text(encoding="utf-8").replace("\\\n", " ").split()
        if str(file) in words and Path(words[1]).exists():
            yield Path(words[1])


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_confined(
    command: list[str], seconds: int, memory: int = MOST_MEMORY
) -> "subprocess.CompletedProcess[str]":
    """The limit is on processor time, so that a loaded machine kills no mutant."""

    def confine() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    return subprocess.run(
        command, capture_output=True, text=True, errors="replace", preexec_fn=confine, check=False
    )


def runs_here(path: str) -> bool:
    return run_confined(["build/arbiter", "perft", "0", "--backend", path], 10).returncode == 0


def record_answers() -> None:
    hunt = ANSWERS.with_name("hunt")
    subprocess.run([CC, "-o", hunt, HUNT_OBJECT, *ARCHIVES, *LIBRARIES], check=True)
    subprocess.run([hunt, "record", ANSWERS, str(max(HUNTED_POSITIONS.values()))], check=True)


class Bench:
    """A folder in which the mutants of one file are built. The source tree is never touched."""

    def __init__(self, folder: Path, file: Path, deep: bool) -> None:
        self.folder, self.file, self.deep = folder, file, deep
        self.stages = [*STAGES, MAILBOX_STAGE if "mailbox" in file.parts else TABLE_STAGE]
        self.program = folder / "arbiter"
        self.units = list(compiled_with(file))
        if not self.units:
            raise SystemExit(f"{file} is no part of the engine")
        shutil.rmtree(folder, ignore_errors=True)
        (folder / file).parent.mkdir(parents=True)
        self.objects = [str(folder / f"{index}.o") for index in range(len(self.units))]
        self.precompile_intrinsics()
        self.limits = self.time_unmutated()

    def precompile_intrinsics(self) -> None:
        """Reading immintrin.h takes five times as long as the rest of a path."""
        header = self.folder / "intrinsics.h"
        header.write_text("#ifdef __x86_64__\n#include <immintrin.h>\n#endif\n", encoding="utf-8")
        subprocess.run([*COMPILE, "-x", "c-header", header, "-o", f"{header}.gch"], check=True)

    def time_unmutated(self) -> list[int]:
        """Also proves that a kill is the mutant's doing."""
        if not self.build(self.file.read_text(encoding="utf-8")):
            raise SystemExit(f"{self.file} does not build even unmutated")
        limits = []
        for stage in self.stages:
            before = processor_seconds()
            if self.check(stage, 3600) != 0:
                raise SystemExit(f"the check fails even with {self.file} unmutated")
            limits.append(1 + int(HANG_FACTOR * (processor_seconds() - before)))
        if not self.passes_tests() or not self.is_clean(self.file.read_text(encoding="utf-8")):
            raise SystemExit(f"the tests or the sanitizers object even to {self.file} unmutated")
        if self.deep and self.hunt(self.file.read_text(encoding="utf-8")).returncode:
            raise SystemExit(f"the hunt fails even with {self.file} unmutated")
        return limits

    def build(self, source: str, *flags: str) -> bool:
        (self.folder / self.file).write_text(source, encoding="utf-8")
        for unit, output in zip(self.units, self.objects):
            command = [*COMPILE, *flags, f"-I{self.folder}", "-Iengine/include", "-I."]
            if "immintrin.h" in unit.read_text(encoding="utf-8"):
                command += ["-include", str(self.folder / "intrinsics.h")]
            command += ["-c", str(self.folder / unit if unit == self.file else unit)]
            if subprocess.run([*command, "-o", output], capture_output=True, check=False).returncode:
                return False
        commands = [f"build/obj/{c.with_suffix('.o')}" for c in Path("harness/cli").glob("*.c")]
        self.link(self.program, *commands, *flags)
        return True

    def link(self, program: Path, *more: str) -> None:
        """An object that is named first takes the place of its namesake in an archive."""
        command = [CC, *LINKER, "-s", "-o", str(program), *self.objects, *more]
        subprocess.run([*command, *ARCHIVES, *LIBRARIES], check=True)

    def passes_tests(self) -> bool:
        self.link(self.folder / "run-tests", *TEST_OBJECTS, "-lcriterion")
        return run_confined(["ci/run-tests", str(self.folder), TESTS], 60).returncode == 0

    def check(self, stage: list[str], seconds: int, memory: int = MOST_MEMORY) -> int:
        command = [str(self.program), "check", "--seed", "1", "--jobs", "1", "--fail-fast", *stage]
        return run_confined(command, seconds, memory).returncode

    def is_clean(self, source: str) -> bool:
        """A read past an array may happen to give right answers, so survivors meet ASan too."""
        return (
            self.build(source, *SANITIZE)
            and self.check(STAGES[0], 3600, resource.RLIM_INFINITY) == 0
        )

    def backends(self) -> list[str]:
        """Those that the file is compiled into, and that this processor runs."""
        if "mailbox" in self.file.parts:
            return ["mailbox"]
        own = [path for unit in self.units for path in PATHS_OF_UNIT.get(unit.name, [])]
        every = [path for paths in PATHS_OF_UNIT.values() for path in paths]
        return [path for path in dict.fromkeys(own or every) if runs_here(path)]

    def hunt(self, source: str) -> "subprocess.CompletedProcess[str]":
        self.build(source, "-O1")
        self.link(self.folder / "hunt", HUNT_OBJECT)
        count = HUNTED_POSITIONS[self.file.parent.name]
        command = [str(self.folder / "hunt"), str(ANSWERS), str(count), *self.backends()]
        return run_confined(command, HUNT_SECONDS)

    def fate_in_hunt(self, mutant: Mutant) -> str:
        hunt = self.hunt(mutant.source())
        if hunt.returncode == 0:
            return "survived"
        with ESCAPES.open("a", encoding="utf-8") as escapes:
            print(f"# {mutant.name}", file=escapes)
            print(hunt.stdout.strip() or f"# no position: exit {hunt.returncode}", file=escapes)
        return "escaped"

    def fate(self, mutant: Mutant) -> str:
        if not self.build(mutant.source()):
            return "unbuildable"
        for stage, seconds in zip(self.stages, self.limits):
            if code := self.check(stage, seconds):
                return "killed" if code > 0 else "hung" if code == -9 else "crashed"
        if not self.passes_tests():
            return "tested"
        if not self.is_clean(mutant.source()):
            return "crashed"
        return self.fate_in_hunt(mutant) if self.deep else "survived"
