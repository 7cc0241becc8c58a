"""Splits an argument into one phrase for each conjunct, and drops its asides."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, product, takewhile

from ..structure.sentence import Sentence
from ..structure.subjects import Referent
from ..structure.tree import PUNCTUATION_TAGS
from ..word_classes.naming import QUANTITIES
from ..word_classes.stances import NO_DENIAL_AFTER
from ..word_classes.triples import (
    BEFORE_EXAMPLES,
    DENYING_ITEM,
    FOCUSING,
    IN_ORDER,
    IN_PREPOSITIONS,
    JOINT_WORDS,
    PRO_FORMS,
)
from .phrase import Doubt, Phrase, PhraseLink
from .words import PAIRS, Words, is_address, is_name, is_one_name, tidied, words_of

MOST_PHRASES = 100
"""Lists within lists multiply. An argument that would give more than this stays whole."""
MOST_DEPTH = 8
"""Modifiers that nest more deeply than this are not taken apart."""
MOST_LINKS = 2
"""How many prepositions may lie between an argument's noun and the object of a triple."""
JOINERS = ("cc", "cc:preconj")
CLAUSAL = ("acl", "acl:relcl", "advcl", "ccomp", "xcomp", "parataxis")
BREAKS = frozenset(", ; : ( [ -- \u2013 \u2014".split())


class SpanTree:
    """The syntax of one argument, cut off at its edges, which are more reliable than the parse."""

    def __init__(self, mention: Referent) -> None:
        self.sentence, pieces, self.head = mention
        self.words = words_of(pieces)
        self._children: dict[int, list[int]] = {word: [] for word in (*self.words, self.head)}
        for word in self.words:
            if word != self.head:
                parent = self.sentence.parents[word]
                self._children[parent if parent in self._children else self.head].append(word)

    def under(self, word: int) -> list[int]:
        found = [word]
        for above in found:
            found += self._children[above]
        return sorted(found)

    def children(self, word: int, *relations: str) -> list[int]:
        return [n for n in self._children[word] if self.sentence.relations[n] in relations]

    def preposition(self, word: int) -> Words:
        """The word's preposition with any measure before it, as in "two years after"."""
        cases = [
            n
            for n in self.children(word, "case", "mark")
            if n < word and self.sentence.tags[n][0] != "W"
        ]
        if not cases:
            return ()
        last = max(n for n in self.under(cases[-1]) if n < word)
        joiners = {n for child in self.children(word, *JOINERS) for n in self.under(child)}
        return tidied(
            self.sentence, (n for n in self.under(word) if n <= last and n not in joiners)
        )

    def whole(self, word: int, opening: Words) -> Phrase:
        rest = (n for n in self.under(word) if not opening or not opening[0] <= n <= opening[-1])
        words = tidied(self.sentence, rest) or (word,)
        return Phrase(opening, words, words, word)

    def phrases(self) -> list[Phrase]:
        found = self._conjuncts(self.head, MOST_DEPTH)
        if len(found) <= MOST_PHRASES:
            return found
        return [self.whole(self.head, self.preposition(self.head))]

    def conjuncts_of(self, first: int) -> list[int]:
        heads = [first]
        for head in heads:
            heads += [n for n in self._children[head] if self._is_conjunct(head, n)]
        return sorted(heads)

    def _conjuncts(self, first: int, depth: int) -> list[Phrase]:
        preposition = self.preposition(first)
        if not depth or any(self.sentence.lowered[n] in JOINT_WORDS for n in preposition):
            return [self.whole(first, preposition)]
        found: list[Phrase] = []
        heads = self.conjuncts_of(first)
        joiners = [self.sentence.lowered[n] for head in heads for n in self.children(head, "cc")]
        shared = Doubt.ALTERNATIVE if joiners == ["or"] else Doubt.NONE
        for head in heads:
            # In "is in debt and unhappy", the adjective does not share the preposition.
            is_bare = first == self.head != head and self.sentence.tags[head] == "JJ"
            preposition = self.preposition(head) or (() if is_bare else preposition)
            doubt = Doubt.DENIED if len(heads) > 1 and self._is_denied(head) else shared
            for phrase in islice(self._single(head, preposition, depth - 1), MOST_PHRASES + 1):
                found.append(phrase._replace(doubt=max(doubt, phrase.doubt)))
        return found

    def _is_denied(self, conjunct: int) -> bool:
        sentence = self.sentence
        opening = takewhile(lambda n: sentence.tags[n][0] not in "NJD", self.under(conjunct))
        return any(
            sentence.lowered[n] in DENYING_ITEM and sentence.lower(n + 1) not in NO_DENIAL_AFTER
            for n in opening
        )

    def _is_conjunct(self, head: int, word: int) -> bool:
        sentence = self.sentence
        is_joined = sentence.relations[word] == "conj" and word > head
        is_one_word = sentence.lower(word - 1) in ("-", "&") or is_one_name(sentence, head, word)
        return is_joined and not is_one_word

    def _single(self, head: int, preposition: Words, depth: int) -> Iterator[Phrase]:
        """One conjunct, which may still hold lists: "cases of fraud and theft" is two phrases."""
        sentence = self.sentence
        for other in self.children(head, "appos") if depth else ():
            if self._names_better(head, other):
                yield from (
                    p._replace(preposition=preposition) for p in self._conjuncts(other, depth)
                )
                return
        noun, clauses, modifiers = [head], [], []
        for child in self._children[head]:
            relation = sentence.relations[child]
            if child > head and is_one_name(sentence, head, child):
                noun += self.under(child)
            elif self._is_outside(head, child, preposition):
                continue
            elif child > head and relation in ("nmod", "obl") and self.preposition(child):
                modifiers.append(self._conjuncts(child, depth))
            elif child > head and (relation in CLAUSAL or modifiers):
                clauses.append(child)
            else:
                noun += self.under(child)
        is_preposition = (
            preposition and noun == [head] and sentence.lowered[head] in IN_PREPOSITIONS
        )
        if (is_preposition and len(modifiers) == 1) or (modifiers and sentence.tags[head] == "RB"):
            lead = (*preposition, *tidied(sentence, noun))  # As in "in front of" or "away from".
            yield from (p._replace(preposition=(*lead, *p.preposition)) for p in chain(*modifiers))
            return
        for words in self._distributed(head, noun):
            bare = Phrase(preposition, words, words, head)
            for chosen in product(*modifiers):
                yield self._with_modifiers(bare, chosen, clauses)

    def _is_outside(self, head: int, child: int, preposition: Words) -> bool:
        sentence = self.sentence
        relation = sentence.relations[child]
        if sentence.lowered[child] == IN_ORDER:
            return True
        if relation in JOINERS or (preposition and child <= preposition[-1]):
            return True
        is_listed = sentence.relations[head] == "conj" or self.children(head, "conj")
        if sentence.lowered[child] in DENYING_ITEM and is_listed:
            return True
        is_floating = relation == "advmod" or child > head
        if is_floating and sentence.lowered[child] in FOCUSING and sentence.tags[head][0] in "NP":
            return True
        return child > head and (self._is_conjunct(head, child) or self._is_aside(head, child))

    def _with_modifiers(
        self, bare: Phrase, modifiers: Sequence[Phrase], clauses: list[int]
    ) -> Phrase:
        sentence, head = self.sentence, bare.head
        words, core, links = list(bare.words), list(bare.words), list[PhraseLink]()
        is_quantity = sentence.lowered[head] in QUANTITIES or sentence.tags[head] in ("CD", "JJS")
        is_of = True
        for phrase in modifiers:
            lead = (*tidied(sentence, core), *phrase.preposition)
            is_of = is_of and sentence.lowered[phrase.preposition[-1]] == "of"
            if is_of and is_quantity:
                head = phrase.head
            elif not is_of or (_is_particular(sentence, phrase) and not is_name(sentence, head)):
                links.append(PhraseLink(lead, phrase, 1))
            for further, thing, steps in phrase.links:
                if steps < MOST_LINKS:
                    links.append(PhraseLink((*lead, *further), thing, steps + 1))
            if sentence.lowered[phrase.preposition[0]] not in BEFORE_EXAMPLES:
                words += [*phrase.preposition, *phrase.words]
            core += [*phrase.preposition, *phrase.core] if is_of else []
        words += [word for clause in clauses for word in self.under(clause)]
        verbs = [n for n in clauses if sentence.relations[n] != "acl:relcl" and self.preposition(n)]
        if sentence.lowered[head] in PRO_FORMS:
            core = words
        all_words, core_words = (tidied(sentence, part) or (head,) for part in (words, core))
        doubt = max((p.doubt for p in modifiers if p.head in core_words), default=Doubt.NONE)
        return Phrase(bare.preposition, all_words, core_words, head, (*links,), (*verbs,), doubt)

    def _distributed(self, head: int, words: list[int]) -> list[Words]:
        """The noun with each of its joined modifiers.

        "French and German banks" are two things, unlike "a black and white film".
        """
        sentence = self.sentence
        is_plural = sentence.tags[head] == "NNS"
        for first in self.children(head, "amod", "compound") if is_plural else ():
            _, *others = self.conjuncts_of(first)
            if others and others[-1] < head and "(" not in sentence.words[first:head]:
                listed = self.under(first)
                rest = [n for n in words if n not in listed]
                parts = [[n for n in listed if n <= first]]
                parts += [[n for n in self.under(o) if sentence.tags[n] != "CC"] for o in others]
                return [(*rest, *part) for part in parts]
        return [tuple(words)]

    def _is_aside(self, head: int, child: int) -> bool:
        """Whether a comma or a bracket sets it off. Those of dates and addresses do not."""
        sentence = self.sentence
        words = self.under(child)
        start = next((n for n in words if sentence.tags[n] not in PUNCTUATION_TAGS), child)
        mark = sentence.lower(start - 1)
        if mark not in BREAKS and mark in (*PAIRS, *PAIRS.values()):
            mark = sentence.lower(start - 2)
        is_year = mark == "," and sentence.tags[child] == sentence.tags[start - 2] == "CD"
        return mark in BREAKS and not is_year and not is_address(sentence, head, child)

    def _names_better(self, head: int, other: int) -> bool:
        """Whether `other` is the name of a common noun, as in "the doctor, Erasistratus"."""
        sentence = self.sentence
        number = "NNS" if len(self.conjuncts_of(other)) > 1 else "NN"
        is_common = sentence.tags[head] == number and not is_name(sentence, head)
        is_bracketed = "(" in sentence.words[head:other]
        return is_common and other > head and is_name(sentence, other) and not is_bracketed


def _is_particular(sentence: Sentence, phrase: Phrase) -> bool:
    """A name or an amount is worth a triple of its own even after "of", unlike "a cup of tea"."""
    return is_name(sentence, phrase.head) or sentence.tags[phrase.head] in ("CD", "$")
