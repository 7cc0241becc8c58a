"""A flat table: one row for each argument, V included."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from ..modeling.inputs import Record
from .text import one_line

COLUMNS = (
    "sentence", "id", "sentence_index", "predicate", "predicate_word", "lemma", "sense", "pos",
    "predicate_score", "role", "text", "word_start", "word_end", "start", "end", "score", "meaning",
)  # fmt: skip
FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def _cell(value: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if value is None or isinstance(value, int | float):
        return value
    text = one_line(str(value))
    return "'" + text if text.startswith(FORMULA_STARTS) else text


def table_lines(records: Iterable[Record], delimiter: str) -> Iterator[str]:
    def line(cells: Iterable[Any]) -> str:
        buffer = io.StringIO()
        csv.writer(buffer, delimiter=delimiter, lineterminator="\n").writerow(cells)
        return buffer.getvalue()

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
                yield line(_cell(row.get(column)) for column in COLUMNS)
