"""What events, triples and duties share: where a row is from, and whether it holds."""

from collections.abc import Collection
from typing import Any, NamedTuple

from ..record.records import meta_columns
from .naming.actors import Actors
from .stances.standing import Standing
from .structure.roles import Filler
from .structure.sentence import Sentence


class FoundRow(NamedTuple):
    """A row, with what it was made from."""

    row: dict[str, Any]
    sentence: Sentence
    fillers: list[Filler]
    """Those of its phrases that are in this sentence. A triple's are ARG0, V and ARG1."""
    verb: int
    """The word that locates it. For an event it is the head of the clause, such as a light verb."""


def sentence_row(sentence: Sentence, columns: Collection[str]) -> dict[str, Any]:
    """Start a row with what all rows of the sentence share, and null in the other columns."""
    record = sentence.record
    row = dict.fromkeys(columns) | meta_columns(record, columns)
    row.update(id=record.get("id"), sentence_index=record.get("sentence_index"))
    row["sentence"] = sentence.text
    return row


def add_place(row: dict[str, Any], sentence: Sentence, word: int) -> None:
    if offsets := sentence.record.get("offsets"):
        row["start"], row["end"] = offsets[word]
    if lines := sentence.record.get("lines"):
        row["line"] = lines[word]


def add_standing(row: dict[str, Any], standing: Standing, actors: Actors) -> None:
    row["stance"], row["negated"] = standing.stance, standing.negated
    row["reported_by"] = standing.source and actors.speaker(standing.source)
    row["deontic"], row["precondition"] = standing.deontic, standing.precondition
