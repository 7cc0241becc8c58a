"""Whether each clause happens, on whose word, and under what duty or condition.

A clause starts from what its governor gives it, and its own words then change that.
"""

from typing import NamedTuple

from ..structure.clauses import Clause, ClauseLink, Clauses, full_modal
from ..structure.governors import Force
from ..structure.sentence import Sentence
from ..structure.subjects import (
    ADDRESSEE,
    Referent,
    Referents,
    mention_at,
    stated_subject,
    understood_subject,
)
from ..structure.tree import PUNCTUATION_TAGS
from ..word_classes.governors import BELIEVING, GOVERNORS, SAYING
from ..word_classes.stances import HEARSAY, HEDGES, NOT_ACTS, PAST_ABILITY, PERFECT_AUXILIARIES
from ..word_classes.structure import MODALS
from .conditions import conditions_of
from .forces import clause_force
from .inheritance import as_adverbial, as_complement, as_conjunct, as_phrase, own_mood
from .moods import has_future_time, is_command, is_future, is_question
from .negation import is_negated
from .standing import ASSERTED, COMMANDED, POSSIBLE, QUESTIONED, Standing

QUALIFIERS = HEARSAY | HEDGES | {"according"}
MAIN_LINKS = (ClauseLink.ROOT, ClauseLink.CONJUNCT, ClauseLink.COMPLEMENT)
DOUBTFUL = 1.0
DOUBTFUL_IN_MAIN_CLAUSE = 0.5
"""Below these factualities an event is only possible, although no word was found that says so."""
PLAIN = Standing()


class LeadIn(NamedTuple):
    """What a line such as "You may not:" gives each item of its list."""

    standing: Standing
    subject: Referent | None
    needs_verb: bool = False
    """Whether its items can only go on with a verb."""
    takes_clauses: bool = False
    """Whether the lead-in also applies to items that have their own subject, as "only if:" does."""


class Stances:
    """The standing and the subject of each clause in a sentence, by the clause's word.

    Args:
        quoted: The speaker of each word that lies in a quotation.
    """

    def __init__(self, clauses: Clauses, quoted: Referents, lead_in: LeadIn | None) -> None:
        self.subjects: Referents = {}
        self.standings: dict[int, Standing] = {}
        self._sentence, self._quoted = clauses.sentence, quoted
        self._is_qualified = (
            not QUALIFIERS.isdisjoint(self._sentence.lowered)
            or "parataxis" in self._sentence.relations
        )
        self._given: dict[int, Standing] = {}
        self._attributions: dict[int, Standing] = {}
        """For a word such as "police" in "according to police", the standing outside its report."""
        self._conditions: list[tuple[int, int]] = []
        for word, clause in clauses.by_word.items():
            is_root, commands = clause.link is ClauseLink.ROOT, False
            if lead_in and is_root and clause.is_verbal and clause.subject is None:
                self.subjects[word], given = lead_in.subject, lead_in.standing
            else:
                commands = clause.is_verbal and is_command(clause, quoted)
                self.subjects[word] = ADDRESSEE if commands else self._subject(clause)
                is_item = lead_in and is_root and lead_in.takes_clauses
                given = lead_in.standing if lead_in and is_item else self._inherited(clause)
            self._given[word] = given = self._in_context(clause, given)
            self.standings[word] = self._with_own_words(clause, given, commands)

    def _subject(self, clause: Clause) -> Referent | None:
        if not clause.is_verbal and clause.link is ClauseLink.PHRASE:
            return None
        return stated_subject(clause) or understood_subject(clause, self.subjects)

    def _inherited(self, clause: Clause) -> Standing:
        if (governor := clause.governor) is None:
            return PLAIN
        above = self._attributions.get(clause.word) or self.standings[governor.word]
        match clause.link:
            case ClauseLink.PHRASE:
                return as_phrase(clause, governor, above, self.subjects)
            case ClauseLink.COMPLEMENT:
                return as_complement(clause, governor, above, self.subjects)
            case ClauseLink.CONJUNCT:
                return as_conjunct(clause, governor, self._given[governor.word], above)
            case ClauseLink.ADVERBIAL:
                return as_adverbial(clause, governor, above)
            case _:
                return above.aside(own_mood(clause))

    def _in_context(self, clause: Clause, given: Standing) -> Standing:
        """Apply the conditions and quotations that enclose a clause, however it was parsed."""
        if self._conditions and any(start <= clause.word < end for start, end in self._conditions):
            mood = given.mood if given.is_condition else POSSIBLE
            given = given._replace(mood=mood, is_condition=True, force=None, precondition=None)
        if clause.word in self._quoted and given.source is None:
            is_outermost = clause.governor is None or clause.governor.word not in self._quoted
            has_tense = clause.is_finite and (is_outermost or clause.link in MAIN_LINKS)
            is_speech = has_tense or clause.link is ClauseLink.ROOT
            if is_speech or given.is_reported:
                given = given.reported_by(self._quoted[clause.word])
        return given

    def _with_own_words(self, clause: Clause, standing: Standing, commands: bool) -> Standing:
        if is_negated(clause):
            # "Nor" only repeats a negation, whereas "refused not to go" has two.
            is_second = standing.negated and clause.link is ClauseLink.COMPLEMENT
            # A permission not to do something is no prohibition.
            is_optional = standing.force is Force.MAY and clause.link is ClauseLink.COMPLEMENT
            force = None if is_optional else standing.force
            standing = standing._replace(negated=not is_second, force=force)
        if self._is_qualified:
            standing = self._with_qualifiers(clause, standing)
        if not clause.is_verbal:
            return standing
        standing = self._with_modal(clause, self._with_conditions(clause, standing))
        if is_question(clause, self._quoted):
            return standing._replace(mood=QUESTIONED)
        if commands:
            forbids = standing.negated and clause.lemma not in NOT_ACTS
            return standing._replace(mood=COMMANDED, force=Force.MUST if forbids else None)
        is_doubtful = (
            standing.precondition
            or is_future(clause)
            or (not standing.negated and _is_doubtful(clause))
        )
        return (
            standing._replace(mood=POSSIBLE)
            if standing.mood == ASSERTED and is_doubtful
            else standing
        )

    def _with_qualifiers(self, clause: Clause, standing: Standing) -> Standing:
        sentence = self._sentence
        for child in sentence.children[clause.word]:
            word, relation = sentence.lowered[child], sentence.relations[child]
            if relation in ("advmod", "amod") and word in HEDGES:
                standing = standing._replace(mood=POSSIBLE)
            elif relation in ("advmod", "amod") and word in HEARSAY:
                standing = standing.reported_by(None)
            elif sentence.preposition(child) == "according" and _is_source(clause, child):
                self._attributions[child] = standing
                standing = standing.reported_by(mention_at(sentence, child))
            elif relation == "parataxis" and _is_attribution(sentence, child):
                speaker = sentence.child(child, "nsubj")
                standing = standing.reported_by(
                    None if speaker is None else mention_at(sentence, speaker)
                )
        return standing

    def _with_conditions(self, clause: Clause, standing: Standing) -> Standing:
        spans = conditions_of(clause)
        if not spans:
            return standing
        self._conditions += spans
        texts = [standing.precondition, *(self._sentence.text_of([span]) for span in spans)]
        precondition = "; ".join(dict.fromkeys(filter(None, texts)))
        if spans[0][0] < clause.word:
            # A condition that comes first also holds for the clauses that are joined to this one.
            self._given[clause.word] = self._given[clause.word]._replace(precondition=precondition)
        return standing._replace(precondition=precondition)

    def _with_modal(self, clause: Clause, standing: Standing) -> Standing:
        modal = clause.own_modal
        if (
            modal is None
            and standing.modal is None
            and clause.link in (ClauseLink.ROOT, ClauseLink.CONJUNCT)
        ):
            filler = clause.filler("ARGM-MOD")
            modal = filler and full_modal(self._sentence.lowered[filler.head])
        if modal not in MODALS:
            return standing
        subject = self.subjects[clause.word]
        force = None if standing.is_condition else clause_force(clause, modal, subject)
        is_kept = standing.mood == QUESTIONED or _is_past_inability(clause, modal, standing)
        mood = standing.mood if is_kept else POSSIBLE
        return standing._replace(mood=mood, modal=modal, force=force)


def _is_past_inability(clause: Clause, modal: str, standing: Standing) -> bool:
    """Whether "could not" says that something did not happen, unlike in "could not be happier"."""
    if modal != PAST_ABILITY or not standing.negated or standing.precondition:
        return False
    if clause.tag[0] != "V":
        return False  # "It could not be true" is a guess.
    sentence = clause.sentence
    near = (clause.word, *sentence.children[clause.word])
    if any(sentence.tags[n] in ("JJR", "RBR") for n in near) or has_future_time(clause):
        return False
    return PERFECT_AUXILIARIES.isdisjoint(sentence.lowered[n] for n in clause.auxiliaries)


def _is_source(clause: Clause, noun: int) -> bool:
    """Whether "according to" names a source, unlike in "must act according to the rules"."""
    start = clause.sentence.extent(noun)[0]
    is_set_off = start < clause.word or clause.sentence.tags[start - 1] in PUNCTUATION_TAGS
    return is_set_off or (clause.is_finite and clause.own_modal is None)


def _is_attribution(sentence: Sentence, verb: int) -> bool:
    """Whether a verb of saying interrupts its clause, as in "the car, police said, was stolen"."""
    kind = GOVERNORS.get(sentence.lemma(verb) or "")
    return kind in (SAYING, BELIEVING) and sentence.child(verb, "ccomp", "xcomp", "obj") is None


def _is_doubtful(clause: Clause) -> bool:
    if clause.rating is None or clause.rating >= DOUBTFUL:
        return False
    if not clause.is_finite or clause.link not in MAIN_LINKS:
        return True
    subject = clause.subject
    if not clause.auxiliaries and subject is not None and clause.sentence.tags[subject][0] == "N":
        return False  # The model doubts general truths, such as "vapour condenses into clouds".
    # The model wrongly doubts "expect" or "allow" when it doubts the clause that they govern.
    is_certain = clause.link is ClauseLink.ROOT and (
        clause.tense == "VBD" or clause.listed_class("to")
    )
    return not is_certain and clause.rating < DOUBTFUL_IN_MAIN_CLAUSE
