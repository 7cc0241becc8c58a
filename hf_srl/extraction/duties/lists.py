"""Reads each item of a list together with the words that lead into it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..structure.sentence import Sentence
from ..word_classes import duties as classes
from .numbering import ClauseNumber, marker_at
from .passage import PlacedWord, words_of

LEADING_IN = (":", "\u2014", "\u2013")
LONGEST_MARKERS, DEEPEST_LIST = 7, 6


@dataclass
class ListItem:
    """A sentence, or a numbered part of one, with any list that it leads into."""

    words: list[PlacedWord]
    number: ClauseNumber
    style: str = ""
    """What its marker has in common with those of the other items."""
    items: list["ListItem"] = field(default_factory=list)

    @property
    def last_word(self) -> str:
        return self.words[-1].lowered if self.words else ""

    @property
    def offers_choice(self) -> bool:
        return any(item.last_word == classes.OR for item in self.items[:-1])

    def all_words(self) -> list[PlacedWord]:
        return [*self.words, *(word for item in self.items for word in item.all_words())]


def outline(sentences: Iterable[Sentence]) -> list[ListItem]:
    """The document's sentences, with each list's items under their lead-in."""
    top: list[ListItem] = []
    leads: list[ListItem] = []
    number = shown = ClauseNumber()
    previous: Sentence | None = None
    for sentence in (sentence for sentence in sentences if sentence.words):
        marker = marker_at(sentence.words)
        number, length = _past_markers(sentence.words, number)
        style = "" if marker is None else f"{len(number.levels)}{marker.label and '#'}"
        is_same_paragraph = marker is None and previous is not None and previous.adjoins(sentence)
        if not is_same_paragraph:
            # A paragraph after a lettered item may or may not be part of it.
            shown = number if marker or (leads and not leads[-1].items) else number.above_items()
        item = ListItem(words_of(sentence, length), shown, style)
        if marker and marker.label and leads and len(number.levels) <= len(leads[0].number.levels):
            leads.clear()
        while leads and not _continues(leads[-1], item) and not is_same_paragraph:
            leads.pop()
        is_item = bool(leads) and _continues(leads[-1], item)
        (leads[-1].items if is_item else top).append(_with_inline_list(item))
        if item.last_word in LEADING_IN and not item.items and len(leads) < DEEPEST_LIST:
            leads.append(item)
        previous = sentence
    return top


def _past_markers(words: list[str], number: ClauseNumber) -> tuple[ClauseNumber, int]:
    """The number that a sentence's opening markers give, such as "4.2 (a)", and their length."""
    length = 0
    while length < LONGEST_MARKERS and (marker := marker_at(words, length)):
        if length and marker.label and not marker.is_bracketed:
            break
        number, length = number.then(marker), length + marker.length
    return number, min(length, len(words))


def _continues(lead: ListItem, item: ListItem) -> bool:
    if not lead.items:
        return True
    if item.style or lead.items[0].style:
        return item.style == lead.items[0].style
    # A list without markers, as a web page's is, goes on while its items are not whole sentences.
    sentence, first = item.words[0].sentence, lead.items[0].words
    has_capitals = bool(first) and first[0].sentence.words[0].istitle()
    is_whole = "MD" in sentence.tags[:4] or sentence.words[0].istitle() != has_capitals
    return not is_whole and (lead.items[-1].last_word != "." or sentence.tags[0] in ("VB", "VBG"))


def _with_inline_list(item: ListItem) -> ListItem:
    """Part a sentence such as "You shall (a) pay and (b) leave" into its lead-in and its items."""
    words = [word.sentence.words[word.index_there] for word in item.words]
    starts = list(_inline_markers(words))
    if len(starts) > 1 and item.words[starts[0] - 1].lowered in classes.BEFORE_ITEMS:
        number = item.number
        for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
            number = number.then(marker_at(words, start))
            item.items.append(ListItem(item.words[start + 3 : end], number))
        item.words = item.words[: starts[0]]
    return item


def _inline_markers(words: list[str]) -> Iterator[int]:
    """Where the markers of the first list in a sentence stand."""
    style, place = None, 0
    for start in (n for n, word in enumerate(words) if word == "(" and n):
        marker = marker_at(words, start)
        readings = marker.readings() if marker else {}
        style = style or next((name for name, first in readings.items() if first == 1), None)
        is_apart = not place or words[start - 1].lower() in classes.BETWEEN_ITEMS
        if style and readings.get(style) == place + 1 and is_apart:
            place += 1
            yield start
