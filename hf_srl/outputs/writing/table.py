"""Writes CSV and TSV that no spreadsheet runs as formulas, and lays out frames as rows."""

import json
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from types import NoneType
from typing import Any

from ...files.reading import STANDARD_STREAM
from ...files.replacing import StrPath
from ...files.showing import one_line, printable
from ...files.writing import write_text
from ...record.records import meta_columns
from ...record.types import Record
from .spooling import Row, Spool

COLUMNS = (
    "sentence", "id", "sentence_index", "predicate", "predicate_word", "lemma", "sense", "pos",
    "predicate_score", "role", "text", "word_start", "word_end", "start", "end", "score", "meaning",
    "head",
)  # fmt: skip
DELIMITERS = {"csv": ",", "tsv": "\t"}
FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
HARMLESS_ID = re.compile(r"[-+@]+[\w.\- ]*")
"""An id such as `-abc` starts like a formula, but has no operator or bracket that could run."""
NEEDS_QUOTES = re.compile('[,;\t\r\n"]|^ | $')
"""Spreadsheets split at any of these separators, according to their settings."""
LAYOUT_SPACE = re.compile("([\t\r\n]+)")


def _text(value: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    text = one_line(value)
    return "'" + text if text.startswith(FORMULA_STARTS) else text


def _id(given: str) -> str:
    """Users join on ids, so one is escaped only if a spreadsheet or terminal would act on it."""
    pieces = LAYOUT_SPACE.split(given)
    text = "".join(piece if n % 2 else printable(piece) for n, piece in enumerate(pieces))
    if text.lstrip().startswith(FORMULA_STARTS) and not HARMLESS_ID.fullmatch(text):
        text = "'" + text
    if text != given:
        warnings.warn(
            "an id or a cell of yours that looks like a formula, or holds control characters, is "
            "escaped in the table; JSONL and Parquet keep it exactly",
            stacklevel=2,
        )
    return text


def _cell(value: Any, exact: bool) -> str:
    if isinstance(value, (int, float)):
        return str(value)
    value = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    text = _id(value) if exact else _text(value)
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text


class _Cells(dict[str | None, str]):
    """Each text is escaped only once, since a sentence's rows share most of theirs."""

    def __init__(self, exact: bool) -> None:
        self[None], self.exact = "", exact

    def __missing__(self, text: str) -> str:
        cell = self[text] = _cell(text, self.exact)
        return cell

    def of(self, values: Sequence[Any]) -> Iterable[str]:
        kinds = set(map(type, values))
        if kinds <= {str, NoneType}:
            return map(self.__getitem__, values)
        if kinds <= {int, float, bool, NoneType}:
            return ["" if value is None else str(value) for value in values]
        return ["" if value is None else _cell(value, self.exact) for value in values]


def write_table(spool: Spool, columns: Collection[str], path: StrPath, format: str) -> None:
    """Write `columns` first. Any others are the user's own, so they are escaped only as ids are."""
    delimiter = DELIMITERS[format]
    exact = {name: name == "id" or name not in columns for name in (*columns, *spool.kinds)}
    with write_text(path) as stream:
        if path != STANDARD_STREAM:
            stream.write("\ufeff")  # Without it, Excel does not read UTF-8.
        stream.write(delimiter.join(_cell(name, exact=False) for name in exact) + "\n")
        stream.writelines(spool.encoded(partial(_lines, exact, delimiter)))


def _lines(exact: dict[str, bool], delimiter: str, rows: list[Row], first: int) -> str:
    escaped = _Cells(exact=False), _Cells(exact=True)
    values = zip(*(tuple(map(row.get, exact)) for row in rows), strict=True)
    columns = [escaped[own].of(column) for own, column in zip(exact.values(), values, strict=True)]
    return "\n".join(map(delimiter.join, zip(*columns, strict=True))) + "\n"


def argument_rows(records: Iterable[Record]) -> Iterator[Row]:
    """One row for each argument, V included."""
    for number, record in enumerate(records):
        words, meta = record["words"], meta_columns(record, COLUMNS)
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
                yield {column: row.get(column) for column in COLUMNS} | meta
