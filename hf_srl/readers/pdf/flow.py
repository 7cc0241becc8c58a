"""Follows paragraphs from line to line, and across columns, pages and what stands between."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from statistics import median
from typing import NamedTuple

import regex

from ...languages.english.reading import BEFORE_LAST_ITEM, CAPTIONED
from .lines import LABEL, Line, commonest_size

FINISHED = regex.compile(rf"[.!?:;][\"')\]\u2019\u201d]*$|; (?:{BEFORE_LAST_ITEM})$")
OPENS_IN_LOWER_CASE = regex.compile(r"[\"'(\u2018\u201c]?\p{Ll}")
CAPTION = regex.compile(rf"(?:{CAPTIONED}) [\dA-Z][\d.]*[:.] ")
INLINE_LABEL = regex.compile(r"[:;,] \((?:\d|[a-z]|[ivx]{2,4})\) ")
LEADER = regex.compile(r"(?:\. ?){5}\W*\w{0,4}$")
NEARBY_LINES = 8
MOST_COLUMNS = 4
FEWEST_COLUMN_LINES = 5
MOST_STRAY_LINES = 4
LONGEST_INTERRUPTION = 40
"""A paragraph may go on after this many footnotes, captions or cells."""

Column = list[Line]


@dataclass
class LineGroup:
    """A paragraph's lines, with the page of each."""

    lines: list[tuple[int, Line]]
    is_aside: bool
    room: float
    """The unused width at the end of its last line, in points."""
    ends_column: bool


class _Measures(NamedTuple):
    body_size: float
    spacings: dict[int, float]
    """The usual distance between the lines of a paragraph, for each size of type."""

    def is_gap(self, above: Line, below: Line) -> bool:
        usual = self.spacings.get(round(above.size), 1.3 * above.size)
        return below.baseline - above.baseline > 1.2 * usual


def passages_of(pages: list[list[Line]]) -> list[LineGroup]:
    columns = [_columns(_column_by_column(lines)) for lines in pages]
    measures = _Measures(
        commonest_size(line for page in pages for line in page), _spacings(columns)
    )
    passages: list[LineGroup] = []
    for number, (lines, found) in enumerate(zip(pages, columns, strict=True), start=1):
        lowest = dict(sorted((round(line.size), line.baseline) for line in lines))
        for column in found:
            for passage in _passages_in(column, number, measures):
                if not any(line.text for _, line in passage.lines):
                    continue
                last = passage.lines[-1][1]
                passage.ends_column &= (
                    len(column) >= FEWEST_COLUMN_LINES
                    or last.baseline > lowest[round(last.size)] - last.size
                )
                if earlier := _continued_by(passage, passages):
                    earlier.lines += passage.lines
                    earlier.room, earlier.ends_column = passage.room, passage.ends_column
                else:
                    passages.append(passage)
    return passages


def _column_by_column(lines: list[Line]) -> Iterator[Line]:
    """Put the lines in reading order, since some programs draw columns row by row."""
    start = 0
    while start < len(lines):
        stacks = _side_by_side(lines, start)
        end = start + sum(map(len, stacks))
        if len(stacks) > 1 and all(map(_is_prose, stacks)):
            yield from chain.from_iterable(stacks)
        else:
            yield from lines[start:end]
        start = end


def _side_by_side(lines: list[Line], start: int) -> list[Column]:
    """The lines from `start` on, for as long as they go down the page in separate stacks."""
    stacks = [[lines[start]]]
    for index in range(start + 1, len(lines)):
        line, previous = lines[index], lines[index - 1]
        above = [stack for stack in stacks if _overlap(stack[-1], line)]
        is_beside = abs(line.baseline - previous.baseline) < line.size / 2
        if not above and is_beside and len(stacks) < MOST_COLUMNS:
            stacks.append([line])
        elif len(stacks) > 1 and len(above) == 1 and line.baseline > previous.baseline - line.size:
            above[0].append(line)
        else:
            break
    return stacks


def _is_prose(stack: Column) -> bool:
    """Whether sentences run from line to line, which tells a column of prose from a table's."""
    return (
        len(stack) >= FEWEST_COLUMN_LINES
        and sum(line.text.count(" ") for line in stack) >= 2.5 * len(stack)
        and sum(_reads_on(a, b) for a, b in pairwise(stack)) >= len(stack) / 3
    )


def _overlap(a: Line, b: Line) -> bool:
    return a.left < b.right and b.left < a.right


def _columns(lines: Iterable[Line]) -> list[Column]:
    columns: list[Column] = []
    for line in lines:
        # An indented line may start to the right of a short one, so the one above that counts too.
        recent = columns[-1][-2:] if columns else []
        is_lower = recent and line.baseline > recent[-1].baseline + line.size / 2
        if is_lower and any(_overlap(above, line) for above in recent):
            columns[-1].append(line)
        else:
            columns.append([line])
    return columns


def _spacings(pages: list[list[Column]]) -> dict[int, float]:
    pairs = (pair for columns in pages for column in columns for pair in pairwise(column))
    found = Counter(
        (round(a.size), round(b.baseline - a.baseline))
        for a, b in pairs
        if _reads_on(a, b) and b.baseline - a.baseline < 3 * a.size
    )
    return dict(size_and_spacing for size_and_spacing, _ in reversed(found.most_common()))


def _is_flush(a: Line, b: Line) -> bool:
    return abs(a.left - b.left) < a.size / 2


def _same_size(a: Line, b: Line) -> bool:
    return abs(a.size - b.size) < 0.06 * a.size


def _reads_on(line: Line, following: Line) -> bool:
    """Whether the words alone show that a sentence goes on in the following line."""
    return (
        bool(OPENS_IN_LOWER_CASE.match(following.text))
        and not _is_finished(line)
        and not _has_label(following)
    )


def _is_note_or_caption(line: Line) -> bool:
    return line.is_note or bool(CAPTION.match(line.text))


def _is_finished(line: Line) -> bool:
    return bool(FINISHED.search(line.text[-12:]))


def _is_full(room: float, following: Line) -> bool:
    """Whether a line with this much room to spare had none for the first word of the next."""
    return room < following.first_word_width + following.size


def _has_label(line: Line) -> bool:
    return line.is_labelled or bool(LABEL.fullmatch(line.text.partition(" ")[0]))


def _lists_inline(lines: list[Line]) -> bool:
    """Whether the lines end between two items of a list that runs within a sentence."""
    text = " ".join(line.text for line in lines)
    return text.endswith((",", ";", " and", " or")) and bool(INLINE_LABEL.search(text))


def _passages_in(column: Column, page: int, measures: _Measures) -> Iterator[LineGroup]:
    wrapped = [_reads_on(a, b) and not measures.is_gap(a, b) for a, b in pairwise(column)]
    widest = max(line.right for line in column)
    start = 0
    for index, line in enumerate(column):
        following = column[index + 1] if index + 1 < len(column) else None
        room = _edge(column, wrapped, index, widest) - line.right
        if (
            following
            and not measures.is_gap(line, following)
            and _goes_on(column, start, index, room)
        ):
            continue
        first = column[start]
        yield LineGroup(
            [(page, line) for line in column[start : index + 1]],
            is_aside=first.size < 0.94 * measures.body_size or _is_note_or_caption(first),
            room=room,
            ends_column=not following or following.is_note or following.size < 0.94 * line.size,
        )
        start = index + 1


def _edge(column: Column, wrapped: list[bool], index: int, widest: float) -> float:
    """The right margin near this line, which quotations and pictures vary within a column."""
    line = column[index]
    before = range(max(0, index - NEARBY_LINES), index)
    after = range(index + 1, min(index + NEARBY_LINES, len(wrapped)))
    sides = ([column[n].right for n in side if wrapped[n]] for side in (before, after))
    edges = [
        median(ends) if ends and max(ends) > line.right - 4 * line.size else widest
        for ends in sides
    ]
    # The margins above and below may differ. A line that ends a sentence is measured by the wider
    # one, which makes it likelier to count as short and so to end its paragraph.
    return max(edges) if _is_finished(line) else min(edges)


def _goes_on(column: Column, start: int, index: int, room: float) -> bool:
    """Whether the paragraph from `start` to `index` takes in the line directly below."""
    first, line, following = column[start], column[index], column[index + 1]
    if following.is_labelled or line.is_typed or LEADER.search(line.text[-40:]):
        return False
    is_full = _is_full(room, following)
    if _reads_on(line, following):
        is_like = abs(line.size - following.size) < 0.2 * line.size
        return is_like and (is_full or line.right - line.left > room / 2)
    if not (is_full and _same_size(line, following)):
        return False
    is_finished = _is_finished(line)
    if _has_label(following):
        # A label may also start a line by chance, in a list that runs within its sentence.
        above = column[max(start, index - NEARBY_LINES) : index + 1]
        if _is_flush(line, following) and _lists_inline(above):
            return True
        nearby = column[start : start + 1] + column[index + 2 : index + NEARBY_LINES]
        if any(_has_label(other) and _is_flush(other, following) for other in nearby):
            return False
        return not is_finished or (line is not first and _is_flush(line, following))
    if line is first and line.is_bold and not following.is_bold:
        return False
    is_indented = line is not first and following.left > line.left + line.size / 2
    return not (is_finished and is_indented)


def _continued_by(passage: LineGroup, earlier: list[LineGroup]) -> LineGroup | None:
    """Find the paragraph that this passage continues, looking back past notes and captions."""
    page, line = passage.lines[0]
    if line.is_labelled or CAPTION.match(line.text):
        return None
    # A running head on too few pages is not recognized, so stray single lines are skipped here.
    for candidate in reversed(earlier[-MOST_STRAY_LINES - 1 :]):
        last_page, last = candidate.lines[-1]
        if len(candidate.lines) > 1:
            is_cut = page == last_page + 1 and _same_size(last, line) and _reads_on(last, line)
            if is_cut and _is_rest(candidate, passage):
                return candidate
            break
    for candidate in reversed(earlier[-LONGEST_INTERRUPTION:]):
        last_page, last = candidate.lines[-1]
        if page > last_page + 2:
            break
        is_set_apart = _is_note_or_caption(candidate.lines[0][1]) and not passage.is_aside
        if _same_size(last, line) and not is_set_apart:
            return candidate if _is_rest(candidate, passage) else None
        if not (candidate.is_aside or passage.is_aside):
            break
    return None


def _is_rest(earlier: LineGroup, passage: LineGroup) -> bool:
    (last_page, last), (page, line) = earlier.lines[-1], passage.lines[0]
    is_long = len(earlier.lines) > 1 or last.text.count(" ") >= 4
    is_beside = page == last_page and abs(earlier.lines[0][1].baseline - line.baseline) < line.size
    is_next_cell = is_beside and len(earlier.lines) < FEWEST_COLUMN_LINES
    if is_next_cell or last.is_typed or (page == last_page and line.right < last.left):
        return False
    if _reads_on(last, line):
        return is_long and _is_full(earlier.room / 2, line)
    if not (is_long and earlier.ends_column and _is_full(earlier.room, line)):
        return False
    is_heading = len(passage.lines) == 1 and not (passage.ends_column or _is_finished(line))
    if is_heading or last.is_bold != line.is_bold or LEADER.search(last.text[-40:]):
        return False
    if _has_label(line) and _lists_inline([part for _, part in earlier.lines[-NEARBY_LINES:]]):
        return True
    if not _is_finished(last):
        return not (_has_label(line) and _has_label(earlier.lines[0][1]))
    # The period may be an abbreviation's, so the text is joined and the sentence splitter decides.
    is_indented = len(passage.lines) > 1 and line.left > passage.lines[1][1].left + line.size / 2
    return not (is_indented or _has_label(line))
