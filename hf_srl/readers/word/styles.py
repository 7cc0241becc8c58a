"""How a run of text looks, once its own formatting and all its styles are applied.

The order of styles and their toggles follow ECMA-376, part 1, sections 17.7.2 and 17.7.3.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ..document import HIDDEN_TEXT, STRUCK_OUT
from ..package import BLACK, SWITCHED_OFF, WHITE, Package, is_on

TOGGLES = ("vanish", "strike")
"""Each kind of style that sets one of these turns it over, so two of them cancel."""
LEAST_RAISED_HALF_POINTS = 5
ILLEGIBLE_HALF_POINTS = ("1", "2")
HIGHLIGHTS = {"black": BLACK, "white": WHITE, "red": "FF0000", "yellow": "FFFF00"}
COLOUR = re.compile(r"[0-9A-Fa-f]{6}")
LEAST_CONTRAST = 8
"""Colours look the same if red, green and blue each differ by less than this, out of 255."""
UNKNOWN = "unknown"
TABLE_PARTS = {"firstRow": 0x20, "lastRow": 0x40, "firstCol": 0x80, "lastCol": 0x100}
"""The bit of `tblLook` that gives each part of a table its own formatting."""

Properties = dict[str, Element]


class Setting(NamedTuple):
    """What text takes from the paragraph, the cell and the revision that hold it."""

    left_out: str = ""
    """The reason, if all of it is left out."""
    backdrop: str | None = None
    """The colour behind it, where that is not the page's."""
    table_style: Properties = {}  # noqa: RUF012
    paragraph_style: Properties = {}  # noqa: RUF012

    @property
    def is_shown(self) -> bool:
        return not (self.left_out or _is_set(self.paragraph_style, "vanish"))

    def without(self, reason: str) -> "Setting":
        return self._replace(left_out=self.left_out or reason)

    def shaded(self, shadings: Iterable[Element | None]) -> "Setting":
        """With the first of these `shd` elements that has a colour behind the text."""
        return self._replace(backdrop=next(filter(None, map(_shade, shadings)), self.backdrop))


class Look(NamedTuple):
    left_out: str = ""
    is_raised: bool = False
    font: str = ""
    is_hidden_on_web: bool = False


class Styles:
    def __init__(self, package: Package) -> None:
        found = list(package.related("styles", "style", "rPrDefault"))
        self.defaults = _properties(e for e in found if e.tag == "rPrDefault")
        self.named = {e.get("styleId"): e for e in found if e.tag == "style"}
        self.usual = {
            style.get("type"): name
            for name, style in self.named.items()
            if style.get("default") not in SWITCHED_OFF
        }
        self.page_colour = WHITE

    def lineage(self, name: str | None, kind: str) -> list[Element]:
        """The style, or else the default one of its kind, and then those that it is based on."""
        styles: list[Element] = []
        name = name if name in self.named else self.usual.get(kind)
        while name and (style := self.named.get(name)) is not None and style not in styles:
            styles.append(style)
            name = _attribute(style.find("basedOn"))
        return styles

    def in_paragraph(self, paragraph: Element, setting: Setting) -> Setting:
        styles = self.lineage(_attribute(paragraph.find("pPr/pStyle")), "paragraph")
        setting = setting.shaded(source.find("pPr/shd") for source in (paragraph, *styles))
        return setting._replace(paragraph_style=_properties(styles))

    def in_cell(
        self, table: Element, cell: Element, parts: Iterable[str], setting: Setting
    ) -> Setting:
        """`parts` names the parts of the table that the cell is in, the strongest first."""
        styles = self.lineage(_attribute(table.find("tblPr/tblStyle")), "table")
        special = [
            formatting
            for part in parts
            if _is_formatted(part, table.find("tblPr/tblLook"))
            for style in styles
            for formatting in style.iterfind(f"tblStylePr[@type='{part}']")
        ]
        sources = (cell, *special, table, *styles)
        setting = setting.shaded(e.find(f"{of}/shd") for e in sources for of in ("tcPr", "tblPr"))
        return setting._replace(table_style=_properties([*special, *styles]))

    def look(self, run: Element, setting: Setting) -> Look:
        own = _properties([run])
        character = _properties(self.lineage(_attribute(own.get("rStyle")), "character"))
        styles = (setting.table_style, setting.paragraph_style, character)
        found = self.defaults | styles[0] | styles[1] | character | own

        def has(key: str) -> bool:
            if key in own or key not in TOGGLES:
                return _is_set(found, key)
            return _is_set(self.defaults, key) or sum(_is_set(s, key) for s in styles) % 2 == 1

        is_tiny = _attribute(found.get("sz")) in ILLEGIBLE_HALF_POINTS
        if has("vanish") or is_tiny or self._blends_in(found, setting):
            setting = setting.without(HIDDEN_TEXT)
        elif has("strike") or has("dstrike"):
            setting = setting.without(STRUCK_OUT)
        # Converted files often raise a superscript only by its position.
        height = _attribute(found.get("position")) or ""
        is_raised = height.isdecimal() and int(height) >= LEAST_RAISED_HALF_POINTS
        is_raised |= _attribute(found.get("vertAlign")) == "superscript"
        font = _attribute(found.get("rFonts"), "ascii") or ""
        return Look(setting.left_out, is_raised, font, has("webHidden"))

    def _blends_in(self, found: Properties, setting: Setting) -> bool:
        colour = _attribute(found.get("color")) or "auto"
        behind = _shade(found.get("shd")) or setting.backdrop or self.page_colour
        if (highlight := _attribute(found.get("highlight")) or "none") != "none":
            # The automatic colour turns white on dark shading, but not under a highlight.
            colour, behind = colour.replace("auto", BLACK), HIGHLIGHTS.get(highlight, UNKNOWN)
        if not (COLOUR.fullmatch(colour) and COLOUR.fullmatch(behind)):
            return False
        pairs = zip(bytes.fromhex(colour), bytes.fromhex(behind), strict=True)
        return all(abs(a - b) < LEAST_CONTRAST for a, b in pairs)


def _properties(sources: Iterable[Element]) -> Properties:
    """Each run property, from the first of the sources that has it."""
    return {e.tag: e for source in reversed(list(sources)) for e in source.iterfind("rPr/*")}


def _attribute(element: Element | None, name: str = "val") -> str | None:
    return None if element is None else element.get(name)


def _is_set(properties: Properties, key: str) -> bool:
    return key in properties and is_on(properties[key], ".")


def _shade(shading: Element | None) -> str | None:
    if shading is None or (pattern := shading.get("val", "clear")) == "nil":
        return None
    if pattern != "clear":
        return shading.get("color", UNKNOWN) if pattern == "solid" else UNKNOWN
    fill = shading.get("fill", "auto")
    return None if fill == "auto" else fill


def _is_formatted(part: str, look: Element | None) -> bool:
    if look is None:
        return True
    if (switch := look.get(part.replace("Col", "Column"))) is not None:
        return switch not in SWITCHED_OFF
    return bool(int(look.get("val", "0"), 16) & TABLE_PARTS[part])
