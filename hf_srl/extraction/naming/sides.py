"""Who acts in an event, and at whom the act is aimed."""

from collections.abc import Iterator, Mapping, Sequence

from ...languages.english.names import TypedName
from ..structure.clauses import Clause
from ..structure.roles import Filler
from ..structure.sentence import Sentence
from ..structure.subjects import Referent, mention_at, mention_of
from ..structure.tree import SUBJECTS
from ..word_classes.naming import (
    ACTING_ON_PLACES,
    AIMED_AT,
    AIMING,
    DEMANDING,
    MOVING,
    MUTUAL,
    NOT_AIMED_AT,
    OPPOSING,
    PRESSING_ON,
    STATES,
    UNDERGOING,
)
from .entities import Entities

MOST_DEPTH = 3
"""How deep a target may lie in a phrase, as Peru does in "part of a plan for Peru"."""
RECEIVING_ROLES = ("ARG2", "ARGM-GOL", "ARGM-COM", "ARG4", "ARG3")
DESTINATIONS = ("ARG4", "ARGM-GOL", "ARG2", "ARGM-DIR", "ARGM-LOC", "ARG3")


def sides(
    action: str,
    clause: Clause,
    fillers: Sequence[Filler],
    participants: Mapping[str, Referent],
    entities: Entities,
) -> tuple[list[TypedName], list[TypedName]]:
    """The entities that act, and those at which the act is aimed."""
    if action in STATES:
        return [], []
    actor, patient = participants.get("agent"), participants.get("patient")
    verb = action.partition(" ")[0]
    if actor is None and patient and not clause.is_passive and action not in UNDERGOING:
        is_subject = clause.is_verbal and patient.head < clause.word
        types = {identity.name.type for identity in entities.actors.identities(patient)}
        if verb in MOVING or (is_subject and not types.isdisjoint(("person", "organization"))):
            actor, patient = patient, None
        elif is_subject:
            return [], []
    acting = entities.behind(actor).all if actor else []
    for found in _targets(verb, clause, patient, fillers, entities):
        if found and (affected := [name for name in found if name not in acting]):
            return acting, affected
    return acting, acting if len(acting) > 1 and verb in MUTUAL else []


def _targets(
    verb: str,
    clause: Clause,
    patient: Referent | None,
    fillers: Sequence[Filler],
    entities: Entities,
) -> Iterator[list[TypedName]]:
    """Yield the entities that an act could be aimed at, the likeliest first."""
    if patient:
        yield entities.behind(patient).in_person
    others = list(_other_phrases(verb, clause, fillers))
    for phrase in others:
        yield entities.behind(phrase).in_person
    phrases = [patient, *others] if patient else others
    for sentence, _, head in phrases:
        for word in _inner_nouns(sentence, head):
            preposition = sentence.preposition(word)
            if preposition in PRESSING_ON:
                yield entities.behind(mention_at(sentence, word)).all
            elif preposition in AIMED_AT or (preposition == "in" and verb in ACTING_ON_PLACES):
                yield entities.behind(mention_at(sentence, word)).in_person
    for phrase in phrases:
        yield entities.behind(phrase).all
    if patient and verb in DEMANDING:
        subject = patient.sentence.child(patient.head, *SUBJECTS)
        if subject is not None:
            yield entities.behind(mention_at(patient.sentence, subject)).all


def _other_phrases(verb: str, clause: Clause, fillers: Sequence[Filler]) -> Iterator[Referent]:
    """The phrases besides the patient that may say at whom an act is aimed."""
    sentence = clause.sentence
    is_about_place = verb in MOVING or verb in ACTING_ON_PLACES
    by_role = {filler.role: filler for filler in fillers}
    for role in DESTINATIONS if is_about_place else RECEIVING_ROLES:
        filler = by_role.get(role)
        if filler and (is_about_place or sentence.preposition(filler.head) not in NOT_AIMED_AT):
            yield mention_of(sentence, filler)
    # The frame may lack such a phrase, or hold it within a clause, as in "let Lee go".
    for word in sentence.children[clause.word]:
        if (relation := sentence.relations[word]) == "obj":
            is_target = "ARG1" in by_role and by_role["ARG1"].head > word
        else:
            preposition = sentence.preposition(word) if relation in ("obl", "nmod") else ""
            is_target = preposition in OPPOSING or (preposition == "at" and verb in AIMING)
        if is_target:
            yield mention_at(sentence, word)


def _inner_nouns(sentence: Sentence, noun: int) -> Iterator[int]:
    """The heads of a noun's phrases, as in "sanctions on Peru", and of those of its parts."""
    level = [noun] if sentence.tags[noun].startswith("NN") else []
    for _ in range(MOST_DEPTH):
        parts = []
        for word in level:
            for child in sentence.dependents(word, "nmod"):
                if child > word:
                    yield child
                    parts += [child] if sentence.preposition(child) == "of" else []
        if not (level := parts):
            return
