"""Which lemmas a word form can have, and which rolesets each lemma can take."""

import os
import unicodedata
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .irregular_verbs import IRREGULAR_LEMMAS

SENSE_KINDS = 256
ANY_POS = "any"
MIN_RULE_COUNT = 5
MAX_SUFFIX = 8

Rule = tuple[int, str]
"""How many letters to take off a form, and what to add."""


class Candidate(NamedTuple):
    lemma: str
    sense: str
    sense_index: int
    kind: int


def sense_particle(sense: str) -> str:
    """`up` for `pick_up.04`, and nothing for `pick.01`."""
    return sense.rpartition(".")[0].partition("_")[2]


def sense_kind(sense: str) -> int:
    """A class that rolesets share, so that rare ones learn from common ones.

    It is the particle of `pick_up.04` and the number of `pick.01`, hashed.
    """
    return zlib.crc32((sense_particle(sense) or sense.rpartition(".")[2]).encode()) % SENSE_KINDS


def normal_form(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower().replace("\u2019", "'")


@dataclass
class Lexicon:
    """Rolesets by word form. A word is only ever offered its own lemma's rolesets."""

    forms: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """Part of speech -> form -> lemmas."""
    rolesets: dict[str, list[int]] = field(default_factory=dict)
    """Lemma -> indices into `senses`."""
    senses: list[str] = field(default_factory=list)

    def extend(self, entries: list[tuple[str, str | None, str | None, str | None]]) -> None:
        """Learn (word, part of speech, lemma, sense) entries. Known senses keep their index."""
        indices = {sense: index for index, sense in enumerate(self.senses)}
        for (word, pos, lemma, sense), _ in Counter(entries).most_common():
            lemma = lemma or (sense or "").rpartition(".")[0].partition("_")[0]
            if not lemma:
                continue
            lemma = normal_form(lemma)
            lemmas = self.forms.setdefault(pos or ANY_POS, {}).setdefault(normal_form(word), [])
            if lemma not in lemmas:
                lemmas.append(lemma)
            rolesets = self.rolesets.setdefault(lemma, [])
            if sense and indices.setdefault(sense, len(indices)) not in rolesets:
                rolesets.append(indices[sense])
        self.senses = list(indices)
        self.__dict__.pop("_rules", None)

    def lemmas(self, word: str, pos: str | None) -> list[str]:
        """The word's possible lemmas, likeliest first. There is always one."""
        form = normal_form(word)
        tables = [self.forms.get(pos or ANY_POS, {}), *self.forms.values()]
        known = [lemma for table in tables for lemma in table.get(form, ())]
        if pos == "verb" and IRREGULAR_LEMMAS.get(form) in self.rolesets:
            known.append(IRREGULAR_LEMMAS[form])
        return list(dict.fromkeys(known)) or [self._guess_lemma(form, pos)]

    def candidates(self, lemmas: list[str]) -> list[Candidate]:
        """The rolesets of these lemmas, each once."""
        found: dict[int, Candidate] = {}
        for lemma in lemmas:
            for index in self.rolesets.get(lemma, ()):
                sense = self.senses[index]
                found.setdefault(index, Candidate(lemma, sense, index, sense_kind(sense)))
        return list(found.values())

    def _guess_lemma(self, form: str, pos: str | None) -> str:
        """Inflect back by analogy with known forms that end alike, preferring a known lemma."""
        if form in self.rolesets:
            return form
        rules = self._rules.get(pos or ANY_POS, {})
        guesses = [
            form[: len(form) - cut] + ending
            for length in range(min(MAX_SUFFIX, len(form) - 1), 0, -1)
            for (cut, ending), _ in rules.get(form[-length:], Counter()).most_common()
        ]
        known = (guess for guess in guesses if guess in self.rolesets)
        return next(known, guesses[0] if guesses else form)

    @cached_property
    def _rules(self) -> dict[str, dict[str, Counter[Rule]]]:
        """Part of speech -> suffix -> regular rules, counted over forms with that suffix."""
        rules: dict[str, dict[str, Counter[Rule]]] = {}
        for pos, table in self.forms.items():
            by_change = defaultdict(list)
            for form, (lemma, *_) in table.items():
                shared = len(os.path.commonprefix([form, lemma]))  # noqa: RUF071
                by_change[form[shared:], lemma[shared:]].append(form)
            rules[pos] = defaultdict(Counter)
            for (removed, ending), forms in by_change.items():
                for form in forms if len(forms) >= MIN_RULE_COUNT else ():
                    # One letter of context keeps the rule for "barred" away from "bared".
                    for length in range(len(removed) + 1, min(MAX_SUFFIX, len(form)) + 1):
                        rules[pos][form[-length:]][len(removed), ending] += 1
        return rules
