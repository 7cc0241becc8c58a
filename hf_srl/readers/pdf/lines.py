"""Builds a page's lines from its rows, without footnote marks and the margin's line numbers."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

from ...text.raised import NOTE_MARK, raised_text
from ..document import FOOTNOTE_MARK, PassedOver, Unread
from ..paragraphs import BULLET
from .drawings import THICKEST_RULE, Rectangle
from .glyphs import Run
from .rows import TYPED_FACE, Row

BULLETS = regex.compile(
    r"^(?:[\u2022\u2023\u2043\u2219\u25a0-\u25ff\u2713\u2714\u27a2\u27a4\p{Co}] ?|\u00b7 )(?=\S|$)"
)
LABEL = regex.compile(
    r"[-*\u2022\u2013\u2014]|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})[.)]|\d{1,2}(?:\.\d{1,2})+\.?"
)
NOTE_NUMBER = regex.compile(r"(\d{1,3}+|[*\u2217\u2020\u2021]++)[.)]? ?(\S)")
CLOSING = regex.compile(r"[.,;:!?)\]\u2019\u201d](?!\w)")
BULLET_POINTS = (1.5, 9)
FEWEST_LINE_NUMBERS = 5
LINE_NUMBERS = "it is the numbering of the lines"


class Line(NamedTuple):
    """The text on one baseline of one column or cell."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    first_word_width: float
    is_bold: bool
    is_artifact: bool
    is_note: bool
    """Whether it starts a footnote."""
    is_labelled: bool
    """Whether a bullet, a note's mark or a set-off label shows that it starts a paragraph."""
    is_typed: bool
    """Whether it is a form's answer, or other typed text, that is a paragraph by itself."""


class LineBuilder:
    """Adds what it takes out of the lines to `left_out`."""

    def __init__(self, paths: list[Rectangle], left_out: list[Unread]) -> None:
        self.left_out = left_out
        self.walls = sorted(path for path in paths if path.width < THICKEST_RULE < path.height)
        self.dots = sorted(
            path.centre[::-1]
            for path in paths
            if BULLET_POINTS[0] < path.width < BULLET_POINTS[1]
            and abs(path.width - path.height) < 1
        )
        """Browsers print bullets as shapes and not as text."""
        self.marks: dict[str, float] = {}
        """The footnote marks so far, each with the size of the text that it stands in."""

    def lines(self, rows: list[Row]) -> list[Line]:
        if numbers := _line_numbers(rows):
            self.left_out.append(PassedOver(LINE_NUMBERS, " ".join(run.text for run in numbers)))
            numbered = set(map(id, numbers))
            rows = [rest for row in rows if (rest := row[id(row[0]) in numbered :])]
        cells = []
        for above, row, below in zip([[], *rows], rows, [*rows[1:], []], strict=False):
            cuts = {*_cuts_at_gaps(above, row, below), *_cuts_at_walls(row, self.walls)}
            cells += [row[start:end] for start, end in pairwise([0, *sorted(cuts), len(row)])]
        lines = ((self._line(cell), cell) for cell in cells)
        return [line for line, row in lines if line.text or row[0].left_out]

    def _line(self, row: Row) -> Line:
        shown = [run for run in row if not run.left_out] or row
        size = commonest_size(shown)
        if len(shown) > 1 and shown[0].size < shown[1].size and NOTE_MARK.fullmatch(shown[0].text):
            size = commonest_size(shown[1:])
        baseline = next(run.baseline for run in shown if round(run.size, 1) == size)
        opening = NOTE_NUMBER.match(" ".join(run.text for run in shown[:2]))
        is_note = False
        text = self._text(row, size, baseline)
        if opening and opening[1] in self.marks:
            is_raised = _is_raised(shown[0], size, baseline)
            is_smaller = size < 0.94 * self.marks[opening[1]]
            is_note = is_raised or (is_smaller and not opening[2].islower())
            if is_note and not is_raised and text:
                text = text.removeprefix(opening[1]).lstrip(".) ")
                self.left_out.append(PassedOver(FOOTNOTE_MARK, opening[1]))
        text = BULLETS.sub(f"{BULLET} ", text).strip()
        if text and self._has_dot(row[0].left, baseline, size) and not text.startswith(BULLET):
            text = f"{BULLET} {text}"
        is_typed = row[0].face is TYPED_FACE
        return Line(
            text,
            row[0].left,
            max(run.right for run in row),
            baseline,
            size,
            first_word_width=row[0].right - row[0].left,
            is_bold=all(run.face.is_bold for run in shown),
            is_artifact=all(run.face.is_artifact for run in shown),
            is_note=is_note,
            is_labelled=is_note or is_typed or text.startswith(BULLET) or _has_label_set_apart(row),
            is_typed=is_typed,
        )

    def _text(self, row: Row, size: float, baseline: float) -> str:
        parts, is_space_owed = [""], False
        for before, run, after in zip([row[0], *row], row, [*row[1:], None], strict=False):
            word, is_raised = run.text, _is_raised(run, size, baseline)
            is_spaced = run.left - before.right > 0.15 * size
            # PDFium may make up a space wherever the baseline moves.
            is_spaced |= run.follows_space and is_raised == _is_raised(before, size, baseline)
            may_be_mark = is_raised and not (after and _is_within_word(before, run, after))
            if run.left_out:
                word = ""
            elif may_be_mark and not (word := raised_text("" if is_spaced else parts[-1], word)):
                self.left_out.append(PassedOver(FOOTNOTE_MARK, run.text))
                for mark in run.text.split(","):
                    self.marks[mark] = max(size, self.marks.get(mark, 0))
            is_spaced |= is_space_owed and not CLOSING.match(word)
            is_space_owed = is_spaced and not word
            parts.append(f" {word}" if is_spaced and word else word)
        return "".join(parts).strip()

    def _has_dot(self, left: float, baseline: float, size: float) -> bool:
        start, end = (bisect_left(self.dots, (y,)) for y in (baseline - 0.7 * size, baseline))
        return any(left - 2 * size < x < left for _, x in self.dots[start:end])


def commonest_size(texts: Iterable[Run | Line]) -> float:
    sizes: Counter[float] = Counter()
    for text in texts:
        sizes[round(text.size, 1)] += len(text.text)
    return max(sizes, key=lambda size: (sizes[size], size), default=0)


def _line_numbers(rows: list[Row]) -> list[Run]:
    """The line numbers of pleadings and drafts, which rise evenly to the left of all text."""
    numbers = [row[0] for row in rows if row[0].text.isdecimal() and len(row[0].text) < 6]
    starts = sorted(run.left for row in rows for run in row[:2] if not run.text.isdecimal())
    numbers = [run for run in numbers if starts and run.right < starts[len(starts) // 20]]
    if len(numbers) < FEWEST_LINE_NUMBERS:
        return []
    steps = Counter(int(b.text) - int(a.text) for a, b in pairwise(numbers))
    step, count = steps.most_common(1)[0]
    if step not in (1, 2, 5, 10) or count < 0.7 * len(numbers):
        return []
    # Numbered paragraphs also count in even steps, but leave most lines without a number.
    if step * len(numbers) < 0.7 * len({round(row[0].baseline) for row in rows}):
        return []
    return numbers


def _cuts_at_gaps(above: Row, row: Row, below: Row) -> Iterator[int]:
    """Cut a row at gaps that are too wide for a space, even in a justified line."""
    gaps = [b.left - a.right for a, b in pairwise(row)]
    space = min((gap for gap in gaps if gap > 0.15 * row[0].size), default=0)
    start = 0
    for end, gap in enumerate(gaps, start=1):
        size, first = row[end].size, row[start].text
        is_label = end - start == 1 and (LABEL.fullmatch(first) or BULLETS.fullmatch(first))
        if gap < (6 * size if is_label else min(max(1.4 * size, 2.5 * space), 5 * size)):
            continue
        # A gap between cells or columns goes on above or below, but one in a paragraph does not.
        if _closes(below, row[end], gap) and (
            below[0].text.islower() or _closes(above, row[end], gap)
        ):
            continue
        yield (start := end)


def _cuts_at_walls(row: Row, walls: list[Rectangle]) -> Iterator[int]:
    """Cut a row at a table's borders, which are taller than a box around a word."""
    for end, (before, run) in enumerate(pairwise(row), start=1):
        between = walls[bisect_left(walls, (before.right,)) : bisect_left(walls, (run.left,))]
        heights = (bottom - top for _, top, _, bottom in between if top < run.baseline < bottom)
        if max(heights, default=0) > 1.5 * run.size:
            yield end


def _closes(neighbour: Row, run: Run, gap: float) -> bool:
    """Whether the next row up or down has text across the gap before this run."""
    if not neighbour or abs(neighbour[0].baseline - run.baseline) > 1.5 * run.size:
        return False
    left, right = run.left - gap, run.left
    start, end = (bisect_left(neighbour, x, key=lambda other: other.right) for x in (left, right))
    across = neighbour[max(start - 1, 0) : end + 1]
    reaches = across[0].left < left + run.size and across[-1].right > right - run.size
    return reaches and all(b.left - a.right < run.size for a, b in pairwise(across))


def _is_raised(run: Run, size: float, baseline: float) -> bool:
    return run.size < 0.9 * size and run.baseline < baseline - 0.15 * size


def _is_within_word(before: Run, run: Run, after: Run) -> bool:
    """Whether letters touch it on both sides, as they do the raised `c` of `McDonald`."""
    is_tight = max(run.left - before.right, after.left - run.right) < 0.15 * after.size
    return (
        is_tight and before is not run and (before.text[-1:] + run.text + after.text[:1]).isalpha()
    )


def _has_label_set_apart(row: Row) -> bool:
    """Whether the row starts with a label and a wide gap, which a running sentence never has."""
    gaps = [b.left - a.right for a, b in pairwise(row[:3])]
    if not (gaps and LABEL.fullmatch(row[0].text)):
        return False
    space = gaps[1] if len(gaps) > 1 else 0.4 * row[0].size
    return gaps[0] > 1.5 * space + 0.1 * row[0].size
