"""A linear chain over well-formed BIO taggings: its sums, its marginals and its best tagging.

Tag 0 is O, tag 2r + 1 begins role r, and tag 2r + 2 continues it. Training and every engine share
these recurrences.
"""

import math

import numpy as np

from .arrays import NUMPY, Array, Arrays

FLOOR = -30.0
"""Log-ratios are floored here: that is far below float precision, and avoids slow denormals."""
SHORTLIST = 6
UNSETTLED_SHARE = 8
"""In a fixed shape, one row in this many can be given a search over all tags."""


def continues(tags: Array) -> Array:
    return (tags > 0) & (tags % 2 == 0)


class Chain:
    """A distribution over the taggings of each row. Its own arrays are `[words, rows, tags]`.

    The forward and backward sums are plain probabilities, rescaled at each word, so that a step is
    one matrix product. Use it outside autocast, and without gradients.

    Args:
        emissions: `[rows, words, tags]` log-potentials.
        transitions: `[previous, next]` log-potentials.
        mask: `[rows, words]`, false on padding.
    """

    def __init__(
        self, emissions: Array, transitions: Array, mask: Array, arrays: Arrays = NUMPY
    ) -> None:
        self.arrays, self.mask, xp = arrays, mask.swapaxes(0, 1), arrays.xp
        tag = arrays.arange(len(transitions))
        allowed = ~continues(tag) | (tag[:, None] == tag) | (tag[:, None] == tag - 1)
        transitions = arrays.cast(transitions, xp.float32)
        self.best_move = transitions.max()
        self.log_moves = xp.where(allowed, transitions - self.best_move, -math.inf)
        self.moves = xp.exp(self.log_moves)
        # Each new array of this size costs more than a pass over it, so they are changed in place.
        self.weights = weights = self._opened(emissions)
        self.emissions, self.peaks = emissions, xp.amax(weights, 2)
        weights -= self.peaks[..., None]
        xp.exp(xp.clip(weights, FLOOR, None, out=weights), out=weights)
        weights[0, :, 2::2] = 0

        self.alphas, self.scales = xp.empty_like(weights), xp.empty_like(self.peaks)
        for word, step in enumerate(weights):
            if word:
                step = arrays.product(self.alphas[word - 1], self.moves) * step
            self.scales[word] = step.sum(1)
            xp.divide(step, self.scales[word, :, None], out=self.alphas[word])
        weights /= self.scales[..., None]

        self.betas = xp.ones_like(weights)
        backwards = arrays.cast(self.moves.T, xp.float32)
        for word in range(len(weights) - 1, 0, -1):
            onward = arrays.product(self.betas[word] * weights[word], backwards)
            self.betas[word - 1] = xp.where(self.mask[word, :, None], onward, 1)

    def _opened(self, emissions: Array) -> Array:
        """A `[words, rows, tags]` copy, in which no row's first word can continue a span."""
        logs = self.arrays.cast(emissions.swapaxes(0, 1), self.arrays.xp.float32)
        logs[0, :, 2::2] = -math.inf
        return logs

    def log_partition(self) -> Array:
        """`[rows]`: the log of the summed potentials of all taggings."""
        steps = (self.arrays.xp.log(self.scales) + self.peaks + self.best_move) * self.mask
        return steps.sum(0) - self.best_move * self.mask[0]

    def expected_counts(self, row_weights: Array) -> tuple[Array, Array]:
        """How often each `[row, word, tag]` and each `[previous, next]` move occurs on average.

        These are the gradients of the log-partitions' sum under `[rows]` weights.
        """
        count = len(self.moves)
        betas = self.betas * (self.mask * row_weights)[..., None]
        before, after = self.alphas[:-1], betas[1:] * self.weights[1:]
        moves = self.moves * (before.reshape(-1, count).T @ after.reshape(-1, count))
        return (self.alphas * betas).swapaxes(0, 1), moves

    def best_tags(self) -> Array:
        """The best tagging, as `[rows, words]`, with O on padding.

        No tagging is likelier than any of its tags. So one made of each word's likeliest tags is
        the best of all if it beats every tag left out. That settles most rows with one tag a word,
        nearly all with a few, and Viterbi runs over all tags only for the rest.
        """
        arrays, marginals = self.arrays, self.alphas * self.betas
        _, row_count, tag_count = marginals.shape
        tags = marginals.argmax(2)
        rows = arrays.pick(~(self._probability(tags, arrays.arange(row_count)) > 0.501), row_count)
        if len(rows) and tag_count > SHORTLIST:
            chances, order = arrays.largest(marginals[:, rows], SHORTLIST + 1)
            tags[:, rows] = found = self._viterbi(rows, order[..., :SHORTLIST])
            rivals = chances[..., SHORTLIST] * self.mask[:, rows]
            settled = self._probability(found, rows) > arrays.xp.amax(rivals, 0)
            rows = rows[arrays.pick(~settled, row_count // UNSETTLED_SHARE)]
        if len(rows):
            tags[:, rows] = self._viterbi(rows, None)
        return (tags * self.mask).swapaxes(0, 1)

    def _probability(self, tags: Array, rows: Array) -> Array:
        """The probability that each of these rows has its `[words, rows]` tagging."""
        xp = self.arrays.xp
        steps = self.weights[self.arrays.arange(len(tags))[:, None], rows, tags]
        steps = self.arrays.cast(steps, xp.float64)
        steps[1:] *= self.moves[tags[:-1], tags[1:]]
        with np.errstate(divide="ignore"):
            return xp.exp(xp.log(xp.where(self.mask[:, rows], steps, 1)).sum(0))

    def _viterbi(self, rows: Array, options: Array | None) -> Array:
        """The best `[words, rows]` tagging out of `[words, rows, options]` tags, or out of all."""
        arrays, xp = self.arrays, self.arrays.xp
        logs, mask = self._opened(self.emissions[rows]), self.mask[:, rows]
        if options is None:
            moves = xp.broadcast_to(self.log_moves, (len(logs) - 1, len(rows), *self.moves.shape))
        else:
            logs = arrays.take(logs, options, 2)
            moves = self.log_moves[options[:-1, :, :, None], options[1:, :, None, :]]
        best = [logs[0]]
        for word in range(1, len(logs)):
            best.append(xp.amax(best[-1][:, :, None] + moves[word - 1], 1) + logs[word])
        # Only the winning path's back-pointers are needed, so they are recomputed here.
        picks, each = [best[-1].argmax(1)], arrays.arange(len(rows))
        for word in range(len(best) - 1, 0, -1):
            onward = xp.where(mask[word, :, None], moves[word - 1][each, :, picks[-1]], 0)
            picks.append((best[word - 1] + onward).argmax(1))
        path = xp.stack(picks[::-1])
        return path if options is None else arrays.take(options, path[..., None], 2)[..., 0]

    def span_probabilities(self, rows: Array, starts: Array, ends: Array) -> Array:
        """`[spans, roles]`: the probability of all taggings that have exactly this span."""
        xp, length = self.arrays.xp, len(self.weights)
        opening, going_on = self.log_moves.diagonal(1)[1::2], self.log_moves.diagonal()[2::2]
        widths, lasts = (ends - starts)[:, None], ends - 1
        sums = xp.zeros_like(self.weights[:, :, 2::2])
        xp.cumsum(xp.log(self.weights[1:, :, 2::2]), 0, out=sums[1:])
        inside = sums[lasts, rows] - sums[starts, rows]
        inside = inside + xp.where(widths > 1, opening + (widths - 2) * going_on, 0)
        at_last = self.betas[lasts, rows]
        closing = xp.where(widths > 1, at_last[:, 2::2], at_last[:, 1::2])
        following = ends.clip(None, length - 1)
        longer = (self.weights[following, rows] * self.betas[following, rows])[:, 2::2]
        has_next = self.mask[following, rows] & (ends < length)
        longer = longer * xp.exp(xp.where(widths > 1, going_on, opening)) * has_next[:, None]
        before = self.alphas[starts, rows][:, 1::2] * xp.exp(self.arrays.cast(inside, xp.float64))
        return before * (closing - longer).clip(0, None)
