"""The stage before the engine: it deals sentences into batches, and turns those into arrays."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..languages.lexicon import Lexicon
from ..text.subwords import WordEncoder
from .engine import Batch, Batching
from .inputs import Unlabelled
from .offers import LookedUpOffers, Tabulator, borrows_rolesets, parts_of_speech
from .settings import SrlSettings

GPU_BATCHING = Batching(
    characters=600_000, subwords=49_152, sentences=2048, widths=(16, 24, 32, 48, 64, 128, 256, 1024)
)
FILLER = ["."]
"""This sentence fills the spare rows of a fixed shape."""
SMALL_SHARE = 8
"""Each width has a second shape, whose rows are fewer by this factor, for a nearly empty batch."""


class Shape(NamedTuple):
    rows: int
    words: int
    subwords: int


class Plan(NamedTuple):
    """Which sentences share a batch, and its shape if that is fixed."""

    indices: list[int]
    shape: Shape | None = None


def subwords_for(words: int) -> int:
    """How many subwords a fixed shape has room for, special tokens included."""
    return (words * 5 // 4 + 15) // 8 * 8


def plan_batches(
    sentences: Sequence[Sequence[str]], encoder: WordEncoder, batching: Batching
) -> list[Plan]:
    """Group sentences of like length into batches.

    The longest come first, because they take longest and the threads should finish together.
    """
    lengths = encoder.lengths(sentences)
    if batching.widths:
        padded = [length + encoder.special_tokens for length in lengths]
        return list(_fixed_plans(list(map(len, sentences)), padded, batching))
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        rows = len(batches[-1]) if batches else batching.sentences
        if rows == batching.sentences or (rows + 1) * lengths[index] > batching.subwords:
            batches.append([])
        batches[-1].append(index)
    return [Plan(indices) for indices in reversed(batches)]


def _fixed_plans(words: list[int], subwords: list[int], batching: Batching) -> Iterator[Plan]:
    """Plan batches of fixed shapes.

    Shorter sentences fill a batch's spare rows, so only the last batch is partly empty.
    """
    widths, rooms = batching.widths, list(map(subwords_for, batching.widths))
    buckets = [
        min(len(widths) - 1, max(bisect_left(widths, count), bisect_left(rooms, pieces)))
        for count, pieces in zip(words, subwords, strict=True)
    ]
    waiting = sorted(range(len(words)), key=buckets.__getitem__)
    while waiting:
        bucket = buckets[waiting[-1]]
        needing = len(waiting) - bisect_left(waiting, bucket, key=buckets.__getitem__)
        rows = max(1, min(batching.sentences, batching.subwords // rooms[bucket]))
        if needing <= 2 * (few := max(1, rows // SMALL_SHARE)):
            rows = few
        yield Plan(waiting[-rows:], Shape(rows, widths[bucket], rooms[bucket]))
        del waiting[-rows:]


class BatchEncoder:
    def __init__(
        self, words: WordEncoder, lexicon: Lexicon, settings: SrlSettings, takes_trees: bool
    ) -> None:
        self.words, self.classes, self.takes_trees = words, parts_of_speech(settings), takes_trees
        self.settings, self.tabulator = settings, Tabulator(lexicon, self.classes)

    def __call__(self, sentences: Sequence[Unlabelled], shape: Shape | None = None) -> Batch:
        words = [sentence.record["words"] for sentence in sentences]
        rows, *widths = shape or (len(words),)
        inputs = self.words(words + [FILLER] * (rows - len(words)), *widths)
        mask = inputs["word_mask"]
        given, detecting = np.zeros_like(mask), np.zeros(rows, bool)
        detecting[: len(words)] = [sentence.predicates is None for sentence in sentences]
        for row, sentence in enumerate(sentences):
            if sentence.predicates:
                given[row, sentence.predicates] = True
            if borrows_rolesets(self.settings, sentence.record):
                words[row] = [""] * len(words[row])  # The German "war" has no English rolesets.
        if shape is None:
            offers = LookedUpOffers(words, self.classes)
            return Batch(inputs, given, detecting, offers, sentences if self.takes_trees else ())
        real = mask & (np.arange(rows) < len(words))[:, None]
        return Batch(inputs, given, detecting, self.tabulator(words, real))
