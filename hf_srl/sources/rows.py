"""The rows of CSV, TSV, JSON, JSONL and Parquet files."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..corpora.jsonl import parse_line
from ..files.parquet import parquet_rows
from ..files.places import Place
from ..files.reading import MAX_LINE_CHARACTERS, NOT_UTF8, UNDECODED, Lines, too_long
from ..modeling.inputs import MAX_DOCUMENT_CHARACTERS
from .columns import TEXT_NAMES, Row, plain, row_documents
from .document import Document, Source

SAMPLE_CHARACTERS = 200_000
SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
MOST_TITLE_ROWS = 10


def read_json_lines(source: Source, lines: Lines, text_column: str | None) -> Iterator[Document]:
    rows = ((str(place), _parsed(line)) for place, line in lines if not line.isspace())
    return row_documents(source, rows, text_column, numbered=False)


def _parsed(line: str) -> Any:
    if len(line) > MAX_LINE_CHARACTERS:
        return ValueError(too_long("line", MAX_LINE_CHARACTERS))
    try:
        return ValueError(NOT_UTF8) if UNDECODED.search(line) else parse_line(line)
    except ValueError as error:
        return ValueError(str(error))  # The error itself would keep the line in memory.


def read_json(source: Source, lines: Lines, text_column: str | None) -> Iterator[Document]:
    """An array's items, or one object that is spread over lines."""
    import ijson

    class Bytes:
        """The text, for a parser that must find the end of each item within the limit."""

        unfinished = 0

        def read(self, size: int) -> bytes:
            self.unfinished += len(text := lines.read(size))
            if self.unfinished > MAX_LINE_CHARACTERS:
                raise ijson.JSONError(too_long("item", MAX_LINE_CHARACTERS))
            return text.encode(errors="surrogateescape")

    def rows() -> Iterator[Row]:
        prefix = "item" if lines.first_with_text()[1].lstrip().startswith("[") else ""
        stream, number = Bytes(), 0
        items = ijson.items(stream, prefix, use_float=True, multiple_values=True)
        try:
            for number, item in enumerate(items, start=1):
                stream.unfinished = 0
                yield f"{lines.name}, item {number}", item
        except (ijson.JSONError, UnicodeDecodeError) as error:
            cause = str(error).strip().splitlines()[0]
            raise ValueError(f"{lines.name}, item {number + 1}: not valid JSON ({cause})") from None

    return row_documents(source, rows(), text_column)


def read_parquet(source: Source, text_column: str | None) -> Iterator[Document]:
    rows = enumerate(parquet_rows(source.path), start=1)
    return row_documents(source, ((f"{source.path}, row {n}", row) for n, row in rows), text_column)


def read_csv(source: Source, lines: Lines, text_column: str | None) -> Iterator[Document]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_CHARACTERS))
    return row_documents(source, _csv_rows(source, lines, text_column), text_column)


def _csv_rows(source: Source, lines: Lines, text_column: str | None) -> Iterator[Row]:
    separators = "\t" + SEPARATORS if source.format == "tsv" else SEPARATORS
    if declared := SEPARATOR_LINE.match("".join(lines.peek(1))):
        separators = declared[1]
        next(lines)
    sample = [line[:MAX_DOCUMENT_CHARACTERS] for line in lines.peek(SAMPLE_CHARACTERS)]
    separator, titles = _layout(sample, separators, text_column)
    quoting = _quoting(sample, separator)
    heading = [line for line in sample if line.strip(separator + " \r\n")][titles : titles + 1]
    typed = bool(heading) and heading[0].count(separator) == heading[0].count(separator + " ") > 0
    reader = csv.reader(
        (line for _, line in lines),
        delimiter=separator,
        quoting=quoting,
        skipinitialspace=typed,
        strict=True,
    )
    header = None
    while True:
        place = str(Place(lines.name, lines.number + 1))
        try:
            cells = next(reader, None)
        except csv.Error as error:
            raise ValueError(
                f"{place}: {error}; look for a quotation mark that is not closed or not doubled"
            ) from None
        if cells is None:
            return
        if not any(map(str.strip, cells)):
            continue
        if titles:
            titles -= 1
        elif header is None:
            header = _header(cells, place)
        else:
            yield place, _row(header, cells)


def _layout(sample: list[str], separators: str, text_column: str | None) -> tuple[str, int]:
    """The separator that gives a header with rows as wide under it, and how many rows lie above."""
    wanted = {plain(text_column)} if text_column else set(TEXT_NAMES)
    options = []
    for rank, separator in enumerate(separators):
        try:
            rows = [
                row for row in csv.reader(sample, delimiter=separator) if any(map(str.strip, row))
            ]
        except csv.Error:
            continue
        used = [sum(bool(cell.strip()) for cell in row) for row in rows]
        usual = Counter(map(len, rows[len(rows) // 2 :])).most_common(1)[0][0] if rows else 1
        for titles, row in enumerate(islice(rows, MOST_TITLE_ROWS)):
            named = not wanted.isdisjoint(map(plain, row))
            wide = len(row) >= usual > 1 and used[titles] >= max(2, max(used) - 1)
            if (named or wide) and not any(map(_is_sentence, row)):
                fitting = sum(len(other) == len(row) for other in rows[titles:]) / (
                    len(rows) - titles
                )
                options.append(
                    ((named, len(row) > 1, fitting, -titles, len(row), -rank), separator, titles)
                )
    return max(options)[1:] if options else (separators[0], 0)


def _quoting(sample: list[str], separator: str) -> Any:
    """Programs write tab-separated text with its quotation marks as they are."""
    try:
        list(csv.reader(sample, delimiter=separator, strict=True))
    except csv.Error as error:
        if separator == "\t" and "expected after" in str(error):
            return csv.QUOTE_NONE
    return csv.QUOTE_MINIMAL


def _is_sentence(cell: str) -> bool:
    return len(cell.split()) > 2 and cell.rstrip().endswith((".", "!"))


def _header(cells: list[str], place: str) -> list[str]:
    if any(map(_is_sentence, cells)):
        raise ValueError(f"{place}: this is no header; name the columns in a first row")
    if any(map(UNDECODED.search, cells)):
        raise ValueError(f"{place}: {NOT_UTF8}")
    names = [cell.strip() for cell in cells]
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise ValueError(f"{place}: two columns are named {twice[0]!r}; rename one")
    return names


def _row(header: list[str], cells: list[str]) -> dict[str, str | None] | ValueError:
    if any(map(UNDECODED.search, cells)):
        return ValueError(NOT_UTF8)
    if any(map(str.strip, cells[len(header) :])):
        return ValueError(
            f"{len(cells)} cells under a header of {len(header)}; "
            "put quotation marks around text that holds the separator"
        )
    padded = [*cells, *[""] * len(header)]
    return {
        name or f"column_{n + 1}": padded[n] or None
        for n, name in enumerate(header)
        if name or padded[n]
    }
