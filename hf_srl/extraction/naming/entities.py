"""The named person, body or country behind a phrase: its own name, or that of its owner."""

from collections.abc import Iterator
from typing import NamedTuple

from ...languages.english.dictionary import dictionary
from ...languages.english.names import BODIES, TypedName
from ..structure.sentence import Sentence
from ..structure.subjects import Referent, mention_at
from ..word_classes.naming import (
    ATTACHED,
    BELONGING,
    GROUPS,
    ON_THEIR_OWN,
    OWNING,
    PARTS_OF_THE_WORLD,
)
from .actors import Actors, Identity
from .countries import countries_among, country_of_people
from .nouns import is_animate
from .terms import first_word

MOST_OWNERS = 3
"""How many owners may lie between a noun and its entity, as in "the head of Lee's staff"."""


class Behind(NamedTuple):
    """The entities of a phrase's conjuncts."""

    all: list[TypedName]
    in_person: list[TypedName]
    """Those that are there themselves or through their people, and not only through things."""


class Entities:
    """Finds the entities of one document's phrases."""

    def __init__(self, actors: Actors) -> None:
        self.actors = actors
        self._found: dict[tuple[object, ...], Behind] = {}

    def behind(self, phrase: Referent) -> Behind:
        key = phrase.sentence, phrase.head, *phrase.pieces
        if (found := self._found.get(key)) is None:
            found = self._found[key] = self._behind(phrase, MOST_OWNERS)
        return found

    def _behind(self, phrase: Referent, steps: int) -> Behind:
        found = Behind([], [])
        for identity in self.actors.identities(phrase):
            own = self._own(identity)
            names = own or (self._owners(identity, steps - 1) if steps else [])
            found.all.extend(names)
            if own or (names and is_animate(identity.sentence.lowered[identity.word])):
                found.in_person.extend(names)
        return found

    def _own(self, identity: Identity) -> list[TypedName]:
        (text, type), _, sentence, word, _ = identity
        if text.islower():
            return [identity.name] if type else []
        country = country_of_people(text) if type != "person" else None
        if country and sentence.lower(word - len(text.split())) not in PARTS_OF_THE_WORLD:
            return [self.actors.names.counted_as(country)]
        return [identity.name] if type or _is_untyped_entity(identity) else []

    def _owners(self, identity: Identity, steps: int) -> list[TypedName]:
        _, _, sentence, noun, end = identity
        if not sentence.children[noun]:
            return []
        names, lower = self.actors.names, sentence.lowered[noun]
        if lower in ON_THEIR_OWN or lower.removesuffix("s") in ON_THEIR_OWN:
            return list(map(names.counted_as, countries_among(sentence, max(noun - 1, 0), noun)))
        owner = sentence.child(noun, "nmod:poss")
        first = owner + 1 if owner is not None and owner < noun else first_word(sentence, noun, 0)
        modifiers = [
            names.counted_as(span.name)
            for span in names.spans.get(sentence, ())
            if first <= span.start <= noun and sentence.lower(span.end) != "-"
        ]
        if bodies := [name for name in modifiers if name.type in ("person", "organization")]:
            return bodies[-1:]
        if owner is not None and (found := self._behind(mention_at(sentence, owner), steps).all):
            return found
        if countries := countries_among(sentence, first, noun + 1):
            return list(map(names.counted_as, countries))
        is_people = is_animate(lower)
        if is_people and modifiers:
            return modifiers[-1:]
        for word in _owners_after(sentence, noun, end, is_people):
            if found := self._behind(mention_at(sentence, word), steps).all:
                return found
        return [identity.name] if is_people and _is_named_group(identity) else []


def _owners_after(sentence: Sentence, noun: int, end: int, is_people: bool) -> Iterator[int]:
    """The heads of the phrases that say whose a noun is, as in "a firm based in Peru"."""
    for child in sentence.children[noun]:
        if not noun < child < end:
            continue
        if sentence.relations[child] == "nmod":
            if sentence.preposition(child) in (BELONGING if is_people else OWNING):
                yield child
        elif sentence.lowered[child] in ATTACHED:
            yield from sentence.dependents(child, "obl")


def _is_untyped_entity(identity: Identity) -> bool:
    """Whether a name without a type is a body's or a people's, or is no English word or code."""
    *modifiers, last = identity.name.text.split(" ")
    if not identity.is_proper:
        return len(modifiers) > 1 and last.istitle() and last.lower() in BODIES
    if identity.sentence.tags[identity.word] != "NNP":
        return not last.isupper()
    if modifiers and (last.lower() in BODIES or last.lower() in GROUPS):
        return True
    return last.isalpha() and last.istitle() and len(last) > 2 and last.lower() not in dictionary()


def _is_named_group(identity: Identity) -> bool:
    """Whether a term such as "Varn militia" or "Kurdish rebels" is all the name that they have."""
    first, *others = identity.name.text.split(" ")
    if not others or not first.istitle() or "of" in others:
        return False
    return others[-1] in GROUPS or identity.sentence.tags[identity.word] == "NNS"
