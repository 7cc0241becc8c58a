"""Finds running heads, running feet and page numbers.

A line at the top or bottom of a page is one only if the file says so, if it is a page's number, or
if it comes back in the same place on the pages around. Whatever is in doubt stays in the text.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from statistics import median
from typing import NamedTuple

import regex

from ...languages.english.reading import OUT_OF, PAGE, SHORT_PAGE
from ..paragraphs import BULLET
from .lines import Line, commonest_size

MOST_ROWS = 4
"""A head or a foot has no more rows than this."""
NEARBY_PAGES = 2
"""Left and right pages may have different heads."""
NUMBER = r"(?:\d{1,4}|(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3}))"
PAGE_NUMBER = regex.compile(
    rf"[-\u2013\u2014\[ ]*(?:{PAGE} |{SHORT_PAGE} ?)?{NUMBER}"
    rf"(?: ?(?:{OUT_OF}|/) ?\d+)?[-\u2013\u2014\] ]*",
    regex.IGNORECASE,
)
NAMES_PAGE = regex.compile(
    rf"\b{PAGE} \d+ {OUT_OF} \d+$|[-\u2013\u2014|] {PAGE} \d+$", regex.IGNORECASE
)
DIGITS = regex.compile(r"(\d{1,9})")
LAST_NUMBER = regex.compile(r"(?<= )\d{1,3}$")
ENDS_CLAUSE = regex.compile(r"[.!?:;][\"\u201d]?$")


class _OuterRow(NamedTuple):
    """Lines side by side, at the top or the bottom of a page."""

    page: int
    lines: list[Line]
    is_at_top: bool
    is_prose: bool
    """Whether the rows that it stands with end as a sentence does."""
    stands_out: bool
    """Whether its type, or the gap beside it, is unlike those of the page's paragraphs."""

    @property
    def height(self) -> int:
        return _height(self.lines[0])

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def repeats(self, other: "_OuterRow") -> bool:
        """Whether it has the same words, and numbers that are the same or count the pages."""
        parts, others = DIGITS.split(self.text), DIGITS.split(other.text)
        if parts[::2] != others[::2]:
            return False
        steps = {int(a) - int(b) for a, b in zip(parts[1::2], others[1::2], strict=True)}
        may_count = "page" in self.text.lower() or (self.stands_out and not self.is_prose)
        return steps <= {0, self.page - other.page if may_count else 0}

    def first_page(self) -> int | None:
        """The number of the file's first page, if this row has a number where a page's would be."""
        for line, beside in (self.lines[:2], self.lines[:-3:-1]) if self.lines[1:] else ():
            gap = max(beside.left - line.right, line.left - beside.right)
            if DIGITS.fullmatch(line.text) and gap > 3 * line.size:
                return int(line.text) - self.page
        number = LAST_NUMBER.search(self.text) if self.is_at_top and self.stands_out else None
        return int(number[0]) - self.page if number else None


def running_lines(pages: list[list[list[Line]]]) -> list[set[Line]]:
    """Each page comes as a list of lines for each direction in which its text runs."""
    body_size = commonest_size(line for sheets in pages for lines in sheets for line in lines)
    outer = [
        [row for lines in sheets for row in _outer_rows(number, [n for n in lines if n.text])]
        for number, sheets in enumerate(pages)
    ]
    running = _repeated_lines(pages, outer, body_size)
    known = {(line.text, _height(line)) for lines in running for line in lines}
    for rows, sheets, found in zip(outer, pages, running, strict=True):
        is_all_marked = all(map(_is_marked, sheets))
        for row in rows:
            is_marked = _is_marked(row.lines) and not is_all_marked
            is_number = PAGE_NUMBER.fullmatch(row.text) and not _is_large(row, body_size)
            if is_marked or is_number or NAMES_PAGE.search(row.text):
                found.update(row.lines)
            found.update(line for line in row.lines if (line.text, _height(line)) in known)
    return running


def _repeated_lines(
    pages: list[list[list[Line]]], outer: list[list[_OuterRow]], body_size: float
) -> list[set[Line]]:
    """Rows that come back, at a height where few others stand, on most pages or in small type."""
    lines = [set(chain(*sheets)) for sheets in pages]
    repeated = [row for rows in outer for row in rows if _comes_back(row, outer, body_size)]
    repeated_at = Counter(row.height + step for row in repeated for step in (-1, 0, 1))
    filled_at = Counter(height for on_page in lines for height in set(map(_height, on_page)))
    running: list[set[Line]] = [set() for _ in pages]
    for row in repeated:
        count = repeated_at[row.height]
        is_small = row.lines[0].size < 0.94 * body_size and not row.is_prose
        is_on_most = count > len(pages) / 2 and (count > 2 or not _is_large(row, body_size))
        if count >= filled_at[row.height] / 2 and (is_on_most or is_small):
            running[row.page].update(row.lines)
    # Pages that are all alike are the text itself.
    return [set() for _ in pages] if running == lines else running


def _comes_back(row: _OuterRow, outer: list[list[_OuterRow]], body_size: float) -> bool:
    if row.is_prose and not row.stands_out:
        return False
    nearby = outer[max(0, row.page - NEARBY_PAGES) : row.page + NEARBY_PAGES + 1]
    level = [
        other
        for rows in nearby
        for other in rows
        if other.page != row.page and abs(other.height - row.height) <= 1
    ]
    if _is_large(row, body_size):
        return any(row.text == other.text for other in level)
    if any(map(row.repeats, level)):
        return True
    # A head may change with each page, if it holds the only number that the page has.
    first = row.first_page()
    is_numbered_elsewhere = any(PAGE_NUMBER.fullmatch(other.text) for other in outer[row.page])
    return not (first is None or is_numbered_elsewhere) and any(
        other.first_page() == first for other in level
    )


def _is_large(row: _OuterRow, body_size: float) -> bool:
    """Whether it is set as a heading or a slide's title is."""
    return max(line.size for line in row.lines) > 1.15 * body_size


def _height(line: Line) -> int:
    return round(line.baseline / 3)


def _is_marked(lines: list[Line]) -> bool:
    return all(line.is_artifact for line in lines)


def _outer_rows(page: int, lines: list[Line]) -> Iterator[_OuterRow]:
    """The groups of rows that a gap parts from the others, or else the outermost rows."""
    ordered = sorted(lines, key=lambda line: (round(line.baseline), line.left))
    rows = [list(row) for _, row in groupby(ordered, key=lambda line: round(line.baseline))]
    gaps = [(b[0].baseline - a[0].baseline) / min(a[0].size, b[0].size) for a, b in pairwise(rows)]
    leading = sorted(gaps)[len(gaps) // 4] if len(gaps) > 2 * MOST_ROWS else 0
    wide = {n: gap for n, gap in enumerate(gaps, 1) if gap > min(max(1.5, 1.2 * leading), 2.2)}
    inner = [gap for n, gap in wide.items() if 1 < n < len(rows) - 1]
    usual_gap, body_size = median(inner) if inner else 0, commonest_size(lines)
    for start, end in pairwise([0, *wide, len(rows)] if rows else []):
        at_top, at_bottom = end <= MOST_ROWS, start >= len(rows) - MOST_ROWS
        if at_top or at_bottom:
            gap = wide.get(end if at_top else start, 0)
            is_prose = bool(ENDS_CLAUSE.search(rows[end - 1][-1].text))
            for row in filter(_may_run, rows[start:end]):
                is_unlike = row[0].size < 0.94 * body_size or gap > 1.1 * usual_gap
                is_central = at_top and at_bottom
                yield _OuterRow(page, row, at_top, is_prose, is_unlike and not is_central)
            continue
        # A head may sit as close to the text as the text's own lines do, but is then a short line.
        for n, inside in ((0, 1), (len(rows) - 1, len(rows) - 2)):
            row = rows[n]
            if start <= n < end and _may_run(row):
                is_full = _width(row) > 0.8 * _width(rows[inside])
                is_prose = is_full or bool(ENDS_CLAUSE.search(row[-1].text))
                yield _OuterRow(page, row, n == 0, is_prose, row[0].size < 0.94 * body_size)


def _may_run(row: list[Line]) -> bool:
    """A footnote, a form's answer or an item of a list is text, however often it comes back."""
    return not (row[0].text.startswith(BULLET) or any(n.is_note or n.is_typed for n in row))


def _width(row: list[Line]) -> float:
    return sum(line.right - line.left for line in row)
