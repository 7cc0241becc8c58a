"""Recognises questions, commands, and present tenses that speak of the future."""

from collections.abc import Container

from ..structure.clauses import Clause, ClauseLink
from ..structure.sentence import Sentence
from ..word_classes.stances import ASKING_AUXILIARIES, FUTURE_TIMES, NO_FUTURE_AFTER


def is_future(clause: Clause) -> bool:
    """Whether a present tense speaks of the future, as in "she leaves tomorrow"."""
    sentence = clause.sentence
    if clause.tense not in ("VBP", "VBZ") or FUTURE_TIMES.isdisjoint(sentence.lowered):
        return False
    if clause.tag == "VBN" or (
        clause.filler("ARG1") and sentence.child(clause.word, "ccomp", "xcomp")
    ):
        return False
    return has_future_time(clause)


def has_future_time(clause: Clause) -> bool:
    times = (filler.pieces[0] for filler in clause.fillers if filler.role == "ARGM-TMP")
    openings = (clause.sentence.lowered[start:end][:2] for start, end in times)
    return any(
        words[0] not in NO_FUTURE_AFTER and not FUTURE_TIMES.isdisjoint(words) for words in openings
    )


def is_question(clause: Clause, quoted: Container[int]) -> bool:
    sentence, word = clause.sentence, clause.word
    is_inverted = clause.auxiliaries and clause.subject and clause.auxiliaries[0] < clause.subject
    if "?" not in sentence.text:
        return bool(is_inverted) and _opens_a_question(sentence, clause.auxiliaries[0])
    if is_inverted:
        return True
    if _is_quoted_speech(clause, quoted):
        is_whole = clause.governor is not None and clause.governor.word not in quoted
        return is_whole and "?" in sentence.lower(sentence.extent(word)[1])
    # In `She asked, "Why?"`, the question mark belongs to the quotation and not to "asked".
    marks = (n for n in range(word, len(sentence.words)) if "?" in sentence.words[n])
    is_marked = any((n in quoted) == (word in quoted) for n in marks)
    return is_marked and clause.link is ClauseLink.ROOT


def _opens_a_question(sentence: Sentence, auxiliary: int) -> bool:
    """People leave out the question mark in messages, headings and quotations."""
    is_first = auxiliary == 0 or sentence.words[auxiliary].istitle()
    return is_first and sentence.lowered[auxiliary] in ASKING_AUXILIARIES


def is_command(clause: Clause, quoted: Container[int]) -> bool:
    has_do = bool(clause.auxiliaries) and clause.tense == "VBP" and clause.tag == "VB"
    if clause.subject is not None or clause.marks or not (clause.tense == "VB" or has_do):
        return False
    has_subject = any(
        f.role in ("ARG0", "ARG1", "ARGM-MOD") and f.head < clause.word for f in clause.fillers
    )
    if not (clause.link is ClauseLink.ROOT or _is_quoted_speech(clause, quoted)) or has_subject:
        return False
    return not is_question(clause, quoted)


def _is_quoted_speech(clause: Clause, quoted: Container[int]) -> bool:
    is_infinitive = clause.sentence.relations[clause.word] == "xcomp"
    return clause.word in quoted and clause.link is ClauseLink.COMPLEMENT and not is_infinitive
