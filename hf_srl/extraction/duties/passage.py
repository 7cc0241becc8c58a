"""A run of words that may come from several sentences, as a list's lead-in and its item do."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby
from typing import NamedTuple

from ..structure.sentence import Sentence
from ..structure.tree import FINITE_TAGS, Pieces, Tree, pieces_of

STOPS = frozenset(",;:.!?")


class PlacedWord(NamedTuple):
    sentence: Sentence
    index_there: int

    @property
    def lowered(self) -> str:
        return self.sentence.lowered[self.index_there]


def words_of(sentence: Sentence, start: int = 0) -> list[PlacedWord]:
    return [PlacedWord(sentence, index) for index in range(start, len(sentence.words))]


class ClauseText(Tree):
    """Its words are counted from 0. Each list has an empty entry more, for either end."""

    def __init__(self, placed: Sequence[PlacedWord]) -> None:
        self.placed, self.size = placed, len(placed)
        self.words = [*(s.words[n] for s, n in placed), ""]
        self.lowered = [*("".join(s.lowered[n].split()) or "_" for s, n in placed), ""]
        self.tags = [*(s.tags[n] for s, n in placed), ""]
        numbers: dict[tuple[Sentence, int], int] = {word: n for n, word in enumerate(placed)}
        parents = [numbers.get((s, s.parents[n]), -1) for s, n in placed]
        super().__init__(parents, [*(s.relations[n] for s, n in placed), ""])
        self._line = " ".join(self.lowered)
        self._starts = list(accumulate((len(word) + 1 for word in self.lowered), initial=0))
        self.partners = _bracket_pairs(self.words)

    def match(self, pattern: str, start: int) -> int | None:
        """Where a pattern ends, if it fits whole words from `start` on."""
        found = _compiled(pattern).match(self._line, self._starts[start])
        return found and bisect_left(self._starts, found.end())

    def matches(self, pattern: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        for found in _compiled(pattern).finditer(self._line, self._starts[start]):
            if found.start() >= self._starts[end]:
                break
            yield bisect_left(self._starts, found.start()), bisect_left(self._starts, found.end())

    def has_tense(self, start: int, end: int) -> bool:
        return any(tag in FINITE_TAGS for tag in self.tags[start:end])

    def ancestors(self, word: int) -> list[int]:
        return list(self.upwards(self.parents[word]))

    def extent(self, word: int) -> tuple[int, int]:
        """The words that depend on this one, from the first to past the last."""
        found = self.subtree(word)
        return min(found), max(found) + 1

    def runs(self, numbers: Iterable[int]) -> Pieces:
        """The unbroken runs among some words, without the marks that their gaps leave hanging."""
        found = []
        for start, end in pieces_of(sorted(numbers)):
            while start < end and self._hangs(start, start, end):
                start += 1
            while start < end and self._hangs(end - 1, start, end):
                end -= 1
            if start < end:
                found.append((start, end))
        return found

    def _hangs(self, word: int, start: int, end: int) -> bool:
        is_parted = not start <= self.partners.get(word, start) < end
        return is_parted or self.words[word] in STOPS

    def text(self, runs: Iterable[tuple[int, int]], between: str) -> str | None:
        """Some runs of words as they were written."""
        return between.join(" ".join(self._written(*run)) for run in runs) or None

    def _written(self, start: int, end: int) -> Iterator[str]:
        for sentence, words in groupby(self.placed[start:end], lambda word: word.sentence):
            yield sentence.text_of(pieces_of(word.index_there for word in words))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?:(?= )|(?<!\S))")


def _bracket_pairs(words: Sequence[str]) -> dict[int, int]:
    partners, opened = {}, []
    for number, word in enumerate(words):
        if word == "(":
            opened.append(number)
        elif word == ")" and opened:
            partners[number] = opened.pop()
            partners[partners[number]] = number
    return partners
