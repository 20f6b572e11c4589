"""Real pages in Chromium: on a phone and a desktop, light and dark."""

import os
import re
import unittest
from pathlib import Path

from browser import Browser, find_browser
from outputs import MARKUP, outputs

VIEWS = [(320, "light"), (390, "dark"), (1200, "light")]

UNFOLD = "document.querySelectorAll('details').forEach(details => details.open = true)"
COLORS = """[...document.querySelectorAll('h1, header small, .badge, nav a, dt, code')]
    .map(element => getComputedStyle(element).color)"""
BACKGROUND = "getComputedStyle(document.querySelector('header')).backgroundColor"
PIECE_WIDTHS = "[...document.querySelectorAll('.board use')].map(use => use.getBBox().width)"


def luminance(color: str) -> float:
    """As WCAG 2 defines it."""
    channels = [int(number) / 255 for number in re.findall(r"\d+", color)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


class Pages(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        program = find_browser()
        if not program:
            raise RuntimeError("no chromium on PATH; install it, or name it in CHROMIUM")
        cls.browser = Browser(program, outputs() / "profile")
        cls.addClassCleanup(cls.browser.close)

    def assert_self_contained(self, page: Path) -> None:
        requests = self.browser.happened("Network.requestWillBeSent")
        addresses = {request["request"]["url"] for request in requests} - {"data:,"}
        self.assertEqual(addresses, {page.resolve().as_uri()})
        self.assertEqual(self.browser.happened("Log.entryAdded"), [])  # blocked requests too
        self.assertEqual(self.browser.happened("Runtime.exceptionThrown"), [])

    def assert_legible(self, width: int, scheme: str) -> None:
        evaluate = self.browser.evaluate
        evaluate(UNFOLD)
        self.assertLessEqual(evaluate("document.documentElement.scrollWidth"), width)
        self.assertLess(evaluate("document.querySelector('h1').getBoundingClientRect().top"), 100)
        background = evaluate(BACKGROUND)
        self.assertEqual(luminance(background) < 0.5, scheme == "dark")
        for color in set(evaluate(COLORS)):
            self.assertGreaterEqual(contrast(color, background), 4.5, color)

    def test_every_page_is_legible_and_needs_no_network(self) -> None:
        pages = sorted(outputs().glob("*.html"))
        self.assertGreaterEqual(len(pages), 8)
        for page in pages:
            for width, scheme in VIEWS:
                with self.subTest(page=page.name, width=width, scheme=scheme):
                    self.browser.open(page, width, scheme)
                    if shots := os.environ.get("SHOTS"):
                        os.makedirs(shots, exist_ok=True)
                        self.browser.screenshot(Path(shots, f"{page.stem}-{width}-{scheme}.png"))
                    self.assert_legible(width, scheme)
                    self.assert_self_contained(page)

    def test_hostile_names_stay_text(self) -> None:
        for name in ("findings", "files", "campaign", "all"):
            self.browser.open(outputs() / f"{name}.html", *VIEWS[0])
            self.assertIn(MARKUP, self.browser.evaluate("document.body.innerText"))
            self.assertEqual(self.browser.evaluate("document.images.length"), 0)

    def test_a_finding_has_drawn_pieces_an_arrow_and_a_command_to_copy(self) -> None:
        self.browser.open(outputs() / "findings.html", *VIEWS[2])
        evaluate = self.browser.evaluate
        self.assertGreater(min(evaluate(PIECE_WIDTHS)), 40)
        self.assertGreater(evaluate("document.querySelector('.arrow.extra').getBBox().width"), 50)
        evaluate("document.querySelector('.finding button').click()")
        self.assertRegex(evaluate("getSelection().toString()"), r"arbiter check .*--uci")
