"""The documents of a plain text file."""

import io
from collections.abc import Callable, Iterator
from functools import partial

from ..files.reading import NOT_UTF8, UNDECODED, Lines, too_long
from ..labelling.inputs import LINE_END, MAX_DOCUMENT_CHARACTERS, line_starts
from ..record.places import Place
from ..text.layout import LIST_MARKER, are_rows
from ..text.masking import BLOCK_END
from ..text.paging import is_page_number, turns_page
from .document import Document, Source
from .wrapping import SAMPLE_CHARACTERS, Wrapping, is_finished

UNITS = ("line", "paragraph", "file")
PIECE_CHARACTERS = 1_000_000
"""Prose is read in pieces of about this size, cut between paragraphs."""
PAGE_GAP = 500
"""The most characters that may stand between the words of two pages."""

Passage = Callable[[str, Lines], str]
"""Takes a line, and gives it with as many of the next lines as belong to it."""


def read_text(source: Source, lines: Lines, by: str | None) -> Iterator[Document]:
    if by == "file":
        yield from whole_file(source, lines)
        return
    passage: Passage = _paragraph if by == "paragraph" else lambda line, lines: line
    if by is None and not lines.stream.isatty():
        wrapping = Wrapping(lines.peek(SAMPLE_CHARACTERS))
        if wrapping.is_prose:
            yield from _pieces(source, lines, _paragraph, "paragraph")
            return
        if number := wrapping.unclear_line:
            raise ValueError(
                f"{Place(lines.name, number)}: cannot tell whether this line goes on in the next; "
                "pass --by paragraph for wrapped prose, or --by line for a document on each line"
            )
        passage = partial(_whole_line, wrapping)
        if source.in_folder:
            yield from _pieces(source, lines, passage, "line")
            return
    for place, line in lines:
        if not line.isspace():
            text = passage(line, lines)
            yield text_document(place, text, by or "line", source.numbered(place.line))


def whole_file(
    source: Source, lines: Lines, limit: int = MAX_DOCUMENT_CHARACTERS
) -> Iterator[Document]:
    text = io.StringIO(newline="")
    for _, line in lines:
        text.write(line[: limit + 1])
        if text.tell() > limit:
            break
    if content := text.getvalue():
        yield text_document(Place(lines.name, 1), content, "file", source.id, limit)


def text_document(
    place: Place, text: str, unit: str, name: str, limit: int = MAX_DOCUMENT_CHARACTERS
) -> Document:
    if len(text) > limit:
        remedy = "split it" if unit == "line" else "split it, or read plain text with --by line"
        return Document(str(place), ValueError(f"{too_long(unit, limit)}; {remedy}"))
    if bad := UNDECODED.search(text):
        breaks = len(LINE_END.findall(text, 0, bad.start()))
        return Document(str(place._replace(line=place.line + breaks)), ValueError(NOT_UTF8))
    return Document(str(place), {"text": text, "id": name, "first_line": place.line}, len(text))


def _whole_line(wrapping: Wrapping, opening: str, lines: Lines) -> str:
    """Read a line, and any next lines that continue its sentence, its list or its table."""
    parts, size, in_list = [opening], len(opening), False
    while size <= MAX_DOCUMENT_CHARACTERS:
        last, following = parts[-1], "".join(lines.peek(1))
        in_list = in_list or last.rstrip().endswith(":")
        belongs = (in_list and LIST_MARKER.match(following)) or are_rows(last, following)
        if not ((belongs and size < PIECE_CHARACTERS) or wrapping.goes_on(last, following)):
            break
        parts.append(next(lines)[1])
        size += len(following)
    return "".join(parts)


def _paragraph(opening: str, lines: Lines) -> str:
    """Read up to the next blank line. Of an overlong paragraph, keep only enough to refuse it."""
    text = io.StringIO(newline="")
    text.write(last := opening[: MAX_DOCUMENT_CHARACTERS + 1])
    while text.tell() <= MAX_DOCUMENT_CHARACTERS:
        goes_on = "".join(lines.peek(1)).strip()
        if not (more := [next(lines)[1]] if goes_on else _page_break(last, lines)):
            return text.getvalue()
        for line in more:
            text.write(last := line[: MAX_DOCUMENT_CHARACTERS + 1])
    lines.skip_paragraph()
    return text.getvalue()


def _page_break(last: str, lines: Lines) -> list[str]:
    """If a page ends within a sentence here, read on to the sentence's next line."""
    if is_finished(last.rstrip()) or not turns_page("".join(ahead := lines.peek(PAGE_GAP))):
        return []
    wordy = (n for n, line in enumerate(ahead, 1) if line.strip() and not is_page_number(line))
    return [next(lines)[1] for _ in range(next(wordy, 0))]


def _pieces(source: Source, lines: Lines, passage: Passage, unit: str) -> Iterator[Document]:
    """Yield the file in pieces whose offsets count from its start. Later ids add their line."""
    parts: list[str] = []
    starts: list[int] = []
    start, origin, size = Place(lines.name, 1), 0, 0

    def piece() -> Iterator[Document]:
        if (text := "".join(parts)).strip():
            name = source.id + (f":{start.line}" if origin else "")
            item = {"text": text, "id": name, "first_line": start.line, "line_starts": starts}
            yield Document(str(start), item | ({"offset": origin} if origin else {}), size)

    for place, line in lines:
        text = line if line.isspace() else passage(line, lines)
        checked = text_document(place, text, unit, "")
        bad = isinstance(checked.item, ValueError)
        if not bad:
            ends_here = unit == "line" and text[-1] in "\r\n"
            parts.append(text[:-1] + BLOCK_END if ends_here else text)
            starts += [size + offset for offset in line_starts(text)]
            size += len(text)
        if bad or size > PIECE_CHARACTERS:
            yield from piece()
            yield from [checked] if bad else ()
            lines.finish_line()
            parts, starts, size = [], [], 0
            start, origin = place._replace(line=lines.number + 1), lines.position
    yield from piece()
