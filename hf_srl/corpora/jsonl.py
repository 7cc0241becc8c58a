"""JSON Lines: one record a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ..files.places import FormatError, Located, Place
from .records import check_record


def parse_line(line: str) -> Any:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not one JSON value a line ({error.msg}, column {error.colno})") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def read_jsonl(lines: Iterable[tuple[Place, str]]) -> Iterator[Located]:
    for place, line in lines:
        if line.strip():
            try:
                record = parse_line(line)
                check_record(record)
            except ValueError as error:
                raise FormatError(f"{place}: {error}") from None
            yield Located(record).at(place)


def format_line(record: Any) -> str:
    """One line, even for readers that also break lines at these three characters."""
    text = json.dumps(record, ensure_ascii=False)
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text + "\n"
