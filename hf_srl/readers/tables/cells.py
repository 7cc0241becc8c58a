"""The cells of an Excel workbook as Excel shows them, and what it does not show."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, time
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601
from openpyxl.utils.escape import unescape

from ...text.masking import HIDDEN
from ..document import HIDDEN_TEXT, STRUCK_OUT, PartlyRead, PassedOver, Unread
from ..package import BLACK, SWITCHED_OFF, WHITE, Package, is_on
from .header import Cells

NO_VALUE = "a formula here has no stored value; open the workbook in Excel and save it"
ERROR_VALUE = "it is a formula's error"
CODE_FORMAT = re.compile(r'(?:"[^"]*"|\\.|[-0 ()/])*')
"""A number format that pads a whole number into a code, as `00000` and `"INV-"000` do."""
FORMAT_PART = re.compile(r'"([^"]*)"|\\(.)|(.)')
BLANK_FORMAT = ";;;"
PLAIN_COLOURS = {
    ("theme", "0"): WHITE, ("indexed", "1"): WHITE, ("indexed", "9"): WHITE,
    ("theme", "1"): BLACK, ("indexed", "0"): BLACK, ("indexed", "8"): BLACK,
}  # fmt: skip
NEAR_COLUMNS = 256
"""Empty columns past this one are closed up, so that one far cell does not make rows long."""

Runs = list[tuple[str, bool | None]]
"""Pieces of text, each with whether it is struck out, or None where the cell's style decides."""
LeaveOut = Callable[[int, Unread], None]
"""Takes a row's number, and what is left out of that row."""


class CellStyle(NamedTuple):
    format: str = "General"
    is_struck: bool = False
    ink: str = BLACK
    fill: str | None = None


class Workbook:
    def __init__(self, package: Package) -> None:
        self.package = package
        (self.settings,) = package.elements(package.main, "workbook")
        self._epoch = MAC_EPOCH if self._has("workbookPr", "date1904") else WINDOWS_EPOCH
        self._is_stale = self._has("calcPr", "fullCalcOnLoad")
        self._strings = list(map(_runs, package.related("sharedStrings", "si")))
        self._styles = dict(enumerate(_styles(next(package.related("styles", "styleSheet"), None))))

    def _has(self, group: str, setting: str) -> bool:
        return any(e.get(setting) not in SWITCHED_OFF for e in self.settings.iterfind(group))

    def rows(self, part: str, is_hidden: bool, leave_out: LeaveOut) -> Iterator[Cells]:
        """The rows of a sheet that show anything. Text that is struck out is masked."""
        # A table's own style may paint a cell that has no fill.
        is_painted = "table" in dict(self.package.links_of(part).values())
        hidden_columns: set[int] = set()
        far_columns: dict[int, int] = {}
        number = 0
        for element in self.package.elements(part, "col", "row"):
            if element.tag == "col":
                if _is_hidden(element, "width"):
                    first, last = (int(element.attrib[end]) for end in ("min", "max"))
                    hidden_columns.update(range(first, min(last, 2**14) + 1))
                continue
            number, shown = int(element.get("r", number + 1)), {}
            hides_all = is_hidden or _is_hidden(element, "ht")
            for column, cell in _filled(element):
                style = self._styles.get(int(cell.get("s", 0)), CellStyle())
                hides = hides_all or column in hidden_columns or _is_invisible(style, is_painted)
                value, lost = self._shown(cell, style, hides)
                if lost:
                    leave_out(number, lost)
                if value not in (None, ""):
                    if column > NEAR_COLUMNS:
                        column = far_columns.setdefault(column, NEAR_COLUMNS + len(far_columns) + 1)
                    shown[column] = value
            if shown:
                yield number, [shown.get(column) for column in range(1, max(shown) + 1)]

    def _shown(self, cell: Element, style: CellStyle, is_hidden: bool) -> tuple[Any, Unread | None]:
        kind, stored = cell.get("t", "n"), cell.findtext("v") or ""
        # Programs that cannot work a formula out store nothing, or a zero that Excel replaces.
        lacks_value = kind == "n" and (not stored or (stored == "0" and self._is_stale))
        if lacks_value and (formula := cell.findtext("f")) is not None:
            text = f"={formula}"
            return None, PassedOver(HIDDEN_TEXT, text) if is_hidden else PartlyRead(NO_VALUE, text)
        value = self._value(cell, kind, stored, style.format)
        runs = value if isinstance(value, list) else [("" if value is None else str(value), None)]
        if is_hidden or kind == "e":
            text = "".join(text for text, _ in runs)
            reason = HIDDEN_TEXT if is_hidden else ERROR_VALUE
            return None, PassedOver(reason, text) if text else None
        text, lost = without_struck(runs, style.is_struck)
        return text if lost or runs is value else value, lost

    def _value(self, cell: Element, kind: str, stored: str, format: str) -> Any:
        if kind == "inlineStr":
            return [run for string in cell.iterfind("is") for run in _runs(string)]
        if not stored:
            return None
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "b":
            return stored not in SWITCHED_OFF
        if kind == "d":
            return _day(from_ISO8601(stored))
        if kind != "n":
            return _unescaped(stored)
        number = int(stored) if stored.lstrip("-").isdecimal() else float(stored)
        if format == CellStyle().format:
            return number
        if is_date_format(format):
            with suppress(OverflowError, ValueError):  # Excel shows such a date as `####`.
                return _day(from_excel(number, self._epoch, is_timedelta_format(format)))
        is_code = stored.isdecimal() and format != "0" and CODE_FORMAT.fullmatch(format)
        return _code(stored, format) if is_code else number


def without_struck(runs: Runs, by_default: bool = False) -> tuple[str, PassedOver | None]:
    """The text with its struck words masked, which keeps its offsets, and those words."""
    settled = [(text, by_default if is_struck is None else is_struck) for text, is_struck in runs]
    struck = "".join(text if is_struck else " " for text, is_struck in settled).strip()
    if not struck:
        return "".join(text for text, _ in runs), None
    masked = "".join(HIDDEN * len(text) if is_struck else text for text, is_struck in settled)
    return masked if masked.replace(HIDDEN, "").strip() else "", PassedOver(STRUCK_OUT, struck)


def _runs(string: Element) -> Runs:
    runs: Runs = [(_unescaped(text.text or ""), None) for text in string.iterfind("t")]
    for run in string.iterfind("r"):
        is_struck = None if run.find("rPr") is None else is_on(run, "rPr/strike")
        runs.append((_unescaped(run.findtext("t", "")), is_struck))
    return runs


def _unescaped(text: str) -> str:
    """Excel escapes units of UTF-16, so an emoji comes as two halves that must be joined."""
    if "_x" not in text:
        return text
    return str(unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _filled(row: Element) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row.iterfind("c"):
        letters = cell.get("r", "").rstrip("0123456789")
        column = column_index_from_string(letters) if letters else column + 1
        if len(cell):
            yield column, cell


def _is_hidden(line: Element, size: str) -> bool:
    return line.get("hidden") not in SWITCHED_OFF or not float(line.get(size, 1))


def _is_invisible(style: CellStyle, is_painted: bool) -> bool:
    behind = style.fill or (None if is_painted else WHITE)
    return style.format == BLANK_FORMAT or style.ink == behind


def _styles(sheet: Element | None) -> Iterator[CellStyle]:
    if sheet is None:
        return
    own = {int(e.attrib["numFmtId"]): e.get("formatCode") for e in sheet.iterfind("numFmts/*")}
    fonts, fills = (dict(enumerate(sheet.iterfind(f"{kind}/*"))) for kind in ("fonts", "fills"))
    for style in sheet.iterfind("cellXfs/xf"):
        format, font, fill = (int(style.get(f"{key}Id", 0)) for key in ("numFmt", "font", "fill"))
        lettering = fonts.get(font, Element("font"))
        yield CellStyle(
            own.get(format) or BUILTIN_FORMATS.get(format) or CellStyle().format,
            is_on(lettering, "strike"),
            _colour(lettering.find("color")),
            _fill(fills.get(fill, Element("fill"))),
        )


def _fill(fill: Element) -> str | None:
    """A solid fill's colour, or else the name of its pattern, which equals no colour."""
    for paint in fill:
        pattern = paint.get("patternType", "none") if paint.tag == "patternFill" else paint.tag
        if pattern != "none":
            return _colour(paint.find("fgColor")) if pattern == "solid" else pattern
    return None


def _colour(colour: Element | None) -> str:
    """A name that is the same for colours that are sure to be the same."""
    if colour is None:
        return BLACK
    if (rgb := colour.get("rgb")) and "tint" not in colour.attrib:
        return rgb[-6:].upper()
    settings = sorted(colour.items())
    return (len(settings) == 1 and PLAIN_COLOURS.get(settings[0])) or str(settings)


def _day(moment: Any) -> str:
    is_whole_day = isinstance(moment, datetime) and moment.time() == time()
    return str(moment.date() if is_whole_day else moment)


def _code(digits: str, format: str) -> str:
    parts = FORMAT_PART.findall(format)
    places = [n for n, (_, _, bare) in enumerate(parts) if bare == "0"]
    shown, digits = ["".join(part) for part in parts], digits.zfill(len(places))
    for place in reversed(places):
        cut = 0 if place == places[0] else -1
        digits, shown[place] = digits[:cut], digits[cut:]
    return "".join(shown)
