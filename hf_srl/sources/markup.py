"""Markdown and HTML, with all but their prose masked."""

import html
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import TYPE_CHECKING

from ..files.reading import Lines
from ..modeling.masking import BLOCK_END, CONTINUED, HIDDEN, MASKS
from ..modeling.splitting_layout import LIST_MARKER
from .document import Document, Source
from .plain import LINE_END, whole_file

if TYPE_CHECKING:
    from markdown_it.token import Token

ENTITY = re.compile(r"&(?:#\d{1,8}|#[xX][0-9a-fA-F]{1,8}|\w{1,32});")
BLANK_LINES = re.compile(r"(?:[ \t]*+(?:\r\n?|\n)){2,}")
NO_PROSE = frozenset(
    "button math nav noscript pre script select style svg template textarea title".split()
)
INLINE = frozenset(
    "a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr q s "
    "samp small span strike strong sub sup time tt u var wbr".split()
)
FORMATTING = INLINE | frozenset("blockquote br div h1 h2 h3 h4 h5 h6 hr li ol p ul".split())
TAG = re.compile(r"<(/?)([a-z][^\s/<>]*+)([^<>]*+>)?", re.IGNORECASE)
FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*+(?>\r\n?|\n)[\w\"#].*?[\r\n]\1[ \t]*+(?=[\r\n]|$)", re.DOTALL
)
LINK_END = re.compile(r"\](?:\((?:[^()\\]|\\.|\([^()]*+\))*+\)|\[[^\]]*+\])?", re.DOTALL)
FOOTNOTE = re.compile(r"\[\^[^\]\s]{1,40}\]:?")
LEAST_WORDS_IN_CELL = 4


def read_marked_up(source: Source, lines: Lines, format: str) -> Iterator[Document]:
    for document in whole_file(source, lines):
        if isinstance(item := document.item, dict):
            mask = Mask(item["text"])
            mask_html(mask, 0, len(mask.source)) if format == "html" else mask_markdown(mask)
            item["text"] = "".join(mask.characters)
        yield document


def masked_cell(text: str) -> str:
    """Scraped text keeps tags such as `<br />`. A cell with any other kind may be about tags."""
    tags = [(closes, name.lower(), rest) for closes, name, rest in TAG.findall(text)]
    is_formatting = all(name in FORMATTING and rest for _, name, rest in tags)
    if not (is_formatting and any(closes or name == "br" for closes, name, _ in tags)):
        return text
    mask_html(mask := Mask(text), 0, len(text))
    return "".join(mask.characters)


class Mask:
    """A source that starts out wholly hidden."""

    def __init__(self, source: str) -> None:
        self.source, self.characters = source, [HIDDEN] * len(source)

    def show(self, start: int, end: int) -> None:
        self.characters[start:end] = self.source[start:end]

    def spell(self, start: int, end: int, text: str) -> None:
        self.characters[start:end] = text.ljust(end - start, CONTINUED)[: end - start]

    def hide(self, start: int, end: int) -> None:
        self.characters[start:end] = HIDDEN * (end - start)

    def end_block(self, place: int) -> None:
        self.characters[place : place + 1] = BLOCK_END * (place < len(self.source))

    def judge_cell(self, start: int, end: int) -> None:
        """A table's cell is prose only if it reads like a sentence."""
        text = MASKS.sub("", "".join(self.characters[start:end])).strip()
        if len(text.split()) < LEAST_WORDS_IN_CELL and not (" " in text and text[-1] in ".!?"):
            self.hide(start, end)


def mask_html(mask: Mask, start: int, end: int) -> None:
    parser = _Html(mask, start, end)
    parser.feed(mask.source[start:end])
    parser.close()
    parser.settle(end)


class _Html(HTMLParser):
    def __init__(self, mask: Mask, start: int, end: int) -> None:
        super().__init__()
        self.mask = mask
        self.lines = [start, *(start + m.end() for m in re.finditer("\n", mask.source[start:end]))]
        self.text_start: int | None = None
        self.cell_start: int | None = None
        self.skipped: list[str] = []
        self.item: int | None = None
        self.last_shown = ""

    def place(self) -> int:
        line, column = self.getpos()
        return self.lines[line - 1] + column

    def settle(self, end: int) -> int:
        """The parser tells where text starts, and the next thing tells where it ended."""
        start, self.text_start, mask = self.text_start, None, self.mask
        if start is not None and not self.skipped and (text := mask.source[start:end]):
            mask.show(start, end)
            for entity in ENTITY.finditer(mask.source, start, end):
                mask.spell(*entity.span(), html.unescape(entity[0]))
            for blank in BLANK_LINES.finditer(mask.source, start, end):
                mask.spell(*blank.span(), " " * len(blank[0]))
            self.last_shown = text[-1]
            if self.item is not None and text.strip():  # An item gets its bullet with its text.
                mask.spell(self.item + 1, self.item + 3, "\u2022")
                mask.spell(self.item + 3, self.item + 4, " ")
                self.item = None
        return end

    def handle_data(self, data: str) -> None:
        self.text_start = self.place() if self.text_start is None else self.text_start

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        place = self.settle(self.place())
        is_footnote = tag == "sup" and not self.last_shown.isalnum()
        if tag in NO_PROSE or is_footnote:
            self.skipped.append(tag)
        self._part(tag, place)
        if tag in ("td", "th"):
            self.cell_start = place + 1
        elif tag == "li" and not self.skipped:
            self.item = place

    def handle_endtag(self, tag: str) -> None:
        place = self.settle(self.place())
        if tag in self.skipped:
            del self.skipped[len(self.skipped) - 1 - self.skipped[::-1].index(tag) :]
        self._part(tag, place)

    def handle_comment(self, data: str) -> None:
        self.settle(self.place())

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def _part(self, tag: str, place: int) -> None:
        if tag in ("td", "th", "tr", "table") and self.cell_start is not None:
            self.mask.judge_cell(self.cell_start, place)
            self.cell_start = None
        if tag == "br":
            self.mask.spell(place, place + 1, "\n")
        elif tag not in INLINE and (self.item is None or tag in ("li", "ul", "ol")):
            self.mask.end_block(place)
            self.item = None


def mask_markdown(mask: Mask) -> None:
    """The parser gives each block's lines. Within those, its pieces of text are sought in order."""
    from markdown_it import MarkdownIt

    source = mask.source
    if matter := FRONT_MATTER.match(source):
        source = re.sub(r"[^\r\n]", " ", matter[0]) + source[matter.end() :]
    starts = [0, *(match.end() for match in LINE_END.finditer(source)), len(source)]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("text_join")
    # A footnote's definition is prose, but would pass for that of a link.
    tokens = parser.parse(FOOTNOTE.sub(lambda m: m[0].replace(":", ""), source))
    place, in_cell = 0, False
    for token in tokens:
        if token.type in ("td_open", "th_open", "td_close", "th_close"):
            in_cell = token.nesting > 0
        if token.map is None:
            continue
        start, end = (starts[min(line, len(starts) - 1)] for line in token.map)
        place = max(place, start)
        if token.type == "html_block":
            mask_html(mask, start, end)
            mask.end_block(end - 1)
        elif token.type == "list_item_open" and (marker := LIST_MARKER.search(source, place, end)):
            mask.show(*marker.span())
            place = marker.end()
        elif token.type == "inline":
            first, place = place, _mask_inline(mask, token.children or [], place, end)
            if in_cell:
                mask.judge_cell(first, place)
            mask.end_block(place)
            place += 1
    for footnote in FOOTNOTE.finditer(source):
        mask.hide(*footnote.span())


def _mask_inline(mask: Mask, tokens: "list[Token]", place: int, end: int) -> int:
    source = mask.source

    def passed(text: str) -> tuple[int, int]:
        nonlocal place
        if (start := source.find(text, place, end)) < 0:
            return place, place
        place = start + len(text)
        return start, place

    for token in tokens:
        if token.type in ("text", "code_inline"):
            passed(token.markup)
            # The parser rewrites a few characters, such as an escaped bar in a table.
            for word in re.findall(r"[^\s|\ufffd]+|[|\ufffd]", token.content):
                after = place
                start, _ = passed(word)
                spaced = source[after:start].isspace()
                mask.show(after if spaced else start, place)
                if spaced and token.type == "code_inline":  # Code is a name, not a clause.
                    mask.spell(after, start, "_")
            if token.content[-1:].isspace() and token.type == "text":
                mask.show(*passed(token.content[-1]))
            passed(token.markup)
        elif token.type == "text_special":
            mask.spell(*passed(token.markup), token.content)
        elif token.type in ("softbreak", "hardbreak"):
            if line_end := LINE_END.search(source, place, end):
                mask.show(*line_end.span())
                place = line_end.end()
        elif token.type == "html_inline":
            start, _ = passed(token.content)
            if token.content.lower().startswith("<br") and start < place:
                mask.spell(start, start + 1, " ")
        elif token.type == "image" or (token.type == "link_close" and token.markup != "autolink"):
            passed(token.content)
            place = link.end() if (link := LINK_END.search(source, place, end)) else place
        elif token.type.startswith("link_"):
            passed({"link_open": "<", "link_close": ">"}[token.type] if token.markup else "[")
        else:
            passed(token.markup)
    return place
