"""The wordings that lay down a duty in any text, unlike the "will" and "may" of a contract."""

from ..structure.clauses import Clause, ClauseLink
from ..structure.governors import Force, Governor
from ..structure.subjects import Referent, agent_of
from ..word_classes.governors import FORBIDDING, PERMITTING, REQUIRING, UNDERTAKING
from ..word_classes.stances import (
    BINDING_MODALS,
    BINDING_THE_READER,
    DEEMING,
    FIRST_PERSONS,
    INSTRUMENTS,
    LISTING_SUBJECTS,
    MAKING_POSSIBLE,
    NOT_ACTS,
    PERFECT_AUXILIARIES,
    PERMITTING_MODAL,
    PROVISIONS,
    READER,
    STATES,
    TIME_MARKS,
)
from ..word_classes.structure import HOLDING, PEOPLE
from .negation import is_negative_phrase

RULE_MAKERS = INSTRUMENTS | PEOPLE


def modal_force(modal: str, subject: Referent | None) -> Force | None:
    """What a modal means with this subject, if its verb is an act."""
    if modal in BINDING_MODALS:
        is_forecast = modal == "shall" and _head_word(subject) in FIRST_PERSONS
        return None if is_forecast else Force.MUST
    if modal != PERMITTING_MODAL or subject is None:
        return None
    # "The firm may leave" can be a guess, but "you may leave" and "no firm may leave" are rules.
    is_rule = _head_word(subject) == READER or is_negative_phrase(
        subject.sentence, *subject.pieces[0]
    )
    return Force.MAY if is_rule else None


def clause_force(clause: Clause, modal: str, subject: Referent | None) -> Force | None:
    """The duty that a clause's modal lays down."""
    later = (clause.sentence.lowered[word] for word in clause.auxiliaries[1:])
    if not PERFECT_AUXILIARIES.isdisjoint(later) or clause.tag == "VBG":
        return None  # "Must have left" and "may be leaving" are guesses.
    if clause.listed_class("to") in (PERMITTING, REQUIRING, FORBIDDING) and not agent_of(clause):
        return None  # In "shall be entitled to", the duty is the governed clause's.
    is_state = clause.tag[0] != "V" or clause.lemma in STATES
    if modal == "must":
        is_idle = is_state and _head_word(subject) != READER
    elif modal == "shall":
        is_idle = is_state or _is_provision(clause)
    else:
        is_aside = clause.link is ClauseLink.RELATIVE or not TIME_MARKS.isdisjoint(clause.marks)
        is_idle = is_state or is_aside or clause.is_passive or clause.lemma in NOT_ACTS
    return None if is_idle else modal_force(modal, subject)


def _is_provision(clause: Clause) -> bool:
    """Whether the clause's "shall" only declares something, as in "this licence shall survive"."""
    is_deemed = clause.is_passive and clause.lemma in DEEMING
    return is_deemed or not PROVISIONS.isdisjoint((clause.lemma, clause.sense))


def governed_force(governor: Clause, kind: Governor, subject: Referent | None) -> Force | None:
    """The duty that a governor lays on `subject`, the subject of the clause that it governs."""
    if governor.tag.startswith("NN") and not holds(governor):
        return None
    if kind is UNDERTAKING or governor.lemma in BINDING_THE_READER:
        return kind.force if _head_word(subject) == READER and governor.tense != "VBD" else None
    agent = agent_of(governor)
    is_means = governor.lemma in MAKING_POSSIBLE and agent and not _makes_rules(agent)
    return None if is_means else kind.force


def holds(noun: Clause) -> bool:
    """Whether the text says that someone has this right or duty, and does not just speak of it."""
    while noun.link is ClauseLink.CONJUNCT and noun.governor and not noun.is_verbal:
        noun = noun.governor
    is_object = noun.sentence.relations[noun.word] in ("obj", "nsubj:pass")
    is_under = noun.sentence.preposition(noun.word) == "under"
    is_held = is_object and noun.governor is not None and noun.governor.lemma in HOLDING
    is_said_of_it = (
        noun.subject is not None and noun.sentence.lowered[noun.subject] not in LISTING_SUBJECTS
    )
    return is_held or is_under or is_said_of_it


def _makes_rules(agent: Referent) -> bool:
    word, tag = _head_word(agent), agent.sentence.tags[agent.head]
    if tag == "PRP":
        return word != "it"
    return tag.startswith("NNP") or not RULE_MAKERS.isdisjoint((word, word[:-1]))


def _head_word(phrase: Referent | None) -> str:
    return phrase.sentence.lowered[phrase.head] if phrase else ""
