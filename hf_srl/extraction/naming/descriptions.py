"""Finds the name that a description such as "the company" stands for."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from ...languages.english.names import BODIES, OFFICES, TypedName
from ..structure.sentence import Sentence
from ..structure.tree import NOMINALS
from ..word_classes.naming import (
    DESCRIBING_DETERMINERS,
    INDEFINITE_DETERMINERS,
    KINDS_OF_NAME,
    LANDMARKS,
    OTHER_ONES,
)
from .countries import countries_among, country_named
from .names import DocumentNames
from .spans import head_of
from .terms import first_word
from .ties import equates, nouns_of

REACH = 12
"""How many sentences may lie between a description and the last mention of its name."""
MOST_CANDIDATES = 30
"""Only the nearest names are weighed, which keeps the time linear in a document's length."""
FADING = 0.6
"""A mention weighs this much less with each sentence that has passed."""
SUBJECT_WEIGHT = TIE_WEIGHT = 3
"""A subject weighs this much more, and so does a name that the text has tied to the noun."""
TOPIC_WEIGHT = 0.2
"""Each mention anywhere adds this, since "the city" is most often the one that a text is about."""
LEAD = 2
"""The heaviest name must outweigh the next by this factor."""
AGE = re.compile(r"\d+[ -]*year[ -]*old$")
FELLOWS = (*NOMINALS, "conj")

WordPlace = tuple[int, int]
"""A sentence's number in its document, and a word's in that sentence."""


class Naming(NamedTuple):
    """A place where the text gives a name, or says what its bearer is."""

    place: WordPlace
    name: TypedName


class Descriptions:
    """Resolves a document's descriptions, and abstains where two names could be meant.

    A name is a candidate if the text has tied it to the same noun, or if the noun is a general one
    for its kind, such as "company". The most prominent candidate is taken.
    """

    def __init__(self, names: DocumentNames) -> None:
        self._names = names
        self._sentences = list(names.spans)
        self._numbers = {sentence: number for number, sentence in enumerate(self._sentences)}

    def name_of(self, sentence: Sentence, noun: int) -> TypedName | None:
        determiner = sentence.child(noun, "det")
        if determiner is None or sentence.lowered[determiner] not in DESCRIBING_DETERMINERS:
            return None
        word, place = sentence.lowered[noun], (self._numbers[sentence], noun)
        is_age = word.endswith("old") and AGE.search(sentence.text_of([(determiner, noun + 1)]))
        kind = "person" if is_age else KINDS_OF_NAME.get(word)
        if not (kind or word in self._ties) or sentence.child(noun, "acl", "nummod") is not None:
            return None
        details = set() if is_age else _details(sentence, noun)
        if not OTHER_ONES.isdisjoint(details):
            return None
        others, recent = self._beside(sentence, noun), self._before(place)
        ties = [tie for tie in self._ties_near(word, place) if self._fits(tie, details)]
        tied = {tie.name for tie in ties if tie.place < place} - others
        if word in OFFICES and len(holders := tied or {tie.name for tie in ties} - others) == 1:
            # An office keeps its holder, whom news often names only after the opening line.
            return holders.pop()
        is_general = kind and _is_general(sentence, noun)
        candidates = {
            name
            for _, name in recent
            if name in tied or (is_general and name not in others and _is_kind(name, kind))
        }
        # Any other body or place in view might be "the school" too, although nothing says so.
        # That is seldom so for "the river", since a landmark's name mostly says what it is.
        is_told = kind or word in LANDMARKS
        types = set() if is_told else {name.type for name in candidates} - {"person"}
        rivals = {name for _, name in recent if name.type in types} - others
        name = self._most_prominent(candidates | rivals, tied, recent, place)
        if name is None or name not in candidates or self._has_nameless(word, name, recent, place):
            return None
        return name

    def _beside(self, sentence: Sentence, noun: int) -> set[TypedName]:
        """The names of a noun's fellow arguments and of its own phrases, who are someone else."""
        words = [*sentence.children[sentence.parents[noun]], *sentence.children[noun]]
        spans = (
            self._names.at(sentence, word, 0, len(sentence.words))
            for word in words
            if word != noun and sentence.relations[word] in FELLOWS
        )
        return {self._names.counted_as(span.name) for span in spans if span}

    def _before(self, place: WordPlace) -> list[Naming]:
        end = bisect_left(self._mentions, (place,))
        recent = self._mentions[max(0, end - MOST_CANDIDATES) : end]
        return [naming for naming in recent if place[0] - naming.place[0] <= REACH]

    def _ties_near(self, noun: str, place: WordPlace) -> list[Naming]:
        ties = self._ties.get(noun, [])
        middle = bisect_left(ties, place[0], key=lambda tie: tie.place[0])
        return ties[max(0, middle - MOST_CANDIDATES) : middle + MOST_CANDIDATES]

    def _fits(self, tie: Naming, details: set[str]) -> bool:
        """Whether the tie says all that the description does, unlike "the French president"."""
        return not details or details <= _details(self._sentences[tie.place[0]], tie.place[1])

    def _most_prominent(
        self,
        candidates: set[TypedName],
        tied: set[TypedName],
        recent: list[Naming],
        place: WordPlace,
    ) -> TypedName | None:
        if len(candidates) < 2:
            return next(iter(candidates), None)
        weights = {name: TOPIC_WEIGHT * self._counts[name] for name in candidates}
        for (number, word), name in recent:
            if name in candidates:
                is_subject = _is_subject(self._sentences[number], word)
                weights[name] += FADING ** (place[0] - number) * SUBJECT_WEIGHT**is_subject
        for name in tied & candidates:
            weights[name] *= TIE_WEIGHT
        *_, second, best = sorted(weights, key=weights.__getitem__)
        return best if weights[best] >= LEAD * weights[second] else None

    def _has_nameless(
        self, noun: str, name: TypedName, recent: list[Naming], place: WordPlace
    ) -> bool:
        """Whether the text has brought in another bearer of the noun, as "a company" does."""
        tied = {tie.place for tie in self._ties_near(noun, place)}
        # A place that has been named since then is back in view.
        mentions = [naming.place[0] for naming in recent if naming.name == name]
        first = mentions[-1] + 1 if name.type == "place" else max(0, place[0] - REACH)
        for number in reversed(range(first, place[0] + 1)):
            sentence = self._sentences[number]
            for word in reversed(range(len(sentence.words)) if noun in sentence.lowered else ()):
                if sentence.lowered[word] == noun and (number, word) < place:
                    if (number, word) in tied:
                        return False
                    if _is_new(sentence, word):
                        return True
        return False

    @cached_property
    def _mentions(self) -> list[Naming]:
        return sorted(
            (
                Naming((number, head_of(sentence, span)), self._names.counted_as(span.name))
                for number, (sentence, spans) in enumerate(self._names.spans.items())
                for span in spans
            ),
            key=lambda naming: naming.place,
        )

    @cached_property
    def _counts(self) -> Counter[TypedName]:
        return Counter(naming.name for naming in self._mentions)

    @cached_property
    def _ties(self) -> dict[str, list[Naming]]:
        """Each noun that the text ties to a name, with the places where it does, in order."""
        ties: defaultdict[str, list[Naming]] = defaultdict(list)
        for number, (sentence, spans) in enumerate(self._names.spans.items()):
            for span in spans:
                for noun in nouns_of(sentence, span):
                    name = self._names.counted_as(span.name)
                    ties[sentence.lowered[noun]].append(Naming((number, noun), name))
        return ties


def _details(sentence: Sentence, noun: int) -> set[str]:
    """The words before a noun that narrow it, and the heads of the phrases after it."""
    first = first_word(sentence, noun, 0)
    # The words of a title often hang on the name after it.
    while first > 0 and sentence.tags[first - 1] in ("NNP", "JJ"):
        first -= 1
    phrases = sentence.dependents(noun, "nmod")
    details = set()
    for word in [*range(first, noun), *phrases]:
        if sentence.words[word][:1].isalpha():
            countries = countries_among(sentence, word, word + 1)
            details.add(countries[0].text if countries else sentence.lowered[word])
    return details


def _is_general(sentence: Sentence, noun: int) -> bool:
    """Whether nothing picks out one bearer of the noun, so that it must be the one in view.

    A capital does so, as in a contract's "the Company", unless it only says where a firm is based.
    """
    if sentence.child(noun, "nmod", "acl:relcl", "appos") is not None or equates(sentence, noun):
        return False
    words = sentence.words[first_word(sentence, noun, 0) : noun + 1]
    return "based" in words or not any(word[:1].isupper() for word in words)


def _is_subject(sentence: Sentence, word: int) -> bool:
    first = sentence.parents[word] if sentence.relations[word] == "conj" else word
    return sentence.relations[first].startswith("nsubj")


def _is_kind(name: TypedName, kind: str | None) -> bool:
    words = name.text.lower().split()
    if kind == "company":
        return name.type == "organization" and all(w == "bank" or w not in BODIES for w in words)
    if name.type != "place":
        return name.type == kind
    return kind == ("country" if country_named(name.text) else "town") and (
        kind == "country" or LANDMARKS.isdisjoint(words)
    )


def _is_new(sentence: Sentence, noun: int) -> bool:
    is_indefinite = sentence.child_word(noun, "det") in INDEFINITE_DETERMINERS
    return (
        is_indefinite and sentence.child(noun, "cop") is None and sentence.preposition(noun) != "as"
    )
