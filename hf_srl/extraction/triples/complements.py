"""What follows a clause's verb in a triple, sorted by the part that it plays there."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ...record.types import Argument
from ..stances.stance import Stances
from ..structure.clauses import CORE_ROLES, Clause, ClauseLink, Clauses
from ..structure.roles import Filler, Predication
from ..structure.sentence import Sentence
from ..structure.subjects import Referent
from ..structure.tree import Pieces
from ..word_classes.structure import BE, RELATIVE_PRONOUNS
from ..word_classes.triples import SET_PHRASES
from .arguments import SpanTree
from .phrase import Phrase
from .words import PREPOSITION_TAGS, Words

NO_THINGS = frozenset("V ARGM-ADJ ARGM-CXN ARGM-DIS ARGM-LVB ARGM-MOD ARGM-NEG ARGM-REC".split())
ROLES_BY_RELATION = {"obj": "ARG1", "xcomp": "ARG2", "ccomp": "ARG1", "obl": "ARGM"}
"""The role of a syntactic dependent that the frame has no span for."""


class ComplementKind(Enum):
    OBJECT = auto()
    """A phrase with no preposition: a direct object, or what "be" says of its subject."""
    OBLIQUE = auto()
    """A phrase with a preposition, or a time that needs none."""
    VERB = auto()
    """A clause with no subject of its own, which lengthens the relation."""
    CLAUSE = auto()
    ADVERB = auto()


class Complement(NamedTuple):
    kind: ComplementKind
    role: str
    argument: SpanTree
    phrases: list[Phrase]
    """Empty for a clause."""
    score: float | None


def complements_of(
    clause: Clause, subject: Referent, clauses: Clauses, stances: Stances
) -> Iterator[Complement]:
    sentence = clause.sentence
    for filler in sorted(_fillers(clause, subject), key=lambda filler: filler.head):
        role, head, score = filler.role, filler.head, score_at(clause, filler.head)
        pieces, detached = _apart_from_preposition(clause, filler)
        argument = SpanTree(Referent(sentence, pieces, head))
        inner = clauses.by_word.get(head)
        if inner and inner is not clause and inner.is_verbal:
            if kind := _clause_kind(inner, stances.subjects[head], filler, argument, clause):
                yield Complement(kind, role, argument, [], score)
            continue
        phrases = [p._replace(preposition=detached or p.preposition) for p in argument.phrases()]
        if kind := _phrase_kind(clause, filler, argument, bool(phrases[0].preposition)):
            yield Complement(kind, role, argument, phrases, score)


def score_at(clause: Clause, word: int) -> float | None:
    """The score of the span that holds a word, in one of the clause's frames."""
    holding = (span for span in _spans(clause) if span["word_start"] <= word < span["word_end"])
    return next((span.get("score") for span in holding), None)


def _spans(clause: Clause) -> Iterator[Argument]:
    return (span for own in as_worded(clause) for span in own.frame["arguments"])


def as_worded(clause: Clause) -> list[Predication]:
    """A triple keeps the sentence's words, so it goes by a support verb and not by its nouns."""
    support = clause.predications[0].support
    return [support] if support else clause.predications


def _fillers(clause: Clause, subject: Referent) -> Iterator[Filler]:
    """The clause's arguments but for its subject, and the dependents that only the syntax has.

    A light verb's frame leaves its arguments to its noun, so its triples rest on the syntax.
    """
    sentence = clause.sentence
    fillers = [
        filler
        for predication in as_worded(clause)
        if predication.frame.get("pos") not in ("noun", "adjective")
        for filler in predication.fillers
        if filler.role != "ARGM-PRR"
    ]
    taken = {word for filler in fillers for piece in filler.pieces for word in range(*piece)}
    dependents = [
        (n, ROLES_BY_RELATION.get(sentence.relations[n])) for n in sentence.children[clause.word]
    ]
    # In "filed a suit against the state", the frame gives the last phrase to the noun alone.
    if (noun := sentence.child(clause.word, "obj")) is not None and noun > clause.word:
        dependents += [(n, "ARGM") for n in sentence.dependents(noun, "nmod")]
    for child, role in dependents:
        if role and child not in taken:
            start, end = sentence.extent(child)
            if taken.isdisjoint(range(start, end)) and not start <= clause.word < end:
                fillers.append(Filler(role, [(start, end)], child))
                taken.update(range(start, end))
    own = subject.head if subject.sentence is sentence else -1
    for filler in fillers:
        (start, end), *rest = filler.pieces
        if filler.role in NO_THINGS:
            continue
        if not filler.holds(own):
            yield filler
        elif rest and start <= own < end and rest[0][0] > clause.word:
            # PropBank makes one argument of "prices" and "to rise" in "prices seem to rise".
            yield Filler(filler.role, rest, sentence.top(*rest[0]))


def _apart_from_preposition(clause: Clause, filler: Filler) -> tuple[Pieces, Words]:
    """Split off an argument's preposition where that is stranded or lies outside its span."""
    sentence, (start, end) = clause.sentence, filler.pieces[-1]
    if filler.role == "ARG0" and sentence.lower(filler.pieces[0][0] - 1) == "by":
        return filler.pieces, (filler.pieces[0][0] - 1,)
    if len(filler.pieces) > 1 and end - start == 1 and _is_preposition(sentence, start):
        return filler.pieces[:-1], (start,)  # "The house that she lives in."
    for span in _spans(clause) if filler.relative else ():
        start, end = span["word_start"], span["word_end"]
        if span["role"] == f"R-{filler.role}":
            # The span of "which" in "the house in which she lives" may or may not have the "in".
            edges = [n for n in (start, end - 1, start - 1) if _is_preposition(sentence, n)]
            return filler.pieces, tuple(edges[:1])
    return filler.pieces, ()


def _clause_kind(
    inner: Clause, subject: Referent | None, filler: Filler, argument: SpanTree, outer: Clause
) -> ComplementKind | None:
    """Classify an inner clause. An adverbial one is a complement only if it says how or why."""
    is_core = filler.role in CORE_ROLES
    is_inside = subject and subject.sentence is inner.sentence and subject.head in argument.words
    stands_alone = is_inside or inner.subject is not None or inner.is_finite
    if (
        stands_alone
        or not inner.predications
        or (inner.link is ClauseLink.CONJUNCT and outer.lemma == BE)
    ):
        return ComplementKind.CLAUSE if is_core else None
    return ComplementKind.VERB if is_core or (inner.marks and inner.word > outer.word) else None


def _phrase_kind(
    clause: Clause, filler: Filler, argument: SpanTree, has_preposition: bool
) -> ComplementKind | None:
    sentence, head = clause.sentence, filler.head
    is_set_phrase = "_".join(sentence.lowered[word] for word in argument.words) in SET_PHRASES
    is_pronoun = sentence.tags[head].startswith(("W", "EX")) or (
        sentence.lowered[head] in RELATIVE_PRONOUNS and head < clause.word
    )
    if (
        is_set_phrase
        or is_pronoun
        or (len(argument.words) == 1 and _is_preposition(sentence, head))
    ):
        return None
    if has_preposition:
        return ComplementKind.OBLIQUE
    if filler.role in CORE_ROLES:
        return ComplementKind.OBJECT
    if filler.relative:
        return None
    has_noun = any(sentence.tags[word].startswith(("NN", "CD")) for word in argument.words)
    if has_noun and filler.role in ("ARGM-TMP", "ARGM-EXT"):
        return ComplementKind.OBLIQUE
    return ComplementKind.ADVERB if head > clause.word and filler.role != "ARGM-ADV" else None


def _is_preposition(sentence: Sentence, word: int) -> bool:
    return sentence.lower(word) not in ("", "that") and sentence.tags[word] in PREPOSITION_TAGS
