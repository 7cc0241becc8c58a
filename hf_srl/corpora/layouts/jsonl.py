"""JSON Lines: one record a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ...record.checking import check_record
from ...record.places import Place, errors_at, located
from ...record.types import Record
from .json_layouts import records_in

DECODER = json.JSONDecoder(parse_constant=lambda name: None)
"""Python writes a missing number as `NaN`, which is no JSON, so that is read as null."""


def parse_line(line: str) -> Any:
    try:
        return DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not one JSON value a line ({error.msg}, column {error.colno})") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def read_jsonl(lines: Iterable[tuple[Place, str]]) -> Iterator[Record]:
    for place, line in lines:
        if line.strip():
            yield from read_row(place, line)


def read_row(place: Place, row: Any) -> list[Record]:
    """The sentences of a line of JSON, or of a row that is already parsed."""
    with errors_at(place):
        records = records_in(parse_line(row) if isinstance(row, str) else row)
        for record in records:
            check_record(record)
    return [located(record, place) for record in records]


def format_line(record: Any) -> str:
    """A record as one line. Unicode's line separators are escaped, as some readers split there."""
    text = json.dumps(record, ensure_ascii=False)
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text + "\n"
