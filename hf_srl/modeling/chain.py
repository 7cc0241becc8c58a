"""Dynamic programs over well-formed BIO sequences.

Tag 0 is O, tag 2r + 1 begins role r, and tag 2r + 2 continues it.
"""

from functools import cached_property

import torch
from torch import Tensor

from .layers import IMPOSSIBLE

FLOOR = -40.0
"""Log-ratios are floored here: that is far below float precision, and avoids slow denormals."""


def allowed_moves(tags: int, device: torch.device) -> Tensor:
    """`[previous, next]`: I-X may only follow B-X or I-X."""
    tag = torch.arange(tags, device=device)
    continues = (tag > 0) & (tag % 2 == 0)
    return ~continues | (tag[:, None] == tag) | (tag[:, None] == tag - 1)


def _log_product(log_vectors: Tensor, matrix: Tensor) -> Tensor:
    """log(exp(log_vectors) @ matrix): one matrix product instead of a cube of sums."""
    peak = log_vectors.detach().amax(1, keepdim=True)
    return ((log_vectors - peak).clamp(min=FLOOR).exp() @ matrix).log() + peak


class Chain:
    """A distribution over the well-formed taggings of each row. Use it outside autocast.

    Args:
        emissions: `[rows, words, tags]` log-potentials.
        transitions: `[previous, next]` log-potentials.
        mask: `[rows, words]`, false on padding.
    """

    def __init__(self, emissions: Tensor, transitions: Tensor, mask: Tensor) -> None:
        allowed = allowed_moves(emissions.shape[2], emissions.device)
        self.transitions = transitions.float().masked_fill(~allowed, IMPOSSIBLE)
        self.mask = mask
        self.emissions = emissions.float().clone()
        self.emissions[:, 0, 2::2] = IMPOSSIBLE

    @cached_property
    def alphas(self) -> Tensor:
        """`[rows, words, tags]`: the log-sum of all prefixes ending in that tag."""
        moves = self.transitions.exp()
        first, *rest = self.emissions.unbind(1)
        alphas = [first]
        for emission in rest:
            alphas.append(_log_product(alphas[-1], moves) + emission)
        return torch.stack(alphas, dim=1)

    @cached_property
    def betas(self) -> Tensor:
        """`[rows, words, tags]`: the log-sum of all that can follow that tag."""
        moves = self.transitions.exp().T
        betas = torch.zeros_like(self.emissions)
        for word in range(self.mask.shape[1] - 1, 0, -1):
            following = _log_product(betas[:, word] + self.emissions[:, word], moves)
            betas[:, word - 1] = following * self.mask[:, word, None]
        return betas

    @cached_property
    def log_partition(self) -> Tensor:
        """`[rows]`."""
        rows = torch.arange(len(self.mask), device=self.mask.device)
        return self.alphas[rows, self.mask.sum(1) - 1].logsumexp(1)

    def steps(self, tags: Tensor) -> Tensor:
        """`[rows, words]`: what each word adds to the score of a `[rows, words]` tagging."""
        emitted = self.emissions.gather(2, tags[..., None])[..., 0]
        moves = tags[:, :-1] * len(self.transitions) + tags[:, 1:]
        moved = self.transitions.flatten().gather(0, moves.flatten()).view_as(moves)
        return (emitted + torch.nn.functional.pad(moved, (1, 0))) * self.mask

    def log_probability(self, tags: Tensor) -> Tensor:
        return self.steps(tags).sum(1) - self.log_partition

    def best_tags(self) -> Tensor:
        """The best tagging, as `[rows, words]`, with O on padding.

        A tagging with over half of the probability must be the best one, and is made of each
        word's likeliest tag. That settles most rows, and Viterbi runs only on the others.
        """
        tags = (self.alphas + self.betas).argmax(2) * self.mask
        (unsure,) = (self.log_probability(tags).exp() <= 0.51).nonzero(as_tuple=True)
        if len(unsure):
            tags[unsure] = viterbi(self.emissions[unsure], self.transitions, self.mask[unsure])
        return tags

    def span_probabilities(
        self, tags: Tensor, rows: Tensor, starts: Tensor, ends: Tensor
    ) -> Tensor:
        """`[spans]`: the probability of all taggings that have exactly this span of `tags`."""
        totals = self.steps(tags).cumsum(1)
        opening, closing = tags[rows, starts], tags[rows, ends - 1]
        inside = totals[rows, ends - 1] - totals[rows, starts]
        following = ends.clamp(max=tags.shape[1] - 1)
        onward = (
            self.transitions[closing]
            + self.emissions[rows, following]
            + self.betas[rows, following]
        )
        stopping = onward.scatter(1, opening[:, None] + 1, IMPOSSIBLE).logsumexp(1)
        after = torch.where(ends < self.mask.sum(1)[rows], stopping, 0.0)
        before = self.alphas[rows, starts, opening]
        return (before + inside + after - self.log_partition[rows]).exp()


def viterbi(emissions: Tensor, transitions: Tensor, mask: Tensor) -> Tensor:
    """Find each row's highest-scoring tagging, as `[rows, words]`, with O on padding."""
    length = int(mask.sum(1).max())
    best = [emissions[:, 0]]
    for word in range(1, length):
        best.append((best[-1][:, :, None] + transitions).amax(1) + emissions[:, word])
    # Only the winning path's back-pointers are needed, so they are recomputed here.
    tags = torch.zeros_like(mask, dtype=torch.long)
    into = transitions.T.contiguous()
    onward = torch.zeros_like(best[0])
    for word in range(length - 1, -1, -1):
        tags[:, word] = (best[word] + onward).argmax(1) * mask[:, word]
        onward = into[tags[:, word]] * mask[:, word, None]
    return tags
