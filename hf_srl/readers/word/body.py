"""The text of a Word file, as it reads once its tracked changes are accepted.

One walk visits every run, and notes why it is left out if it is. So each character of the file
ends in a paragraph or in the list of what was left out.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

import regex

from ...text.hyphens import SOFT_HYPHEN
from ...text.raised import raised_text
from ..document import (
    FOOTNOTE_MARK,
    HIDDEN_TEXT,
    RUNNING_LINE,
    STRUCK_OUT,
    PartlyRead,
    PassedOver,
    Unread,
)
from ..package import SWITCHED_OFF, WHITE, Package, is_on, value_of
from ..paragraphs import COMMENT, UNREADABLE, PlacedParagraph
from ..symbols import symbols_of
from .numbering import Numbering
from .pictures import DRAWINGS, diagram_texts, may_lie_behind_text, unread_in
from .styles import UNKNOWN, Look, Setting, Styles

BLOCKS = ("p", "tbl", "sdt", "AlternateContent", "altChunk", "background")
NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
PRIVATE_WORD = regex.compile(r"(?<!\S)\S*?\p{Co}\S*")

PROMPT = "it is a prompt in a field that nobody has filled in"
READING_AID = "it shows how a word is pronounced"
OTHER_FORMAT = "a part in another format is embedded here; save the file again in Word"
OUTSIDE_THE_BODY = {"header": RUNNING_LINE, "footer": RUNNING_LINE, "comments": COMMENT}
WRAPPERS = {"del": STRUCK_OUT, "moveFrom": STRUCK_OUT, "rt": READING_AID}
SWITCHES = {
    "sdt": {"sdtPr/showingPlcHdr": PROMPT},
    "tr": {"trPr/del": STRUCK_OUT, "trPr/hidden": HIDDEN_TEXT},
    "tc": {"tcPr/cellDel": STRUCK_OUT},
}
"""The properties by which a control, a row or a cell has all its content left out."""


class _Stretch(NamedTuple):
    text: str
    left_out: str
    is_raised: bool = False


class _Draft:
    """A paragraph that is being read, with the notes and boxes that are to follow it."""

    def __init__(self) -> None:
        self.stretches: list[_Stretch] = []
        self.asides: list[tuple[Element, Setting]] = []

    def has_text(self) -> bool:
        return any(text.strip() and not left_out for text, left_out, _ in self.stretches)


class WordBody:
    """Gives the paragraphs, and has all that was left out in `left_out` once they are read."""

    def __init__(self, package: Package) -> None:
        self.package = package
        self.styles = Styles(package)
        self.numbering = Numbering(package, self.styles)
        self.notes = {
            (kind, note.get("id")): note
            for kind in NOTES.values()
            for note in package.related(f"{kind}s", kind)
        }
        self.left_out: list[tuple[str, Unread]] = []
        self.waiting: list[Unread] = []
        """What was left out of the paragraph that is being read, whose number is not known yet."""
        self.has_text = False

    def paragraphs(self) -> Iterator[PlacedParagraph]:
        """Notes and text boxes follow the paragraph that they belong to, and have its number."""
        if any(map(may_lie_behind_text, self.package.related("header", *DRAWINGS))):
            self.styles.page_colour = UNKNOWN
        count = 0
        body = self.package.elements(self.package.main, *BLOCKS)
        for text, is_aside in self._texts(body, Setting()):
            count += bool(text) and not is_aside
            self._place(f"paragraph {max(count, 1)}")
            if text:
                self.has_text = True
                yield PlacedParagraph(text, [(0, max(count, 1))], is_aside)
        for kind, reason in OUTSIDE_THE_BODY.items():
            self._pass_over(self.package.related(kind, *BLOCKS), reason, kind)
        while self.notes:
            (kind, _), note = self.notes.popitem()
            self._pass_over(note, HIDDEN_TEXT, f"{kind}s")

    def _pass_over(self, blocks: Iterable[Element], reason: str, place: str) -> None:
        for _ in self._texts(blocks, Setting(reason)):
            self._place(place)

    def _place(self, place: str) -> None:
        self.left_out += ((place, item) for item in self.waiting)
        self.waiting = []

    def _texts(self, blocks: Iterable[Element], setting: Setting) -> Iterator[tuple[str, bool]]:
        """What is read of each paragraph, which may be nothing, and whether it is an aside."""
        draft = _Draft()
        for block, around in self._blocks(blocks, setting):
            if block.tag == "tbl":
                yield from self._finished("", draft)
                draft = _Draft()
                for cell, within in self._cells(block, around):
                    yield from self._texts(cell, within)
                continue
            if self.styles.page_colour != UNKNOWN and may_lie_behind_text(block):
                self.styles.page_colour = UNKNOWN
            around = self.styles.in_paragraph(block, around)
            self._read(block, around, Look(around.left_out), draft)
            if not _runs_on(block):
                # A paragraph that is wholly hidden takes no number.
                is_shown = draft.has_text() or around.is_shown
                yield from self._finished(self.numbering.label(block) if is_shown else "", draft)
                draft = _Draft()
        yield from self._finished("", draft)

    def _blocks(
        self, elements: Iterable[Element], setting: Setting, tags: tuple[str, ...] = ("p", "tbl")
    ) -> Iterator[tuple[Element, Setting]]:
        """The outermost elements with these tags, which controls and revisions may wrap."""
        for element in elements:
            within = _within(element, setting)
            if element.tag in tags:
                yield element, within
            elif element.tag == "altChunk":
                self.waiting.append(PartlyRead(OTHER_FORMAT))
            elif element.tag == "background":
                self.styles.page_colour = UNKNOWN if len(element) else element.get("color", WHITE)
            else:
                yield from self._blocks(_children(element), within, tags)

    def _cells(self, table: Element, setting: Setting) -> Iterator[tuple[Element, Setting]]:
        rows = list(self._blocks(table, setting, ("tr",)))
        for y, (row, around) in enumerate(rows):
            cells = list(self._blocks(row, around, ("tc",)))
            for x, (cell, within) in enumerate(cells):
                edges = {"firstRow": y == 0, "lastRow": y == len(rows) - 1}
                edges |= {"firstCol": x == 0, "lastCol": x == len(cells) - 1}
                parts = [part for part, is_in in edges.items() if is_in]
                yield cell, self.styles.in_cell(table, cell, parts, within)

    def _finished(self, label: str, draft: _Draft) -> Iterator[tuple[str, bool]]:
        parts = [""]
        # Marks are judged after the rest is taken out, since a revision may fall within one.
        kept = [stretch for stretch in draft.stretches if not stretch.left_out]
        for reason, group in groupby(draft.stretches, key=lambda stretch: stretch.left_out):
            if reason and (text := "".join(stretch.text for stretch in group).strip()):
                self.waiting.append(PassedOver(reason, text))
        for is_raised, group in groupby(kept, key=lambda stretch: stretch.is_raised):
            text = "".join(stretch.text for stretch in group)
            parts.append(raised_text(parts[-1], text) if is_raised else text)
            if text.strip() and not parts[-1].strip():
                self.waiting.append(PassedOver(FOOTNOTE_MARK, text.strip()))
        text = "".join(parts).strip()
        self.waiting += (PartlyRead(UNREADABLE, word) for word in PRIVATE_WORD.findall(text))
        yield f"{label} {text}".lstrip() if text else "", False
        for aside, setting in draft.asides:
            yield from ((text, True) for text, _ in self._texts(aside, setting))

    def _read(self, parent: Element, setting: Setting, look: Look, draft: _Draft) -> None:
        """Add all the text under an element of a paragraph to the draft."""
        for element in _children(parent):
            if (text := _text_of(element, look)) is not None:
                # Word marks the page numbers in a table of contents as hidden on the web.
                is_page = look.is_hidden_on_web and text.strip().isalnum() and len(text) < 6
                reason = look.left_out or (RUNNING_LINE if is_page else "")
                draft.stretches.append(_Stretch(text, reason, look.is_raised))
            elif element.tag in ("txbxContent", "txBody"):
                draft.asides.append((element, Setting(look.left_out, UNKNOWN)))
            elif element.tag in NOTES:
                note = self.notes.pop((NOTES[element.tag], element.get("id")), None)
                draft.asides += [] if note is None else [(note, Setting(look.left_out))]
                if element.get("customMarkFollows") not in SWITCHED_OFF:
                    look = look._replace(left_out=look.left_out or FOOTNOTE_MARK)
            elif element.tag == "r":
                inner = self.styles.look(element, setting)
                inner = inner._replace(is_raised=inner.is_raised or look.is_raised)
                self._read(element, setting, inner, draft)
            else:
                if element.tag in DRAWINGS:
                    self._read_drawing(element, look.left_out, draft)
                elif element.tag == "den":
                    draft.stretches.append(_Stretch("/", look.left_out))
                within = _within(element, setting)
                inner = Look(look.left_out or within.left_out, element.tag == "sup")
                self._read(element, within, inner, draft)

    def _read_drawing(self, drawing: Element, left_out: str, draft: _Draft) -> None:
        for item in unread_in(drawing, self.package):
            self.waiting.append(PassedOver(left_out, item.text) if left_out else item)
        setting = Setting(left_out, UNKNOWN)
        draft.asides += ((text, setting) for text in diagram_texts(drawing, self.package))


def _runs_on(paragraph: Element) -> bool:
    """Whether the next paragraph continues this one, as after a drop cap or a deleted end."""
    if (own := paragraph.find("pPr")) is None:
        return False
    if own.find("rPr/del") is not None or own.find("rPr/moveFrom") is not None:
        return True
    if (frame := own.find("framePr")) is not None and frame.get("dropCap", "none") != "none":
        return True
    # Word hides the end of a run-in heading too, but marks that one as special.
    return is_on(own, "rPr/vanish") and not is_on(own, "rPr/specVanish")


def _children(element: Element) -> list[Element]:
    """The children to read. `AlternateContent` repeats its text for old programs, so take one."""
    children = [child for child in element if child.tag not in ("pPr", "rPr")]
    return children[:1] if element.tag == "AlternateContent" else children


def _within(element: Element, setting: Setting) -> Setting:
    switches = SWITCHES.get(element.tag, {})
    reasons = (reason for path, reason in switches.items() if is_on(element, path))
    reason = next(reasons, WRAPPERS.get(element.tag))
    return setting.without(reason) if reason else setting


def _text_of(element: Element, look: Look) -> str | None:
    if element.tag in ("t", "delText"):
        text = (element.text or "").replace("\n", " ").replace(SOFT_HYPHEN, "")
        return text.translate(symbols_of(look.font))
    if element.tag == "sym":
        character = chr(int(element.get("char", "FFFD"), 16))
        return character.translate(symbols_of(element.get("font", "")))
    if element.tag == "ddList":
        choices = [entry.get("val", "") for entry in element.iterfind("listEntry")]
        chosen = int(value_of(element, "result") or value_of(element, "default") or 0)
        return "".join(choices[chosen : chosen + 1])
    return CHARACTERS.get(element.tag)
