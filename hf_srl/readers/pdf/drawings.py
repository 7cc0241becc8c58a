"""What a page draws, in the order of drawing: letterings, paths and pictures."""

import ctypes
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

BOLD_FONT_NAMES = ("bold", "black", "cmbx", "-medi")
THICKEST_RULE = 2.5
MOST_SLANT = 0.15
"""Text that is further than this from a quarter turn, as a share of one, is slanting."""


class Rectangle(NamedTuple):
    """In points, where `y` grows downwards. It is unturned unless its holder says otherwise."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, left: float, bottom: float, right: float, top: float) -> "Rectangle":
        """From a PDF's own coordinates, in which `y` grows upwards."""
        return cls(min(left, right), -max(bottom, top), max(left, right), -min(bottom, top))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def turned(self, quarter_turns: int) -> "Rectangle":
        """As it lies once the page is turned so that text with these turns is upright."""
        left, top, right, bottom = self
        for _ in range(quarter_turns):
            left, top, right, bottom = -bottom, left, -top, right
        return Rectangle(left, top, right, bottom)


class Drawing(NamedTuple):
    handle: raw.FPDF_PAGEOBJECT
    is_lettering: bool
    is_picture: bool
    order: int
    box: Rectangle
    outer_matrix: pdfium.PdfMatrix | None
    """That of the forms which hold it, if any do."""

    @property
    def key(self) -> bytes:
        """Its address, by which PDFium's characters refer to it."""
        return bytes(self.handle)

    def tags(self) -> Iterator[str]:
        """The names with which the file marks it, such as `Artifact`."""
        for index in range(raw.FPDFPageObj_CountMarks(self.handle)):
            name, length = (raw.FPDF_WCHAR * 16)(), ctypes.c_ulong()
            mark = raw.FPDFPageObj_GetMark(self.handle, index)
            raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
            yield bytes(name).decode("utf-16-le", "replace").rstrip("\0")


class Typeface(NamedTuple):
    """What all the characters of one lettering share."""

    size: float
    font: str = ""
    quarter_turns: int = 0
    is_slanting: bool = False
    is_bold: bool = False
    is_artifact: bool = False
    """Whether the file itself says that this is not part of its content."""


def drawings_of(page: pdfium.PdfPage) -> list[Drawing]:
    drawings: list[Drawing] = []
    sides = [ctypes.c_float() for _ in range(4)]

    def add(handles: Iterable[raw.FPDF_PAGEOBJECT], outer: pdfium.PdfMatrix | None) -> None:
        for handle in handles:
            if (kind := raw.FPDFPageObj_GetType(handle)) == raw.FPDF_PAGEOBJ_FORM:
                count = raw.FPDFFormObj_CountObjects(handle)
                inner = (raw.FPDFFormObj_GetObject(handle, n) for n in range(count))
                add(inner, _matrix(handle, outer))
                continue
            raw.FPDFPageObj_GetBounds(handle, *sides)
            bounds = [side.value for side in sides]
            box = Rectangle.of(*(outer.on_rect(*bounds) if outer else bounds))
            is_text, is_picture = kind == raw.FPDF_PAGEOBJ_TEXT, kind == raw.FPDF_PAGEOBJ_IMAGE
            drawings.append(Drawing(handle, is_text, is_picture, len(drawings), box, outer))

    add((raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page))), None)
    return drawings


def typeface_of(lettering: Drawing) -> Typeface:
    size, name = ctypes.c_float(), ctypes.create_string_buffer(128)
    raw.FPDFTextObj_GetFontSize(lettering.handle, size)
    raw.FPDFFont_GetBaseFontName(raw.FPDFTextObj_GetFont(lettering.handle), name, len(name))
    font = name.value.decode("latin-1")
    matrix = _matrix(lettering.handle, lettering.outer_matrix)
    # A negative size turns the text over.
    turns = math.atan2(matrix.b * size.value, matrix.a * size.value) / (math.pi / 2)
    is_slanting = not (math.isfinite(turns) and abs(turns - round(turns)) < MOST_SLANT)
    return Typeface(
        abs(size.value) * math.hypot(matrix.c, matrix.d),
        font,
        0 if is_slanting else round(turns) % 4,
        is_slanting,
        any(part in font.lower() for part in BOLD_FONT_NAMES),
        "Artifact" in lettering.tags(),
    )


def _matrix(handle: raw.FPDF_PAGEOBJECT, outer: pdfium.PdfMatrix | None) -> pdfium.PdfMatrix:
    found = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, found)
    matrix = pdfium.PdfMatrix.from_raw(found)
    return matrix.multiply(outer) if outer else matrix
