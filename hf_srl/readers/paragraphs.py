"""Joins the paragraphs of a PDF or Word file into one input, with their pages or numbers."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..text.layout import LIST_MARKER
from .document import Document, Source

PIECE_CHARACTERS = 1_000_000
"""A longer file is cut between paragraphs into pieces of about this size."""
BULLET = "\u2022"
COMMENT = "it is a comment"
PICTURE = "it is a picture or a chart"
UNREADABLE = "its font does not say which letters it shows; run OCR on the file"
SCAN_SHARE = 1 / 3
"""A picture that takes this much of a page may be a scan."""


class PlacedParagraph(NamedTuple):
    text: str
    places: list[tuple[int, int]]
    """Each character at which a page or a paragraph starts, with its number."""
    is_aside: bool = False
    """Whether it stands outside the running text, as a footnote does."""


def as_documents(
    source: Source, paragraphs: Iterable[PlacedParagraph], unit: str
) -> Iterator[Document]:
    """Join the paragraphs with blank lines. Each section's meta has its number under `unit`."""
    texts: list[str] = []
    sections: list[dict[str, Any]] = []
    origin = size = 0

    def piece() -> Document:
        item: dict[str, Any] = {"text": "\n\n".join(texts), "id": source.id, "sections": sections}
        if origin:
            item |= {"id": f"{source.id}:{sections[0]['meta'][unit]}", "offset": origin}
        return Document(source.path, item, size)

    for text, places, _ in _with_lists_unbroken(paragraphs):
        room = 2 * PIECE_CHARACTERS if LIST_MARKER.match(text) else PIECE_CHARACTERS
        if texts and size + len(text) > room:
            yield piece()
            texts, sections, origin, size = [], [], origin + size, 0
        for start, number in places:
            if not sections or sections[-1]["meta"][unit] != number:
                sections.append({"start": size + start, "meta": {unit: number}})
        texts.append(text)
        size += len(text) + 2
    if texts:
        yield piece()


def _with_lists_unbroken(paragraphs: Iterable[PlacedParagraph]) -> Iterator[PlacedParagraph]:
    """Move footnotes and other asides after a list, so that its items stay with their lead-in."""
    waiting: list[PlacedParagraph] = []
    for paragraph in paragraphs:
        if paragraph.is_aside:
            waiting.append(paragraph)
            continue
        if not LIST_MARKER.match(paragraph.text):
            yield from waiting
            waiting = []
        yield paragraph
    yield from waiting
