"""Which row of a sheet or a CSV file names its columns, and the rows under those names."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from itertools import chain, takewhile, zip_longest
from statistics import mode
from typing import Any

from ...languages.english.reading import HEADINGS, PROSE_HEADINGS
from ..document import PassedOver, ReadingOptions, Unread
from .choosing import LEAST_WORDS, TEXT_NAMES, looking_ahead, plain

MOST_TITLE_ROWS = 20
SAMPLE_ROWS = 200
ABOVE_HEADER = "it stands above the table's header"
NUMBER = re.compile(r"[-+$\u00a3\u20ac]?\d[-+\d.,:/% TZ]*(?:[AP]M.{0,8})?")
"""Dates and times count too."""

Cells = tuple[int, Any]
"""A row's number, and its list of cells or the `ValueError` that stands in their place."""


class CellKind(Enum):
    BLANK = auto()
    NUMBER = auto()
    NAME = auto()
    PROSE = auto()


def kind_of(cell: Any) -> CellKind:
    if cell is None or not (text := str(cell).strip()):
        return CellKind.BLANK
    if NUMBER.fullmatch(text):
        return CellKind.NUMBER
    words = len(text.split(maxsplit=LEAST_WORDS))
    is_prose = words >= LEAST_WORDS or (words > 1 and text[-1] in ".?!")
    return CellKind.PROSE if is_prose else CellKind.NAME


def has_content(cells: Iterable[Any]) -> bool:
    return any(cell is not None and str(cell).strip() for cell in cells)


def named_rows(
    rows: Iterable[Cells],
    options: ReadingOptions,
    place: Callable[[int], str],
    is_sheet: bool = False,
) -> Iterator[tuple[int, dict[str, Any] | ValueError]]:
    """Each row that is not empty or the header, with its number.

    In CSV, a row that is wider than the header has a stray separator, and is an error. A sheet has
    no separators, so with `is_sheet` a row may be of any length.
    """
    filled = (row for row in rows if isinstance(row[1], ValueError) or has_content(row[1]))
    for number, cells in filled:
        if number >= (options.header_row or 0):
            break
        yield number, _title(cells)
    else:
        return
    sample, rows = looking_ahead(chain([(number, cells)], filled), SAMPLE_ROWS)
    header_row, names = _header(sample, options, place)
    for number, cells in rows:
        if number < header_row:
            yield number, _title(cells)
        elif number > header_row:
            yield number, cells if isinstance(cells, ValueError) else _named(cells, names, is_sheet)


def text_in(cells: Iterable[Any]) -> str:
    return " ".join(str(cell) for cell in cells if cell not in (None, ""))


def _title(cells: Any) -> PassedOver:
    text = getattr(cells, "text", "") if isinstance(cells, ValueError) else text_in(cells)
    return PassedOver(ABOVE_HEADER, text)


def _header(
    sample: list[Cells], options: ReadingOptions, place: Callable[[int], str]
) -> tuple[int, list[str]]:
    """The header's row and the columns' names, which are blank if there is no header."""
    readable = {number: cells for number, cells in sample if not isinstance(cells, ValueError)}
    if (number := options.header_row) == 0:
        return 0, [""] * mode(list(map(len, readable.values())) or [0])
    first, opening = sample[0]
    if first not in readable:
        raise ValueError(f"{place(first)}: {opening}")
    if (number := number or find_header(list(readable.items()), options.text_column)) is None:
        raise ValueError(
            f"{place(first)}: cannot tell which row names the columns; give its number with "
            "--header-row (header_row= in Python), or 0 if none does"
        )
    if number not in readable:
        raise ValueError(f"{place(number)}: this row is empty, so it cannot be the header")
    names = ["" if cell is None else str(cell).strip() for cell in readable[number]]
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise ValueError(f"{place(number)}: two columns are named {twice[0]!r}; rename one")
    return number, names


def _named(cells: list[Any], names: list[str], is_sheet: bool) -> dict[str, Any] | ValueError:
    if not is_sheet and has_content(cells[len(names) :]):
        return Unread(
            f"{len(cells)} cells under a header of {len(names)}; "
            "put quotation marks around text that holds the separator",
            ",".join(cells),
        )
    pairs = zip_longest(names, cells) if is_sheet else zip(names, cells, strict=False)
    return {
        name or f"column_{column}": None if cell == "" else cell
        for column, (name, cell) in enumerate(pairs, start=1)
        if name or cell not in ("", None) or not (is_sheet or any(names))
    }


def find_header(rows: list[Cells], text_column: str | None) -> int | None:
    """The number of the row that names the columns, or None where that is not clear."""
    table = _Table(rows)
    wanted = {plain(text_column)} if text_column else set()
    top = range(min(len(rows), MOST_TITLE_ROWS))
    wide = [n for n in top if table.is_wide(n) or table.opens_with_id(n)]
    if not wide:
        return None
    first, *later = wide
    if table.has_name(first, {"id", *TEXT_NAMES, *wanted}) or table.is_above_numbers(first):
        return rows[first][0]
    for n in later:
        if table.opens_with_id(n) or table.has_name(n, wanted):
            return None if table.is_like_data(n) else rows[n][0]
    before_data = list(takewhile(lambda n: not table.is_like_data(n), later))
    rivals = [n for n in before_data if table.is_above_numbers(n) or table.names_prose(n)]
    if rivals:
        is_title = CellKind.NUMBER in table.kinds[first] or table.is_like_data(first)
        return rows[rivals[0]][0] if is_title else None
    # Details of an export may stand above an empty row, and the real header below that.
    has_second_start = any(
        rows[n][0] > rows[n - 1][0] + 1 and table.kinds[n].count(CellKind.NAME) == table.width > 1
        for n in before_data
    )
    is_unclear = has_second_start or table.is_like_data(first) or table.may_be_short_prose(first)
    return None if is_unclear else rows[first][0]


class _Table:
    """The first rows of a table, and what sets one of them apart from those below it."""

    def __init__(self, rows: list[Cells]) -> None:
        self.width = max((len(cells) for _, cells in rows), default=0)
        self.cells = [[*cells, *[None] * (self.width - len(cells))] for _, cells in rows]
        self.kinds = [list(map(kind_of, cells)) for cells in self.cells]
        body = self.kinds[len(rows) // 2 :]
        self.used = [
            column
            for column, kinds in enumerate(zip(*body, strict=True))
            if kinds.count(CellKind.BLANK) * 2 < len(body)
        ]

    def is_wide(self, row: int) -> bool:
        """Whether the row fills the columns in use, bar the first, which pandas leaves unnamed."""
        return all(self.kinds[row][c] is not CellKind.BLANK for c in self.used[1:])

    def opens_with_id(self, row: int) -> bool:
        filled = [plain(cell) for cell in self.cells[row] if has_content([cell])]
        return filled[0] == "id" and len(filled) > 1 and self.has_name(row, ["id"])

    def has_name(self, row: int, names: Iterable[str]) -> bool:
        """Whether the row has one of the names. If the cell below repeats it, it is a value."""
        following = self.cells[row + 1 : row + 2]
        return any(
            plain(cell) in names and all(cells[column] != cell for cells in following)
            for column, cell in enumerate(self.cells[row])
        )

    def is_above_numbers(self, row: int) -> bool:
        return any(
            kind in (CellKind.NAME, CellKind.PROSE) and set(below) == {CellKind.NUMBER}
            for kind, below in self._columns(row)
        )

    def names_prose(self, row: int) -> bool:
        """Whether the row has a name such as `text`, or one such as `body` with prose below it."""
        return self.has_name(row, TEXT_NAMES) or any(
            plain(cell).removesuffix("s") in PROSE_HEADINGS and CellKind.PROSE in below
            for cell, (_, below) in zip(self.cells[row], self._columns(row), strict=True)
        )

    def is_like_data(self, row: int) -> bool:
        """Whether the row has a number above mostly numbers, or prose above mostly prose."""
        return any(
            kind in (CellKind.NUMBER, CellKind.PROSE) and below.count(kind) * 3 >= len(below)
            for kind, below in self._columns(row)
        )

    def may_be_short_prose(self, row: int) -> bool:
        """Whether two words stand above prose, and no word shows that the row is a header."""
        words = re.findall(r"[^\W_]+", plain(text_in(self.cells[row])))
        return HEADINGS.isdisjoint(word.removesuffix("s") for word in words) and any(
            " " in str(cell).strip() and CellKind.PROSE in below
            for cell, (_, below) in zip(self.cells[row], self._columns(row), strict=True)
        )

    def _columns(self, row: int) -> Iterator[tuple[CellKind, list[CellKind]]]:
        """The kind of each of the row's cells, with those of the filled cells below it."""
        for kind, *below in zip(*self.kinds[row:], strict=True):
            yield kind, [other for other in below if other is not CellKind.BLANK]
