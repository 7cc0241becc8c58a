"""Gathers characters into runs and runs into rows, and puts back what is drawn out of its place."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from statistics import median

import regex

from ...languages.english.reading import WORDING
from .drawings import Rectangle, Typeface
from .glyphs import Run
from .spelling import ACCENTS, accented, with_surrogates_joined

ACCENT_REACH = 150
"""PDFium may put an accent at the other end of its line."""
INITIAL = regex.compile(r"\p{P}?\p{Lu}['\u2019]?")
FIRST_WORD = regex.compile(r"[\p{L}'\u2019]*")
LEAST_INITIAL_SIZE = 1.7
TYPED_FACE = Typeface(size=10, font="typed")
"""Stands for the type of an answer that is in no line of the page."""

Row = list[Run]


def runs_of(glyphs: list[Run]) -> list[Run]:
    runs: list[Run] = []
    last_left = 0.0
    for glyph in _with_accents_placed(glyphs):
        run = runs[-1] if runs else None
        if (
            run
            and not glyph.follows_space
            and glyph.left_out == run.left_out
            and (glyph.text == "_") == run.text.endswith("_")
            and (glyph.face.is_slanting or abs(glyph.baseline - run.baseline) < 0.1 * run.size)
            and last_left - run.size / 2 <= glyph.left < run.right + 0.2 * run.size
        ):
            run.text += glyph.text
            run.right = glyph.right
        else:
            runs.append(glyph)
        last_left = glyph.left
    for run in runs:
        run.text = with_surrogates_joined(run.text)
    return runs


def _with_accents_placed(glyphs: list[Run]) -> list[Run]:
    """TeX and other programs draw an accent by itself, over or under its letter."""
    for index, accent in enumerate(glyphs):
        if accent.text not in ACCENTS:
            continue
        x = accent.centre[0] if accent.right > accent.left else accent.left - accent.size / 5
        nearby = glyphs[max(0, index - ACCENT_REACH) : index + ACCENT_REACH]
        letters = [
            glyph
            for glyph in nearby
            if glyph.left < x < glyph.right
            and abs(glyph.baseline - accent.baseline) < glyph.size / 2
            and glyph.text not in ACCENTS
            and glyph.text.isalpha()
        ]
        if letters:
            letter = min(letters, key=lambda glyph: abs(glyph.centre[0] - x))
            letter.text, accent.text = accented(letter.text, accent.text), ""
            # The steps to the accent and back look like spaces.
            if 0 < index < len(glyphs) - 1:
                before, after = glyphs[index - 1], glyphs[index + 1]
                after.follows_space |= accent.follows_space
                after.follows_space &= after.left - before.right > after.size / 20
    return [glyph for glyph in glyphs if glyph.text]


def rows_of(runs: Iterable[Run], filled: list[tuple[Rectangle, str]]) -> list[Row]:
    rows: list[Row] = []
    initials = []
    for run in runs:
        last = rows[-1][-1] if rows else None
        if last and _is_level(last, run) and run.left > last.left - run.size:
            rows[-1].append(run)
        else:
            rows.append([run])
        if INITIAL.fullmatch(run.text) and not run.left_out:
            initials.append(run)
    usual_size = median(row[-1].size for row in rows) if rows else 0
    for initial in initials:
        if initial.size > usual_size:
            _join_initial(initial, rows)
    rows = _with_gaps_filled([kept for row in rows if (kept := [run for run in row if run.text])])
    for box, answer in sorted(filled, key=lambda typed: (typed[0].top, typed[0].left)):
        _add_answer(box, answer, rows)
    return rows


def _is_level(a: Run, b: Run) -> bool:
    small, large = sorted((a.size, b.size))
    return abs(a.baseline - b.baseline) < 0.6 * min(large, 2 * small)


def _join_initial(initial: Run, rows: list[Row]) -> None:
    """If this letter is a drop cap, move it to the first of the lines beside it."""
    beside = [
        run
        for row in rows
        for run in row[: 1 + (row[0] is initial)]
        if initial.size > LEAST_INITIAL_SIZE * run.size
        and -run.size < run.left - initial.right < 2 * run.size
        and initial.baseline - initial.size < run.baseline - run.size / 2 < initial.baseline
    ]
    if not beside:
        return
    first, *others = sorted(beside, key=lambda run: run.baseline)
    letter, rest = initial.text[-1], FIRST_WORD.findall(first.text)[0]
    is_word = letter in WORDING.letter_words
    if not (first.text[0].islower() or rest.isupper() or (is_word and others)):
        return
    # A space after the letter shows as an indent of the first line.
    is_indented = bool(others) and first.left - others[0].left > first.size / 6
    is_name = len(rest) > 1 and rest.istitle()
    is_alone = is_word and (is_indented or is_name or _are_two_words(letter, rest))
    first.text, initial.text = f"{initial.text}{' ' * is_alone}{first.text}", ""
    first.left = initial.left


def _are_two_words(letter: str, rest: str) -> bool:
    whole = (letter + rest).lower()
    is_known = WORDING.is_word(whole) or whole in WORDING.solid_words
    return len(rest) > 1 and WORDING.is_word(rest.lower()) and not is_known


def _with_gaps_filled(rows: list[Row]) -> list[Row]:
    """Words that were typed over a blank or a cover are drawn last, but read in their line."""
    kept: list[Row] = []
    by_height: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        heights = (round(row[0].baseline) + step for step in (0, -1, 1, -2, 2, -3, 3))
        hosts = (host for height in heights for host in by_height[height])
        if host := next((host for host in hosts if _has_room(host, row)), None):
            _insert(row, host)
        else:
            by_height[round(row[0].baseline)].append(row)
            kept.append(row)
    return kept


def _has_room(host: Row, row: Row) -> bool:
    left, right = row[0].left + row[0].size / 2, row[-1].right - row[0].size / 2
    crossed = [run for run in host if run.left < right and run.right > left]
    is_within = host[0].left < left and right < host[-1].right
    return (is_within or bool(crossed)) and all(run.left_out or _is_blank(run) for run in crossed)


def _is_blank(run: Run) -> bool:
    return run.text.startswith("__")


def _insert(row: Row, host: Row) -> None:
    for run in host:
        if _is_blank(run) and run.left < row[-1].right and run.right > row[0].left:
            run.text = ""
    row[0].follows_space = True
    place = bisect_left(host, row[0].left - row[0].size / 2, key=lambda run: run.left)
    host[place:place] = row


def _add_answer(box: Rectangle, answer: str, rows: list[Row]) -> None:
    """An answer in a line of text joins that line, and any other follows the text before it."""
    texts = [line for line in answer.splitlines() if line.strip()]
    for host in rows if len(texts) == 1 else ():
        first = host[0]
        if (
            first.face is not TYPED_FACE
            and box.top - first.size / 2 < first.centre[1] < box.bottom
            and box.height < 3 * first.size
            and first.left - 2 * first.size < box.right
            and box.left < host[-1].right + 2 * first.size
        ):
            run = replace(first, text=texts[0], left=box.left, right=box.right, left_out="")
            return _insert([run], host)
    earlier = [
        n
        for n, row in enumerate(rows)
        if row[0].centre[1] < box.top + 2 * TYPED_FACE.size and row[0].left < box.right
    ]
    place = max(earlier, key=lambda n: (rows[n][0].baseline, n), default=-1) + 1
    size = TYPED_FACE.size
    rows[place:place] = (
        [Run(text.strip(), box.left, box.right, box.top + size + n, size, TYPED_FACE, True)]
        for n, text in enumerate(texts)
    )
