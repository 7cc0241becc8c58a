"""Markdown's prose. It is read by way of HTML, which any Markdown may also contain."""

import html
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import pyromark
from pyromark import Options

from ...text.markup.reading import masked_html
from ...text.masking import CONTINUED, HIDDEN
from ...text.omissions import FOOTNOTE_MARK, HIDDEN_TEXT, NOT_PROSE, STRUCK_OUT, Masked, Omission
from .markdown_extensions import without_extensions

OPTIONS = (
    Options.ENABLE_DEFINITION_LIST
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TABLES
    | Options.ENABLE_TASKLISTS
)
BLOCK_BREAK = "</s></strike></del><hr>"
"""This ends each block, so that an unclosed `<s>` strikes out no more than its own paragraph."""
CODE = ("<pre><code>", "</code></pre>")
TAGS = {
    "Emphasis": ("<em>", "</em>"),
    "Strong": ("<strong>", "</strong>"),
    "Link": ("<span>", "</span>"),
    "Strikethrough": ("<del>", "</del>"),
    # Like a picture's description, this element is set within a line and is never read.
    "Image": ("<rt>", "</rt>"),
    "TableCell": ("<table><td>", "</table>"),
    "HtmlBlock": ("", ""),
}
MARKER = re.compile(r"\s*+((?:[-+*]|\d++[.)])[ \t])")
SWALLOWING_TAG = re.compile(
    r"<(?:iframe|math|noembed|noframes|noscript|plaintext|script|select|style|svg|template|textarea"
    r"|title|video|audio|canvas|dialog|xml|xmp|pre)\b",
    re.IGNORECASE,
)
"""In a sentence, such a tag is only being mentioned. Parsed, it would hide the rest of the file."""
WORDY_SYNTAX = re.compile(
    r"""
      \]\( (?:[^\s()]|\([^\s()]*+\))*+ | \]\[ [^\[\]\n]*+ \]     # A link's target.
    | ^[ \t]*+ \[ (?: \^[^\]\n]++\]: | [^\]\n]++\]:[ \t]*+\S*+ )  # A note's or a link's name.
    | ^[ \t>]*+ (?:```|~~~|:::|!!!) [`~:!]*+\ ?[\w-]*+ | \[[xX]\] | \{\#[\w-]++\}
    """,
    re.MULTILINE | re.VERBOSE,
)
STRETCH = re.compile(rf"[^\s{HIDDEN}][^{HIDDEN}]*+")
REASONS = {"{--": STRUCK_OUT, "{>>": HIDDEN_TEXT, "[^": FOOTNOTE_MARK}


def masked_markdown(source: str) -> Masked:
    rendering = _MarkdownAsHtml(without_extensions(source))
    page = "".join(rendering.parts)
    shown, omissions = masked_html(page)
    characters = [HIDDEN] * (len(source) + 1)
    for character, place in zip(shown, rendering.places, strict=True):
        if character != HIDDEN and (character != CONTINUED or characters[place] == HIDDEN):
            characters[place] = character
    omissions = [
        omission._replace(start=rendering.places[omission.start]) for omission in omissions
    ]
    return Masked("".join(characters[:-1]), [*omissions, *_unrendered(source, rendering)])


def _unrendered(source: str, rendering: "_MarkdownAsHtml") -> Iterator[Omission]:
    """The words that never reached the HTML, such as front matter or a row's surplus cells."""
    rest = list(WORDY_SYNTAX.sub(lambda syntax: HIDDEN * len(syntax[0]), source))
    for start, end in rendering.taken:
        for place in range(start, end):
            if rendering.source[place] == source[place]:
                rest[place] = HIDDEN
    for stretch in STRETCH.finditer("".join(rest)):
        if any(map(str.isalnum, text := stretch[0].strip())):
            reason = next((r for sign, r in REASONS.items() if sign in text), NOT_PROSE)
            yield Omission(stretch.start(), reason, text)


class _MarkdownAsHtml:
    """Markdown as HTML, with the place in the source of each of its characters."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.parts: list[str] = []
        self.places: list[int] = []
        self.taken = [(0, 0)]
        """The stretches of the source that are in the HTML."""
        self._closing_tags: list[str] = []
        self._marker: tuple[int, int] | None = None
        # The parser's offsets count UTF-8 bytes. Each byte but 10xxxxxx starts a new character.
        offsets = [0, *accumulate(byte & 0xC0 != 0x80 for byte in source.encode())]
        for event, span in pyromark.events_with_range(source, options=OPTIONS):
            self._add(*_named(event), offsets[span["start"]], offsets[span["end"]])

    def _add(self, kind: str, value: Any, start: int, end: int) -> None:
        if kind == "Start":
            self._open(*_named(value), start)
        elif kind == "End":
            self._marker = None
            self._tag(self._closing_tags.pop())
        elif kind == "Text" and value != self.source[start:end]:  # It is an entity.
            self._copy(start, end)
        elif kind == "Text":
            self._text(start, value)
        elif kind == "Code":
            self._code(start, end)
        elif kind == "InlineHtml" and SWALLOWING_TAG.match(value):
            self._text(start, self.source[start:end])
        elif kind in ("Html", "InlineHtml"):
            self._copy(start, end)
        elif kind in ("SoftBreak", "HardBreak"):
            self._tag("<br>")

    def _open(self, name: str, details: Any, start: int) -> None:
        opening, closing = TAGS.get(name, (BLOCK_BREAK, BLOCK_BREAK))
        if name == "CodeBlock":
            # Indented text may be prose, so it is judged as preformatted text is in HTML.
            opening, closing = ("<pre>", "</pre>") if details == "Indented" else CODE
        elif name == "Item":
            marker = MARKER.match(self.source, start)
            self._marker = marker.span(1) if marker else None
        elif name in TAGS:
            self._show_marker()
        self._tag(opening)
        self._closing_tags.append(closing)

    def _show_marker(self) -> None:
        """An item's marker waits for its first text, so that the two share a paragraph."""
        if marker := self._marker:
            self._marker = None
            self._copy(*marker)

    def _code(self, start: int, end: int) -> None:
        """Code is read as one name, whatever spaces it has."""
        written = self.source[start:end]
        name = written.strip("`").strip()
        self._text(start + written.index(name), re.sub(r"\s", "_", name))

    def _text(self, start: int, text: str) -> None:
        self._show_marker()
        for place, character in enumerate(text, start):
            escaped = html.escape(character) if character in "&<" else character
            self.parts.append(escaped)
            self.places += [place] * len(escaped)
        self.taken.append((start, start + len(text)))

    def _copy(self, start: int, end: int) -> None:
        self._show_marker()
        self.parts.append(self.source[start:end])
        self.places += range(start, end)
        self.taken.append((start, end))

    def _tag(self, tag: str) -> None:
        """Add a tag, placed at the end of the last text, where the source has its own markup."""
        self.parts.append(tag)
        self.places += [self.taken[-1][1]] * len(tag)


def _named(event: Any) -> tuple[str, Any]:
    """Unpack an event, which the parser gives as a name alone or as a name with a value."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
