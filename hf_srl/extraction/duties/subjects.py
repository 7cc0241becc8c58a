"""Whose duty a wording states, and whether its clause states anything at all."""

from itertools import takewhile
from typing import NamedTuple

from ..structure.sentence import Sentence
from ..structure.tree import FINITE_TAGS, SUBJECTS
from ..word_classes import duties as classes
from .parties import Parties
from .passage import ClauseText, words_of

FARTHEST_SUBJECT = 4
REACH = 5
"""A party is sought within this many words of what leads to it."""


class DutySubject(NamedTuple):
    start: int
    end: int
    head: int


NO_SUBJECT = DutySubject(0, 0, -1)
"""That of a command or a sign, which has no words."""


def subject_of(text: ClauseText, anchor: int, earliest: int) -> DutySubject | None:
    """The subject of the verb or modal at `anchor`, which begins no sooner than `earliest`."""
    before = _outside_brackets(text, earliest, anchor)
    nouns = [n for n in before if text.tags[n][:1] == "N" or text.tags[n] == "PRP"]
    options = [
        *(n for n in text.dependents(text.clause_head(anchor), *SUBJECTS) if n in before),
        *(n for n in before[:1] if n in nouns),
        *(n for n in before if text.relations[n] in SUBJECTS),
        *nouns,
    ]
    if not options:
        return None
    head = options[0]
    start, end = text.extent(head)
    if text.child(head, "case") is not None or end > anchor:
        # The parser has not seen a subject here, so only the noun's own words are sure.
        start, end = head, head + 1
        while start > earliest and text.relations[start - 1] in ("compound", "amod", "det"):
            start -= 1
    while (
        start < head
        and text.tags[start] in ("CC", ",")
        and text.lowered[start] not in classes.DENYING
    ):
        start += 1
    return DutySubject(max(start, earliest), end, head)


def inverted_subject(text: ClauseText, modal: int) -> DutySubject | None:
    """The subject after the modal in "in no event shall the Buyer pay"."""
    rest = range(modal + 2, text.size)
    end = next((n for n in rest if text.tags[n] == "VB" or text.lowered[n] in classes.BE), None)
    nouns = (n for n in range(modal + 1, end or 0) if text.tags[n][:1] in "NP")
    head = next((n for n in nouns if text.relations[n] != "compound" or n + 1 == end), None)
    return None if head is None or end is None else DutySubject(modal + 1, end, head)


def _outside_brackets(text: ClauseText, start: int, end: int) -> list[int]:
    """The words between two places, nearest the end first, without whole asides in brackets."""
    found, word = [], end - 1
    while word >= start:
        if text.partners.get(word, word) < word:
            word = text.partners[word]
        else:
            found.append(word)
        word -= 1
    return found


def is_subordinate(text: ClauseText, start: int, anchor: int) -> bool:
    """Whether the clause that begins at `start` only describes or supposes something."""
    if text.match(classes.NOT_WITHHELD, anchor):
        return False
    if text.relations[text.clause_head(anchor)] == "acl:relcl":
        return True
    if text.lowered[start] in classes.SUBORDINATING and text.tags[start] != "DT":
        return True
    if text.lowered[start - 1] in classes.SEQUENCING and text.tags[start - 1] == "IN":
        return True
    is_state = text.lowered[anchor] in classes.BE
    for joint, end in text.matches(classes.JOINER, max(0, start - 6), start):
        if end == start and end - joint > 1:
            return is_state and any(text.matches(classes.CONDITION_CLAUSE, joint, end))
    for word in _outside_brackets(text, 0, start):
        if text.words[word] in ",;:" or text.tags[word] in FINITE_TAGS:
            break
        if text.lowered[word] == classes.THAT and text.tags[word] != "DT":
            near = text.lowered[max(0, word - (1 if text.tags[word] == "WDT" else 4)) : word]
            is_claim = text.tags[anchor] != "MD" and not classes.WARRANTING.isdisjoint(near)
            return is_claim or classes.INTRODUCING.isdisjoint(near)
        is_condition = text.match(classes.CONDITION_CLAUSE, word)
        if is_condition or text.lowered[word] in classes.SUBORDINATING:
            # A short opening phrase may lack its comma, as in "If asked the Buyer shall pay".
            return word > 0 or start < 2 or is_state or "," in text.words[start:]
    return False


def parties_of(text: ClauseText, head: int, parties: Parties) -> tuple[list[str], bool]:
    """The parties behind a phrase, and whether it is they or only something of theirs."""
    if text.lowered[head] in classes.REFERRING:
        earlier = (n for n in reversed(range(head)) if text.relations[n] in SUBJECTS)
        meant = (parties_of(text, n, parties) for n in earlier if parties.at(text, n))
        return next(meant, None) or _party_before(text.placed[head].sentence, parties)
    found, is_party = [], False
    for noun in (head, *text.dependents(head, "conj")):
        owner, party = text.child(noun, "nmod:poss"), parties.at(text, noun)
        is_party |= bool(party) and owner is None
        if named := party if owner is None else parties.at(text, owner):
            found.append(named[0])
    return found, is_party


def _party_before(sentence: Sentence, parties: Parties) -> tuple[list[str], bool]:
    """The subject of the last sentence that does not open with "it" or the like, if a party."""
    for _ in range(FARTHEST_SUBJECT):
        if (earlier := parties.sentence_before.get(sentence)) is None:
            break
        text, sentence = ClauseText(words_of(earlier)), earlier
        head = next((n for n in range(text.size) if text.relations[n] in SUBJECTS), None)
        if head is not None and text.lowered[head] not in classes.REFERRING:
            return parties_of(text, head, parties) if parties.at(text, head) else ([], False)
    return [], False


def party_after(text: ClauseText, start: int, parties: Parties) -> tuple[list[str], int | None]:
    """The parties that are named next, and where their name ends."""
    for word in range(start, min(start + REACH, text.size)):
        if text.tags[word][:1] == "V":
            break
        is_head = text.tags[word][:1] in "NP" and text.relations[word] not in ("compound", "amod")
        if is_head:
            named = parties.at(text, word)
            return (parties_of(text, word, parties)[0], named[1]) if named else ([], None)
    return [], None


def party_by_whom(text: ClauseText, verb: int, parties: Parties) -> list[str]:
    """Who acts in a passive, as "by the Buyer" or "at the Buyer's expense" shows."""
    if any(text.matches(classes.NOT_WITHHELD, max(0, verb - 4), verb)):
        for first, _ in reversed(list(text.matches(classes.CONSENT, 0, verb))):
            if (giver := text.child(first, "nmod:poss", "nmod")) is not None:
                return parties_of(text, giver, parties)[0]
    for first, past in text.matches(classes.BY_WHOM, verb, text.size):
        if first - verb < REACH or verb in text.ancestors(first)[:3]:
            near = takewhile(lambda n: text.tags[n] != "IN", range(past, text.size)[:REACH])
            nouns = (n for n in near if parties.at(text, n))
            if (noun := next(nouns, None)) is not None:
                return party_after(text, noun, parties)[0]
    return []
