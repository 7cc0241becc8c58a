"""Which of a table's columns holds the text, and what becomes of the others."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from ..modeling.inputs import check_text_length
from .document import Document, Source
from .markup import masked_cell

SAMPLE_ROWS = 200
TEXT_NAMES = ("text", "sentence")
OWN_KEYS = ("words", "trees")
"""A row with one of these is already an input of the pipeline."""
LEAST_WORDS = 3

Row = tuple[str, Any]
"""A place, and the mapping, string or `ValueError` that is there."""


def plain(name: Any) -> str:
    return str(name).strip().casefold()


def row_documents(
    source: Source, rows: Iterable[Row], text_column: str | None, *, numbered: bool = True
) -> Iterator[Document]:
    """With `numbered`, a row without an id gets its number."""
    rows, column = iter(rows), None
    for number, (place, row) in enumerate(rows, start=1):
        if isinstance(row, str):
            row = {text_column or "text": row}
        if not isinstance(row, Mapping):
            problem = ValueError(f"a row must be an object or a string, not {type(row).__name__}")
            yield Document(place, row if isinstance(row, ValueError) else problem)
        elif not text_column and _is_ready(row):
            yield Document(place, dict(row), sum(len(str(row.get(key))) for key in OWN_KEYS))
        elif column := _named(row, text_column):
            yield _document(place, row, column, source.numbered(number) if numbered else None)
        elif number > 1 and not numbered:
            yield Document(place, ValueError(_missing(row, text_column or "text")))
        else:
            sample = [(place, row), *islice(rows, SAMPLE_ROWS)]
            chosen = _choose([r for _, r in sample if isinstance(r, Mapping)], text_column, place)
            for later, (place, row) in enumerate(chain(sample, rows), start=number):
                name = source.numbered(later) if numbered else None
                row = {chosen: row} if isinstance(row, str) else row
                if isinstance(row, Mapping) and (column := _named(row, chosen)):
                    yield _document(place, row, column, name)
                else:
                    yield Document(
                        place,
                        row if isinstance(row, ValueError) else ValueError(_missing(row, chosen)),
                    )


def _is_ready(row: Mapping[str, Any]) -> bool:
    one_tree = isinstance(row.get("trees"), str) and row["trees"].lstrip().startswith("(")
    return one_tree or any(isinstance(row.get(key), list) for key in OWN_KEYS)


def _named(row: Mapping[str, Any], wanted: str | None) -> str | None:
    if wanted in row:
        return wanted
    names = {plain(name): name for name in row}
    return next((names[n] for n in ([plain(wanted)] if wanted else TEXT_NAMES) if n in names), None)


def _missing(row: Any, column: str) -> str:
    having = f", only {', '.join(map(repr, row))}" if isinstance(row, Mapping) else ""
    return f"there is no {column!r} here{having}"


def _choose(rows: Sequence[Mapping[str, Any]], wanted: str | None, place: str) -> str:
    """The one column that can be the text."""
    if named := next(filter(None, (_named(row, wanted) for row in rows)), None):
        return named
    if wanted:
        raise ValueError(f"{place}: {_missing(rows[0], wanted)}")
    lengths: dict[str, list[int]] = {}
    for name, value in (pair for row in rows for pair in row.items()):
        if isinstance(value, str) and plain(name) != "id" and any(map(str.isalpha, value)):
            lengths.setdefault(name, []).append(len(value.split()))
    prose = [name for name, sizes in lengths.items() if sum(sizes) >= LEAST_WORDS * len(sizes)]
    if len(choices := prose or list(lengths)) == 1:
        return choices[0]
    listed = ", ".join(map(repr, choices or rows[0]))
    raise ValueError(
        f"{place}: cannot tell which column holds the text; "
        f"choose among {listed} with --text-column"
    )


def _document(place: str, row: Mapping[str, Any], column: str, number: str | None) -> Document:
    others = dict(row)
    text = others.pop(column)
    try:
        if not isinstance(text, str | None):
            raise ValueError(f"{column!r} must be a string, not {type(text).__name__}")
        if isinstance(others.get("predicates"), list):
            raise ValueError(
                '"predicates" are word indices, so they need "words" instead of "text"'
            )
        check_text_length(text or "")
    except ValueError as error:
        return Document(place, ValueError(str(error)))
    name = others.pop(_named(others, "id") or "id", None)
    own = others.pop("meta") if isinstance(others.get("meta"), dict) else {}
    item = {"text": masked_cell(text or ""), "id": number if name is None else name}
    meta = {**others, **own}
    return Document(
        place,
        item | ({"meta": meta} if meta else {}),
        sum(len(str(value)) for value in row.values()),
    )
