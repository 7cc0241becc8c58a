"""Decides whether a text file is wrapped prose, or has a separate document on each line."""

import re
from itertools import pairwise
from statistics import fmean

from ..languages.english.reading import NEVER_LAST, SURE_STARTERS, WORDING
from ..text.layout import LIST_MARKER, are_rows, dangles
from ..text.paging import PAGE_BREAK
from ..text.quoting import QUOTED

SAMPLE_CHARACTERS = 50_000
NARROWEST_WRAP, USUAL_WRAP, WIDEST_WRAP = 40, 120, 200
"""A file that is wider than usual counts as wrapped only if its lines plainly go on."""
FULL = 0.8
"""A line is full if, with the next word, it would take this share of the file's width."""
ENDS_SENTENCE = re.compile(r"[.!?\u2026\u3002](?:[^\w,;:(-]|\[\d+\]|\[[\d;]*m|</\w+>)*$")
"""Closing quotes, emoji, citation marks, colour codes and closing tags may follow the end."""
INNER_END = re.compile("[a-z0-9)][.!?]['\")\u2019\u201d]* +['\"\u2018\u201c]?[A-Z]")
NEEDS_MORE = re.compile(rf"\b(?:{NEVER_LAST})$")
WORD = re.compile(r"\w+")


class Wrapping:
    """What the first lines of a file show of the way that it was written."""

    def __init__(self, sample: list[str]) -> None:
        lines = [_bare(line) for line in sample]
        self._has_pages = bool(PAGE_BREAK.search("".join(sample).strip()))
        self._filled = [line for line in lines if line]
        lengths = sorted(map(len, self._filled))
        wide = [length for length in lengths if length >= NARROWEST_WRAP] or lengths or [0]
        self._width = wide[int(0.9 * len(wide))]
        self._punctuated = any(is_finished(a) or INNER_END.search(a) for a in self._filled)
        self._touching = [(n, a, b) for n, (a, b) in enumerate(pairwise(lines), 1) if a and b]
        self._quoted = {n for n, line in enumerate(sample, 1) if QUOTED.match(line)}
        self._open = [(n, a, b) for n, a, b in self._touching if _is_open(a, b)]

        # A line in lower case continues a sentence only if this writer capitalises sentences.
        openings = [b for a, b in pairwise(["", *lines]) if b and (not a or is_finished(a))]
        at_openings = _share([_is_lower(line) for line in openings])
        elsewhere = _share([_is_lower(b) for _, _, b in self._open])
        self._has_capitals = self._punctuated and 5 * at_openings <= elsewhere

        # In wrapped prose, an unfinished line is either full or a heading.
        long = [(n, a, b) for n, a, b in self._open if 2 * len(a) >= self._width]
        self._full = [(n, a, b) for n, a, b in long if self._is_full(a, b)]
        if self._width > WIDEST_WRAP or len(self._full) < 0.8 * len(long):
            self._full = []
        go_on = _share([_is_lower(b) or _dangles(a) for _, a, b in self._full]) >= 0.4
        many = len(self._full) > 4
        self._is_wrapped = go_on and self._punctuated and (self._has_capitals or many)
        self._may_be_wrapped = (self._punctuated or (go_on and many)) and self._width <= USUAL_WRAP

    def goes_on(self, line: str, following: str) -> bool:
        is_quoted = QUOTED.match(line) and QUOTED.match(following)
        line, following = _bare(line), _bare(following)
        if not (line and following):
            return False
        if is_quoted and not is_finished(line) and self._punctuated:
            return True
        if self._is_wrapped and self._is_full(line, following) and not is_finished(line):
            return True
        if LIST_MARKER.match(following):
            return False
        if NEEDS_MORE.search(line[-8:]):
            return not _starts_sentence(following)
        if self._is_wrapped and self._is_full(line, following):
            return _is_lower(following)  # The period was an abbreviation's.
        if is_finished(line) or not _is_lower(following):
            return False
        return self._has_capitals or (_dangles(line) and self._is_full(line, following))

    @property
    def is_prose(self) -> bool:
        """Whether the file is one text: it has pages or paragraphs, or its open lines go on."""
        if self._has_pages and self._punctuated:
            return True
        going_on = sum(self.goes_on(a, b) for _, a, b in self._open)
        if going_on and going_on >= max(0.6 * len(self._open), 0.3 * len(self._touching)):
            return True
        parted = len(self._filled) > 1 and len(self._touching) < 0.3 * len(self._filled)
        return parted and _share([bool(INNER_END.search(a)) for a in self._filled]) >= 0.25

    @property
    def unclear_line(self) -> int | None:
        """The first line that looks wrapped, with nothing to show whether it goes on."""
        if not self._may_be_wrapped:
            return None
        if self._width < NARROWEST_WRAP and len(self._full) < 0.3 * len(self._touching):
            return None
        unclear = (
            number
            for number, a, b in self._full
            if number not in self._quoted
            and not (self.goes_on(a, b) or _is_heading(a) or _starts_sentence(b))
        )
        return next(unclear, None)

    def _is_full(self, line: str, following: str) -> bool:
        with_next_word = len(line) + 1 + len(following.split(None, 1)[0])
        return 2 * len(line) >= self._width and with_next_word > FULL * self._width


def _bare(line: str) -> str:
    quoted = QUOTED.match(line)
    return line[quoted.end() if quoted else 0 :].rstrip()


def is_finished(line: str) -> bool:
    return bool(ENDS_SENTENCE.search(line[-20:]))


def _is_open(line: str, following: str) -> bool:
    """Whether the line stops inside a sentence, and is followed by no list or further row."""
    return not (is_finished(line) or LIST_MARKER.match(following) or are_rows(line, following))


def _dangles(line: str) -> bool:
    return dangles(line, WORDING)


def _is_heading(line: str) -> bool:
    return not any(word.islower() for word in line.split() if len(word) > 3) and line[0].isupper()


def _starts_sentence(line: str) -> bool:
    first = WORD.search(line)
    return first is not None and first[0] in SURE_STARTERS


def _is_lower(line: str) -> bool:
    """Whether it opens with a word in lower case, which an address or a `#tag` is not."""
    first = line.split(None, 1)[0].lstrip("\"'(\u2018\u201c")
    return first[:1].islower() and first.islower() and "/" not in first and "@" not in first


def _share(flags: list[bool]) -> float:
    return fmean(flags) if flags else 0.0
