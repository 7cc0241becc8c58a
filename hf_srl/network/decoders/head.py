"""Two-step decoding: label head words, then widen each to its span."""

import torch
from torch import Tensor, nn

from ...labelling.engine import Span
from ..config import SrlEncoderConfig
from ..encoder import FrameStates
from ..layers import IGNORED, mean_over, smoothed_loss, smoothed_losses
from .base import NIL, Decoder, GoldSpans, group_spans, remove_overlaps
from .boundary import BoundaryStep, best_boundaries

HEADS_PER_SPAN = 3
MIN_HEAD_WEIGHT = 1e-3
MIN_POOLED_HEAD = 0.1
MIN_POOLED = 0.35
"""This is about half of a model's F1, and an argument that is likelier than that raises F1."""


class HeadDecoder(Decoder):
    """Decodes from head words. That needs no syntax, however the heads were learnt."""

    may_give_tags = False

    def __init__(self, config: SrlEncoderConfig) -> None:
        super().__init__()
        self.config = config
        self.classifier = nn.Linear(config.hidden_size, len(config.roles) + 1)
        self.boundaries = BoundaryStep(config)

    def logits(self, frames: FrameStates) -> Tensor:
        return self.classifier(frames.states)

    def decode(self, frames: FrameStates) -> list[list[Span]]:
        pooled = self.config.head_decoding == "pooled"
        by_class = self.classifier(frames.states).float().softmax(2)
        chances, labels = by_class[..., NIL + 1 :].max(2)
        is_head = chances > (MIN_POOLED_HEAD if pooled else by_class[..., NIL])
        chances, order = (chances * (frames.mask & is_head)).sort(descending=True, stable=True)
        rows, ranks = chances[:, : HEADS_PER_SPAN * self.config.beam_size].nonzero(as_tuple=True)
        heads = order[rows, ranks]
        pointers = self.boundaries.expand(frames, rows, heads)
        starts, lasts, certainty = best_boundaries(*pointers.unbind(2))
        if pooled:
            by_role = by_class[rows, heads, NIL + 1 :]
            scores, roles = pool_heads(by_role, pointers.exp(), rows, ranks, starts, lasts).max(1)
            kept = scores.argsort(descending=True, stable=True)[: int((scores > MIN_POOLED).sum())]
        else:  # As in the paper, each predicate's spans stay ranked by role probability alone.
            scores, roles = chances[rows, ranks] * certainty.exp(), labels[rows, heads]
            kept = torch.arange(len(rows), device=rows.device)
        columns = (column[kept] for column in (rows, starts, lasts + 1, roles, scores))
        return [remove_overlaps(spans, self.config) for spans in group_spans(len(labels), *columns)]

    def boundary_loss(
        self, frames: FrameStates, gold: GoldSpans, heads: Tensor, weights: Tensor
    ) -> Tensor:
        """`heads` and `weights` are `[predicates, arguments, heads]`; a weight of 0 is no head.

        Like the role loss, it is spread over all words. As a mean over heads, which are about
        eight times fewer, it would drown that loss.
        """
        rows, arguments, slots = weights.nonzero(as_tuple=True)
        edges = torch.stack([gold.starts, gold.ends - 1], dim=2)[rows, arguments]
        pointers = self.boundaries(frames, rows, heads[rows, arguments, slots])
        losses = -pointers.gather(1, edges[:, None])[:, 0].mean(1)
        return (
            mean_over(losses, weights[rows, arguments, slots]) * gold.mask.sum() / frames.mask.sum()
        )


def pool_heads(
    by_role: Tensor, pointers: Tensor, rows: Tensor, ranks: Tensor, starts: Tensor, lasts: Tensor
) -> Tensor:
    """`[heads, roles]`: the probability that each head's span has each role, by any of the heads.

    Args:
        by_role: `[heads, roles]` probabilities.
        pointers: `[heads, words, 2]` probabilities of being the first and the last word.
        rows: Each head's predicate, whose heads lie side by side.
        ranks: Each head's place among those.
    """
    numbers = torch.arange(len(rows), device=rows.device)
    counts = rows.bincount()[rows]
    owners = torch.repeat_interleave(counts)
    voters = torch.arange(len(owners), device=rows.device)
    voters += (numbers - ranks - (counts.cumsum(0) - counts))[owners]
    agreement = pointers[voters, starts[owners], 0] * pointers[voters, lasts[owners], 1]
    return torch.zeros_like(by_role).index_add(0, owners, by_role[voters] * agreement[:, None])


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
