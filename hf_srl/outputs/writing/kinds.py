"""The kinds of row, which are events, triples and duties, and how a terminal shows each."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ...extraction.columns import FoundRow
from ...extraction.duties.columns import QUALIFYING
from ...extraction.duties.rows import COLUMNS as DUTY_COLUMNS
from ...extraction.duties.rows import find_duties
from ...extraction.rows import COLUMNS as EVENT_COLUMNS
from ...extraction.rows import find_events
from ...extraction.stances.negation import NEGATIVE_WORDS
from ...extraction.stances.standing import ASSERTED, REPORTED
from ...extraction.triples.rows import COLUMNS as TRIPLE_COLUMNS
from ...extraction.triples.rows import PARTS, find_triples
from .spooling import Row


class RowKind(NamedTuple):
    unit: str
    """What one row is called. The report's `kinds.js` says how each unit is shown there."""
    columns: dict[str, type]
    find: Callable[..., Iterator[FoundRow]]
    """Takes what `hf_srl.events` does."""
    on_screen: Callable[[Row], list[str]]
    """Gives the cells that a terminal shows for a row."""


def _event_cells(row: Row) -> list[str]:
    # An agent or patient such as "nobody" already shows the negation, so "not" is left out. Clauses
    # are skipped (they have no name), because their "nobody" negates only the clause itself.
    phrases = (row[role] for role in ("agent", "patient") if row[f"{role}_name"])
    is_said = any(phrase.lower().split()[0] in NEGATIVE_WORDS for phrase in phrases)
    denial = "not" if row["negated"] and not is_said else None
    action = " ".join(filter(None, [row["modal"], denial, row["predicate"]]))
    details = [f"{name}: {row[name]}" for name in ("arg2", "time", "place") if row[name]]
    return [row["agent"] or "-", action, row["patient"] or "-", *details, *_standing(row)]


def _triple_cells(row: Row) -> list[str]:
    denial = ["negated"] if row["negated"] else []
    return [*(row[part] for part in PARTS), *denial, *_standing(row)]


def _duty_cells(row: Row) -> list[str]:
    cells = [row["party"] or "-", row["deontic"], row["action"] or "-"]
    qualifiers = [f"{name}: {row[name]}" for name in QUALIFYING if row[name]]
    return [*filter(None, [row["clause"]]), *cells, *qualifiers]


def _standing(row: Row) -> list[str]:
    cells = []
    if row["deontic"] or row["stance"] not in (ASSERTED, REPORTED, None):
        cells.append(row["deontic"] or row["stance"])
    if row["reported_by"] or row["stance"] == REPORTED:
        cells.append(f"reported by {row['reported_by']}" if row["reported_by"] else REPORTED)
    return cells


def _duties(
    sentences: Any, aliases: Mapping[str, str] | None = None, **_: Any
) -> Iterator[FoundRow]:
    """Every duty has a verb and none has a date, so the other options of rows change nothing."""
    return find_duties(sentences, aliases=aliases)


EVENTS = RowKind("event", EVENT_COLUMNS, find_events, _event_cells)
TRIPLES = RowKind("triple", TRIPLE_COLUMNS, find_triples, _triple_cells)
DUTIES = RowKind("duty", DUTY_COLUMNS, _duties, _duty_cells)
ROW_KINDS = {"events": EVENTS, "triples": TRIPLES, "duties": DUTIES}
