"""The paragraphs that a browser shows of some HTML, each as pieces of the source.

Every run of text becomes either a piece or an omission.
"""

import html
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import regex

from ..omissions import FOOTNOTE_MARK, FURNITURE, HIDDEN_TEXT, NOT_PROSE, STRUCK_OUT, Omission
from ..raised import raised_text
from .browser import parse_as_browser
from .elements import BLOCKS, HEADINGS, INLINE, HtmlElement
from .preformatted import is_code
from .stamps import RUN, SPACE, STAMPED, stamped, unstamped
from .tags import BRACKET, only_true_tags

UNSHOWN = dict.fromkeys("audio canvas iframe noembed noframes noscript video".split(), HIDDEN_TEXT)
UNSHOWN |= dict.fromkeys("annotation math rp rt svg title xml xmp".split(), NOT_PROSE)
UNSHOWN |= dict.fromkeys(("datalist", "select", "textarea"), FURNITURE)
"""The elements whose text is never prose, each with the reason that is given."""
PROGRAMS = ("script", "style")
LINKED_MARK = regex.compile(r"\[\w{1,4}\]|[#*\u00a7\u00b6\u2020\u2021\u21a9\u2191^][\ufe0e\ufe0f]?")
MAY_SET_BACKGROUND = regex.compile("background|bgcolor|bg-|stylesheet|@import", regex.IGNORECASE)
MOST_NODES_IN_MARK = 60
ENDS_A_CLAUSE = regex.compile(r"""[.!?;:,\u2026][)"'\u2019\u201d]*\Z""")
TEXT_IN_MARKUP = regex.compile(
    r"""<!--(?!\[)(?P<comment>.*?)(?:-->|\Z)
      | <img\s [^<>]*? (?<=\s) alt \s*+=\s*+ (?P<quote>["']) (?P<picture>[^<]*?) (?P=quote)""",
    regex.DOTALL | regex.IGNORECASE | regex.VERBOSE,
)


class Surroundings(NamedTuple):
    """What a piece of text inherits from the elements around it."""

    block: HtmlElement
    keeps_spaces: bool
    address: str | None = None
    """The target of the link that it is in."""
    in_navigation: bool = False
    """Whether it is in a `<nav>` that was never closed, where only the links are navigation."""
    is_power: bool = False


class TextRun(NamedTuple):
    """Text with no tag inside it, as the source spells it."""

    start: int
    text: str
    gap: str
    """The white space that a browser shows before it."""
    around: Surroundings


class ShownParagraph:
    def __init__(self) -> None:
        self.is_item = False
        self.pieces: list[TextRun] = []

    @property
    def block(self) -> HtmlElement:
        return self.pieces[0].around.block

    @cached_property
    def text(self) -> str:
        return html.unescape("".join(piece.gap + piece.text for piece in self.pieces)).strip()

    @cached_property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def ends_a_clause(self) -> bool:
        return self.words > 1 and bool(ENDS_A_CLAUSE.search(self.text))


class ShownText:
    """What a reader takes in of a page, or with `in_plain_text` of a text that has a few tags.

    In plain text the lines outside blocks stay as they are, and a tag may be only mentioned.
    """

    def __init__(self, source: str, in_plain_text: bool = False) -> None:
        self.source, self._markup = source, only_true_tags(source, in_plain_text)
        with_stamps = stamped(self._markup)
        self.root = parse_as_browser(with_stamps)
        self.omissions: list[Omission] = []
        self._paragraphs = [ShownParagraph()]
        self._gap, self._after_break = "", False
        self._is_white = not MAY_SET_BACKGROUND.search(source)
        self._unread = set(map(int, STAMPED.findall(with_stamps)))
        self._walk(Surroundings(self.root, keeps_spaces=in_plain_text))
        self._omit_the_rest()
        self.paragraphs = [paragraph for paragraph in self._paragraphs if paragraph.pieces]

    def _walk(self, outermost: Surroundings) -> None:
        # Unclosed tags can nest deeper than Python lets a function recurse.
        stack = [(iter(self.root.children), outermost, False)]
        while stack:
            children, around, is_block = stack[-1]
            node = next(children, None)
            if node is None:
                stack.pop()
                if is_block:
                    self._end_paragraph()
                    self._paragraphs[-1].is_item &= around.block.tag != "li"
            elif isinstance(node, str):
                self._add_text(node, around)
            elif node.tag in PROGRAMS:
                self._take(node)
            elif reason := self._reason_to_omit(node, around):
                self._omit(node, reason)
            else:
                inner = self._enter(node, around)
                stack.append((iter(node.children), inner, inner.block is node))

    def _reason_to_omit(self, element: HtmlElement, around: Surroundings) -> str | None:
        tag = element.tag
        if element.is_struck_out:
            return STRUCK_OUT
        if element.is_hidden or (self._is_white and element.is_white):
            return HIDDEN_TEXT
        if _is_raised(element) and _opening(element) and not self._as_raised(element, around):
            return FOOTNOTE_MARK
        if tag == "a" and around.in_navigation:
            return FURNITURE
        if tag == "a" and "#" in element.attributes.get("href", ""):
            return FOOTNOTE_MARK if LINKED_MARK.fullmatch(_opening(element)) else None
        folds_a_section = tag == "button" and around.block.tag in HEADINGS
        if tag in ("button", "nav") and element.is_closed and not folds_a_section:
            return FURNITURE
        if tag == "pre" and around.block.tag != "pre":
            return NOT_PROSE if _holds(element, "code") or is_code(_text(element)) else None
        return UNSHOWN.get(tag)

    def _as_raised(self, element: HtmlElement, around: Surroundings) -> str:
        """How raised text reads. A number with a link is never a power."""
        pieces = self._paragraphs[-1].pieces
        is_apart = self._gap or not pieces or around.address or _holds(element, "a")
        return raised_text("" if is_apart else pieces[-1].text, _opening(element))

    def _enter(self, element: HtmlElement, around: Surroundings) -> Surroundings:
        tag = element.tag
        if tag == "br":
            if self._after_break:
                self._end_paragraph()
            self._gap, self._after_break = "\n", True
        elif tag == "img":
            self._gap = self._gap or " "
        elif _is_raised(element):
            return around._replace(is_power=self._as_raised(element, around) != _opening(element))
        elif tag == "a" and "href" in element.attributes:
            return around._replace(address=element.attributes["href"])
        elif _is_block(element) and not (tag == "button" and element.is_closed):
            self._end_paragraph()
            self._paragraphs[-1].is_item |= tag == "li"
            in_pre = "pre" in (tag, around.block.tag)
            return around._replace(
                block=element,
                keeps_spaces=in_pre or (around.keeps_spaces and not element.is_closed),
                in_navigation=around.in_navigation or tag == "nav",
            )
        return around

    def _add_text(self, text: str, around: Surroundings) -> None:
        before, *runs = STAMPED.split(text)
        self._add_space(before, around)
        for start, decoded in zip(map(int, runs[::2]), runs[1::2], strict=True):
            self._unread.discard(start)
            piece = TextRun(start, self._run_at(start), self._gap, around)
            self._paragraphs[-1].pieces.append(piece)
            self._gap, self._after_break = "", False
            self._add_space(decoded[len(decoded.rstrip(SPACE)) :], around)

    def _run_at(self, start: int) -> str:
        run = RUN.match(self._markup, start)
        assert run is not None
        return self.source[start : run.end()].rstrip(SPACE)

    def _add_space(self, space: str, around: Surroundings) -> None:
        if around.keeps_spaces and space.count("\n") > 1:
            self._end_paragraph()
        elif around.keeps_spaces and "\n" in space:
            self._gap = "\n"
        elif space:
            self._gap = self._gap or ("\t" if around.keeps_spaces and "\t" in space else " ")

    def _end_paragraph(self) -> None:
        if self._paragraphs[-1].pieces:
            self._paragraphs.append(ShownParagraph())

    def _take(self, element: HtmlElement) -> list[int]:
        """Count the element's runs as dealt with, and give their starts."""
        texts = (node for node in element.descendants() if isinstance(node, str))
        starts = [int(start) for text in texts for start in STAMPED.findall(text)]
        self._unread.difference_update(starts)
        return starts

    def _omit(self, element: HtmlElement, reason: str) -> None:
        text = _text(element)
        if starts := self._take(element):
            self.omissions.append(Omission(starts[0], reason, " ".join(text.split())))
        if reason == HIDDEN_TEXT:
            return
        if element.tag in BLOCKS and element.tag != "button":
            self._end_paragraph()
        elif text[-1:].isspace():
            self._gap = self._gap or " "

    def _omit_the_rest(self) -> None:
        """List comments and descriptions of pictures, and then any run that the tree lacks."""
        for found in TEXT_IN_MARKUP.finditer(self._markup):
            reason = NOT_PROSE if found["picture"] else HIDDEN_TEXT
            if text := (found["picture"] or found["comment"] or "").strip():
                self.omissions.append(Omission(found.start(), reason, html.unescape(text)))
                self._unread.difference_update(range(*found.span()))
        for start in self._unread:
            if any(map(str.isalnum, text := self._run_at(start))):
                self.omissions.append(Omission(start, HIDDEN_TEXT, html.unescape(text)))


def _is_raised(element: HtmlElement) -> bool:
    return element.tag == "sup" or element.style.get("vertical-align") == "super"


def _is_block(element: HtmlElement) -> bool:
    display = element.style.get("display")
    if element.tag in BLOCKS:
        return not (element.tag == "div" and display == "inline")
    is_drop_cap = element.style.get("float", "none") != "none" and len(_opening(element)) <= 2
    return display in ("block", "flex", "grid", "list-item") and not is_drop_cap


def _holds(element: HtmlElement, tag: str) -> bool:
    nodes = islice(element.descendants(), MOST_NODES_IN_MARK)
    return any(isinstance(node, HtmlElement) and node.tag == tag for node in nodes)


def _opening(element: HtmlElement) -> str:
    """Enough of the element's text to tell whether it is only a mark."""
    nodes = islice(element.descendants(), MOST_NODES_IN_MARK)
    return unstamped("".join(node for node in nodes if isinstance(node, str))).strip()


def _text(element: HtmlElement) -> str:
    parts = (
        node if isinstance(node, str) else "\n" * (node.tag not in INLINE or node.tag == "br")
        for node in element.descendants()
    )
    return unstamped("".join(parts)).replace(BRACKET, "<")
