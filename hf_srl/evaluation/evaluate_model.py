"""Runs a model on gold sentences, ready for scoring."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..labelling.engine import Engine
from ..labelling.inputs import Limits, check_length
from ..labelling.labeller import Labeller
from ..record.places import place_of
from ..record.records import NO_WORD, without_labels
from ..record.types import Record
from .scorer import score
from .scores import Scores


def predictions(
    engine: Engine, gold: Iterable[Record], end_to_end: bool = False, **options: Any
) -> Iterator[Record]:
    """Label the gold words, with the gold predicates unless `end_to_end`."""
    limits = engine.limits
    trees = ("trees", "tree_scores") if limits.trees else ()
    passed = ("id", "sentence_index", "language", "words", *trees)

    def inputs() -> Iterator[dict[str, object]]:
        for number, record in enumerate(gold, start=1):
            check_words(record, f"sentence {number}", limits)
            given = None if end_to_end else [frame["predicate"] for frame in record["frames"]]
            yield {**{key: record.get(key) for key in passed}, "predicates": given}

    return (sentence for (sentence,) in Labeller(engine, **options)(inputs()))


def check_words(record: Record, name: str, limits: Limits) -> None:
    """Refuse a sentence that the model cannot read."""
    place = place_of(record, name)
    if set(record["words"]) == {NO_WORD}:
        raise ValueError(f"{place}: a model needs words, and this file has only {NO_WORD} for them")
    check_length(record["words"], f"{place}: the sentence", limits)


def comparable(engine: Engine, gold: Iterable[Record]) -> Iterable[Record]:
    """The gold to score this model on."""
    return map(without_labels, gold) if engine.settings.unlabeled else gold


def model_scores(engine: Engine, gold: Sequence[Record], end_to_end: bool = False) -> Scores:
    predicted = predictions(engine, gold, end_to_end)
    return score(comparable(engine, gold), predicted, end_to_end=end_to_end, normalize_roles=True)


def evaluate_both_ways(engine: Engine, gold: Sequence[Record]) -> dict[str, Scores]:
    """Scores with the predicates `given`, and `end_to_end` if the model can find them."""
    scores = {"given": model_scores(engine, gold)}
    if engine.settings.detects_predicates:
        scores["end_to_end"] = model_scores(engine, gold, end_to_end=True)
    return scores
