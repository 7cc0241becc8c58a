"""The words of a clause's verb."""

from ..stances.negation import is_negated
from ..stances.stance import Stances
from ..stances.standing import Standing
from ..structure.clauses import Clause, ClauseLink
from ..structure.tree import AUXILIARIES, FINITE_TAGS
from ..word_classes.stances import DENIALS, NEAR_MISSES
from ..word_classes.structure import MODALS
from .words import Words


def verb_words(clause: Clause) -> Words:
    """The verb with its auxiliaries, negation and particle, but not the complement of "be"."""
    sentence = clause.sentence
    words = {*clause.auxiliaries, *sentence.dependents(clause.word, "compound:prt")}
    if not is_copular(clause):
        words.add(clause.word)
    words.update(_denials(clause))
    for role, pieces, _, _ in clause.fillers:
        is_next = pieces == [(clause.word + 1, clause.word + 2)]
        if role == "ARGM-MNR" and is_next and sentence.tags[clause.word + 2 :][:1] == ["IN"]:
            words.add(clause.word + 1)  # "Bodes well for".
        is_denial = role == "ARGM-NEG" and is_next  # The syntax may attach it elsewhere.
        if is_denial or (role == "V" and pieces[0][0] in words):
            words.update(word for piece in pieces for word in range(*piece))
    return (*_borrowed(clause), *sorted(words))


def lead_in_words(clause: Clause, standing: Standing) -> str:
    """The modal and negation that an item takes from a lead-in such as "You may not:"."""
    own = [clause.sentence.lowered[word] for word in verb_words(clause)]
    modal = standing.modal if MODALS.isdisjoint(own) else None
    denial = "not" if standing.negated and DENIALS.isdisjoint(own) else None
    return " ".join(filter(None, [modal, denial]))


def is_denied(clause: Clause, stances: Stances) -> bool:
    """Whether words of negation deny the verb, or the verb that it is joined to."""
    if not stances.standings[clause.word].negated:
        return False
    while not is_negated(clause):
        if clause.link is not ClauseLink.CONJUNCT or clause.governor is None:
            return False
        clause = clause.governor
    return True


def place_for_not(clause: Clause, words: Words) -> int:
    """A "not" goes after a verb's first auxiliary, but before the "to" of an infinitive."""
    sentence = clause.sentence
    is_auxiliary = sentence.relations[words[0]] in AUXILIARIES
    return int(is_auxiliary and sentence.tags[words[0]] in FINITE_TAGS)


def is_copular(clause: Clause) -> bool:
    return clause.sentence.child(clause.word, "cop") is not None


def _denials(clause: Clause) -> list[int]:
    sentence, words = clause.sentence, []
    for child in sentence.dependents(clause.word, "advmod"):
        word, is_next = sentence.lowered[child], child + 1 == clause.word
        is_near_miss = word in NEAR_MISSES and is_next and not is_copular(clause)
        if is_near_miss or (word in DENIALS and sentence.lower(child + 1) != "only"):
            words.append(child)
        elif sentence.lowered[child - 1 : child + 1] == ["no", "longer"]:
            words += [child - 1, child]
    return words


def _borrowed(clause: Clause) -> Words:
    """The words that a verb takes from its governor, such as "have to", which has no frame."""
    governor = clause.governor
    if not governor or governor.predications or not clause.is_infinitive:
        return _shared_auxiliaries(clause)
    to = clause.sentence.child(clause.word, "mark")
    is_auxiliary = governor.tag[0] == "V" and to == governor.word + 1
    return (*verb_words(governor), governor.word + 1) if is_auxiliary else ()


def _shared_auxiliaries(clause: Clause) -> Words:
    """In "may not be cut or sold", the second verb has the first one's "may not be"."""
    first, sentence = clause.governor, clause.sentence
    if not first or clause.link is not ClauseLink.CONJUNCT or clause.subject is not None:
        return ()
    verbs = [*first.auxiliaries, first.word]
    alike = [word for word in verbs if sentence.tags[word] == clause.tense]
    if not alike:
        return ()
    words = [word for word in first.auxiliaries if word < alike[-1]]
    if words and sentence.child_word(clause.word, "cc") != "but":
        words += _denials(first)
    return tuple(sorted(words))
