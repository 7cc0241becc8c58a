"""The second step of the head decoders: from a head word to its span."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..config import SrlEncoderConfig
from ..encoder import FrameStates
from ..layers import IMPOSSIBLE, DistanceEmbedding, RelativeLayer

MAX_HEAD_DISTANCE = 100
WORDS_PER_PASS = 4096


def best_boundaries(starts: Tensor, lasts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The best first and last word with first <= last, and their score, from `[heads, words]`."""
    best_start, where = starts.cummax(1)
    total, last = (best_start + lasts).max(1)
    return where.gather(1, last[:, None])[:, 0], last, total


class Projections(NamedTuple):
    """Queries, keys and values of a predicate's words, and of each distance to a head.

    A post-norm layer projects their sum, so a predicate's heads can share one projection.
    """

    words: Tensor
    marks: Tensor


class BoundaryStep(nn.Module):
    """Marks a head, runs one more layer, and points at the span's first and last word."""

    def __init__(self, config: SrlEncoderConfig) -> None:
        super().__init__()
        self.indicator = DistanceEmbedding(MAX_HEAD_DISTANCE, config.hidden_size)
        self.dropout = nn.Dropout(config.dropout)
        self.layer = RelativeLayer(config)
        self.pointers = nn.Linear(config.hidden_size, 2)

    def forward(
        self, frames: FrameStates, rows: Tensor, heads: Tensor, parts: Projections | None = None
    ) -> Tensor:
        """`[heads, words, 2]` log-probabilities, for heads in the predicates that `rows` names."""
        mask = frames.mask[rows]
        marks = self.indicator.indices(heads, mask.shape[1])
        states = frames.states.index_select(0, rows) + self.dropout(self.indicator(marks))
        projected = None
        if parts is not None:
            projected = parts.words.index_select(0, rows).add_(F.embedding(marks, parts.marks))
        logits = self.pointers(self.layer(states, mask, projected))
        return logits.float().masked_fill(~mask[..., None], IMPOSSIBLE).log_softmax(1)

    def expand(self, frames: FrameStates, rows: Tensor, heads: Tensor) -> Tensor:
        """The same as `forward`, in bounded memory and with less work."""
        step = max(1, WORDS_PER_PASS // frames.mask.shape[1])
        passes = zip(rows.split(step), heads.split(step), strict=True)
        parts = None
        if not self.layer.pre_norm:
            project = self.layer.query_key_value
            parts = Projections(
                project(frames.states), F.linear(self.indicator.weight, project.weight)
            )
        return torch.cat([self(frames, *part, parts) for part in passes])
