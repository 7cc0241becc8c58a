"""The triples of a sentence's verbs.

A verb gives one triple for its object and one for each further argument. The relation holds all
that lies on the way there: "bought the firm in | 1999", and "refused to sign | the treaty".
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..stances.stance import Stances
from ..structure.clauses import CORE_ROLES, Clause, ClauseLink, Clauses
from ..structure.subjects import Referent
from ..word_classes.triples import IDIOMS, KEPT_MARKS
from .arguments import SpanTree
from .complements import Complement, ComplementKind, as_worded, complements_of, score_at
from .phrase import Doubt, Phrase
from .statement import Statement, doubted, mention, with_not
from .subjects import subject_of, subject_phrases
from .verbs import is_copular, is_denied, lead_in_words, place_for_not, verb_words
from .words import Words

MOST_VERBS = 4
"""A relation such as "is starting to try to open" has at most this many verbs."""
MOST_STEMS = 20
"""Each listed object repeats a verb's other triples, so a list longer than this is not split."""
MOST_TRIPLES = 1_000
"""Listed subjects stay together where they would give one verb more than this."""


class Stem(NamedTuple):
    """The start of a relation, and the scores of what it rests on."""

    words: Words = ()
    scores: tuple[float | None, ...] = ()
    verbs: int = 0
    siblings: int = 1
    """How many stems the listed objects so far have made."""
    doubt: Doubt = Doubt.NONE
    slot: int = 0
    """Where a "not" would go, which is at the first verb that is denied, or else at the last."""
    is_denied: bool = False

    def then(self, words: Words, score: float | None = None, doubt: Doubt = Doubt.NONE) -> "Stem":
        return self._replace(
            words=(*self.words, *words), scores=(*self.scores, score), doubt=max(self.doubt, doubt)
        )


class Tail(NamedTuple):
    """A statement's relation and object, which all of its subjects share."""

    relation: Stem
    object: Referent
    clause: Clause


class Relations:
    def __init__(self, clauses: Clauses, stances: Stances) -> None:
        self._clauses, self._stances, self._sentence = clauses, stances, clauses.sentence
        self._chained: set[int] = set()
        """The verbs that stand in an earlier verb's relation."""

    def __iter__(self) -> Iterator[Statement]:
        for word, clause in self._clauses.by_word.items():
            if word in self._chained or not _is_statement(clause):
                continue
            if (subject := subject_of(clause, self._stances)) is None:
                continue
            tails = list(self._tails(clause, subject, Stem()))
            is_here = subject.sentence is self._sentence
            own = score_at(clause, subject.head) if is_here else None
            opening = "" if is_here else lead_in_words(clause, self._stances.standings[word])
            for phrase in subject_phrases(clause, subject, MOST_TRIPLES // max(1, len(tails))):
                who = mention(subject.sentence, phrase)
                for relation, thing, last in tails:
                    doubts = phrase.doubt, relation.doubt
                    scores = [score for score in (own, *relation.scores) if score is not None]
                    statement = Statement(
                        who,
                        relation.words,
                        thing,
                        doubted(self._stances.standings[last.word], *doubts),
                        as_worded(last)[0].frame["predicate"],
                        min(scores, default=None),
                        opening,
                        last,
                    )
                    is_negative = relation.is_denied or Doubt.DENIED in doubts
                    yield with_not(statement, relation.slot) if is_negative else statement

    def _tails(
        self, clause: Clause, subject: Referent, lead: Stem, marks: Words = ()
    ) -> Iterator[Tail]:
        score = as_worded(clause)[0].frame.get("score")
        words = tuple(sorted({*marks, *verb_words(clause)}))
        verb = lead.then(words, score)._replace(verbs=lead.verbs + 1)
        if words and not lead.is_denied:
            slot = len(lead.words) + place_for_not(clause, words)
            verb = verb._replace(slot=slot, is_denied=is_denied(clause, self._stances))
        complements = complements_of(clause, subject, self._clauses, self._stances)
        objects, others = _objects_and_others(clause, list(complements))
        if not objects and not others:
            yield from self._verb_as_object(clause, verb, is_chained=bool(lead.words))
            return
        stems = [verb]
        # "Did not sell arms to rebels" does not say that it sold no arms.
        is_partial = self._is_negated(clause) and any(c.role in CORE_ROLES for c in others)
        for complement in objects:
            if complement is objects[-1] and not is_partial:
                for stem in stems:
                    yield from self._things(clause, subject, stem, complement)
            stems = _lengthened(stems, complement)
        for complement in others:
            argument = complement.argument
            for stem in stems:
                if complement.kind is ComplementKind.OBLIQUE:
                    yield from self._things(clause, subject, stem, complement)
                    continue
                stem = stem.then((), complement.score)
                if complement.kind is ComplementKind.VERB and stem.verbs < MOST_VERBS:
                    yield from self._chain(subject, stem, argument, argument.head)
                else:
                    yield self._clause_as_object(clause, stem, argument)

    def _things(
        self, clause: Clause, subject: Referent, stem: Stem, complement: Complement
    ) -> Iterator[Tail]:
        """The triples of an argument's conjuncts, and of what each is related to."""
        sentence, argument = self._sentence, complement.argument
        # Under a negation, a phrase that loses its modifiers says more than the text does.
        in_full = self._is_negated(clause)
        for phrase in complement.phrases:
            relation = stem.then(phrase.preposition, complement.score, phrase.doubt)
            verbs = [word for word in phrase.verbs if not in_full and self._can_chain(word, stem)]
            if _names_something(clause, phrase, is_chained=bool(verbs)):
                thing = mention(sentence, phrase, in_full or bool(phrase.verbs))
                yield Tail(relation, thing, clause)
            for lead, linked, _ in phrase.links:
                further = relation.then(lead, doubt=linked.doubt)
                yield Tail(further, mention(sentence, linked, in_full), clause)
            for word in verbs:
                yield from self._chain(subject, relation.then(phrase.core), argument, word)

    def _can_chain(self, word: int, stem: Stem) -> bool:
        inner = self._clauses.by_word.get(word)
        if inner is None or not inner.predications:
            return False
        return inner.subject is None and not inner.is_finite and stem.verbs < MOST_VERBS

    def _chain(
        self, subject: Referent, stem: Stem, argument: SpanTree, first: int
    ) -> Iterator[Tail]:
        marks: Words = ()
        for word in argument.conjuncts_of(first):
            if self._can_chain(word, stem):
                stated = [
                    n for mark in argument.children(word, "mark") for n in argument.under(mark)
                ]
                marks = tuple(stated) or marks
                inner = self._clauses.by_word[word]
                own = self._stances.subjects[word] or subject
                # A verb with a different subject also gives triples of its own.
                if own.head == subject.head:
                    self._chained.add(word)
                yield from self._tails(inner, own, stem, marks)

    def _clause_as_object(self, clause: Clause, stem: Stem, argument: SpanTree) -> Tail:
        """Make a clause the object. Its preposition joins the relation, and "that" is dropped."""
        sentence, first = self._sentence, argument.words[0]
        word, is_mark = (
            sentence.lowered[first],
            first in argument.children(argument.head, "mark", "case"),
        )
        is_link = is_mark and sentence.tags[first] == "IN" and word not in KEPT_MARKS
        phrase = argument.whole(argument.head, (first,) if is_link else ())
        if word != "that" or is_copular(clause):
            stem = stem.then(phrase.preposition)
        return Tail(stem, mention(sentence, phrase), clause)

    def _verb_as_object(self, clause: Clause, verb: Stem, is_chained: bool) -> Iterator[Tail]:
        """Make a verb with no complement the object, as in "the bridge | was | destroyed"."""
        if is_copular(clause) or not (is_chained or clause.is_passive):
            return
        cut = verb.words.index(clause.word)
        cut -= cut > 1 and self._sentence.lowered[verb.words[cut - 1]] == "to"
        if cut:
            rest = Phrase((), verb.words[cut:], verb.words[cut:], clause.word)
            yield Tail(verb._replace(words=verb.words[:cut]), mention(self._sentence, rest), clause)

    def _is_negated(self, clause: Clause) -> bool:
        return self._stances.standings[clause.word].negated


def _is_statement(clause: Clause) -> bool:
    """Whether a verb states something, unlike the verbs of "a take-it-or-leave-it offer"."""
    is_hyphenated = clause.sentence.lower(clause.word + 1) == "-" and clause.subject is None
    is_verb = any(predication.is_verbal for predication in clause.predications)
    return is_verb and clause.link is not ClauseLink.PHRASE and not is_hyphenated


def _names_something(clause: Clause, phrase: Phrase, is_chained: bool) -> bool:
    """Whether a phrase can be an object, unlike "able" in "is able to pay" or "took place"."""
    sentence = clause.sentence
    words = "_".join([clause.lemma, *(sentence.lowered[word] for word in phrase.core)])
    return words not in IDIOMS and not (is_chained and sentence.tags[phrase.head] == "JJ")


def _objects_and_others(
    clause: Clause, complements: list[Complement]
) -> tuple[list[Complement], list[Complement]]:
    """Part the complements that all of a verb's triples need from those that each give one."""
    objects = [c for c in complements if c.kind is ComplementKind.OBJECT]
    others = [
        c for c in complements if c.kind not in (ComplementKind.OBJECT, ComplementKind.ADVERB)
    ]
    if not objects:
        needed = ("ARG1", "ARG2") if is_copular(clause) or clause.lemma == "be" else ("ARG1",)
        objects = [c for c in others if c.kind is ComplementKind.OBLIQUE and c.role in needed][:1]
        others = [c for c in others if c not in objects]
    if not objects and any(not c.phrases and c.role in CORE_ROLES for c in others):
        # "Smith | said on | Monday" says nothing.
        others = [c for c in others if c.role in CORE_ROLES]
    return (objects, others) if objects or others else (complements[:1], [])


def _lengthened(stems: list[Stem], complement: Complement) -> list[Stem]:
    argument = complement.argument
    wordings = {(*p.preposition, *p.core): p.doubt for p in complement.phrases}
    if stems[0].siblings * len(wordings) > MOST_STEMS:
        wordings = {argument.whole(argument.head, ()).words: Doubt.NONE}
    siblings = stems[0].siblings * len(wordings)
    return [
        stem.then(words, complement.score, doubt)._replace(siblings=siblings)
        for stem in stems
        for words, doubt in wordings.items()
    ]
