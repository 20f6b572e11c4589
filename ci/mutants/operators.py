"""Small changes to C source: each is one slip that a programmer could make."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

BINARY = {
    "<": ["<=", ">"], "<=": ["<"], ">": [">=", "<"], ">=": [">"], "==": ["!="], "!=": ["=="],
    "&&": ["||"], "||": ["&&"], "+": ["-"], "-": ["+"], "*": ["+"], "/": ["%"], "%": ["/"],
    "&": ["|"], "|": ["&"], "^": ["&"], "<<": [">>"], ">>": ["<<"],
    "+=": ["-=", "="], "-=": ["+="], "|=": ["&=", "="], "&=": ["|=", "="], "^=": ["&="],
}  # fmt: skip
TWINS = [
    ("true", "false"), ("ARB_WHITE", "ARB_BLACK"), ("ARB_KINGSIDE", "ARB_QUEENSIDE"),
    ("ARB_ROOK", "ARB_BISHOP"), ("ARB_QUEEN", "ARB_KING"), ("ARB_PAWN", "ARB_KNIGHT"),
    ("ARB_PROMOTE_QUEEN", "ARB_PROMOTE_ROOK"), ("ARB_PROMOTE_BISHOP", "ARB_PROMOTE_KNIGHT"),
    ("ARB_NORMAL", "ARB_EN_PASSANT"), ("from", "to"), ("king", "rook"), ("file", "rank"),
    ("own", "enemy"), ("diagonals", "straights"), ("diagonal_pins", "straight_pins"),
    ("diagonal", "straight"), ("pawns", "knights"), ("FILE_A", "FILE_H"), ("RANK_1", "RANK_8"),
    ("RANK_3", "RANK_6"), ("NORTH_WEST", "NORTH_EAST"), ("G1", "C1"), ("F1", "D1"),
]  # fmt: skip
NAMES = dict(TWINS) | {second: first for first, second in TWINS}

# What is not code: comments, strings, assertions and directives other than #define.
INERT = re.compile(
    r'/\*.*?\*/|"(?:\\.|[^"\\])*"|\b(?:_Static_)?assert\(.*?\);|^#(?!define)[^\n]*', re.S | re.M
)
# The project's format puts spaces around binary operators only.
TOKEN = re.compile(
    r"(?<= )(?P<binary>[-+*/%&|^<>=!]{1,2})(?= |$)|(?P<unary>[!~]|(?<=[ ({])-)(?=[\w(])"
    r"|(?P<step>\+\+|--)|\b(?P<number>\d+)(?=U?\b)|\b(?P<name>[A-Za-z_]\w*)\b"
)
DECLARATION = re.compile(r"\b(?!return\b)\w+ \**$")
ARRAY_SIZE = re.compile(r"\b(?!return\b)\w+ \**\w+(?:\[\w+\])*\[$")
STATEMENT = re.compile(r"\s+(?:[\w*][\w.\[\]>+-]* [-+|&^]?= .*|[\w.]+\(.*\)|return|break|continue);")
# `a && b` without `b`: one condition, or one mask, forgotten.
TERM = re.compile(r" (?:&&|\|\||[&|^]) [!~]?[\w.]+(?:->[\w.]+)?(?:\((?:[^()]|\([^()]*\))*\))?(?=[ );,]|$)")


@dataclass(frozen=True)
class Mutant:
    file: Path
    line_number: int
    line: str  # as mutated
    name: str  # says what changed, and stays the same when lines move

    def source(self) -> str:
        lines = self.file.read_text(encoding="utf-8").split("\n")
        lines[self.line_number - 1] = self.line
        return "\n".join(lines)


def replacements(token: "re.Match[str]") -> list[str]:
    text = token[0]
    if token["binary"]:
        return BINARY.get(text, [])
    if token["unary"]:
        return [""]
    if token["step"]:
        return ["--" if text == "++" else "++"]
    before = token.string[: token.start()]
    if token["number"] and ARRAY_SIZE.search(before):
        return []
    if token["number"]:
        return [str(int(text) + 1)] + ([str(int(text) - 1)] if int(text) else [])
    declared = DECLARATION.search(before)
    return [NAMES[text]] if text in NAMES and not declared else []


def edits(code: str) -> Iterator[tuple[int, int, str]]:
    """Each as the start and end of the text to replace, and what replaces it."""
    for token in TOKEN.finditer(code):
        for text in replacements(token):
            yield token.start(), token.end(), text
    for start in range(len(code)):
        if term := TERM.match(code, start):
            yield term.start(), term.end(), ""
    if STATEMENT.fullmatch(code.rstrip()) and code.count("(") == code.count(")"):
        yield len(code) - len(code.lstrip()), len(code.rstrip()) - 1, ""


def mutants_of(file: Path) -> Iterator[Mutant]:
    source = file.read_text(encoding="utf-8")
    blanked = INERT.sub(lambda inert: re.sub(r"[^\n]", " ", inert[0]), source)
    seen: Counter[str] = Counter()
    for number, (line, code) in enumerate(zip(source.split("\n"), blanked.split("\n")), 1):
        for start, end, text in edits(code):
            shown = f"{code[:start]}«{code[start:end]}→{text}»{code[end:]}"
            name = f"{file}: {' '.join(shown.split())}"
            seen[name] += 1
            repeat = f" ({seen[name]})" if seen[name] > 1 else ""
            yield Mutant(file, number, line[:start] + text + line[end:], name + repeat)
