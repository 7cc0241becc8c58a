"""Verb rows of news, model-labelled

`news.tsv` labels ten random verb rows in each of 30 excerpts. The labels were written from the
text alone, before the rules for entities, dates and whole terms. Every third excerpt is in the
split `test`, on which no rule is chosen.
"""

from ..board import Board, Figure
from ..excerpts import is_accepted, labelled_rows

IN_FULL = ("agent_name", "patient_name", "stance", "reported_by")
ENTITIES = ("acting_entity", "affected_entity")
FLOORS = {
    "Right in full: names, stance, negation and speaker": 82,
    "Rows with both entities that have both right": 85,
    "Dates given that are right": 90,
    "`stance`": 94,
}


def score(board: Board) -> list[Figure]:
    columns = {key: Figure(f"`{key}`") for key in (*IN_FULL, *ENTITIES, "event_date")}
    in_full = Figure("Right in full: names, stance, negation and speaker")
    pairs = Figure("Rows with both entities that have both right")
    dates = Figure("Dates given that are right")
    for labels, row in labelled_rows(board, "news.tsv", "test" if board.split == "test" else "dev"):
        wrong = {
            key: f"{key} is {row.get(key)}, not {labels[key]}"
            for key in columns
            if not row or not is_accepted(row.get(key), labels[key])
        }
        place = f"{labels['first_line']}:{labels['start']}"
        where = f"{place} {row.get('predicate')}: {row.get('sentence')}"
        checks = [(figure, [key]) for key, figure in columns.items()] + [(in_full, [*IN_FULL])]
        if all(map(row.get, ENTITIES)):
            checks.append((pairs, [*ENTITIES]))
        if row.get("event_date"):
            checks.append((dates, ["event_date"]))
        for figure, keys in checks:
            faults = [wrong[key] for key in keys if key in wrong]
            figure.count(not faults, f"{'; '.join(faults)}, at {where}")
    return [in_full, pairs, dates, *columns.values()]
