"""The result of scoring, and the tables that show it."""

from array import array
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..files.showing import printable
from .counts import Counts, percent
from .resampling import bootstrap_interval, randomization_test

HEADER = "              corr.  excess  missed    prec.    rec.      F1"
RULE = "-" * 60


def _row(label: str, c: Counts) -> str:
    return (
        f"{printable(label):>10}   {c.correct:6d}  {c.excess:6d}  {c.missed:6d}   "
        f"{c.precision:6.2f}  {c.recall:6.2f}  {c.f1:6.2f}"
    )


@dataclass(repr=False)
class Scores:
    """What `hf_srl.score` returns. `str` gives the official table; rates are percentages."""

    sentences: int = 0
    propositions: int = 0
    perfect: int = 0
    overall: Counts = field(default_factory=Counts)
    labels: dict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    excluded: dict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    unlabeled: Counts = field(default_factory=Counts)
    predicates: Counts = field(default_factory=Counts)
    senses: Counts = field(default_factory=Counts)
    genres: dict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    _by_sentence: "array[int]" = field(default_factory=lambda: array("i"))

    @property
    def precision(self) -> float:
        return self.overall.precision

    @property
    def recall(self) -> float:
        return self.overall.recall

    @property
    def f1(self) -> float:
        return self.overall.f1

    @property
    def sense_accuracy(self) -> float:
        """The share of gold senses that were predicted. A null or missed one is wrong."""
        return self.senses.recall

    def interval(
        self, confidence: float = 0.95, samples: int = 1000, seed: int = 0
    ) -> tuple[float, float]:
        """A percentile bootstrap interval for F1, resampling sentences."""
        return bootstrap_interval(self._table(), confidence, samples, seed)

    def p_value(self, other: "Scores", samples: int = 10_000, seed: int = 0) -> float:
        """How often chance alone parts two systems' F1 this far, on the same gold sentences."""
        return randomization_test(self._table(), other._table(), samples, seed)

    def _add_sentence(self, counts: Counts, genre: str | None) -> None:
        self.sentences += 1
        self.overall.add(counts)
        self._by_sentence.extend((counts.correct, counts.excess, counts.missed))
        if genre:
            self.genres[genre].add(counts)

    def _table(self) -> np.ndarray:
        return np.array(self._by_sentence, dtype=np.float64).reshape(-1, 3)

    def to_dict(self) -> dict[str, Any]:
        """Every figure, as JSON types."""
        result: dict[str, Any] = {
            "precision": self.precision,
            "recall": self.recall,
            "f1": self.f1,
            "sentences": self.sentences,
            "propositions": self.propositions,
            "perfect_percent": percent(self.perfect, self.propositions),
            "sense_accuracy": self.sense_accuracy,
        }
        for name in ("overall", "unlabeled", "predicates", "senses"):
            result[name] = getattr(self, name).to_dict()
        for name in ("labels", "excluded", "genres"):
            result[name] = {k: c.to_dict() for k, c in sorted(getattr(self, name).items())}
        return result

    def details(self) -> str:
        """The figures that the official table lacks, in its layout."""
        rows = {"Unlabeled": self.unlabeled, "Predicates": self.predicates, "Senses": self.senses}
        lines = [HEADER, RULE, *(_row(*item) for item in rows.items()), RULE]
        if self.genres:
            lines += [*(_row(*item) for item in sorted(self.genres.items())), RULE]
        return "\n".join(lines) + "\n"

    def __str__(self) -> str:
        lines = [
            f"Number of Sentences    :      {self.sentences:6d}",
            f"Number of Propositions :      {self.propositions:6d}",
            f"Percentage of perfect props : {percent(self.perfect, self.propositions):6.2f}",
            "",
            HEADER,
            RULE,
            _row("Overall", self.overall),
            "-" * 10,
            *(_row(*item) for item in sorted(self.labels.items())),
            RULE,
            *(_row(*item) for item in sorted(self.excluded.items())),
            RULE,
        ]
        return "\n".join(lines) + "\n"

    def __repr__(self) -> str:
        return f"Scores(precision={self.precision:.2f}, recall={self.recall:.2f}, f1={self.f1:.2f})"
