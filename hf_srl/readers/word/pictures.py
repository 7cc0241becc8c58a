"""What a drawing in a Word file holds besides text boxes, and whether that may be lost text."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ..document import PartlyRead, PassedOver, Unread
from ..package import SWITCHED_OFF, Package
from ..paragraphs import PICTURE, SCAN_SHARE

DRAWINGS = ("drawing", "pict", "object")
SCAN = "a large picture here may be a scan of text; save the file as PDF and run OCR on that"
EMBEDDED = "another file is embedded here; open it in Word and save it by itself"
PAGE_SQUARE_INCHES = 8.5 * 11
PER_INCH = {"emu": 914_400, "pt": 72, "in": 1, "cm": 2.54, "mm": 25.4, "px": 96}
LENGTH = re.compile(r"(?<![\w-])(?:width|height): *(\d*\.?\d+)(pt|in|cm|mm|px)")


def unread_in(drawing: Element, package: Package) -> Iterator[Unread]:
    description = " ".join(filter(None, (e.get("descr") for e in drawing.iterfind("*/docPr"))))
    if drawing.find(".//OLEObject") is not None or drawing.find("objectEmbed") is not None:
        yield PartlyRead(EMBEDDED)
    elif _has_own(drawing, "blip") or _has_own(drawing, "imagedata"):
        is_scan = _may_be_scan(*_inches(drawing))
        yield PartlyRead(SCAN, description) if is_scan else PassedOver(PICTURE, description)
    for lettering in drawing.iterfind(".//textpath[@string]"):
        yield PassedOver(PICTURE, lettering.attrib["string"])
    for chart in drawing.iter("chart"):
        texts = package.linked(chart.get("id"), "t", "v")
        yield PassedOver(PICTURE, " ".join(element.text or "" for element in texts))


def diagram_texts(drawing: Element, package: Package) -> Iterator[Element]:
    """The text of each shape of a SmartArt diagram, which is stored in a part of its own."""
    for diagram in drawing.iter("relIds"):
        yield from package.linked(diagram.get("dm"), "t")


def may_lie_behind_text(element: Element) -> bool:
    """Whether it holds a floating shape or picture, on which white text may well be seen."""
    if any(anchor.get("behindDoc") not in SWITCHED_OFF for anchor in element.iter("anchor")):
        return True
    shapes = (shape for pict in element.iter("pict") for shape in pict)
    return any("z-index:-" in e.get("style", "") and e.find("textpath") is None for e in shapes)


def _has_own(element: Element, tag: str) -> bool:
    """A picture within a text box is found when the box is read."""
    return any(e.tag == tag or (e.tag != "txbxContent" and _has_own(e, tag)) for e in element)


def _may_be_scan(width: float = 0, height: float = 0) -> bool:
    """A picture in the shape of a page need be only half as large as another."""
    is_page_shaped = 1.25 * width < height < 1.45 * width
    return width * height * (2 if is_page_shaped else 1) >= SCAN_SHARE * PAGE_SQUARE_INCHES


def _inches(drawing: Element) -> list[float]:
    if (extent := drawing.find("*/extent")) is not None:
        return [float(extent.get(side, 0)) / PER_INCH["emu"] for side in ("cx", "cy")]
    lengths = LENGTH.findall(";".join(shape.get("style", "") for shape in drawing))[:2]
    return [float(length) / PER_INCH[unit] for length, unit in lengths]
