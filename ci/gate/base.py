"""The base revision: finding it, unpacking it and building it."""

import filecmp
import os
import shutil
from pathlib import Path

from common import PROGRAM, WORK, Failure, make, must, run

TRUNKS = ["origin/main", "origin/master", "main", "master", "origin/HEAD"]


def is_shallow() -> bool:
    return run("git", "rev-parse", "--is-shallow-repository").stdout.strip() == "true"


def resolve(revision: str) -> str:
    if revision:
        found = run("git", "rev-parse", "--verify", "--end-of-options", revision + "^{commit}")
        if found.returncode != 0:
            raise Failure(f"no revision '{revision}' here; fetch it, or give another BASE")
        return found.stdout.split()[-1]
    for trunk in TRUNKS:
        found = run("git", "merge-base", "HEAD", trunk)
        # A shallow clone of one branch takes that branch for origin/HEAD.
        if found.returncode == 0 and not (trunk == "origin/HEAD" and is_shallow()):
            return found.stdout.split()[-1]
    raise Failure(f"no merge base with {', '.join(TRUNKS)}; fetch the history, or give BASE")


class Base:
    def __init__(self, revision: str) -> None:
        self.commit = resolve(revision)
        self.tree = WORK / f"base-{self.commit}"
        if not self.tree.exists():
            self.unpack()

    def describe(self) -> str:
        is_unchanged = run("git", "diff", "--quiet", self.commit).returncode == 0
        return self.commit + ", from which no tracked file differs" * is_unchanged

    def unpack(self) -> None:
        for old in WORK.glob("base-*"):
            shutil.rmtree(old)
        partial, archive = WORK / "base-partial", WORK / "base.tar"
        partial.mkdir(parents=True)
        must("cannot read the base", "git", "archive", "--output", archive, self.commit)
        must("cannot unpack the base", "tar", "-xmf", archive, "-C", partial)
        archive.unlink()
        partial.rename(self.tree)

    def has_the_same(self, file: Path) -> bool:
        theirs = self.tree / file
        return file.is_file() and theirs.is_file() and filecmp.cmp(file, theirs, shallow=False)

    def borrow_objects(self) -> None:
        """Copies each object that the base would compile from the same files in the same way."""
        recipes = [Path("Makefile"), *Path("ci/make").glob("*.mk")]
        recipes += [file.relative_to(self.tree) for file in self.tree.glob("ci/make/*.mk")]
        if not all(map(self.has_the_same, recipes)):
            return
        for listing in Path("build/obj").rglob("*.d"):
            rule = listing.read_text(encoding="utf-8").replace("\\\n", " ").splitlines()[0]
            target, *sources = (Path(word) for word in rule.replace(":", " ").split())
            if target.exists() and all(
                self.has_the_same(source) and os.path.getmtime(source) <= os.path.getmtime(target)
                for source in sources
            ):
                (self.tree / target).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(target, self.tree / target)

    def program(self) -> Path:
        if not (self.tree / "build").exists():
            self.borrow_objects()
        make("the base does not build", "-C", self.tree)
        return self.tree / PROGRAM
