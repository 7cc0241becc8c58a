"""The rows and text boxes of every sheet of an Excel workbook."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from ...text.masking import HIDDEN
from ..document import (
    HIDDEN_TEXT,
    Document,
    PartlyRead,
    PassedOver,
    ReadingOptions,
    Source,
    Unread,
    place_and_cause,
    with_origin,
)
from ..package import COMPOUND_FILE, SWITCHED_OFF, Package
from .cells import Runs, Workbook, without_struck
from .choosing import NoText, choose_column, key_of, looking_ahead
from .columns import prose_elsewhere, row_document
from .header import SAMPLE_ROWS, CellKind, Cells, find_header, kind_of, named_rows

MAX_UNPACKED_BYTES = 500_000_000
NO_PROSE = "this sheet holds no column of prose"
COMMENT = "it is a comment on a cell"
OTHER_COLUMN = "it is in a text box, and not in the column that was named"


def read_excel(source: Source, options: ReadingOptions) -> Iterator[Document]:
    """Read every sheet. One that cannot be read is reported, and the others are still read."""
    with open(source.path, "rb") as file:
        workbook = _workbook(file)
        for entry in workbook.settings.iterfind("sheets/sheet"):
            yield from _Sheet(source, workbook, entry).documents(options)


def _workbook(file: IO[bytes]) -> Workbook:
    if file.read(len(COMPOUND_FILE)) == COMPOUND_FILE:
        raise ValueError(
            "this workbook is locked with a password, or in the old format; "
            "save it as .xlsx without a password"
        )
    with _naming_damage():
        archive = ZipFile(file)
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"this workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes; "
            "save its sheets as CSV"
        )
    with _naming_damage():
        return Workbook(Package(archive, MAX_UNPACKED_BYTES))


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The parsers of ZIP and XML raise all kinds of errors.
        raise ValueError(f"this workbook is damaged ({error})") from None


class _Sheet:
    def __init__(self, source: Source, workbook: Workbook, entry: Element) -> None:
        self.source, self.workbook, self.title = source, workbook, entry.get("name", "")
        self.name = f"{source.path}, sheet {self.title!r}"
        _, self.part = workbook.package.links.get(entry.get("id"), ("", ""))
        self.is_hidden = entry.get("state", "visible") != "visible"
        self.left_out: deque[Document] = deque()
        """What was left out of the cells that have been read ahead."""

    def documents(self, options: ReadingOptions) -> Iterator[Document]:
        for part in (self._table(options), self._beside_table(options)):
            try:
                for document in part:
                    yield from self._waiting()
                    yield document
            except ValueError as error:
                place, cause = place_and_cause(error, self.name)
                lost = PassedOver(NO_PROSE) if isinstance(error, NoText) else PartlyRead(cause)
                self.left_out.append(Document(place, lost))
            yield from self._waiting()

    def _waiting(self) -> Iterator[Document]:
        while self.left_out:
            yield self.left_out.popleft()

    def _place(self, row: int) -> str:
        return f"{self.name}, row {row}"

    def _cells(self) -> Iterator[Cells]:
        def leave_out(row: int, lost: Unread) -> None:
            self.left_out.append(Document(self._place(row), lost))

        with _naming_damage():
            yield from self.workbook.rows(self.part, self.is_hidden, leave_out)

    def _table(self, options: ReadingOptions) -> Iterator[Document]:
        opening, cells = looking_ahead(self._cells(), SAMPLE_ROWS)
        if not opening:
            return
        if options.header_row is None and _is_notes(opening, options.text_column):
            options = options._replace(header_row=0)
        try:
            sample, rows = looking_ahead(named_rows(cells, options, self._place, is_sheet=True))
        except ValueError:
            kinds = {kind_of(cell) for _, row in opening for cell in row}
            if len(opening) == SAMPLE_ROWS or not kinds.isdisjoint((CellKind.NAME, CellKind.PROSE)):
                raise
            raise NoText(self.name) from None
        if not (filled := [row for _, row in sample if isinstance(row, dict)]):
            raise NoText(self.name)
        column = choose_column(filled, options.text_column, self.name)
        for number, row in rows:
            if isinstance(row, ValueError):
                yield Document(self._place(number), row)
                continue
            yield self._row(number, row, key_of(row, column) or str(column))
            if column and not options.text_column:
                yield from prose_elsewhere(self._place(number), row, column)

    def _row(self, number: int, cells: dict[str, Any], column: str) -> Document:
        row = {name: _unmasked(value) for name, value in cells.items()}
        # A cell that holds a number or a date is shown as text, so it is read as text too.
        row[column] = None if cells.get(column) is None else str(cells[column])
        name = self.source.numbered(f"{self.title}:{number}")
        document = row_document(self._place(number), row, column, name)
        if isinstance(document.item, dict):
            meta = document.item.get("meta", {})
            document.item["meta"] = with_origin(meta, sheet=self.title, row=number)
        return document

    def _beside_table(self, options: ReadingOptions) -> Iterator[Document]:
        package = self.workbook.package
        with _naming_damage():
            for kind, part in package.links_of(self.part).values():
                if kind == "drawing":
                    yield from self._text_boxes(package.elements(part, "sp"), options)
                elif kind == "comments":
                    for comment in package.elements(part, "comment"):
                        text = "".join(run.text or "" for run in comment.iter("t"))
                        place = f"{self.name}, cell {comment.get('ref')}"
                        yield Document(place, PassedOver(COMMENT, text))

    def _text_boxes(self, shapes: Iterable[Element], options: ReadingOptions) -> Iterator[Document]:
        for number, shape in enumerate(shapes, start=1):
            place, runs = f"{self.name}, text box {number}", _shape_runs(shape)
            if not (whole := "".join(text for text, _ in runs)).strip():
                continue
            if self.is_hidden or any(e.get("hidden") not in SWITCHED_OFF for e in shape.iter()):
                yield Document(place, PassedOver(HIDDEN_TEXT, whole))
                continue
            text, struck = without_struck(runs)
            if struck:
                yield Document(place, struck)
            if text and options.text_column:
                yield Document(place, PassedOver(OTHER_COLUMN, text))
            elif text:
                name = self.source.numbered(f"{self.title}:text box {number}")
                item = {"text": text, "id": name, "meta": {"sheet": self.title}}
                yield Document(place, item, len(text))


def _shape_runs(shape: Element) -> Runs:
    runs: Runs = []
    for paragraph in shape.iterfind("txBody/p"):
        runs += [("\n\n", False)] if runs else []
        for run in paragraph:
            is_struck = any(e.get("strike", "noStrike") != "noStrike" for e in run.iterfind("rPr"))
            runs.append(("\n" if run.tag == "br" else run.findtext("t", ""), is_struck))
    return runs


def _unmasked(value: Any) -> Any:
    return value.replace(HIDDEN, "") if isinstance(value, str) else value


def _is_notes(rows: list[Cells], text_column: str | None) -> bool:
    """Whether a sheet is one column of text with no header, as a workbook's notes often are."""
    columns = {n for _, cells in rows for n, cell in enumerate(cells) if cell is not None}
    return len(columns) == 1 and find_header(rows, text_column) is None
