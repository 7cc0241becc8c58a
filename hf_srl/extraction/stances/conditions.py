"""Clauses that state a condition."""

from ..structure.clauses import Clause, is_asked
from ..structure.sentence import Sentence
from ..structure.tree import SUBJECTS
from ..word_classes.stances import CONDITION, CONDITION_SIGNS, INVERTED, OPENINGS


def opens_condition(sentence: Sentence, start: int) -> bool:
    if sentence.lower(start) not in OPENINGS:
        return False
    is_provided = sentence.lowered[start] == "provided" and sentence.lower(start + 1) != "that"
    if is_provided and sentence.tags[start + 1 : start + 2] in (["IN"], ["TO"]):
        return False  # It is a participle, as in "provided to".
    return bool(CONDITION.match(" ".join(sentence.lowered[start : start + 5])))


def conditions_of(clause: Clause) -> list[tuple[int, int]]:
    """The spans of the conditions that modify a clause."""
    sentence = clause.sentence
    if CONDITION_SIGNS.isdisjoint(sentence.lowered):
        return []
    spans = [
        filler.pieces[0]
        for filler in clause.fillers
        if filler.role.startswith("ARGM") and opens_condition(sentence, filler.pieces[0][0])
    ]
    for child in sentence.dependents(clause.word, "advcl", "obl") + _after_last_conjunct(clause):
        if not any(start <= child < end for start, end in spans):
            start, end = sentence.extent(child)
            is_clause = sentence.relations[child] == "advcl" and start != child
            if opens_condition(sentence, start) or (
                sentence.lowered[start] in INVERTED and is_clause
            ):
                spans.append((start, end))
    return sorted(
        (start, end)
        for start, end in spans
        if end - start > 1 and not is_asked(sentence, clause.word, start)
    )


def _after_last_conjunct(clause: Clause) -> list[int]:
    """Find the adverbial clauses that follow the last conjunct after a comma.

    In "may copy it or sell it, provided that", the comma makes the condition hold for both verbs.
    """
    sentence = clause.sentence
    joined = sentence.dependents(clause.word, "conj")
    if not joined or sentence.child(joined[-1], *SUBJECTS, "aux") is not None:
        return []
    later = (n for n in sentence.dependents(joined[-1], "advcl") if n > joined[-1])
    return [n for n in later if sentence.lower(sentence.extent(n)[0] - 1) == ","]
