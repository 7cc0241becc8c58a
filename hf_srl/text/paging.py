"""Masks what stands between two pages of a plain text, so that a sentence can go on over them."""

from collections import Counter
from itertools import pairwise

import regex

from .masking import BLOCK_END, HIDDEN
from .omissions import RUNNING_LINE, Masked, Omission

PAGE_NUMBER = r"""
    (?: [-\u2013\u2014]\ ? (?:\d{1,4}+|[ivx]{1,6}+) \ ?[-\u2013\u2014]
      | [-\[]?\ ? page\ ++\d{1,4}+ (?:\ ?(?:of|/)\ ?\d{1,4}+)? \ ?[-\]]? )
"""
"""The forms that can be nothing else, on a line of their own."""
PAGE_BREAK = regex.compile(
    rf"[\f\n] (?: (?<=\f) | (?= [ \t]*+ (?i:{PAGE_NUMBER}) [ \t]*+ [\r\n] ) )", regex.VERBOSE
)
SURE_NUMBER = regex.compile(PAGE_NUMBER, regex.IGNORECASE | regex.VERBOSE)
BARE_NUMBER = regex.compile(r"[\[(]?(\d{1,4})(?: ?(?:/|of) ?\d{1,4})?[\])]?")
FILLED_LINE = regex.compile(r"\S(?:[^\r\n]*\S)?")
NUMBERS = regex.compile(r"\d+")
SENTENCE_END = regex.compile(r"""[.!?:;]["')\]\u2019\u201d]*\Z""")
MARGIN_LINES = 3


def without_page_breaks(text: str) -> Masked:
    """A page ends at a form feed or at its number. Its running lines are left out."""
    if not PAGE_BREAK.search(text):
        return Masked(text, [])
    cuts = [0, *(found.end() for found in PAGE_BREAK.finditer(text)), len(text)]
    pages = [list(FILLED_LINE.finditer(text, *span)) for span in pairwise(cuts)]
    pages = [page for page in pages if page]
    repeated = _repeated(pages)
    running: list[regex.Match] = []
    for number, page in enumerate(pages, 1):
        for edge in (0, -1):
            for _ in range(MARGIN_LINES):
                if page and (_pattern(page[edge]) in repeated or _is_number(page[edge], number)):
                    running.append(page.pop(edge))
    for page, following in pairwise(page for page in pages if page):
        if _interrupts(page[-1][0], following):
            running.append(following.pop(0))
    characters = list(text)
    for line in running:
        characters[line.start() : line.end()] = HIDDEN * len(line[0])
    for page, following in pairwise(page for page in pages if page):
        start, end = page[-1].end(), following[0].start()
        gap = "\n" if _goes_on(page, following[0][0]) else BLOCK_END
        characters[start:end] = gap.ljust(end - start, HIDDEN)[: end - start]
    omissions = [Omission(line.start(), RUNNING_LINE, line[0]) for line in running]
    return Masked("".join(characters), omissions)


def is_page_number(line: str) -> bool:
    return bool(BARE_NUMBER.fullmatch(line.strip()) or SURE_NUMBER.fullmatch(line.strip()))


def turns_page(following: str) -> bool:
    """Whether a page ends before the next words of this text."""
    opening = following.lstrip(" \t\r\n")
    line, _, rest = opening.partition("\n")
    has_number = BARE_NUMBER.fullmatch(line.strip()) and rest.lstrip(" \t\r\n").startswith("\f")
    return bool(opening.startswith("\f") or has_number or SURE_NUMBER.fullmatch(line.strip()))


def _repeated(pages: list[list[regex.Match]]) -> set[tuple[str, ...]]:
    """The lines in the margins of most pages, and of at least three. A sentence is never one."""
    counts: Counter[tuple[str, ...]] = Counter()
    for page in pages:
        margins = page[:MARGIN_LINES] + page[-MARGIN_LINES:]
        counts.update({_pattern(line) for line in margins if not SENTENCE_END.search(line[0][-5:])})
    # A page's number may have been taken for a page of its own.
    least = max(3, sum(len(page) > 1 for page in pages) / 2)
    return {pattern for pattern, count in counts.items() if count >= least}


def _pattern(line: regex.Match) -> tuple[str, ...]:
    """The line without its spacing, and without a number at either end, which may be the page's."""
    words = line[0].split()
    return tuple(NUMBERS.sub("0", w) if w in (words[0], words[-1]) else w for w in words)


def _is_number(line: regex.Match, page: int) -> bool:
    """A bare number must be near its page's own, or be set apart from the text beside a feed."""
    if not (bare := BARE_NUMBER.fullmatch(line[0])):
        return bool(SURE_NUMBER.fullmatch(line[0]))
    text, (start, end) = line.string, line.span()
    before, after = text[max(0, start - 200) : start], text[end : end + 200]
    gaps = before[len(before.rstrip()) :], after[: len(after) - len(after.lstrip())]
    is_apart = all("\f" in gap or gap.count("\n") > 1 for gap in gaps)
    return "\f" in "".join(gaps) and (is_apart or abs(int(bare[1]) - page) <= 1)


def _interrupts(last: str, following: list[regex.Match]) -> bool:
    """Whether a page's first line stands apart, in the middle of a sentence, as a head does."""
    if len(following) < 2 or not last[-1].islower():
        return False
    head, line = following[:2]
    is_apart = head.string.count("\n", head.end(), line.start()) > 1
    # In double-spaced text, every line stands apart.
    is_short = len(head[0].split()) < 8 and not any(w.islower() for w in head[0].split() if w[3:])
    return is_apart and is_short and head[0][0].isupper() and line[0][0].islower()


def _goes_on(page: list[regex.Match], following: str) -> bool:
    """Whether the page's last line may go on. Where it may, the splitter decides."""
    last = page[-1][0]
    is_full = last.count(" ") > 1 and 2 * len(last) >= max(len(line[0]) for line in page)
    return following[0].islower() or is_full or bool(SENTENCE_END.search(last[-5:]))
