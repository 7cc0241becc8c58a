"""Deals every word of each duty in a passage to one of its columns."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..structure.tree import Pieces
from ..word_classes import duties as classes
from ..word_classes.duties import OBLIGATION, PERMISSION, RESTRICTION
from .parties import Parties
from .passage import ClauseText
from .qualifiers import DEADLINE, EXCEPTION, PRECONDITION, Qualifier, qualifiers_in
from .rules import rules_in
from .wordings import Rule

QUALIFYING = (DEADLINE, PRECONDITION, EXCEPTION)
FRAMING = classes.FRAMING | classes.BETWEEN
NEAR = 4
REACH_OF_ONLY = 2
"""An "only" restricts the duty if its verb is at most this many steps above its phrase."""


class DealtDuty(NamedTuple):
    rule: Rule
    end: int
    columns: dict[str, Pieces]


def duties_in(text: ClauseText, parties: Parties) -> Iterator[DealtDuty]:
    rules = rules_in(text, parties)
    if not rules:
        return
    bounds = [0, *(_boundary(text, *pair) for pair in pairwise(rules)), text.size]
    shared: list[Qualifier] = []
    for rule, (start, end) in zip(rules, pairwise(bounds), strict=True):
        opening = _opening_qualifiers(rule, start)
        if opening or text.words[start] == ";":
            shared = [q for q in opening if q.end <= rule.start]
        own = [*opening, *qualifiers_in(text, min(rule.verb, end), end, is_opening=False)]
        if rule.kind == PERMISSION:  # To be free to act without consent is no exception.
            own = [q for q in own if not text.match(classes.WITHOUT_CONSENT, q.start)]
        yield _dealt(rule, start, end, sorted({*shared, *own}, key=lambda q: q.start))


def _boundary(text: ClauseText, first: Rule, second: Rule) -> int:
    """Where the second duty's clause begins: at the joining word, before any opening phrase."""
    start = second.start if second.start >= first.verb else second.anchor
    joints = list(text.matches(classes.JOINER, first.verb, start))
    for joint, past in reversed(joints):
        is_strong = text.words[joint] in ",;" or past - joint > 1
        if past >= start or (is_strong and not _goes_on(text, past)):
            return joint
    return start


def _goes_on(text: ClauseText, word: int) -> bool:
    """Whether what follows a joining word is one more verb or noun of the duty before it."""
    return text.tags[word][:1] in ("V", "N", "D", "J") and text.lowered[word] != "subject"


def _opening_qualifiers(rule: Rule, start: int) -> list[Qualifier]:
    """The qualifiers before the subject, and those between it and the action."""
    text, subject = rule.text, rule.subject
    start = text.match(classes.JOINER, start) or start
    fixed = {*rule.wording, rule.anchor, *range(subject.start, subject.head + 1)}
    gaps = text.runs(n for n in range(start, rule.verb) if n not in fixed)
    return [q for gap in gaps for q in qualifiers_in(text, *gap, is_opening=gap[0] < rule.start)]


def _dealt(rule: Rule, start: int, end: int, qualifiers: list[Qualifier]) -> DealtDuty:
    text = rule.text
    # An adjective, as in "a monthly report", says how often and stays in the action too.
    parted = (q for q in qualifiers if q.end > q.start + 1 or text.relations[q.start] != "amod")
    claimed = {word for qualifier in parted for word in range(qualifier.start, qualifier.end)}
    wording = rule.wording - claimed
    free = [n for n in range(start, end) if n not in claimed and n not in wording]
    if wording:
        wording.update(_framing(rule, [word for word in free if word < rule.verb]))
    action = [word for word in free if word not in wording]
    if rule.kind in (OBLIGATION, PERMISSION) and _is_restricted(rule, start, end, set(action)):
        rule.kind = RESTRICTION
    columns = {name: _runs_of(text, name, qualifiers) for name in QUALIFYING}
    runs = text.runs(action)
    joints = [run for run in runs if _is_joint(text, *run)]
    wording.update(word for run in joints for word in range(*run))
    wording -= {word for own in columns.values() for run in own for word in range(*run)}
    columns["action"] = [run for run in runs if run not in joints]
    return DealtDuty(rule, end, columns | {"wording": text.runs(wording)})


def _framing(rule: Rule, opening: list[int]) -> Iterator[int]:
    """Those of the free words before a duty's verb that are no part of what is to be done."""
    text = rule.text
    for first, past in text.runs(opening):
        is_joined = text.tags[past - 1] == "CC"
        has_verb = text.has_tense(first, past)
        is_other_clause = has_verb and (past <= rule.start or (is_joined and past <= rule.anchor))
        if is_other_clause or all(_only_frames(rule, word) for word in range(first, past)):
            yield from range(first, past)
        elif is_joined:
            yield past - 1


def _only_frames(rule: Rule, word: int) -> bool:
    """Whether the word only introduces the duty, as each does in "The Buyer agrees that"."""
    text = rule.text
    is_party = word < rule.start and any(text.words[word] in p.split() for p in rule.parties)
    is_mark = not text.words[word][:1].isalnum() or text.match(classes.ITEM_LABEL, max(0, word - 1))
    return is_party or bool(is_mark) or text.lowered[word] in FRAMING


def _runs_of(text: ClauseText, column: str, qualifiers: list[Qualifier]) -> Pieces:
    """A column's qualifiers. Those with no more than "or" or a comma between them make one."""
    merged: Pieces = []
    for _, start, end in (each for each in qualifiers if each.column == column):
        is_next = merged and _is_joint(text, merged[-1][1], start)
        merged.append((merged.pop()[0] if is_next else start, end))
    return [run for start, end in merged for run in text.runs(range(start, end))]


def _is_joint(text: ClauseText, start: int, end: int) -> bool:
    """Whether the words are only an "and" that qualifiers have left alone."""
    return all(text.tags[n] == "CC" or not text.words[n][:1].isalnum() for n in range(start, end))


def _is_restricted(rule: Rule, start: int, end: int, action: set[int]) -> bool:
    text = rule.text
    for first, _ in text.matches(f"{classes.ONLY}|{classes.AT_MOST}", start, end):
        if first not in action and not text.match(classes.AT_MOST_SO_OFTEN, first):
            continue
        is_direct = rule.verb in text.ancestors(first)[: REACH_OF_ONLY + 1]
        is_near = first <= rule.verb + NEAR or first not in action
        if is_near or (is_direct and not text.has_tense(rule.verb + 1, first)):
            return True
    return False
