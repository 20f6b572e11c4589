#!/usr/bin/env python3
"""The mutation run can tell its fates apart. Run it with `make mutants-test`."""

import tempfile
import unittest
from pathlib import Path

from bench import Bench, record_answers
from mutants import RULE_CODE, WORK, listed_equivalents
from operators import Mutant, mutants_of

FILE = Path("engine/bitboard/tally.h")


def mutant(change: str) -> Mutant:
    return next(each for each in mutants_of(FILE) if change in each.name)


class Fates(unittest.TestCase):
    bench: Bench

    @classmethod
    def setUpClass(cls) -> None:
        WORK.mkdir(parents=True, exist_ok=True)
        record_answers()
        folder = tempfile.TemporaryDirectory(dir=WORK)
        cls.addClassCleanup(folder.cleanup)
        cls.bench = Bench(Path(folder.name), FILE, deep=True)

    def test_a_promotion_too_few_is_killed(self) -> None:
        self.assertEqual(self.bench.fate(mutant("total += «3→2»")), "killed")

    def test_a_larger_array_survives_even_the_hunt(self) -> None:
        self.assertEqual(self.bench.fate(mutant("twos[«8→9»]")), "survived")

    def test_a_name_that_is_not_there_does_not_build(self) -> None:
        self.assertEqual(self.bench.fate(mutant("knight_leaps(«king→rook»)")), "unbuildable")

    def test_the_hunt_shrinks_a_miscounted_promotion_to_the_kings_and_a_pawn(self) -> None:
        hunt = self.bench.hunt(mutant("total += «3→2»").source())
        self.assertEqual(hunt.returncode, 1)
        board = hunt.stdout.split()[0]
        self.assertEqual(sorted(filter(str.isalpha, board.lower())), ["k", "k", "p"])


class Equivalents(unittest.TestCase):
    def test_each_is_still_a_mutant(self) -> None:
        names = {each.name for file in RULE_CODE for each in mutants_of(file)}
        self.assertEqual(listed_equivalents() - names, set())


if __name__ == "__main__":
    unittest.main()
