"""What a line such as "You may not:" says about each item of its list.

A parser goes astray in a sentence that breaks off, so this goes mostly by the order of words.
"""

from ...languages.english.dictionary import dictionary
from ..structure.clauses import Clause, ClauseLink, Clauses, full_modal
from ..structure.governors import Force
from ..structure.sentence import Sentence
from ..structure.subjects import ADDRESSEE, Referent, holder_of, mention_at, stated_subject
from ..structure.tree import SUBJECTS
from ..word_classes.governors import FORBIDDING
from ..word_classes.stances import BEFORE_VERBS, DENIALS, OPEN_ENDS, STAND_INS
from .conditions import conditions_of, opens_condition
from .forces import governed_force, holds, modal_force
from .negation import is_negative_adverbial, is_negative_phrase
from .stance import LeadIn
from .standing import COMMANDED, POSSIBLE, Standing

REACH = 4
"""How many words from the colon or the modal a word may stand, and still bear on the list."""


def lead_in_of(clauses: Clauses, outer: LeadIn | None) -> LeadIn | None:
    """Read a sentence that ends in a colon. It may itself be an item of the list `outer`."""
    sentence = clauses.sentence
    last = len(sentence.words) - 2
    anchor = next((n for n in range(last, -1, -1) if _is_anchor(clauses, n)), None)
    for start in range(max(0, last - REACH), last + 1):
        if any(tag[0] in "VM" for tag in sentence.tags[start + 1 :]):
            continue
        is_noun = sentence.tags[last].startswith(("NN", "PRP")) and sentence.lowered[start] != "in"
        subject = mention_at(sentence, last) if is_noun else None
        if opens_condition(sentence, start):
            return LeadIn(Standing(POSSIBLE, is_condition=True), subject, takes_clauses=True)
        if (
            sentence.lowered[start] == "that"
            and sentence.tags[start - 1] == "VB"
            and (outer or anchor)
        ):
            return LeadIn(Standing(POSSIBLE), subject, takes_clauses=True)
    if sentence.lowered[last] == "then" and opens_condition(sentence, 0) and last > 1:
        condition = sentence.text_of([(0, last)]).rstrip(",")
        return LeadIn(Standing(POSSIBLE, precondition=condition), None, takes_clauses=True)
    if (opening := _last_condition(sentence, anchor)) is not None:
        subjects = (n for n in range(opening, last) if sentence.relations[n] == "nsubj")
        subject = next((mention_at(sentence, word) for word in subjects), None)
        return LeadIn(Standing(POSSIBLE, is_condition=True), subject)
    if anchor is not None:
        return _under_anchor(clauses, anchor)
    if (
        sentence.lowered[:last] in (["do"], ["please", "do"], [])
        and sentence.lower(last) in DENIALS
    ):
        return LeadIn(Standing(COMMANDED, True, force=Force.MUST), ADDRESSEE, needs_verb=True)
    return outer and outer._replace(needs_verb=False)


def _last_condition(sentence: Sentence, anchor: int | None) -> int | None:
    """Where a condition begins that runs on to the colon: "if you do one of the following:"."""
    for start in reversed(range(anchor or 0, len(sentence.words))):
        if sentence.words[start] in (",", ")"):
            break
        if opens_condition(sentence, start):
            return start if "following" in sentence.lowered[start:] else None
    return None


def _under_anchor(clauses: Clauses, anchor: int) -> LeadIn | None:
    sentence = clauses.sentence
    clause, ending = clauses.at(sentence.clause_head(anchor)), sentence.lowered[-2]
    # A tagger expects a verb after a modal, and so takes "either" or "also" for one.
    verbs = [
        n
        for n in range(anchor + 1, len(sentence.words))
        if sentence.tags[n] == "VB"
        and sentence.lowered[n] not in STAND_INS
        and (n in sentence.frames or dictionary().get(sentence.lowered[n]))
    ]
    if verbs and ending not in OPEN_ENDS:
        return None
    subject = _subject_before(clause, anchor)
    if clause.tag[0] == "N" and clause.governor and not clause.is_verbal:
        subject = holder_of(clause, {clause.governor.word: subject})
    negated, modal = _is_denied(sentence, subject, anchor), None
    if sentence.tags[anchor] == "MD":
        modal = full_modal(sentence.lowered[anchor])
        force = modal_force(modal, subject)
    else:
        kind = clause.listed_class(ending) or clause.listed_class("to")
        force = kind and governed_force(clause, kind, subject)
        negated ^= kind is FORBIDDING
        subject = None if "following" in sentence.lowered[:anchor] else subject
    conditions = "; ".join(sentence.text_of([span]) for span in conditions_of(clause))
    standing = Standing(
        POSSIBLE, negated, modal=modal, force=force, precondition=conditions or None
    )
    is_bare = ending in BEFORE_VERBS or (modal is not None and "engage" not in sentence.lowered)
    return LeadIn(standing, subject, needs_verb=is_bare and not verbs)


def _subject_before(clause: Clause, anchor: int) -> Referent | None:
    sentence = clause.sentence
    if subject := stated_subject(clause):
        return subject
    subjects = (n for n in reversed(range(anchor)) if sentence.relations[n] in SUBJECTS)
    return next((mention_at(sentence, word) for word in subjects), None)


def _is_anchor(clauses: Clauses, word: int) -> bool:
    """Whether the word is a modal or a word of duty, outside any relative clause."""
    sentence = clauses.sentence
    tag = sentence.tags[word]
    if tag != "MD" and not (tag[0] in "VJN" and _is_open_duty(clauses.at(word))):
        return False
    if all(later[0] != "V" for later in sentence.tags[word + 1 :]):
        return True
    clause: Clause | None = clauses.at(sentence.clause_head(word))
    while clause and clause.link is not ClauseLink.RELATIVE:
        clause = clause.governor
    return clause is None


def _is_open_duty(clause: Clause) -> bool:
    sentence = clause.sentence
    kind = clause.listed_class("to") or clause.listed_class("from")
    if clause.tag[0] == "N" and not (sentence.lowered[-2] == "to" and holds(clause)):
        return False
    is_open = sentence.lowered[-2] in OPEN_ENDS or "following" in sentence.lowered
    return bool(kind and kind.force and is_open and clause.sense != "have.03")


def _is_denied(sentence: Sentence, subject: Referent | None, anchor: int) -> bool:
    if subject and is_negative_phrase(sentence, *subject.pieces[0]):
        return True
    if sentence.lowered[-2] == "not" or sentence.lowered[-3:-1] in (["not", "to"], ["never", "to"]):
        return True
    near = range(max(0, anchor - REACH), min(anchor + REACH, len(sentence.words)))
    return any(
        is_negative_adverbial(sentence, n)
        or (sentence.lowered[n] in DENIALS and _is_same_clause(sentence, n, anchor))
        for n in near
    )


def _is_same_clause(sentence: Sentence, word: int, anchor: int) -> bool:
    """Whether no comma lies between the words. In "If not, you must:", "not" denies no duty."""
    return "," not in sentence.words[min(word, anchor) : max(word, anchor)]
