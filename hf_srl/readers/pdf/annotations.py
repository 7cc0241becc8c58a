"""What was added to a page: the values of a form, typed text, comments, and marks that delete."""

import ctypes
from collections.abc import Callable
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from ..document import HIDDEN_TEXT, STRUCK_OUT, PartlyRead, PassedOver, Unread
from ..paragraphs import COMMENT
from .drawings import Rectangle

ATTACHED = "another file is attached here; open the PDF and save that file by itself"
DELETING = {raw.FPDF_ANNOT_STRIKEOUT: STRUCK_OUT, raw.FPDF_ANNOT_REDACT: HIDDEN_TEXT}
TYPED = (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_CARET)
WITHOUT_TEXT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
UNSHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
CHOSEN = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
BALLOT_BOXES = "\u2610\u2612"


class Annotations:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.form = page.formenv
        self.filled: list[tuple[Rectangle, str]] = []
        """Where an answer or other text was typed, and what it says."""
        self.deletions: list[tuple[Rectangle, str]] = []
        """Where text is left out, and why."""
        self.overlays: list[Rectangle] = []
        """Where text may be covered."""
        self.left_out: list[Unread] = []
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            handle = raw.FPDFPage_GetAnnot(page, index)
            self._add(handle)
            raw.FPDFPage_CloseAnnot(handle)

    def _add(self, handle: raw.FPDF_ANNOTATION) -> None:
        if (kind := raw.FPDFAnnot_GetSubtype(handle)) in WITHOUT_TEXT:
            return
        is_field = kind == raw.FPDF_ANNOT_WIDGET
        text = (self._value(handle) if is_field else _entry(handle, b"Contents")).strip()
        raw.FPDFAnnot_GetRect(handle, sides := raw.FS_RECTF())
        box = Rectangle.of(sides.left, sides.bottom, sides.right, sides.top)
        is_shown = not raw.FPDFAnnot_GetFlags(handle) & UNSHOWN
        if is_field and self._is_password(handle):
            is_shown = False
        if is_shown and kind in DELETING:
            self.deletions += ((marked, DELETING[kind]) for marked in _marked(handle) or [box])
        elif is_shown and kind != raw.FPDF_ANNOT_CARET:
            self.overlays.append(box)
        if kind == raw.FPDF_ANNOT_FILEATTACHMENT:
            self.left_out.append(PartlyRead(ATTACHED, text))
        elif text and is_shown and (is_field or kind in TYPED):
            self.filled.append((box, text))
        elif text:
            self.left_out.append(PassedOver(COMMENT if is_shown else HIDDEN_TEXT, text))

    def _is_password(self, field: raw.FPDF_ANNOTATION) -> bool:
        flags = raw.FPDFAnnot_GetFormFieldFlags(self.form, field)
        return flags > 0 and bool(flags & raw.FPDF_FORMFLAG_TEXT_PASSWORD)

    def _value(self, field: raw.FPDF_ANNOTATION) -> str:
        kind = raw.FPDFAnnot_GetFormFieldType(self.form, field)
        if kind < 0:  # Joining files often loses the form and keeps its fields.
            state = _entry(field, b"AS")
            return BALLOT_BOXES[state != "Off"] if state else _entry(field, b"V")
        if kind in TICKED:
            return BALLOT_BOXES[raw.FPDFAnnot_IsChecked(self.form, field)]
        options = range(raw.FPDFAnnot_GetOptionCount(self.form, field) if kind in CHOSEN else 0)
        chosen = ", ".join(
            _string(raw.FPDFAnnot_GetOptionLabel, self.form, field, option)
            for option in options
            if raw.FPDFAnnot_IsOptionSelected(self.form, field, option)
        )
        return chosen or _string(raw.FPDFAnnot_GetFormFieldValue, self.form, field)


def _marked(handle: raw.FPDF_ANNOTATION) -> list[Rectangle]:
    """The box that a mark covers in each line."""
    boxes, corners = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(handle)):
        raw.FPDFAnnot_GetAttachmentPoints(handle, index, corners)
        xs, ys = ([getattr(corners, f"{axis}{n}") for n in "1234"] for axis in "xy")
        boxes.append(Rectangle.of(min(xs), min(ys), max(xs), max(ys)))
    return boxes


def _entry(handle: raw.FPDF_ANNOTATION, key: bytes) -> str:
    return _string(raw.FPDFAnnot_GetStringValue, handle, key)


def _string(read: Callable[..., int], *arguments: Any) -> str:
    """PDFium first says how many bytes a string takes, and then fills them."""
    buffer = (raw.FPDF_WCHAR * (read(*arguments, None, 0) // 2))()
    read(*arguments, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
