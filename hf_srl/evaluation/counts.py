"""Counts, and the rates that follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


@dataclass
class Counts:
    """Correct, excess and missed items. Rates are percentages."""

    correct: int = 0
    excess: int = 0
    missed: int = 0

    @classmethod
    def between(cls, gold: set, predicted: set) -> "Counts":
        correct = len(gold & predicted)
        return cls(correct, len(predicted) - correct, len(gold) - correct)

    @classmethod
    def total(cls, parts: Iterable["Counts"]) -> "Counts":
        total = cls()
        for part in parts:
            total.add(part)
        return total

    @property
    def precision(self) -> float:
        return percent(self.correct, self.correct + self.excess)

    @property
    def recall(self) -> float:
        return percent(self.correct, self.correct + self.missed)

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    def add(self, other: "Counts") -> None:
        self.correct += other.correct
        self.excess += other.excess
        self.missed += other.missed

    def to_dict(self) -> dict[str, float]:
        names = ("correct", "excess", "missed", "precision", "recall", "f1")
        return {name: getattr(self, name) for name in names}
