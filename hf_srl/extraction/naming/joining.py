"""Gives an actor one name across the documents of a run.

A run counts the names in each part of its rows, adds up the counts, and then renames each row. The
result does not depend on how the rows were divided, and the time is linear in rows and names.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...languages.english.names import FullNames, TypedName
from .aliases import Aliases
from .countries import country_named, usual_forms

Row = dict[str, Any]
Cell = tuple[str, str | None]
"""One name, or several with semicolons between them, and their type."""

NAME_COLUMNS = {
    "agent_name": {
        "agent_name": "agent_type", "patient_name": "patient_type", "reported_by": "",
        "acting_entity": "acting_type", "affected_entity": "affected_type",
    },
    "subject_name": {
        "subject_name": "subject_type", "object_name": "object_type", "reported_by": "",
    },
}  # fmt: skip
"""For the rows that have a key first: the columns of names, each with the column of its type."""


def join_names(rows: Iterable[Row], aliases: Mapping[str, str] | None = None) -> list[Row]:
    """Give each actor one name across the documents that some rows come from.

    A surname, an acronym or a firm's short name becomes a full name if exactly one in the rows fits
    it. The commands, the report and `graph` do this themselves.

    Args:
        rows: Events or triples.
        aliases: Those that made the rows, so that no name that you chose is joined to another.

    Returns:
        Copies of the rows, in order, with the joined names.
    """
    copies = [dict(row) for row in rows]
    changes = renamings(names_in(copies), aliases)
    for row in copies:
        rename(row, changes)
    return copies


def names_in(rows: Iterable[Row]) -> Counter[Cell]:
    """How often each name occurs. Terms in lower case are left out, so this stays small."""
    return Counter(cell for row in rows for _, cell in _cells(row))


def renamings(
    counts: Mapping[Cell, int], aliases: Mapping[str, str] | None = None
) -> dict[Cell, str]:
    """The new text of each cell that changes, given the counts of a whole run."""
    wanted = Aliases(aliases)
    names: Counter[TypedName] = Counter()
    for (cell, type), count in counts.items():
        for text in cell.split("; "):
            if type or text.rpartition(" ")[2][:1].isupper():
                names[TypedName(text, type)] += count
    full_names, countries = FullNames(names, across_documents=True), usual_forms(names)

    def fullest(name: TypedName) -> str:
        full = (name in names and full_names.fullest(name.text)) or name
        if name.type != "person" and (country := country_named(name.text)):
            full = countries.get(country, name)
        elif name.type == "place" and full.type == "person":
            full = name
        return wanted.applied(full, written=name.text).text

    changes = {}
    for cell, type in counts:
        texts = dict.fromkeys(fullest(TypedName(text, type)) for text in cell.split("; "))
        if (text := "; ".join(texts)) != cell:
            changes[cell, type] = text
    return changes


def rename(row: Row, changes: Mapping[Cell, str]) -> None:
    for column, cell in _cells(row) if changes else ():
        row[column] = changes.get(cell, cell[0])


def _cells(row: Row) -> Iterator[tuple[str, Cell]]:
    """Each column that may hold a name. The user's columns come last, so they are never taken."""
    columns = NAME_COLUMNS.get(next(filter(NAME_COLUMNS.__contains__, row), ""), {})
    for column, type_column in columns.items():
        # A row that has been through pandas has NaN for null.
        if isinstance(text := row.get(column), str) and not text.islower():
            kind = row.get(type_column)
            yield column, (text, kind if isinstance(kind, str) else None)
