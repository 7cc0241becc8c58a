"""Gives each phrase the name to count it by, which is a full name or else its whole term."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...languages.english.names import TypedName
from ...record.types import PronounLink
from ..structure.sentence import Sentence
from ..structure.subjects import Referent
from ..structure.tree import NOMINALS
from ..word_classes.naming import (
    KINDS_OF_PLACE,
    OWN_FORMS,
    PARTITIVES,
    QUANTITIES,
    SPEAKER_PRONOUNS,
    SPEAKERS_GROUP,
)
from .countries import countries_among
from .descriptions import Descriptions
from .names import DocumentNames
from .quotations import Speakers
from .spans import is_hyphen
from .terms import term
from .ties import equates, name_given

NOMINAL_TAGS = ("NN", "PRP", "CD", "DT", "WP", "WDT", "$", "SYM", "ADD", "FW")
LIST_RELATIONS = frozenset(("conj", "cc"))
MOST_STEPS = 4
"""How many pronouns and quantities may lie between a phrase and its name."""


class Actor(NamedTuple):
    name: str | None
    type: str | None
    head: str


class Identity(NamedTuple):
    """One conjunct of a phrase, followed through pronouns and quantities to a name or a noun."""

    name: TypedName
    is_proper: bool
    sentence: Sentence
    word: int
    end: int
    """Where its phrase ends."""


class Actors:
    """Names the phrases of one document."""

    def __init__(self, quoted: Speakers, names: DocumentNames) -> None:
        self.names, self._quoted = names, quoted
        self._descriptions = Descriptions(names)
        self._identities: dict[tuple[object, ...], list[Identity]] = {}

    def of(self, phrase: Referent) -> Actor:
        sentence, pieces, head = phrase
        identities = self.identities(phrase)
        is_named = identities and identities[0].is_proper
        span = self.names.at(sentence, head, *pieces[0]) if is_named else None
        last = sentence.words[span.end - 1 if span else head]
        return Actor(*listed([identity.name for identity in identities]), last)

    def speaker(self, phrase: Referent) -> str | None:
        """The name of whoever says or thinks something. In a quotation, "we" is its speaker."""
        if phrase.sentence.lowered[phrase.head] in SPEAKERS_GROUP:
            phrase = self._quoted.get(phrase.sentence, {}).get(phrase.head) or phrase
        return listed([identity.name for identity in self.identities(phrase)])[0]

    def identities(self, phrase: Referent) -> list[Identity]:
        """There are none for a clause. The result is kept, since a phrase recurs in rows."""
        sentence, pieces, head = phrase
        if (found := self._identities.get(key := (sentence, head, *pieces))) is None:
            start, end = pieces[0][0], max(pieces)[1]
            if _is_clause(phrase):
                countries = countries_among(sentence, start, end) if end - start <= 2 else []
                names = map(self.names.counted_as, countries)
                found = [Identity(name, True, sentence, head, end) for name in names]
            else:
                found = self._of_phrase(sentence, head, start, end, MOST_STEPS)
            self._identities[key] = found
        return found

    def _of_phrase(
        self, sentence: Sentence, head: int, start: int, end: int, steps: int
    ) -> list[Identity]:
        found = self._of_word(sentence, head, start, end, steps)
        if steps and end - head > 2 and not LIST_RELATIONS.isdisjoint(sentence.relations[head:end]):
            for word in self._conjuncts(sentence, head, start, end):
                found += self._of_phrase(sentence, word, start, end, steps - 1)
        return found

    def _conjuncts(self, sentence: Sentence, head: int, start: int, end: int) -> Iterator[int]:
        """The words that are listed with the head, or with any word of its name or its title."""
        own = self.names.at(sentence, head, start, end)
        after = max(own.end, head + 1) if own else head + 1
        later = (n for word in range(start, after) for n in sentence.children[word])
        for word in sorted(n for n in later if after <= n < end):
            is_of_head = sentence.parents[word] >= head or (own and own.name.type == "person")
            if sentence.relations[word] == "conj" and is_of_head:
                is_denied = "not" in sentence.lowered[after:word]
                is_inner = is_hyphen(sentence, word - 1) and is_hyphen(sentence, after)
                if sentence.tags[word][0] != "V" and not is_denied and not is_inner:
                    yield word
            elif (
                own and own.name.type == "person" and sentence.relations[word] in ("appos", "flat")
            ):
                # Parsers take a listed person for an apposition, or for more of the first name.
                other = self.names.at(sentence, word, start, end)
                is_listed = "and" in sentence.lowered[after:end]
                if other and other != own and other.name.type == "person" and is_listed:
                    yield word

    def _of_word(
        self, sentence: Sentence, word: int, start: int, end: int, steps: int
    ) -> list[Identity]:
        if sentence.tags[word].startswith("PRP") and not self.names.holding(sentence, word):
            lower = sentence.lowered[word]
            found = self._of_pronoun(sentence, word, steps - 1) if steps else []
            return found or [self._common(OWN_FORMS.get(lower, lower), sentence, word, end)]
        span = self.names.at(sentence, word, start, end)
        name = span and self.names.counted_as(span.name)
        if name and name.type:
            return [Identity(name, True, sentence, word, end)]
        if steps and (better := self._better_word(sentence, word, end, name)) is not None:
            return self._of_phrase(sentence, better, start, end, steps - 1)
        if name:
            described = self._descriptions.name_of(sentence, word)
            return [Identity(described or name, True, sentence, word, end)]
        if steps and (named := self._described(sentence, word)) is not None:
            if sentence.tags[word] == "NNS":
                return self._of_phrase(sentence, named, 0, word, steps - 1)
            return self._of_word(sentence, named, 0, len(sentence.words), steps - 1)
        text = term(sentence, word, start, end, self._defined_terms)
        if not self.names.aliases.get(text) and (
            described := self._descriptions.name_of(sentence, word)
        ):
            return [Identity(described, True, sentence, word, end)]
        return [self._common(text, sentence, word, end)]

    def _common(self, text: str, sentence: Sentence, word: int, end: int) -> Identity:
        wanted = self.names.aliases.get(text)
        is_proper = bool(wanted and wanted[:1].isupper())
        return Identity(TypedName(wanted or text, None), is_proper, sentence, word, end)

    def _better_word(
        self, sentence: Sentence, word: int, end: int, name: TypedName | None
    ) -> int | None:
        """A later word that names the phrase better, as in "the mayor, Lee" or "two of us"."""
        lower = sentence.lowered[word]
        for child in sentence.children[word]:
            if not word < child < end:
                continue
            relation = sentence.relations[child]
            if relation in ("appos", "flat"):
                span = self.names.at(sentence, child, word + 1, len(sentence.words))
                is_bracketed = "(" in sentence.lowered[word:child]
                if span and not is_bracketed and (span.name.type or not name):
                    return child
            elif relation == "nmod" and sentence.preposition(child) in PARTITIVES:
                if lower in KINDS_OF_PLACE:
                    if self.names.holding(sentence, child):
                        return child
                elif lower in QUANTITIES or (
                    sentence.tags[word] in ("CD", "JJS") and sentence.tags[child] != "NNP"
                ):
                    return child
            elif (given := name_given(sentence, child)) is not None and given < end:
                return given
        return None

    def _described(self, sentence: Sentence, noun: int) -> int | None:
        """The name that a noun describes, as in "Lee, a nurse who" and "Lee is a nurse who"."""
        named = None
        if sentence.relations[noun] == "appos":
            named = sentence.parents[noun]
        elif equates(sentence, noun):
            named = sentence.child(noun, "nsubj")
        if named is None or not 0 <= named < noun:
            return None
        span = self.names.at(sentence, named, 0, noun)
        return named if span and span.name.type else None

    def _of_pronoun(self, sentence: Sentence, word: int, steps: int) -> list[Identity]:
        if sentence.lowered[word] in SPEAKER_PRONOUNS:
            speaker = self._quoted.get(sentence, {}).get(word)
            if speaker is None:
                return []
            found = self._of_phrase(speaker.sentence, speaker.head, *speaker.pieces[0], steps)
            return found if len(found) == 1 else []
        for link in sentence.record.get("pronouns") or ():
            if link["word"] == word:
                return self._of_antecedent(link, steps) or [
                    self._unplaced(text, sentence, word) for text in link["name"].split("; ")
                ]
        return []

    def _unplaced(self, text: str, sentence: Sentence, pronoun: int) -> Identity:
        """What a pronoun stands for, when its link does not lead to one phrase."""
        name = self.names.counted_as(TypedName(text, None))
        return Identity(name, name.type is not None, sentence, pronoun, pronoun + 1)

    def _of_antecedent(self, link: PronounLink, steps: int) -> list[Identity]:
        first, last = link.get("antecedent_start"), link.get("antecedent_end")
        starts, sentences = self._located
        if first is None or last is None or (number := bisect_right(starts, first) - 1) < 0:
            return []
        sentence = sentences[number]
        offsets = sentence.record["offsets"] or []
        start, end = (bisect_left(offsets, [edge]) for edge in (first, last))
        if start >= end:
            return []
        head = sentence.top(start, end)
        if ";" in link["name"]:
            found = self._of_phrase(sentence, head, 0, len(sentence.words), steps)
            return found if len(found) > link["name"].count(";") else []
        return self._of_word(sentence, head, 0, len(sentence.words), steps)

    @cached_property
    def _located(self) -> tuple[list[int], list[Sentence]]:
        """The sentences that have offsets, after the offset of each."""
        pairs = [(o[0][0], s) for s in self._quoted if (o := s.record.get("offsets"))]
        return [start for start, _ in pairs], [sentence for _, sentence in pairs]

    @cached_property
    def _defined_terms(self) -> set[str]:
        """The words that have a capital of their own after "the", as "Tenant" has in a lease."""
        return {
            sentence.words[word + 1]
            for sentence in self._quoted
            for word, text in enumerate(sentence.lowered[:-2])
            if text == "the"
            and sentence.words[word + 1].istitle()
            and sentence.relations[word + 1] not in ("compound", "amod")
        }


def listed(names: Sequence[TypedName]) -> tuple[str | None, str | None]:
    """Some names as one cell of a row, and their type if they share one."""
    if len(names) == 1:
        return names[0]
    types = {name.type for name in names}
    texts = dict.fromkeys(name.text for name in names)
    return "; ".join(texts) or None, types.pop() if len(types) == 1 else None


def _is_clause(phrase: Referent) -> bool:
    sentence, pieces, head = phrase
    if len(pieces) > 1 and sentence.lowered[pieces[-1][0]] == "to":
        return True
    start, end = pieces[0][0], pieces[-1][1]
    if (copula := sentence.child(head, "cop")) is not None and start <= copula < end:
        return True
    is_nominal = sentence.tags[head].startswith(NOMINAL_TAGS) or (
        sentence.tags[start] == "DT" and sentence.parents[start] == head
    )
    return not is_nominal and sentence.relations[head] not in NOMINALS
