"""Whether a sentence calls a claim or a conviction false, so that its content did not happen."""

from typing import NamedTuple

from ..structure.clauses import Clause, ClauseLink
from ..structure.sentence import Sentence
from ..structure.subjects import Referent, Referents, doer_of
from ..word_classes.governors import DENYING, FALSIFYING, MANAGING
from ..word_classes.stances import GROUNDS, NEGATIVE_WORDS, REFUTING, WRONGLY
from .negation import is_negated

PREDICATIVE = ("xcomp", "obl", "advcl")


class Verdict(NamedTuple):
    """That a claim is false."""

    judge: Referent | None = None
    """Who says so, if that is not whoever speaks the words around it."""


def verdict_on(claim: Clause, subjects: Referents) -> Verdict | None:
    """Read what is said of a word such as "claim", "accused" or "convicted"."""
    sentence, above = claim.sentence, claim.governor
    if _is_wrong(sentence, claim.word):
        return Verdict()
    if above is None:
        return None
    if claim.link is ClauseLink.CONJUNCT and not claim.is_verbal:
        return verdict_on(above, subjects)
    relation = sentence.relations[claim.word]
    if relation == "xcomp" and claim.tag == "JJ":  # As in "was wrongly found guilty".
        return Verdict() if _is_wrong(sentence, above.word) else None
    if claim.link is not ClauseLink.PHRASE:
        return None
    if relation == "nmod":  # As in "no truth in the claim".
        return Verdict() if _lacks_grounds(sentence, above.word) else None
    if relation == "nsubj":
        return Verdict() if _calls_false(above) else None
    if relation not in ("obj", "nsubj:pass") or is_negated(above):
        return None
    if above.lemma in REFUTING:
        return Verdict()
    if above.listed_class("that") is DENYING or _has_false_predicative(above):
        return Verdict(doer_of(above, subjects[above.word]))
    return None


def _is_wrong(sentence: Sentence, word: int) -> bool:
    return any(sentence.lowered[n] in WRONGLY for n in sentence.dependents(word, "advmod", "amod"))


def _lacks_grounds(sentence: Sentence, noun: int) -> bool:
    before = sentence.lowered[max(0, noun - 2) : noun]
    return sentence.lowered[noun] in GROUNDS and not NEGATIVE_WORDS.isdisjoint(before)


def _calls_false(predicate: Clause) -> bool:
    """As in "is untrue", "is not true", "turned out to be a lie" and "has no basis"."""
    sentence, kind = predicate.sentence, predicate.listed_class("that")
    if any(_lacks_grounds(sentence, child) for child in sentence.children[predicate.word]):
        return True
    if is_negated(predicate):
        return kind is MANAGING and predicate.tag == "JJ"
    return kind is FALSIFYING or _has_false_predicative(predicate)


def _has_false_predicative(verb: Clause) -> bool:
    """As in "called it a lie" and "described it as baseless"."""
    sentence = verb.sentence
    return any(
        sentence.tags[child][0] in "JN"
        and Clause(sentence, child, []).listed_class("that") is FALSIFYING
        for child in sentence.dependents(verb.word, *PREDICATIVE)
    )
