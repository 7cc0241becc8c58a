"""Tells running prose from a file that has one document on each line."""

import re
from enum import Enum
from itertools import pairwise
from statistics import fmean

from ..modeling.splitting_layout import LINE_GOES_ON, LIST_MARKER

SAMPLE_CHARACTERS = 50_000
WIDEST_WRAP = 200
ENDS_SENTENCE = re.compile("[.!?\u2026\u3002]['\")\\]\u2019\u201d]*(\\[\\d+\\])*$")
INNER_END = re.compile("[a-z0-9)][.!?]['\")\u2019\u201d]* +['\"\u2018\u201c]?[A-Z]")


class Layout(Enum):
    LINES = "a document on each line"
    PROSE = "paragraphs, wrapped or not"
    UNCLEAR = "either"


def layout_of(sample: list[str]) -> tuple[Layout, int]:
    """What a file's first lines show, and the first line that might go on in the next."""
    lines = [line.rstrip() for line in sample]
    filled = [line for line in lines if line]
    pairs = [(n, a, b) for n, (a, b) in enumerate(pairwise(lines), start=1) if a and b]
    if not filled:
        return Layout.LINES, 0
    # A line that stops inside a sentence, and is followed by no list.
    unfinished = [
        (n, a, b.lstrip())
        for n, a, b in pairs
        if not (ENDS_SENTENCE.search(a[-20:]) or LIST_MARKER.match(b))
    ]
    width = sorted(map(len, filled))[int(0.9 * len(filled))]
    cut = [len(a) + 1 + len(b.split()[0]) > 0.8 * width for _, a, b in unfinished]
    go_on = [b[0].islower() or bool(LINE_GOES_ON.search(a[-6:])) for _, a, b in unfinished]
    punctuated = any(ENDS_SENTENCE.search(line[-20:]) or INNER_END.search(line) for line in filled)
    if not unfinished or len(unfinished) < 0.3 * len(pairs) or width > WIDEST_WRAP:
        return (Layout.PROSE if _are_paragraphs(filled, len(pairs)) else Layout.LINES), 0
    first, full = unfinished[0][0], fmean(cut) >= 0.8
    # Where sentences begin with capitals, a line that begins without one goes on from the last.
    openings = [
        b.lstrip()
        for a, b in pairwise(["", *lines])
        if b and (not a or ENDS_SENTENCE.search(a[-20:]))
    ]
    capitals = fmean(not line[0].islower() for line in openings) >= 0.9
    if (
        punctuated
        and (fmean(go_on) >= 0.4 if full else fmean(go_on) >= 0.6)
        and (capitals or (full and len(cut) > 4))
    ):
        return Layout.PROSE, first
    if full and (punctuated or (len(cut) > 4 and fmean(go_on) >= 0.4)):
        return Layout.UNCLEAR, first
    return (Layout.PROSE if _are_paragraphs(filled, len(pairs)) else Layout.LINES), first


def _are_paragraphs(filled: list[str], touching: int) -> bool:
    """Whether blank lines part the lines, and many of those hold several sentences."""
    parted = len(filled) > 1 and touching < 0.3 * len(filled)
    return parted and fmean(bool(INNER_END.search(line)) for line in filled) >= 0.25
