"""Asks the base and the change the same questions: over the adapter protocol, and in commands.py.

The base's own answers steer the questions, so the change has no say in what it is asked.
"""

import hashlib
import random
import re
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import commands
from base import Base
from common import PROGRAM, WORK, Failure, entries, must, run

DECLARED = Path("ci/gate/declared.txt")
HEADER = """\
# Declared differences in behaviour, format 1. `make gate-declare` writes this file.
# A line counts only in the change that adds it.
"""
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
QUESTIONS = ["moves", "fen", "san", "status"]
UNORDERED = {"moves", "san", "status", "perft"}
BEGINS_A_GAME = {"hello", "start", "load", "load960", "tryfen"}
CHANGES_THE_GAME = {*BEGINS_A_GAME, "play", "undo", "try", "trysan"}
SHUFFLE, MOST_SHUFFLES = ["g1f3", "g8f6", "f3g1", "f6g8"], 8
GENERATED_CASES = 6000
TAKE_BACK_CHANCE = 0.2
PLIES_FROM_A_POSITION = 6
RANDOM_GAMES, PLIES_OF_A_GAME = 30, 200


@dataclass
class Talk:
    """Requests that begin by setting up a game, each with the base's reply."""

    exchanges: list[tuple[str, str]] = field(default_factory=list)

    def differences(self, replies: list[str]) -> Iterator[str]:
        """The first to each kind of request. All that follows a wrong move is wrong too, so the
        later ones are only counted and summed: enough that declaring one hides no other."""
        story: list[str] = []
        by_kind: dict[str, list[str]] = {}
        for (request, expected), reply in zip(self.exchanges, replies):
            kind = request.split()[0]
            if reply != expected:
                told = f"{' '.join([*story, request])}: {contrast(expected, reply)}"
                by_kind.setdefault(kind, []).append(told)
            if kind in CHANGES_THE_GAME:
                story.append(request + ";")
        for first, *later in by_kind.values():
            digest = hashlib.sha256("\n".join(later).encode()).hexdigest()[:12]
            yield f"{first} (and {len(later)} more, {digest})" if later else first


def contrast(before: str, after: str) -> str:
    lost = [word for word in before.split() if word not in after.split()]
    gained = [word for word in after.split() if word not in before.split()]
    if not lost and not gained:
        return f"{before} -> {after}"
    return f"{' '.join(lost) or '(nothing)'} -> {' '.join(gained) or '(nothing)'}"


def meaning(request: str, reply: str) -> str:
    """Without what may change freely: the order of moves, a refusal's wording, the version."""
    outcome, *words = reply.split()
    if outcome != "@ok" or request.startswith("hello"):
        return outcome
    return " ".join([outcome, *(sorted(words) if request.split()[0] in UNORDERED else words)])


class Interview:
    """Questions the base, and keeps the talks."""

    def __init__(self, server: "subprocess.Popen[str]") -> None:
        self.server = server
        self.talks: list[Talk] = []

    def ask(self, *requests: str) -> list[str]:
        assert self.server.stdin and self.server.stdout
        self.server.stdin.write("".join(request + "\n" for request in requests))
        self.server.stdin.flush()
        replies = []
        for request in requests:
            line = self.server.stdout.readline()
            if not line:
                raise Failure(f"the base ended when asked '{request}'")
            replies.append(meaning(request, line))
        self.talks[-1].exchanges += zip(requests, replies)
        return replies

    def begin(self, *requests: str) -> list[str]:
        self.talks.append(Talk())
        return self.ask(*requests)

    def walk(self, fen: str, script: list[str], plies: int, chance: random.Random) -> None:
        """Plays `script` and then random moves, asking everything at each ply."""
        load = f"load960 {fen}" if commands.is_chess960(fen) else f"load {fen}"
        _, moves, _, san, _ = self.begin(load, *QUESTIONS)
        played: list[str] = []
        for ply in range(len(script) + plies):
            if moves.split()[1:] == []:
                break
            played.append(script[ply] if ply < len(script) else chance.choice(moves.split()[1:]))
            if ply == len(script):
                self.ask("perft 2")
            _, moves, _, _, _ = self.ask(f"play {played[-1]}", *QUESTIONS)
            if chance.random() < TAKE_BACK_CHANCE:
                taken = played[-chance.randint(1, 3) :]
                self.ask(*["undo"] * len(taken), "fen", "status", f"play {' '.join(taken)}")
        for written in chance.choices(san.split()[1:] or ["e4:e2e4"], k=2):
            text, _, move = written.partition(":")
            self.begin(load, f"trysan {text}", "fen")
            self.begin(load, f"trysan {garbled(text, 'abh18xNRQ=', chance)}", "fen")
            self.begin(load, f"try {garbled(move or text, 'abcdefgh12345678', chance)}", "fen")
            self.begin(f"tryfen {garbled(fen, 'KQPkqpnr18/-wbe36', chance)}")

    def offer_variations(self, fen: str, chance: random.Random) -> None:
        """Positions that are nearly `fen`: validation accepts some, and not others."""
        board, turn, rights, *rest = fen.split()
        load = "load960" if commands.is_chess960(fen) else "load"
        passed = [(rest[0][0], rank) for rank in "234567" if rest[0] != "-"]
        anywhere = [(chance.choice("abcdefgh"), chance.choice("118823456")) for _ in range(3)]
        for file, rank in passed + anywhere:
            changed = with_piece(board, file, rank, chance.choice("111KkRrNnPp"))
            self.begin(" ".join([load, changed, turn, rights, *rest]))
        for wing in "KQkq" if rights != "-" else "":
            self.begin(" ".join(["load960", board, turn, wing, *rest]), "moves")

    def repeat_a_check(self, program: Path) -> None:
        """What the base's own `check` asks a library, which aims at every rule situation."""
        transcript = WORK / "transcript.txt"
        subject = f"{shlex.quote(str(program))} serve adapter"
        options = ["--cases", str(GENERATED_CASES), "--seed", "1", "--jobs", "1"]
        run(program, "check", "--adapter", subject, *options, "--transcript", transcript)
        requests = [line.split(" ", 2)[2] for line in entries(transcript) if line.split()[1] == ">"]
        if len(requests) < GENERATED_CASES:
            raise Failure(f"the base's check asked only {len(requests)} questions")
        for request in requests:
            (self.begin if request.split()[0] in BEGINS_A_GAME else self.ask)(request)


def with_piece(board: str, file: str, rank: str, piece: str) -> str:
    """The piece "1" empties the square."""
    squares = list(re.sub(r"\d", lambda gap: "1" * int(gap[0]), board))
    squares[(8 - int(rank)) * 9 + ord(file) - ord("a")] = piece
    return commands.with_gaps_counted("".join(squares))


def garbled(text: str, letters: str, chance: random.Random) -> str:
    place = chance.randrange(len(text))
    return text[:place] + chance.choice(letters) + text[place + 1 :]


def openings(base: Base, program: Path) -> Iterator[tuple[str, list[str], int]]:
    """Where each walk starts, the moves that it must play, and how many it adds."""
    for file in sorted(base.tree.glob("corpus/*.epd")):
        for line in entries(file):
            moves = re.search(r";\s*moves ([^;]*)", line)
            yield line.split(";")[0], moves[1].split() if moves else [], PLIES_FROM_A_POSITION
    for file in sorted(base.tree.glob("corpus/*.pgn")):
        games = must("the base cannot read its games", program, "convert", file, "--to", "uci")
        for game in games.splitlines():
            yield START, game.split(), 1
    for times in range(1, MOST_SHUFFLES + 1):
        yield START, SHUFFLE * times, 1
    for _ in range(RANDOM_GAMES):
        yield START, [], PLIES_OF_A_GAME


def differences(base: Base) -> tuple[list[str], int]:
    """Each difference as a line, and the number of answers compared."""
    program = base.program()
    walks = list(openings(base, program))
    with subprocess.Popen(
        [program, "serve", "adapter"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:
        interview = Interview(server)
        for index, (fen, script, plies) in enumerate(walks):
            # Seeded by content, so that a declaration outlives additions to the corpus.
            seed = f"{fen} {script}" if plies != PLIES_OF_A_GAME else f"game {index % RANDOM_GAMES}"
            interview.walk(fen, script, plies, random.Random(seed))
        for fen in sorted({fen for fen, _, _ in walks}):
            interview.offer_variations(fen, random.Random(fen))
        interview.repeat_a_check(program)

    requests = [request for talk in interview.talks for request, _ in talk.exchanges]
    said = run(PROGRAM, "serve", "adapter", stdin="\n".join(requests) + "\n").stdout.splitlines()
    replies = [line for line in said if line.startswith("@")]
    if len(replies) != len(requests):
        raise Failure(f"the change gave {len(replies)} replies to {len(requests)} requests")
    meant = map(meaning, requests, replies)
    found: set[str] = set()
    for talk in interview.talks:
        found.update(talk.differences([next(meant) for _ in talk.exchanges]))
    games = list(dict.fromkeys(commands.Game(fen, tuple(script)) for fen, script, _ in walks))
    before, after = commands.compare(program, PROGRAM, games)
    for question in before.keys() | after.keys():
        if before.get(question) != after.get(question):
            found.add(f"{question}: {contrast(before.get(question, ''), after.get(question, ''))}")
    lines = sorted(found, key=lambda line: (len(line), line))
    return lines, len(requests) + len(before)


def check(base: Base) -> str:
    found, compared = differences(base)
    declared = set(entries(DECLARED)) - set(entries(base.tree / DECLARED))
    if undeclared := [line for line in found if line not in declared]:
        raise Failure(
            f"{len(undeclared)} answers differ from the base's; if meant, run 'make gate-declare'",
            undeclared,
        )
    if idle := sorted(declared.difference(found)):
        raise Failure(f"{DECLARED} declares {len(idle)} differences that are not there", idle)
    return f"{compared} answers compared with the base's, {len(found)} declared differences"


def declare(base: Base) -> str:
    found, _ = differences(base)
    DECLARED.write_text(HEADER + "".join(line + "\n" for line in found), encoding="utf-8")
    return f"{len(found)} differences written to {DECLARED}; read them before you commit"
