"""The torch model as a `Network`, whose arrays are numpy's or stay on its device."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

import torch
from torch import Tensor

from ..labelling.arrays import Array
from ..labelling.engine import Batch, Nearest, Predicates, Reading, Span, TagScores
from ..labelling.inputs import Limits
from ..labelling.settings import SrlSettings
from ..languages.lexicon import Lexicon
from .encoder import SentenceStates, SrlEncoder
from .heads import PredicateHead, RolesetHead
from .layers import as_array

PREDICATES_PER_RANKING = 2048
"""Each has a score for every roleset, so a GPU's batch of them would take gigabytes."""


class SteppedModel(Protocol):
    """The parts of `SrlModel` that the steps use. Importing the model itself would be circular."""

    encoder: SrlEncoder
    predicate_head: PredicateHead
    roleset_head: RolesetHead | None
    limits: Limits
    lexicon: Lexicon

    @property
    def settings(self) -> SrlSettings: ...
    @property
    def device(self) -> torch.device: ...

    def word_scores(self, sentences: SentenceStates) -> dict[str, Tensor]: ...

    def decode(
        self, batch: Batch, sentences: SentenceStates, predicates: Predicates, decoding: Any
    ) -> TagScores | list[list[Span]]: ...


class TorchNetwork:
    def __init__(
        self, model: SteppedModel, hand_over: Callable[[Tensor], Array] = as_array
    ) -> None:
        """`hand_over` turns the model's results into the kind of array that decoding uses."""
        self.model, self.hand_over = model, hand_over
        self.settings, self.limits, self.device = model.settings, model.limits, model.device
        self.lexicon = model.lexicon

    def read(self, inputs: Mapping[str, Array]) -> Reading:
        states = self.model.encoder.read_sentences(**{k: self.tensor(v) for k, v in inputs.items()})
        scores = self.model.word_scores(states)
        return Reading(states, **{name: self.hand_over(tensor) for name, tensor in scores.items()})

    def score_senses(self, reading: Reading, rows: Array, words: Array, candidates: Array) -> Array:
        summaries = reading.states.summary[self.tensor(rows), self.tensor(words)]
        return self.hand_over(
            self.model.predicate_head.sense_scores(summaries, self.tensor(candidates))
        )

    def nearest_rolesets(self, reading: Reading, rows: Array, words: Array) -> Nearest:
        assert self.model.roleset_head is not None
        summaries = reading.states.summary[self.tensor(rows), self.tensor(words)]
        parts = map(self.model.roleset_head.nearest, summaries.split(PREDICATES_PER_RANKING))
        return Nearest(*(self.hand_over(torch.cat(column)) for column in zip(*parts, strict=True)))

    def find_arguments(
        self, batch: Batch, reading: Reading, predicates: Predicates, decoding: Mapping[str, Any]
    ) -> TagScores | list[list[Span]]:
        tensors = Predicates(*map(self.tensor, predicates))
        return self.handed_over(self.model.decode(batch, reading.states, tensors, decoding))

    def handed_over(self, found: TagScores | list[list[Span]]) -> TagScores | list[list[Span]]:
        if not isinstance(found, TagScores):
            return found
        return TagScores(*(None if part is None else self.hand_over(part) for part in found))

    def tensor(self, array: Array) -> Tensor:
        return torch.as_tensor(array, device=self.device)
