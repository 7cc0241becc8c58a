"""A flat table: one row for each argument, V included."""

import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from ..files.showing import one_line, printable
from ..modeling.record import Record

COLUMNS = (
    "sentence", "id", "sentence_index", "predicate", "predicate_word", "lemma", "sense", "pos",
    "predicate_score", "role", "text", "word_start", "word_end", "start", "end", "score", "meaning",
)  # fmt: skip
FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
HARMLESS_ID = re.compile(r"[-+@]+[\w.\- ]*")
"""Such as `-abc`: without operators, brackets or references, nothing can run."""
NEEDS_QUOTES = re.compile('[,;\t\r\n"]|^ | $')
"""Spreadsheets split at any of these separators, according to their settings."""
LAYOUT_SPACE = re.compile("([\t\r\n]+)")


def _text(value: Any) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    text = one_line(str(value))
    return "'" + text if text.startswith(FORMULA_STARTS) else text


def _id(value: Any) -> str:
    """An id joins the table to the user's data, so it changes only where it would be obeyed."""
    given = str(value)
    pieces = LAYOUT_SPACE.split(given)
    text = "".join(piece if n % 2 else printable(piece) for n, piece in enumerate(pieces))
    if text.lstrip().startswith(FORMULA_STARTS) and not HARMLESS_ID.fullmatch(text):
        text = "'" + text
    if text != given:
        warnings.warn(
            "an id that looks like a formula or holds control characters is escaped in the table; "
            "JSONL keeps it exactly",
            stacklevel=2,
        )
    return text


def _cell(column: str, value: Any) -> str:
    if value is None or isinstance(value, int | float):
        return "" if value is None else str(value)
    text = _id(value) if column == "id" else _text(value)
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text


def table_lines(records: Iterable[Record], delimiter: str) -> Iterator[str]:
    def line(cells: Iterable[str]) -> str:
        return delimiter.join(cells) + "\n"

    yield line(COLUMNS)
    for number, record in enumerate(records):
        words = record["words"]
        for frame in record["frames"]:
            shared = {
                **{key: record.get(key) for key in ("id", "sentence_index")},
                **{key: frame.get(key) for key in ("predicate", "lemma", "sense", "pos")},
                "sentence": number,
                "predicate_word": words[frame["predicate"]],
                "predicate_score": frame.get("score"),
            }
            for span in frame["arguments"]:
                text = span.get("text") or " ".join(words[span["word_start"] : span["word_end"]])
                row = {**span, **shared, "text": text}
                yield line(_cell(column, row.get(column)) for column in COLUMNS)
