"""Finds the subject of a clause, including one that its frame leaves out."""

from typing import NamedTuple

from ...languages.english.control import SUBJECT_CONTROL
from ..word_classes.governors import ACCUSING, CONVICTING
from ..word_classes.structure import (
    FACING,
    GIVING,
    HOLDING,
    OBTAINING,
    ON_GROUNDS,
    RELATIVE_PRONOUNS,
    WIELDING,
    WITHOUT_AGENT,
)
from .clauses import CORE_ROLES, Clause, ClauseLink
from .roles import Filler, Predication
from .sentence import Sentence
from .tree import SUBJECTS, Pieces

OUTSIDE_A_NOUN_PHRASE = ("case", "cc", "mark", "cop", "aux", "nsubj", "acl", "acl:relcl", "advcl")


class Referent(NamedTuple):
    """Words that refer to someone or something."""

    sentence: Sentence
    pieces: Pieces
    head: int


Referents = dict[int, Referent | None]
"""By word, each clause's subject or each quoted word's speaker. It is None if none is named."""

ADDRESSEE = Referent(
    Sentence(
        {"words": ["you"], "frames": [], "tags": ["PRP"], "heads": [-1], "relations": ["root"]}
    ),
    [(0, 1)],
    0,
)
"""The subject of a command."""


def mention_of(sentence: Sentence, filler: Filler) -> Referent:
    return Referent(sentence, filler.pieces, filler.head)


def mention_at(sentence: Sentence, word: int) -> Referent:
    return Referent(sentence, [sentence.extent(word, OUTSIDE_A_NOUN_PHRASE)], word)


def stated_subject(clause: Clause) -> Referent | None:
    """The clause's grammatical subject, with the span that a frame gives it if there is one."""
    sentence, word = clause.sentence, clause.subject
    if word is not None and sentence.relations[word] not in SUBJECTS:
        return None
    is_relative = word is not None and sentence.lowered[word] in RELATIVE_PRONOUNS
    if word is None or is_relative:
        wanted = ("ARG1", "ARG2") if clause.is_passive else ("ARG0",)
        has_object = sentence.child(clause.word, "obj") is not None
        if not clause.is_passive and not clause.filler("ARG0") and (is_relative or not has_object):
            wanted = ("ARG1", "ARG2") if is_relative else ("ARG1",)
        before = (f for f in clause.fillers if f.head < clause.word)
        filler = next((f for f in before if f.role in wanted), None)
        return filler and mention_of(sentence, filler)
    for filler in clause.fillers:
        if filler.head == word and filler.role != "V":
            return Referent(sentence, filler.pieces[:1], word)
    return mention_at(sentence, word)


def understood_subject(clause: Clause, subjects: Referents) -> Referent | None:
    """The subject that a clause takes from its governor, given those of the clauses above it."""
    sentence, governor = clause.sentence, clause.governor
    can_take_one = clause.is_verbal or clause.link is ClauseLink.COMPLEMENT
    if governor is None or clause.subject is not None or not can_take_one:
        return None
    above = subjects[governor.word]
    if governor.link is ClauseLink.PHRASE and governor.governor and governor.tag in ("JJ", "RB"):
        is_adverb = sentence.relations[governor.word] == "advmod"  # "She stopped short of it."
        above = subjects[governor.governor.word] if is_adverb else None
    if clause.link is ClauseLink.CONJUNCT:
        return above
    if clause.link is ClauseLink.RELATIVE:
        is_participle = sentence.relations[clause.word] == "acl" and clause.tag in ("VBG", "VBN")
        return mention_at(sentence, governor.word) if is_participle else None
    if clause.is_finite:
        return None
    if sentence.relations[clause.word].startswith("csubj"):
        owner = sentence.child(governor.word, "nmod:poss")  # "It is your duty to pay."
        return None if owner is None else mention_at(sentence, owner)
    if clause.link is ClauseLink.ADVERBIAL:
        if (
            governor.is_passive
            and not clause.is_passive
            and clause.marks[-1:] in (["to"], ["by"], [])
        ):
            return agent_of(governor)
        if clause.marks[:1] == ["as"]:
            return None
        is_reason = clause.marks == ["for"] and _object(governor)
        return is_reason or (above if clause.marks or clause.word < governor.word else None)
    if clause.link is not ClauseLink.COMPLEMENT or governor.lemma == "be":
        return None
    is_noun = governor.tag.startswith("NN")
    if (is_noun or governor.act) and governor.governs_as(clause) in (ACCUSING, CONVICTING):
        return _accused(governor, clause, subjects)
    if is_noun:
        return holder_of(governor, subjects)
    if governor.sense == SUBJECT_CONTROL or governor.lemma in WIELDING:
        return doer_of(governor, above)
    return _object(governor) or above


def _accused(charge: Clause, deed: Clause, subjects: Referents) -> Referent | None:
    """Find whom a noun such as "trial" or "charges" accuses."""
    sentence, verb = charge.sentence, charge.governor
    for filler in charge.with_roles.fillers:
        if filler.role == "ARG1" and not filler.holds(deed.word) and filler.head != charge.word:
            is_owner = sentence.relations[filler.head] == "nmod:poss"
            return mention_at(sentence, filler.head) if is_owner else mention_of(sentence, filler)
    if charge.is_verbal:  # As in "is on trial for".
        return None if charge.act else subjects[charge.word]
    while verb and not verb.is_verbal:
        verb = verb.governor
    if verb is None:
        return None
    if verb.is_passive or verb.lemma in FACING or verb.tag[0] != "V":
        return None if verb.subject == charge.word else subjects[verb.word]
    return _object(verb) if sentence.preposition(charge.word) == ON_GROUNDS else None


def agent_of(clause: Clause) -> Referent | None:
    filler = clause.filler("ARG0")
    return filler and mention_of(clause.sentence, filler)


def doer_of(clause: Clause, subject: Referent | None) -> Referent | None:
    """A clause's agent, or else its subject unless it is passive."""
    return agent_of(clause) or (None if clause.is_passive else subject)


def missing_role(clause: Clause, predication: Predication, subject: Referent) -> str | None:
    """The role that a clause's subject should have in a frame which leaves it out."""
    roles = set()
    for filler in predication.fillers:
        if filler.role in CORE_ROLES:
            roles.add(filler.role)
            if subject.sentence is clause.sentence and filler.holds(subject.head):
                return None
    is_light = predication.frame["predicate"] != clause.word and clause.tag[0] == "V"
    if is_light and clause.is_passive:
        return None  # In "payment must be made", the subject is the event itself.
    is_patient = clause.is_passive or predication.frame.get("lemma") in WITHOUT_AGENT
    role = "ARG1" if is_patient else "ARG0"
    return None if role in roles else role


def _object(clause: Clause) -> Referent | None:
    sentence = clause.sentence
    word = sentence.child(clause.word, "iobj", "obj")
    if word is None or (clause.act and clause.act.frame["predicate"] == word):
        return None
    filler = next((f for f in clause.fillers if f.head == word), None)
    return mention_of(sentence, filler) if filler else mention_at(sentence, word)


def holder_of(noun: Clause, subjects: Referents) -> Referent | None:
    """Find who holds the right, plan or failure that a noun names."""
    sentence = noun.sentence
    owner = sentence.child(noun.word, "nmod:poss")
    if owner is not None:
        return mention_at(sentence, owner)
    kind = noun.listed_class("to")
    # The agent of a permission is the one who gives it.
    if (agent := agent_of(noun)) and not (kind and kind.force):
        return agent
    first = noun.first_conjunct
    verb = first.governor if sentence.relations[first.word] == "obj" else None
    if verb is None or not (verb.lemma in HOLDING or verb.lemma in OBTAINING):
        return None
    if verb.lemma in GIVING and not verb.is_passive:
        receiver = verb.filler("ARG2")
        return receiver and mention_at(sentence, receiver.head)
    return subjects.get(verb.word)
