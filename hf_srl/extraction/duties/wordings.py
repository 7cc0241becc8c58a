"""Finds each modal or verb that could begin a duty's wording, with its subject."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..word_classes import duties as classes
from .passage import ClauseText
from .subjects import DutySubject, inverted_subject, is_subordinate, subject_of

LONGEST_ASIDE = 30
IN_WORDING = classes.DENYING | classes.BETWEEN
LINKS = classes.BE | classes.DO
VERB_FORMULAS = "|".join(formula.pattern for formula in classes.FORMULAS if not formula.after_be)


@dataclass
class Rule:
    """A duty's wording, while it is being read.

    Attributes:
        anchor: Its modal or other finite verb.
        verb: The first word of the action that follows the wording.
        wording: The words that only say who is bound and how.
    """

    text: ClauseText
    anchor: int
    verb: int
    subject: DutySubject
    kind: str | None = None
    parties: list[str] = field(default_factory=list)
    wording: set[int] = field(default_factory=set)
    be: int | None = None
    """The form of "be" that has been passed, if any."""

    @property
    def start(self) -> int:
        return min([self.subject.start, self.anchor, *self.wording])

    @property
    def is_denied(self) -> bool:
        return any(self.text.lowered[word] in classes.DENYING for word in self.wording)

    def take(self, end: int | None) -> bool:
        """Add the words up to `end` to the wording, if a pattern has matched so far."""
        if end is not None:
            self.wording.update(range(self.verb, end))
            self.verb = end
        return end is not None

    def pass_over_asides(self) -> None:
        """Move on to the next word that says what is done."""
        text = self.text
        while self.verb < text.size:
            word = text.lowered[self.verb]
            if word in classes.BE and self.be is None:
                self.be, self.verb = self.verb, self.verb + 1
            elif text.match(classes.AT_MOST, self.verb):
                return
            elif self.take(text.match(classes.NEVER, self.verb)):
                continue
            elif word in IN_WORDING and not text.match(classes.NOT_ONLY, self.verb):
                self.take(self.verb + 1)
            elif (end := self._aside_end()) is not None:
                self.verb = end
            else:
                return

    def _aside_end(self) -> int | None:
        text, word = self.text, self.verb
        if text.words[word] == "(":
            return text.partners.get(word, word) + 1
        if text.tags[word] == "RB" or text.tags[word : word + 2] == ["CC", "RB"]:
            return word + 1
        if text.words[word] != ",":
            return None
        for comma in range(word + 1, min(text.size - 1, word + LONGEST_ASIDE)):
            if text.words[comma] == "," and text.tags[comma + 1] in ("VB", "RB", "TO"):
                return comma + 1
        return word + 1


def main_clauses(text: ClauseText) -> Iterator[Rule]:
    """The caller reads on in each rule, and the next is sought after what it has read."""
    subject: DutySubject | None = None
    previous, reached, is_main = None, 0, True
    for anchor in range(text.size):
        if anchor < reached or not _is_anchor(text, anchor):
            continue
        before = anchor - 1
        while text.lowered[before] in classes.BETWEEN or text.words[before] == ",":
            before -= 1
        is_joined = text.tags[before] == "CC"
        if rule := _inverted(text, anchor):
            subject, is_main = rule.subject, True
        elif is_joined and (shared := _main_subject(text, anchor)):
            subject, is_main = shared, True
        elif not (is_joined and previous is not None and _is_parallel(text, previous, anchor)):
            subject = subject_of(text, anchor, reached)
            if subject:
                is_main = not is_subordinate(text, min(subject.start, before + 1), anchor)
        previous = anchor
        if is_main and subject:
            rule = rule or Rule(text, anchor, anchor, subject)
            if text.match(classes.DENYING_SUBJECT, subject.start):
                rule.wording.add(subject.start)
            yield rule
            reached = max(rule.verb, anchor + 1) if rule.kind else reached


def _is_anchor(text: ClauseText, word: int) -> bool:
    """Tags are often wrong in a sentence of capitals, so there the word alone decides."""
    lowered, tag = text.lowered[word], text.tags[word]
    is_verb = tag in ("MD", "VBZ", "VBP") or text.words[word].isupper()
    if lowered in classes.MODAL_KINDS:
        return is_verb and lowered != classes.INFINITIVE
    if tag == "NNS" and text.tags[word - 1] in ("NNP", "NN"):  # "Tenant covenants not to".
        is_verb = text.match(classes.THEN_INFINITIVE, word + 1) is not None
    return is_verb and (lowered in LINKS or text.match(VERB_FORMULAS, word) is not None)


def _inverted(text: ClauseText, anchor: int) -> Rule | None:
    """Read "in no event shall the Buyer" or "nor may the Buyer", if that is the wording."""
    openings = text.matches(classes.INVERTING, max(0, anchor - 4), anchor)
    opening = next((start for start, end in openings if end == anchor), None)
    if opening is not None and (subject := inverted_subject(text, anchor)):
        return Rule(text, anchor, subject.end, subject, wording=set(range(opening, anchor + 1)))
    return None


def _main_subject(text: ClauseText, modal: int) -> DutySubject | None:
    """The sentence's subject, if the parser joins the modal's verb to the main one."""
    above = text.ancestors(modal)
    is_joined = [text.relations[word] for word in (modal, *above)] == ["aux", "conj", "root"]
    return subject_of(text, above[-1], 0) if is_joined else None


def _is_parallel(text: ClauseText, previous: int, anchor: int) -> bool:
    """Whether a verb after "and" shares the subject of the last that was read."""
    return text.lowered[anchor] in classes.MODAL_KINDS or not text.has_tense(previous + 1, anchor)
