"""The rolesets that a word could have in its sentence, for the engine to choose among."""

from collections.abc import Container, Sequence
from itertools import chain, compress, count, filterfalse
from typing import NamedTuple

import numpy as np

from ..languages.lexicon import Lexicon, Roleset
from ..record.types import PARTS_OF_SPEECH, UnlabelledRecord
from .arrays import Array
from .settings import SrlSettings

SENSE, KIND, SEEN, HAS_NEEDS, ROLES = range(5)
"""These index an offered roleset's fields. `ROLES` has a bit for each of its numbered roles."""
ROLESET_LANGUAGE = "en"
TABLE_WIDTH_STEP = 16
REMEMBERED_WORDS = 200_000


def parts_of_speech(settings: SrlSettings) -> Sequence[str | None]:
    """What each of the network's classes stands for."""
    return PARTS_OF_SPEECH if settings.predicts_pos else [None] * len(PARTS_OF_SPEECH)


def borrows_rolesets(settings: SrlSettings, record: UnlabelledRecord) -> bool:
    """Whether its predicates take the nearest English rolesets, since the lexicon lacks them."""
    return bool(settings.roleset_size) and not in_roleset_language(record)


def in_roleset_language(record: UnlabelledRecord) -> bool:
    return record.get("language") in (None, ROLESET_LANGUAGE)


class SentenceOffers:
    def __init__(self, lexicon: Lexicon, words: Sequence[str]) -> None:
        self.lexicon, self.words = lexicon, words
        self._present: set[str] | None = None

    def of(self, index: int, pos: str | None) -> tuple[str, list[Roleset]]:
        """The word's likeliest lemma, and the rolesets whose other words are in the sentence."""
        lemma, rolesets = self.lexicon.offer(self.words[index], pos)
        for roleset in rolesets:
            if roleset.needs:
                self._present = self._present or set(map(str.lower, self.words))
                return lemma, _allowed(rolesets, self._present)
        return lemma, rolesets


def _allowed(rolesets: Sequence[Roleset], present: Container[str]) -> list[Roleset]:
    allowed = []
    for roleset in rolesets:
        for need in roleset.needs:
            if need not in present and need + "s" not in present:
                break
        else:
            allowed.append(roleset)
    return allowed


def _table(offers: Sequence[Sequence[Roleset]], width_step: int = 1) -> np.ndarray:
    counts = np.array([len(rolesets) for rolesets in offers], np.int64)
    width = -(-counts.max(initial=1) // width_step) * width_step
    table = np.full((len(offers), width, ROLES + 1), -1, np.int64)
    fields = [
        (r.sense_index, r.kind, r.seen, bool(r.needs), r.roles) for each in offers for r in each
    ]
    if fields:
        table[np.arange(width) < counts[:, None]] = fields
    return table


class LookedUpOffers(NamedTuple):
    """Looks up only the words that turn out to be predicates, for an engine on the host."""

    sentences: Sequence[Sequence[str]]
    classes: Sequence[str | None]

    def of(self, lexicon: Lexicon, rows: Array, words: Array, classes: Array) -> Array:
        offers = [SentenceOffers(lexicon, sentence) for sentence in self.sentences]
        predicates = zip(rows.tolist(), words.tolist(), classes.tolist(), strict=True)
        return _table([offers[row].of(word, self.classes[pos])[1] for row, word, pos in predicates])


class TabulatedOffers(NamedTuple):
    """Holds every word's offers as any part of speech, so that a device need not ask the host."""

    numbers: Array
    """`[sentences, words, parts of speech]` rows of the table."""
    table: Array

    def of(self, lexicon: Lexicon, rows: Array, words: Array, classes: Array) -> Array:
        return self.table[self.numbers[rows, words, classes]]


class Tabulator:
    """Makes each batch's table, and remembers the words that it has met.

    Most words have the same offers in every sentence. The others depend on a few further words.
    """

    def __init__(self, lexicon: Lexicon, classes: Sequence[str | None]) -> None:
        self.lexicon, self.classes = lexicon, classes
        self._forget()

    def _forget(self) -> None:
        self._offers: dict[tuple[Roleset, ...], int] = {(): 0}
        self._entries: list[list[int]] = [[0] * len(self.classes)]
        """For each part of speech, the number of an offer."""
        self._alone: dict[str, int] = {}
        self._in_company: dict[tuple[str, frozenset[str]], int] = {}
        self._needy: dict[str, tuple[frozenset[str], list[list[Roleset]]]] = {}

    def __call__(self, sentences: Sequence[Sequence[str]], mask: np.ndarray) -> TabulatedOffers:
        """`mask` is `[rows, words]`, true for the words of the sentences."""
        if len(self._alone) + len(self._in_company) > REMEMBERED_WORDS:
            self._forget()
        for word in set(filterfalse(self._alone.__contains__, chain.from_iterable(sentences))):
            self._meet(word)
        entries = np.zeros(mask.shape, np.int64)
        entries[mask] = list(chain.from_iterable(map(self._entries_of, sentences)))
        used, places = np.unique(entries.ravel(), return_inverse=True)
        by_class = np.array([self._entries[entry] for entry in used.tolist()])
        kept, numbers = np.unique(by_class.ravel(), return_inverse=True)
        offers = list(self._offers)
        table = _table([offers[number] for number in kept.tolist()], TABLE_WIDTH_STEP)
        return TabulatedOffers(numbers.reshape(by_class.shape)[places.reshape(mask.shape)], table)

    def _meet(self, word: str) -> None:
        each = self.lexicon.rolesets_by_class(word, self.classes)
        if needs := {need for rolesets in each for roleset in rolesets for need in roleset.needs}:
            self._needy[word] = frozenset(needs | {f"{need}s" for need in needs}), each
        self._alone[word] = self._entry(each, ()) if any(each) else 0

    def _entry(self, each: list[list[Roleset]], present: Container[str]) -> int:
        allowed = (tuple(_allowed(rolesets, present)) for rolesets in each)
        self._entries.append([self._offers.setdefault(one, len(self._offers)) for one in allowed])
        return len(self._entries) - 1

    def _entries_of(self, words: Sequence[str]) -> list[int]:
        entries, present = list(map(self._alone.__getitem__, words)), set(map(str.lower, words))
        for index in compress(count(), map(self._needy.__contains__, words)):
            needs, each = self._needy[words[index]]
            if company := needs & present:
                if (key := (words[index], company)) not in self._in_company:
                    self._in_company[key] = self._entry(each, company)
                entries[index] = self._in_company[key]
        return entries
