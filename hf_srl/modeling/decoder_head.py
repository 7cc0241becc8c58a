"""Two-step decoding: label head words, then widen each to its span."""

import torch
from torch import Tensor, nn

from .configuration_srl import SrlEncoderConfig
from .decoder_base import NIL, Decoder, GoldSpans, group_spans, remove_overlaps
from .decoder_boundary import BoundaryStep
from .encoder import FrameStates
from .engine import Span
from .layers import IGNORED, mean_over, smoothed_loss, smoothed_losses

HEADS_PER_SPAN = 3
MIN_HEAD_WEIGHT = 1e-3


class HeadDecoder(Decoder):
    """Inference, which needs no syntax and is the same however the heads were learnt."""

    def __init__(self, config: SrlEncoderConfig) -> None:
        super().__init__()
        self.config = config
        self.classifier = nn.Linear(config.hidden_size, len(config.roles) + 1)
        self.boundaries = BoundaryStep(config)

    def decode(self, frames: FrameStates) -> list[list[Span]]:
        chances, labels = self.classifier(frames.states).float().softmax(2).max(2)
        chances = chances * (frames.mask & (labels != NIL))
        chances, order = chances.sort(dim=1, descending=True, stable=True)
        rows, ranks = chances[:, : HEADS_PER_SPAN * self.config.beam_size].nonzero(as_tuple=True)
        heads = order[rows, ranks]
        starts, ends, certainty = self.boundaries.expand(frames, rows, heads)
        roles, scores = labels[rows, heads] - 1, chances[rows, ranks] * certainty
        # Each predicate's spans are now ranked by role probability alone, as in the paper.
        ranked = group_spans(len(labels), rows, starts, ends, roles, scores)
        return [remove_overlaps(spans, self.config) for spans in ranked]

    def boundary_loss(
        self, frames: FrameStates, gold: GoldSpans, heads: Tensor, weights: Tensor
    ) -> Tensor:
        """`heads` and `weights` are `[predicates, arguments, heads]`; a weight of 0 is no head."""
        rows, arguments, slots = weights.nonzero(as_tuple=True)
        spans = torch.stack([gold.starts, gold.ends], dim=2)[rows, arguments]
        chosen = rows, arguments, slots
        return self.boundaries.loss(frames, rows, heads[chosen], spans, weights[chosen])


class HeadSyntaxDecoder(HeadDecoder):
    """Learns the heads that syntax gives."""

    needs_heads = True

    def loss(self, frames: FrameStates, gold: GoldSpans) -> Tensor:
        positions = torch.arange(frames.mask.shape[1], device=gold.heads.device)
        targets = ((gold.roles[..., None] + 1) * (gold.heads[..., None] == positions)).sum(1)
        targets = targets.masked_fill(~frames.mask, IGNORED)
        roles = smoothed_loss(self.classifier(frames.states), targets, self.config.label_smoothing)
        weights = gold.mask[..., None].float()
        return roles + self.boundary_loss(frames, gold, gold.heads[..., None], weights)


class HeadAutoDecoder(HeadDecoder):
    """Finds its own heads, through the bag loss."""

    def loss(self, frames: FrameStates, gold: GoldSpans) -> Tensor:
        logits = self.classifier(frames.states)
        roles, deltas = bag_loss(logits, gold, frames.mask, self.config.label_smoothing)
        weights, heads = deltas.topk(min(HEADS_PER_SPAN, deltas.shape[2]))
        return roles + self.boundary_loss(
            frames, gold, heads, weights * (weights > MIN_HEAD_WEIGHT)
        )


def bag_loss(
    logits: Tensor, gold: GoldSpans, mask: Tensor, smoothing: float
) -> tuple[Tensor, Tensor]:
    """The loss of Lin et al. (2019), and its `[predicates, arguments, words]` weights.

    A word's weight is its probability of the gold role, over the highest in its span. It learns
    that role in proportion, and NIL otherwise.
    """
    inside = gold.covers(mask.shape[1])
    targets = ((gold.roles[..., None] + 1) * inside).sum(1)
    chances = logits.detach().float().softmax(2).gather(2, targets[..., None])[..., 0]
    chances = chances[:, None] * inside
    deltas = chances / chances.amax(2, keepdim=True).clamp(min=1e-5)
    as_role = smoothed_losses(logits, targets, smoothing)
    as_nil = smoothed_losses(logits, torch.full_like(targets, NIL), smoothing)
    return mean_over(torch.lerp(as_nil, as_role, deltas.sum(1)), mask), deltas
