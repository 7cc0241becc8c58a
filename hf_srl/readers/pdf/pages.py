"""Reads one page as lines, with all that was left out of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

import pypdfium2 as pdfium
import regex

from ..document import HIDDEN_TEXT, PartlyRead, PassedOver, Unread
from ..paragraphs import UNREADABLE
from .annotations import Annotations
from .drawings import drawings_of, typeface_of
from .glyphs import SLANTING, Run, glyphs_of, leave_out_marked, leave_out_struck
from .lines import Line, LineBuilder
from .rows import rows_of, runs_of
from .scans import Imagery, imagery_of
from .visibility import Canvas, Sight

GARBLED = "set in fonts that do not say which letters they show; run OCR on the file"
UNKNOWN_SYMBOL = "it is a symbol that its font does not name"
NOT_A_LETTER = regex.compile(r"[\p{Co}\p{Cn}\ufffd]")
IN_A_WORD = regex.compile(r"\p{L}{2}[\p{Co}\ufffd]+\p{L}|\p{L}[\p{Co}\ufffd]+\p{L}{2}")


@dataclass
class PdfPage:
    sheets: list[list[Line]] = field(default_factory=list)
    """The lines for each direction in which text runs, the commonest first."""
    left_out: list[Unread] = field(default_factory=list)
    imagery: Imagery = field(default_factory=Imagery)
    problem: str = ""
    """Why the page, or some of it, cannot be read."""
    characters: int = 0

    @property
    def lines(self) -> list[Line]:
        return [line for sheet in self.sheets for line in sheet]


def read_page(page: pdfium.PdfPage) -> PdfPage:
    shown_turns = page.get_rotation() // 90
    page.set_rotation(0)
    drawings, annotations = drawings_of(page), Annotations(page)
    canvas = Canvas(page, drawings)
    sight = Sight(canvas, annotations.overlays)
    faces = {lettering.key: typeface_of(lettering) for lettering in canvas.letterings}
    areas: Counter[int] = Counter()
    for lettering in canvas.letterings:
        areas[faces[lettering.key].quarter_turns] += round(lettering.box.area)
    directions = [turns for turns, _ in areas.most_common()] or [shown_turns]
    found = PdfPage([], annotations.left_out, imagery_of(canvas, sight, directions[0]))
    texts = []
    for turns in directions:
        glyphs = list(glyphs_of(page, faces, sight, turns))
        paths = [shape.box.turned(turns) for shape in canvas.shapes if not shape.is_picture]
        visible = canvas.box.turned(turns)
        for glyph in glyphs:
            if not visible.holds(*glyph.centre):
                glyph.left_out = HIDDEN_TEXT
        leave_out_marked(glyphs, [(box.turned(turns), why) for box, why in annotations.deletions])
        leave_out_struck(glyphs, paths)
        runs = runs_of(glyphs)
        texts += [run.text for run in runs if not run.left_out]
        found.characters += len(glyphs)
        found.left_out += _unread_in(runs)
        # Text that is struck out or covered keeps its place, so that its lines keep their widths.
        runs = [run for run in runs if run.left_out != SLANTING and visible.holds(*run.centre)]
        filled = [(box.turned(turns), text) for box, text in annotations.filled]
        rows = rows_of(runs, filled if turns == directions[0] else [])
        found.sheets.append(LineBuilder(paths, found.left_out).lines(rows))
    text = "".join(texts)
    if len(NOT_A_LETTER.findall(text)) > max(len(text) / 3, 10):
        return PdfPage(problem=GARBLED, characters=found.characters)
    return found


def _unread_in(runs: list[Run]) -> Iterator[Unread]:
    for reason, group in groupby(runs, key=lambda run: run.left_out):
        if reason:
            yield PassedOver(reason, _spaced(list(group)))
            continue
        for run in group:
            if IN_A_WORD.search(run.text):
                yield PartlyRead(UNREADABLE, run.text)
            elif "\ufffd" in run.text:
                yield PassedOver(UNKNOWN_SYMBOL, run.text)
                run.text = run.text.replace("\ufffd", "")


def _spaced(runs: list[Run]) -> str:
    if runs[0].face.is_slanting:
        return "".join(" " * run.follows_space + run.text for run in runs).strip()
    return " ".join(run.text for run in runs)
