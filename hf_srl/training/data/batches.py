"""The order of training: token-budget batches, fixed by the seed so that a run can resume."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from ..recipe import Recipe
from .shapes import Padding, Sizes, choose_shapes

SORTED_BATCHES = 200
"""The sentences of so many batches are sorted by length together, which saves padding."""


class Planned(NamedTuple):
    """A batch's sentences, and a shape that holds them."""

    numbers: list[int]
    shape: Padding


class BatchPlan:
    """Deals out the numbers of sentences, of which the first `corpus_size` come every epoch.

    The rest are PropBank's examples and a teacher's text, spread over the first `example_epochs`
    epochs so that training ends on the corpus's own conventions. The plan is the same on every
    device, whether or not its batches are then padded to their shapes.
    """

    def __init__(self, sizes: Sizes, corpus_size: int, recipe: Recipe) -> None:
        self.shapes, buckets = choose_shapes(sizes, recipe.batch_tokens)
        self.buckets, self.lengths = buckets.tolist(), sizes.lengths.tolist()
        self.costs, self.frames = sizes.costs.tolist(), sizes.frames.tolist()
        self.corpus_size, self.recipe = corpus_size, recipe
        self.examples = list(range(corpus_size, len(self.costs)))
        random.Random(recipe.seed).shuffle(self.examples)
        self.examples *= max(1, recipe.example_passes)

    def __iter__(self) -> Iterator[Planned]:
        for number in count():
            yield from self.epoch(number)

    def epoch(self, number: int) -> list[Planned]:
        recipe, examples = self.recipe, self.examples
        epochs = recipe.epochs if recipe.rehearses else recipe.example_epochs
        share = -(-len(examples) // max(1, epochs))
        order = [*range(self.corpus_size), *examples[number * share : (number + 1) * share]]
        shuffler = random.Random(f"{recipe.seed} {number}")
        shuffler.shuffle(order)
        batches = [batch for pool in self._pools(order) for batch in self._batches(pool)]
        shuffler.shuffle(batches)
        return batches

    def _pools(self, order: list[int]) -> Iterator[list[int]]:
        budget, start, cost = self.recipe.batch_tokens * SORTED_BATCHES, 0, 0
        for end, number in enumerate(order):
            if end > start and cost + self.costs[number] > budget:
                yield order[start:end]
                start, cost = end, 0
            cost += self.costs[number]
        yield order[start:]

    def _batches(self, pool: list[int]) -> Iterator[Planned]:
        """A batch takes the shape of its longest sentence, and fills up with the next longest."""
        waiting = sorted(pool, key=self.lengths.__getitem__)
        while waiting:
            numbers = [waiting.pop()]
            shape = self.shapes[self.buckets[numbers[0]]]
            cost, frames = self.costs[numbers[0]], self.frames[numbers[0]]
            while waiting and len(numbers) < shape.rows:
                cost, frames = cost + self.costs[waiting[-1]], frames + self.frames[waiting[-1]]
                if cost > self.recipe.batch_tokens or frames > shape.frames:
                    break
                numbers.append(waiting.pop())
            yield Planned(numbers, shape)
