"""Rows of news that have both entities or a date, model-labelled

Few rows have these, so `news_samples.tsv` labels 100 of each kind. They were drawn at random from
the verb rows of 146 excerpts that `news.tsv` does not use. The labels were written from the text
and the verb's place, without the row. A row that no longer has its values is not counted.
"""

from ..board import Board, Figure
from ..excerpts import is_accepted, labelled_rows

BOTH, DATED = "Rows with both entities that have both right", "Dates given that are right"
FLOORS = {BOTH: 83, DATED: 90}


def score(board: Board) -> list[Figure]:
    return [
        _counted(board, Figure(BOTH), "entities", ("acting_entity", "affected_entity")),
        _counted(board, Figure(DATED), "dates", ("event_date",)),
    ]


def _counted(board: Board, figure: Figure, sample: str, keys: tuple[str, ...]) -> Figure:
    for labels, row in labelled_rows(board, "news_samples.tsv", sample):
        if all(map(row.get, keys)):
            wrong = [key for key in keys if not is_accepted(row[key], labels[key])]
            faults = "; ".join(f"{key} is {row[key]}, not {labels[key]}" for key in wrong)
            figure.count(not wrong, f"{faults}, at {row['predicate']}: {row['sentence']}")
    return figure
