"""Turns a table's rows into inputs, with one column as the text and the others as `meta`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...labelling.inputs import check_text_length
from ..document import Document, PartlyRead, Source, Unread
from .choosing import (
    HOW_TO_CHOOSE,
    TEXT_NAMES,
    choose_column,
    is_prose,
    key_of,
    looking_ahead,
    missing,
    plain,
)

ROWS_WITHOUT_IDS = 200
"""A table has no ids if this many rows show none."""
OWN_KEYS = ("words", "trees")
"""A row with one of these is already an input of the pipeline."""

Row = tuple[str, Any]
"""A place, and the mapping, string or `ValueError` that is there."""


def row_documents(
    source: Source, rows: Iterable[Row], text_column: str | None, *, numbered: bool = True
) -> Iterator[Document]:
    """With `numbered`, the rows of a table without ids get their numbers."""
    rows, column, is_chosen, number = iter(rows), text_column, False, 0
    ahead, rows = looking_ahead(rows, ROWS_WITHOUT_IDS) if numbered else ([], rows)
    has_ids = any(isinstance(row, Mapping) and key_of(row, "id") for _, row in ahead)
    while found := next(rows, None):
        place, row = found
        if isinstance(row, Mapping) and is_sentence(row, text_column):
            number += 1
            yield Document(place, dict(row), sum(len(str(row.get(key))) for key in OWN_KEYS))
            continue
        if isinstance(row, Mapping) and not is_chosen:
            if not key_of(row, column or TEXT_NAMES[0]):
                ahead, rows = looking_ahead(rows)
                sample = [row, *(other for _, other in ahead if isinstance(other, Mapping))]
                column = choose_column(sample, column, place)
            is_chosen = True
        for inner, key in _unfolded(row, column):
            number += 1
            name = source.numbered(number) if numbered or inner is not row else None
            if isinstance(inner, ValueError):
                yield Document(place, inner)
            elif key_of(inner, "id") or has_ids:
                # A bare number could be another row's own id.
                yield row_document(place, inner, key, f"{source.path}:{number}")
            else:
                yield row_document(place, inner, key, name)
        if isinstance(row, Mapping) and column in row and not text_column:
            yield from prose_elsewhere(place, row, str(column))


def prose_elsewhere(place: str, row: Mapping[str, Any], column: str) -> Iterator[Document]:
    """Report prose in other columns, which began only after the sample that chose `column`."""
    for name, value in row.items():
        if name != column and isinstance(value, str) and is_prose(value) and plain(name) != "id":
            reason = f"the column {name!r} holds text too; choose a column {HOW_TO_CHOOSE}"
            yield Document(place, PartlyRead(reason, value))


def is_sentence(row: Mapping[str, Any], text_column: str | None) -> bool:
    """Whether the row is already split into words. A column that the user names comes first."""
    one_tree = isinstance(row.get("trees"), str) and row["trees"].lstrip().startswith("(")
    is_split = one_tree or any(isinstance(row.get(key), list) for key in OWN_KEYS)
    return is_split and not text_column


def _unfolded(row: Any, column: str | None) -> Iterator[tuple[Any, str]]:
    """The rows that hold the column's texts, each with its key for the text, or a `ValueError`.

    A row within another also gets the plain values of the outer one.
    """
    if isinstance(row, str):
        yield {"text": row}, "text"
        return
    if not isinstance(row, Mapping):
        problem = ValueError(f"a row must be an object or a string, not {type(row).__name__}")
        yield (row if isinstance(row, ValueError) else problem), ""
        return
    if (key := key_of(row, column)) and not (column and isinstance(row[key], list)):
        yield row, key
        return
    name, _, rest = (column or "").partition(".")
    if not (key := key_of(row, name) if name else None) or not isinstance(row[key], list | dict):
        lost = " ".join(value for value in row.values() if isinstance(value, str))
        yield Unread(missing(row, column or "text"), lost), ""
        return
    outer = {n: value for n, value in row.items() if not isinstance(value, list | dict)}
    if isinstance(row[key], list) and (own_id := key_of(outer, "id")):
        outer["parent_id"] = outer.pop(own_id)
    for item in row[key] if isinstance(row[key], list) else [row[key]]:
        for inner, inner_key in _unfolded(item, rest or None):
            yield (inner if isinstance(inner, ValueError) else outer | dict(inner)), inner_key


def row_document(place: str, row: Mapping[str, Any], column: str, name: str | None) -> Document:
    """`name` is the document's id if the row's own is missing or blank."""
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
        return Document(place, Unread(str(error), str(text)))
    own_id = others.pop(key_of(others, "id") or "id", None)
    own = others.pop("meta") if isinstance(others.get("meta"), dict) else {}
    is_blank = own_id is None or not str(own_id).strip()
    item = {"text": text or "", "id": name if is_blank else own_id}
    if meta := others | own:
        item["meta"] = meta
    return Document(place, item, sum(len(str(value)) for value in row.values()), column=column)
