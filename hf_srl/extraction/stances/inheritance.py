"""The standing that a clause gets from its governor, before its own words are read."""

from ..structure.clauses import Clause, ClauseLink
from ..structure.governors import Force, Governor, Outcome
from ..structure.subjects import Referent, Referents, agent_of, doer_of
from ..word_classes.governors import (
    ACCUSING,
    BELIEVING,
    CONVICTING,
    DENYING,
    EVIDENCING,
    FORBIDDING,
    LACKING,
    PERMITTING,
    PREVENTING,
    SAYING,
    TRACING,
    UNLISTED,
)
from ..word_classes.stances import (
    ANY,
    ASSERTING_MARKS,
    CONTRASTS,
    DEFINITE,
    EXCLUDING_MARKS,
    GOVERNED_PREPOSITIONS,
    MEETING_WITH,
    PRESUPPOSING_MARKS,
    REMINDERS,
    SUPPOSING_MARKS,
    WARRANTED,
    WITHOUT,
)
from ..word_classes.structure import ASKING_MARKS, BE, HOLDING
from .forces import governed_force
from .standing import ASSERTED, COMMANDED, POSSIBLE, QUESTIONED, Standing
from .verdicts import verdict_on

DECISIVE = (ACCUSING, DENYING, FORBIDDING, PREVENTING, SAYING)
"""These decide the event of a noun even if "the" or an owner would presuppose it."""
SURE = 1.5
"""Above this factuality, an infinitive that its governor leaves undecided is taken to happen."""
SURE_RESULT = 2.3
"""Above this, an infinitive of purpose tells a result, as in "she rallied to win"."""


def as_conjunct(clause: Clause, first: Clause, given: Standing, whole: Standing) -> Standing:
    """Work out what a later conjunct inherits from the first.

    `given` is what the first conjunct itself inherited, and `whole` is its final standing. The
    later one takes the whole only if it has no subject or tense of its own.
    """
    if not clause.is_verbal:
        return whole if first.is_verbal else given
    if clause.marks and clause.marks not in (first.marks, ["to"], ["that"]):
        return as_adverbial(clause, first, given)
    if clause.subject is not None:
        return given
    is_bare = clause.tag == "VBP" and first.tag == "VB" and not clause.auxiliaries
    if clause.is_finite and not is_bare:
        return given._replace(
            is_reported=whole.is_reported, source=whole.source, precondition=whole.precondition
        )
    word = clause.sentence.child_word(clause.word, "cc")
    # "Did not stay and left" denies only the first, but "must not copy and sell" forbids both.
    keeps_negation = word not in CONTRASTS and (word != "and" or whole.force is not None)
    return whole if keeps_negation else whole._replace(negated=given.negated)


def as_complement(
    clause: Clause, governor: Clause, above: Standing, subjects: Referents
) -> Standing:
    if above.mood == COMMANDED and governor.lemma in REMINDERS and clause.is_finite:
        return above.aside()
    kind = governor.governs_as(clause)
    given = above.aside(*_outcome(clause, governor, kind, above))
    is_claim = kind.reports or kind is CONVICTING or governor.tag == "JJ"
    if is_claim and (verdict := verdict_on(governor, subjects)):
        given = above.aside(above.mood, negated=kind.affirmed is not Outcome.REVERSED)
        return given.reported_by(verdict.judge) if verdict.judge else given
    if kind.reports and not (above.negated and _is_presupposed(clause)):
        given = given.reported_by(_speaker(governor, kind, above, subjects))
    # "May allow them to" passes a permission on, but "must allow them to" does not oblige them.
    passes_leave = kind is PERMITTING and (above.force is Force.MAY or above.negated)
    force = above.force if (kind.passes_duty or passes_leave) and clause.is_verbal else None
    if kind.force and _is_in_force(governor, kind, above):
        force = governed_force(governor, kind, subjects[clause.word])
    precondition = None if kind.affirmed is Outcome.PRESUPPOSED else above.precondition
    return (
        given._replace(force=force, precondition=precondition) if force or precondition else given
    )


def _speaker(
    governor: Clause, kind: Governor, above: Standing, subjects: Referents
) -> Referent | None:
    """Whose word or belief a governor's clause is."""
    if kind is EVIDENCING and above.source:
        return above.source
    if governor.tag[0] == "J":
        return subjects[governor.word]
    if governor.tag[0] == "N":
        return agent_of(governor.with_roles)
    return doer_of(governor, subjects[governor.word])


def _is_in_force(governor: Clause, kind: Governor, above: Standing) -> bool:
    """Whether a word of duty lays one down here, and is not only supposed, lifted or spoken of."""
    if above.force or above.is_condition or (above.negated and kind.force is Force.MUST):
        return False
    if governor.link is ClauseLink.RELATIVE:
        return False
    # To warrant that one has a right does not grant it.
    is_warranted = above.is_reported and governor.lemma in WARRANTED
    return bool(above.modal) or (
        not is_warranted and (above.mood == ASSERTED or bool(above.precondition))
    )


def _outcome(clause: Clause, governor: Clause, kind: Governor, above: Standing) -> tuple[str, bool]:
    """The mood of a complement, and whether it is negated."""
    if not ASKING_MARKS.isdisjoint(clause.marks[:1]):
        return QUESTIONED, False
    if _is_presupposed(clause) and not above.is_condition:
        return ASSERTED, False
    if not above.negated and _is_unrealised(clause, governor):
        return above.mood, True
    if kind is BELIEVING and above.negated and (above.modal or not governor.filler("ARGM-NEG")):
        return POSSIBLE, False  # "Nobody believes" and "cannot believe" deny nothing.
    is_open = above.mood != ASSERTED
    match kind.negated if above.negated else kind.affirmed:
        case Outcome.SHARED | Outcome.REVERSED as outcome:
            is_passed_on = not is_open or not (kind.reports or above.mood == COMMANDED)
            return above.mood if is_passed_on else POSSIBLE, outcome is Outcome.REVERSED
        case Outcome.PRESUPPOSED if not above.is_condition:
            return own_mood(clause), False
        case Outcome.COMMANDED if not is_open:
            return COMMANDED, False
        case Outcome.RATED if kind.force and governor.tense not in ("VBD", "VBN"):
            return POSSIBLE, False  # What one has to do or may do is still to be done.
        case Outcome.RATED if clause.is_infinitive or clause.tag == "VB":
            return ASSERTED if not is_open and _is_sure(clause, SURE) else POSSIBLE, False
        case Outcome.RATED if clause.is_finite or not is_open:
            return ASSERTED, False
        case outcome:
            return POSSIBLE, outcome is Outcome.OPEN_NEGATED


def as_adverbial(clause: Clause, governor: Clause, above: Standing) -> Standing:
    is_open = above.mood != ASSERTED
    if not SUPPOSING_MARKS.isdisjoint(clause.marks):
        return above.aside(POSSIBLE)._replace(is_condition=True)
    if not EXCLUDING_MARKS.isdisjoint(clause.marks) or _is_unrealised(clause, governor):
        return above.aside(POSSIBLE if is_open else ASSERTED, negated=True)
    if clause.is_infinitive:
        is_result = (
            not is_open
            and not above.negated
            and "order" not in clause.sentence.lowered[: clause.word][-2:]
        )
        least = SURE if governor.tag == "JJ" else SURE_RESULT
        return above.aside(ASSERTED if is_result and _is_sure(clause, least) else POSSIBLE)
    is_past = clause.tense in ("VBD", "VBN") or _is_sure(clause, SURE_RESULT)
    is_fact = is_past or (clause.is_finite and not ASSERTING_MARKS.isdisjoint(clause.marks))
    return above.aside(POSSIBLE if is_open and not is_fact else ASSERTED)


def own_mood(clause: Clause) -> str:
    """The mood of a clause that its governor does not put in doubt, such as a relative one."""
    return POSSIBLE if clause.is_infinitive and not _is_sure(clause, SURE) else ASSERTED


def as_phrase(clause: Clause, governor: Clause, above: Standing, subjects: Referents) -> Standing:
    """A noun's event is as sure as its clause, unless "the" or an owner presupposes it."""
    sentence = clause.sentence
    is_idle = not clause.predications and sentence.child(clause.word, "acl", "conj") is None
    if is_idle and not (above.negated and clause.listed_class("of") is TRACING):
        return above.aside()
    determiner = sentence.child(clause.word, "det", "nmod:poss")
    is_given = determiner is not None and (
        sentence.lowered[determiner] in DEFINITE or sentence.relations[determiner] != "det"
    )
    relation, preposition = sentence.relations[clause.word], sentence.preposition(clause.word)
    is_object, own_kind = relation in ("obj", "nsubj:pass"), clause.listed_class("to")
    if is_object and governor.lemma in HOLDING and (not is_given or (own_kind and own_kind.force)):
        return above._replace(force=None)
    is_met_with = governor.lemma in MEETING_WITH and (is_object or governor.lemma == BE)
    is_missing = preposition == WITHOUT or (above.negated and is_met_with and not preposition)
    if is_missing and not is_given:
        return above.aside(above.mood, negated=True)
    if is_object or preposition in GOVERNED_PREPOSITIONS or relation == "nsubj":
        kind = governor.governs_as(clause)
        if kind is LACKING or (kind is TRACING and above.negated):
            return as_complement(clause, governor, above, subjects)
        # Whoever denies a claim or refuses an offer does not say that none was made.
        is_spoken_of = own_kind and (determiner is None or sentence.lowered[determiner] != ANY)
        is_idle = kind in (UNLISTED, TRACING) or bool(kind.force and relation == "obj")
        is_governed = kind in DECISIVE or not (is_given or is_idle)
        if is_governed and not is_spoken_of and relation != "nsubj":
            return as_complement(clause, governor, above, subjects)
    is_fact = is_given or (above.mood == ASSERTED and above.modal is None)
    return above.aside(ASSERTED if is_fact else POSSIBLE)


def _is_presupposed(clause: Clause) -> bool:
    return clause.is_finite and " ".join(clause.marks) in PRESUPPOSING_MARKS


def _is_sure(clause: Clause, least: float) -> bool:
    return clause.rating is not None and clause.rating > least


def _is_unrealised(clause: Clause, governor: Clause) -> bool:
    """Whether an infinitive has not happened, as in "has yet to reply" or "too ill to travel"."""
    if not clause.is_infinitive:
        return False
    sentence = clause.sentence
    to = sentence.child(clause.word, "mark")
    is_excess = governor.tag in ("JJ", "RB") and sentence.lower(governor.word - 1) == "too"
    return is_excess or (to is not None and sentence.lower(to - 1) == "yet")
