"""Whether a clause is negated by its own words."""

from ..structure.clauses import Clause, ClauseLink
from ..structure.sentence import Sentence
from ..word_classes.stances import (
    BY_DEGREES,
    DENIALS,
    NEAR_MISSES,
    NEGATIVE_ADVERBIALS,
    NEGATIVE_WORDS,
    NO_DENIAL_AFTER,
    SINGLE,
)

SIGNS = DENIALS.union(NEGATIVE_WORDS, NEAR_MISSES)


def is_negated(clause: Clause) -> bool:
    """Whether the clause's own words negate it.

    A negative word before its governor is ignored, because it negates the governor even where the
    clause's frame includes it.
    """
    sentence, governor = clause.sentence, clause.governor
    if SIGNS.isdisjoint(sentence.lowered):
        return clause.filler("ARGM-NEG") is not None
    is_governed = clause.link in (ClauseLink.COMPLEMENT, ClauseLink.ADVERBIAL)
    first = governor.word if governor and is_governed and governor.word < clause.word else 0
    for child in sentence.children[clause.word]:
        if _denies(clause, child):
            return True
    for role, pieces, head, relative in clause.fillers:
        start, end = pieces[0]
        if start < first or relative:
            continue
        if role == "ARGM-NEG":
            if _is_denial(sentence, start):
                return True
        elif role in ("ARG0", "ARG1") or (
            role == "ARG2" and clause.auxiliaries and head == clause.word
        ):
            if is_negative_phrase(sentence, start, end) and _is_about(clause, head):
                return True
        elif role.startswith("ARGM") and is_negative_adverbial(sentence, start):
            return True
    return False


def is_negative_phrase(sentence: Sentence, start: int, end: int) -> bool:
    first, second = sentence.lowered[start], sentence.lower(start + 1)
    if first == "not":
        return second in SINGLE
    is_answer = first == "no" and end - start == 1
    return first in NEGATIVE_WORDS and not is_answer and _is_denial(sentence, start)


def is_negative_adverbial(sentence: Sentence, start: int) -> bool:
    opening = sentence.lowered[start : start + 3]
    if opening == ["in", "no", "time"]:
        return False
    return (
        "no" in opening[:2]
        and sentence.lower(start + opening.index("no") + 1) in NEGATIVE_ADVERBIALS
    )


def _denies(clause: Clause, child: int) -> bool:
    sentence = clause.sentence
    word, relation = sentence.lowered[child], sentence.relations[child]
    if word in DENIALS or (word == "no" and relation == "det"):
        is_own = relation in ("advmod", "det", "aux") or clause.is_verbal
        return is_own and _is_denial(sentence, child)
    if word in NEAR_MISSES:
        return (
            child == clause.word - 1
            and clause.tag in ("VBD", "VBN")
            and clause.lemma not in BY_DEGREES
        )
    if word in NEGATIVE_ADVERBIALS and relation in ("obl", "advmod"):
        return is_negative_adverbial(sentence, max(0, child - 2))
    if child == clause.subject and sentence.tags[child][0] != "V":
        return word in NEGATIVE_WORDS or (
            sentence.lower(child - 1) == "no" and _is_denial(sentence, child - 1)
        )
    return False


def _is_about(clause: Clause, head: int) -> bool:
    """Whether a negative argument denies this clause. "She said nobody came" denies no saying."""
    sentence = clause.sentence
    is_clause = sentence.tags[head][0] == "V" or sentence.child(head, "nsubj", "cop") is not None
    return head == clause.word or not is_clause


def _is_denial(sentence: Sentence, word: int) -> bool:
    """Whether a negative word denies, unlike those of "not only", "no later than" and "or not"."""
    is_alternative = sentence.lower(word - 1) == "or" and sentence.lowered[word] == "not"
    if is_alternative and (sentence.lower(word - 2) == "whether" or sentence.parents[word] < word):
        return False
    return sentence.lower(word + 1) not in NO_DENIAL_AFTER and sentence.lower(word + 2) != "than"
