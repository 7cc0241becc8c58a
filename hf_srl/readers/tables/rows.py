"""The rows of JSON, JSONL and Parquet files."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...corpora.layouts.jsonl import DECODER, parse_line
from ...corpora.layouts.parquet import with_meta
from ...files.parquet import parquet_rows
from ...files.reading import MAX_LINE_CHARACTERS, NOT_UTF8, UNDECODED, Lines, too_long
from ..document import Document, Source, Unread
from .choosing import key_of
from .columns import Row, is_sentence, row_documents

BLOCK_CHARACTERS = 65_536
BETWEEN_VALUES = re.compile(r"[\s,]*")


def read_json_lines(source: Source, lines: Lines, text_column: str | None) -> Iterator[Document]:
    rows = ((str(place), _parsed(line)) for place, line in lines if not line.isspace())
    return row_documents(
        source, _by_row(source, rows, text_column), text_column, numbered=source.format == "json"
    )


def _parsed(line: str) -> Any:
    if len(line) > MAX_LINE_CHARACTERS:
        return ValueError(too_long("line", MAX_LINE_CHARACTERS))
    if UNDECODED.search(line):
        return Unread(NOT_UTF8, line)
    try:
        return parse_line(line.lstrip("\ufeff"))
    except ValueError as error:
        return Unread(str(error), line)


def read_json(source: Source, lines: Lines, text_column: str | None) -> Iterator[Document]:
    """Read the items of an array, or a series of objects that each take several lines."""

    def rows() -> Iterator[Row]:
        number = 0
        try:
            for number, value in enumerate(_json_values(lines), start=1):
                yield f"{lines.name}, item {number}", value
        except (json.JSONDecodeError, RecursionError) as error:
            cause = getattr(error, "msg", "it is nested too deeply")
            raise ValueError(f"{lines.name}, item {number + 1}: not valid JSON ({cause})") from None

    return row_documents(source, _by_row(source, rows(), text_column), text_column)


def _json_values(lines: Lines) -> Iterator[Any]:
    """Parse one value at a time, and look into the outermost arrays, so that memory is bounded."""
    text, start, in_array = "", 0, False
    while True:
        start = BETWEEN_VALUES.match(text, start).end()  # type: ignore[union-attr]
        if text.startswith("]" if in_array else "[", start):
            start, in_array = start + 1, not in_array
            continue
        try:
            value, end = DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            if (size := len(text) - start) > MAX_LINE_CHARACTERS:
                error.msg += f", or {too_long('item', MAX_LINE_CHARACTERS)}"
                raise
            if more := lines.read(max(size, BLOCK_CHARACTERS)):
                text, start = text[start:] + more, 0
                continue
            if size or in_array:
                raise
            return
        yield Unread(NOT_UTF8, text[start:end]) if UNDECODED.search(text, start, end) else value
        start = end


def _by_row(source: Source, values: Iterator[Row], text_column: str | None) -> Iterator[Row]:
    """Yield each row, unpacking any object that holds a whole table by column or by id."""
    for place, value in values:
        if not (isinstance(value, dict) and value):
            yield place, value
        elif all(map(_is_column, value.values())):  # This is the default of pandas.
            for index in {index: None for cells in value.values() for index in cells}:
                yield f"{place}, row {index}", {name: value[name].get(index) for name in value}
        elif source.format == "json" and _has_rows_by_id(value, text_column):
            for name, row in value.items():
                yield f"{place}, row {name}", row if key_of(row, "id") else {"id": name, **row}
        else:
            yield place, value


def _has_rows_by_id(value: dict[str, Any], text_column: str | None) -> bool:
    if not all(isinstance(row, dict) for row in value.values()):
        return False
    has_texts = len(value) > 1 and all(key_of(row, text_column) for row in value.values())
    return has_texts or all(map(str.isdecimal, value))


def _is_column(value: Any) -> bool:
    return isinstance(value, dict) and bool(value) and all(map(str.isdecimal, value))


def read_parquet(source: Source, text_column: str | None) -> Iterator[Document]:
    rows = (
        (f"{source.path}, row {n}", with_meta(row) if is_sentence(row, text_column) else row)
        for n, row in enumerate(parquet_rows(source.path), start=1)
    )
    return row_documents(source, rows, text_column)
