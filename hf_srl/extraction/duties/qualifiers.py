"""Finds the phrases that say when a duty is due, on what condition, and with what exception."""

from typing import NamedTuple

from ..word_classes import duties as classes
from .passage import STOPS, ClauseText

DEADLINE, PRECONDITION, EXCEPTION = "deadline", "precondition", "exception"
DESCRIBING = ("acl", "acl:relcl")


class Opener(NamedTuple):
    pattern: str
    column: str
    opens_clause: bool = False


OPENERS = (
    Opener(classes.SURE_DEADLINE, DEADLINE),
    Opener(classes.EXCEPTION_CLAUSE, EXCEPTION, opens_clause=True),
    Opener(classes.EXCEPTION_PHRASE, EXCEPTION),
    Opener(classes.CONDITION_CLAUSE, PRECONDITION, opens_clause=True),
    Opener(classes.CONDITION_PHRASE, PRECONDITION),
    Opener(classes.DEADLINE, DEADLINE),
)
"""Where two begin at one word, the first counts."""


class Qualifier(NamedTuple):
    column: str
    start: int
    end: int


def qualifiers_in(text: ClauseText, start: int, end: int, is_opening: bool) -> list[Qualifier]:
    """The qualifiers among some words, which may be the opening that comes before a verb."""
    openings: dict[int, tuple[Opener, int]] = {}
    for opener in OPENERS:
        for first, past in text.matches(opener.pattern, start, end):
            if past <= end and not (opener.pattern is classes.DEADLINE and _describes(text, first)):
                openings.setdefault(first, (opener, past))
    found: list[Qualifier] = []
    firsts = sorted(openings)
    for first in firsts:
        if found and first < found[-1].end:
            continue
        opener, past = openings[first]
        limit = min([end, *(b for a, b in text.partners.items() if a < first < b)])
        others = [n for n in firsts if n >= past and openings[n][0].column != opener.column]
        if opener.opens_clause:
            set_off = (n for n in others if text.words[n - 1] == "," and text.lowered[n] != "if")
            last = _clause_end(text, first, past, min([*set_off, limit]), is_opening)
        else:
            last = _phrase_end(text, first, past, min([*others[:1], limit]), is_opening)
        found.append(Qualifier(opener.column, first, last))
    return found


def _describes(text: ClauseText, word: int) -> bool:
    """Whether a word of time belongs to a noun, as in "goods bought before May"."""
    above = text.ancestors(word)[:3]
    is_adjective = text.relations[word] in ("amod", "compound")
    is_of_object = above and text.relations[above[0]] in ("obj", "nsubj:pass", "obl")
    is_in_clause = any(
        text.relations[n] in DESCRIBING and text.child(n, "mark") is None and n < word
        for n in above
    )
    return (is_adjective and not is_of_object) or (is_in_clause and text.words[word - 1] != ",")


def _parsed_end(text: ClauseText, first: int, past: int) -> int:
    """Where the parser ends the phrase that these words open."""
    ends = [past]
    for word in range(first, past):
        parent = text.parents[word]
        is_link = text.relations[word] in ("case", "mark", "nummod", "det", "amod", "nmod:poss")
        ends.append(text.extent(parent if is_link and parent > word else word)[1])
    return max(ends)


def _clause_end(text: ClauseText, first: int, past: int, limit: int, is_opening: bool) -> int:
    if is_opening:
        return limit
    limit = next(
        (n for n in range(past, limit) if text.words[n] == ";" and _is_last(text, n)), limit
    )
    parsed = _parsed_end(text, first, past)
    parsed -= text.words[parsed - 1] == ","
    is_set_off = text.words[first - 1] == "," and parsed < limit and text.words[parsed] == ","
    return parsed if is_set_off and text.tags[parsed + 1] != "CC" else limit


def _is_last(text: ClauseText, semicolon: int) -> bool:
    """Whether no item of a list follows."""
    return "(" not in text.words[semicolon + 1 : semicolon + 3]


def _phrase_end(text: ClauseText, first: int, past: int, limit: int, is_opening: bool) -> int:
    if text.relations[first] == "amod" and past == first + 1:
        return past
    limit = min([limit, *(start for start, _ in text.matches(classes.ONLY, past, limit))])
    stop = past
    while stop < limit and (text.words[stop] not in STOPS or _is_in_date(text, stop)):
        stop = max(stop, text.partners.get(stop, stop)) + 1
    stop = min(stop, limit)
    if is_opening and text.words[stop - 1 : stop + 1].count(",") and text.tags[past - 1] != "RB":
        return stop
    end = _parsed_end(text, first, past)
    if text.tags[past - 1] in ("IN", "TO"):
        end = max(end, _parsed_end(text, past, min(past + 1, text.size)))
    while end < stop and (further := text.match(classes.GOING_ON, end)):
        end = _parsed_end(text, end, further)
    return min(end, stop)


def _is_in_date(text: ClauseText, comma: int) -> bool:
    return text.words[comma - 1][:1].isdigit() and text.words[comma + 1].isdecimal()
