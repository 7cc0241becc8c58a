"""A triple before it is put into text."""

from typing import NamedTuple

from ..stances.negation import SIGNS
from ..stances.standing import ASSERTED, POSSIBLE, Standing
from ..structure.clauses import Clause
from ..structure.sentence import Sentence
from ..structure.subjects import Referent
from ..structure.tree import pieces_of
from .phrase import Doubt, Phrase
from .words import NOT, Words


class Statement(NamedTuple):
    subject: Referent
    relation: Words
    object: Referent
    standing: Standing
    word: int
    """The word that locates it: the relation's last predicate, or an apposition's second noun."""
    score: float | None
    opening: str = ""
    """What the sentence leaves understood: an apposition's "is", or a list's "may not"."""
    clause: Clause | None = None
    """The clause of the relation's last verb. An apposition has none."""


def mention(sentence: Sentence, phrase: Phrase, in_full: bool = True) -> Referent:
    return Referent(sentence, pieces_of(phrase.words if in_full else phrase.core), phrase.head)


def with_not(statement: Statement, slot: int) -> Statement:
    """Add "not" to the relation of a denied statement, unless one of its parts already says so."""
    subject, relation, thing = statement[:3]
    said = [
        *statement.opening.split(),
        *(thing.sentence.lowered[word] for word in relation),
        *(p.sentence.lowered[n] for p in (subject, thing) for n in (p.pieces[0][0], p.head)),
    ]
    if not SIGNS.isdisjoint(said):
        return statement
    return statement._replace(relation=(*relation[:slot], NOT, *relation[slot:]))


def doubted(standing: Standing, *doubts: Doubt) -> Standing:
    if Doubt.DENIED in doubts:
        return standing._replace(negated=True)
    # "Sold neither" follows from "did not sell the car or the bike".
    if Doubt.ALTERNATIVE in doubts and standing.mood == ASSERTED and not standing.negated:
        return standing._replace(mood=POSSIBLE)
    return standing
