"""The frames that make rows. A noun and its support verb, as in "made a payment", make one."""

from collections.abc import Iterator

from ...record.records import AUXILIARY_ROLESETS, sense_stem
from ...record.types import Frame
from ..word_classes.naming import QUANTITIES
from ..word_classes.stances import NEGATIVE_WORDS
from ..word_classes.structure import AFTER_CONJUNCTIONS, CONJUNCTIONS
from ..word_classes.support import (
    AIMING,
    HIDDEN_SENSES,
    NOT_HIDDEN,
    SUPPORTING,
    SUPPORTING_SOME,
    UNDERGOING,
    UNDERGONE,
)
from .roles import Filler, Predication, fillers_of
from .sentence import Sentence
from .tree import SUBJECTS

LIGHT_VERB_ROLES = ("ARGM-LVB", "ARGM-PRR")
SUPPORT_VERBS = SUPPORTING.union(SUPPORTING_SOME, UNDERGOING[:1])
TARGET_ROLES = ("ARG2", "ARG3", "ARGM-GOL", "ARGM-DIR")


def predications(sentence: Sentence) -> list[Predication]:
    """The sentence's predications, in the order of their predicates."""
    found = {}
    for index, frame in sentence.frames.items():
        if not _is_function_word(sentence, frame):
            clause = sentence.clause_head(index)
            is_verbal = frame.get("pos") not in ("noun", "adjective")
            found[index] = Predication(frame, fillers_of(sentence, frame), clause, is_verbal)
    verbs = {noun: verb for verb in found.values() for noun in _hidden_acts(sentence, verb)}
    verbs |= _light_verbs(found)
    for noun, verb in verbs.items():
        found[noun] = _supported(sentence, noun, found.get(noun), verb)
    for verb in verbs.values():
        found.pop(verb.frame["predicate"], None)
    return [found[index] for index in sorted(found)]


def _is_function_word(sentence: Sentence, frame: Frame) -> bool:
    """An auxiliary without arguments, or a participle that works as a conjunction."""
    index = frame["predicate"]
    if (
        sentence.lowered[index] in CONJUNCTIONS
        and sentence.lower(index + 1 + (sentence.lower(index + 1) == ",")) in AFTER_CONJUNCTIONS
    ):
        return sentence.child(index, *SUBJECTS, "aux", "aux:pass") is None
    is_auxiliary = frame.get("pos") == "auxiliary" or frame.get("sense") in AUXILIARY_ROLESETS
    return is_auxiliary and all(span["role"] in ("V", "C-V") for span in frame["arguments"])


def _light_verbs(found: dict[int, Predication]) -> dict[int, Predication]:
    """The support verb of each noun for which the frames show one. Either may name the other."""
    verbs = {}
    for index, own in found.items():
        for role, pieces, _, _ in own.fillers:
            if role in LIGHT_VERB_ROLES:
                partner = next((n for n in reversed(range(*pieces[0])) if n in found), None)
                if partner is not None and partner != index:
                    noun, verb = (index, partner) if role == "ARGM-LVB" else (partner, index)
                    verbs[noun] = found[verb]
    return verbs


def _hidden_acts(sentence: Sentence, verb: Predication) -> Iterator[int]:
    """The nouns that a verb only supports, although PropBank gives it a sense of its own."""
    lemma = sense_stem(verb.frame.get("sense")) or verb.frame.get("lemma")
    if lemma not in SUPPORT_VERBS or not verb.is_verbal:
        return
    if sentence.relations[verb.clause] in ("amod", "compound"):
        return
    for role, _, noun, _ in verb.fillers:
        if (lemma, sentence.preposition(noun)) == UNDERGOING:
            yield from [noun] if sentence.lowered[noun] in UNDERGONE else ()
        elif lemma != UNDERGOING[0] and (role == "ARG1" or sentence.relations[noun] == "obj"):
            if sentence.lowered[noun] in QUANTITIES:  # As in "a series of attacks".
                noun = sentence.child(noun, "nmod") or noun
            listed = [noun, *sentence.dependents(noun, "conj")]
            yield from listed if all(_is_act(sentence, n, lemma) for n in listed) else ()


def _is_act(sentence: Sentence, noun: int, verb: str) -> bool:
    word, frame = _singular(sentence, noun), sentence.frames.get(noun)
    if sentence.tags[noun] not in ("NN", "NNS") or {word, f"{verb}+{word}"} & NOT_HIDDEN:
        return False
    if verb in SUPPORTING_SOME and word not in SUPPORTING_SOME[verb]:
        return False
    owner = sentence.child(noun, "nmod:poss")
    if owner is not None and sentence.tags[owner] != "PRP$":
        return False  # To deliver Lee's warning is not to warn.
    has_sense = frame is not None and frame.get("pos") == "noun" and frame.get("sense") is not None
    return has_sense or word in HIDDEN_SENSES


def _singular(sentence: Sentence, noun: int) -> str:
    word = sentence.lowered[noun]
    if sentence.tags[noun] != "NNS":
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "shes", "ches")) else word.removesuffix("s")


def _supported(
    sentence: Sentence, noun: int, own: Predication | None, verb: Predication
) -> Predication:
    """The noun's predication, which takes the place of its support verb's."""
    word = _singular(sentence, noun)
    frame: Frame = own.frame if own else {**verb.frame, "predicate": noun, "arguments": []}
    is_light = (verb.frame.get("sense") or "").endswith(".LV")
    if word in HIDDEN_SENSES and not (is_light and own and frame.get("sense")):
        frame = {**frame, "lemma": word, "sense": HIDDEN_SENSES[word], "pos": "noun"}
    fillers = own.fillers if own else [Filler("V", [(noun, noun + 1)], noun)]
    fillers = _with_target(sentence, noun, verb.clause, _pooled(sentence, noun, fillers, verb))
    fillers = [_as_of_a_verb(sentence, noun, filler) for filler in fillers]
    for child in sentence.dependents(noun, "det"):
        if sentence.lowered[child] in NEGATIVE_WORDS:
            fillers.append(Filler("ARGM-NEG", [(child, child + 1)], child))
    return Predication(frame, fillers, verb.clause, True, None if is_light else verb)


def _pooled(sentence: Sentence, noun: int, own: list[Filler], verb: Predication) -> list[Filler]:
    """The noun's roles, and those that it lacks from its support verb."""
    given = [f for f in verb.fillers if f.role != "V" and f.role not in LIGHT_VERB_ROLES]
    own = [f for f in own if not f.holds(verb.frame["predicate"])]
    if any(filler.role == "ARG0" for filler in given):
        # The verb's subject names the doer better than the "her" of "gave her support" does.
        own = [f for f in own if f.role != "ARG0" or sentence.tags[f.head] != "PRP$"]
    having = {filler.role for filler in own if not filler.role.startswith("ARGM")}
    taken = [noun, *(filler.head for filler in own)]
    return own + [f for f in given if f.role not in having and not any(map(f.holds, taken))]


def _with_target(sentence: Sentence, noun: int, verb: int, fillers: list[Filler]) -> list[Filler]:
    """Make the one at whom the act is aimed its patient, if it has no other."""
    if any(filler.role == "ARG1" for filler in fillers):
        return fillers
    loose = [
        Filler("ARG2", [sentence.extent(n)], n)
        for n in (*sentence.children[noun], *sentence.children[verb])
        if sentence.relations[n] in ("nmod", "obl") and not any(f.holds(n) for f in fillers)
    ]
    for filler in (*fillers, *loose):
        opening = sentence.preposition(filler.head)
        if (
            filler.role in TARGET_ROLES
            and {opening, f"{sentence.lowered[noun]}+{opening}"} & AIMING
        ):
            return [*(f for f in fillers if f is not filler), filler._replace(role="ARG1")]
    return fillers


def _as_of_a_verb(sentence: Sentence, noun: int, filler: Filler) -> Filler:
    """Drop the "on" of "an attack on Chile". Nor is "festive" a campaign's patient."""
    if filler.role not in ("ARG0", "ARG1"):
        return filler
    if filler.role == "ARG1" and sentence.tags[filler.head] == "JJ" and filler.head < noun:
        return filler._replace(role="ARGM-ADJ")
    (start, end), *rest = filler.pieces
    is_marked = start < filler.head and start == sentence.child(filler.head, "case")
    return filler._replace(pieces=[(start + 1, end), *rest]) if is_marked else filler
