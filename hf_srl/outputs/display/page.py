"""Frames as self-contained HTML: no scripts, and nothing to fetch."""

import html
import os
from collections.abc import Iterable, Iterator

from ...extraction.structure.sentence import Sentence
from ...files.showing import one_line, printable
from ...record.records import meta_columns
from ...record.roles import base_role, normalize_role
from ...record.types import Argument, Frame, Record
from .inlining import asset
from .meanings import GLOSSARY, role_meaning
from .segments import colour_class, frame_name

HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>Semantic roles</title>
<meta name="generator" content="hf-srl">
<meta name="viewport" content="width=device-width, initial-scale=1"></head><body>
"""
COLOURS = {
    "V": "the predicate", "ARG0": "who does it", "ARG1": "what it is done to",
    "ARG2": "to whom, or what", "ARG3": "a further participant",
    "ARG4": "often where it ends up", "ARGM": "when, where, how",
}  # fmt: skip
LEGEND = (
    '<div class="legend">'
    + " ".join(
        f'<span class="span {colour_class(role)}">{meaning} <b>{role}</b></span>'
        for role, meaning in COLOURS.items()
    )
    + '<p class="note">Numbered roles differ from verb to verb. For each verb\'s own meanings, '
    + "pass <code>--explain</code> to <code>hf-srl label</code>, <code>--frames</code> to "
    + "<code>hf-srl serve</code>, or <code>explain=True</code> to <code>hf_srl.render</code>.</p>"
    + "<details><summary>What the other labels mean</summary><ul>"
    + "".join(f"<li><b>{role}</b> {meaning}</li>" for role, meaning in GLOSSARY.items())
    + "<li><b>C-</b> continues an argument</li><li><b>R-</b> refers to an argument</li>"
    + "</ul></details></div>\n"
)
OUTLINES = '<p class="note">A dashed outline marks a span that the other side lacks.</p>\n'
CONTEXT_WORDS = 5
"""This many words are shown on either side of a frame, since the whole sentence is above it."""
FEWEST_CUT_WORDS = 3


def page(pairs: Iterable[tuple[Record | None, Record]]) -> Iterator[str]:
    yield HEAD
    yield from fragment(pairs, "<h1>Semantic roles</h1>\n")
    yield "</body></html>\n"


def fragment(pairs: Iterable[tuple[Record | None, Record]], heading: str = "") -> Iterator[str]:
    """Show (gold, predicted) sentences; gold may be None."""
    yield f"<style>\n{asset('roles.css')}{asset('frames.css')}</style>\n"
    yield '<div class="srl frames tex2jax_ignore mathjax_ignore">\n' + heading + LEGEND
    last_file = last_name = None
    for number, (gold, record) in enumerate(pairs):
        if gold is not None and not number:
            yield OUTLINES
        file, name = _origin(record)
        if file and file != last_file:
            yield f"<h2>{_escape(file)}</h2>\n"
        sentence = _spaced(record)
        text = _escape(sentence.text)
        if name and (file, name) != (last_file, last_name):
            text += " " + _note(f"id {name}")
        last_file, last_name = file, name
        body = _all_rows(sentence, gold)
        yield f'<section><p class="sentence" dir="auto">{text}</p>\n{body}</section>\n'
    yield "</div>\n"


def frame_rows(record: Record) -> str:
    """One sentence's frames, for a page that has the style sheets and shows the sentence itself."""
    return _all_rows(_spaced(record), None)


def _all_rows(sentence: Sentence, gold: Record | None) -> str:
    return "".join(_rows(sentence, gold)) or '<p class="note">No frames</p>'


def _origin(record: Record) -> tuple[str, str]:
    """The record's file, and what its id says beside that."""
    meta = meta_columns(record, ())
    file = str(meta.get("source_file") or meta.get("file") or "")
    name = "" if record.get("id") is None else str(record["id"])
    if name in (file, os.path.basename(file)):
        return file, ""
    return file, name.removeprefix(f"{file}:") if file else name


def _spaced(record: Record) -> Sentence:
    """The sentence as it was written, or as spaced words if a corpus respelt them, as `-LRB-`."""
    sentence = Sentence(record)
    written = (sentence.text[start:end] for start, end in sentence.places)
    if all(map(_have_the_same_letters, written, sentence.words)):
        return sentence
    return Sentence({**record, "text": None, "offsets": None})


def _have_the_same_letters(written: str, word: str) -> bool:
    """Compare letters and digits only, since a word may be hyphenated at a line's end."""
    return written == word or [*filter(str.isalnum, written)] == [*filter(str.isalnum, word)]


def _rows(sentence: Sentence, gold: Record | None) -> Iterator[str]:
    """Frames that mark only their predicate share the last row, unless the two sides differ."""
    found = sentence.frames
    wanted = found if gold is None else {frame["predicate"]: frame for frame in gold["frames"]}
    bare = []
    for index in sorted(wanted.keys() | found.keys()):
        right, frame = wanted.get(index), found.get(index)
        if right and frame and _is_bare(frame) and _are_alike(right, frame):
            bare.append(frame)
        elif gold is None:
            yield _row(_name(sentence, found[index]), _marked(sentence, found[index], set()))
        else:
            yield _compared_row(sentence, "gold", right, frame)
            yield _compared_row(sentence, "predicted", frame, right)
    if bare:
        yield _row(_note("No arguments"), ", ".join(_predicate(sentence, f) for f in bare))


def _is_bare(frame: Frame) -> bool:
    return all(base_role(span["role"]) == "V" for span in frame["arguments"])


def _are_alike(gold: Frame, predicted: Frame) -> bool:
    is_same_sense = gold.get("sense") in (None, predicted.get("sense"))
    return is_same_sense and _identities(gold) == _identities(predicted)


def _identities(frame: Frame | None) -> set[tuple[str, int, int]]:
    return {_identity(span) for span in frame["arguments"]} if frame else set()


def _identity(span: Argument) -> tuple[str, int, int]:
    return normalize_role(span["role"]), span["word_start"], span["word_end"]


def _predicate(sentence: Sentence, frame: Frame) -> str:
    pieces = [(span["word_start"], span["word_end"]) for span in frame["arguments"]]
    words = sentence.text_of(pieces) if pieces else sentence.words[frame["predicate"]]
    name = _name(sentence, frame)
    return f'<span class="span v">{_escape(words)}</span> {name}{_meaning(frame)}'


def _compared_row(sentence: Sentence, side: str, frame: Frame | None, other: Frame | None) -> str:
    if frame is None:
        return _row(_note(side), _note("No frame"))
    words = _marked(sentence, frame, _identities(frame) - _identities(other))
    return _row(f"{_note(side)} {_name(sentence, frame)}", words)


def _marked(sentence: Sentence, frame: Frame, differing: set[tuple[str, int, int]]) -> str:
    """The frame's stretch of the sentence, spaced as it was written."""
    text, places, parts = sentence.text, sentence.places, []
    spans = sorted(frame["arguments"], key=lambda span: span["word_start"])
    edges = [frame["predicate"], *(n for s in spans for n in (s["word_start"], s["word_end"] - 1))]
    first, last = min(edges) - CONTEXT_WORDS, max(edges) + CONTEXT_WORDS
    cuts_start, cuts_end = first >= FEWEST_CUT_WORDS, last + FEWEST_CUT_WORDS < len(places)
    position = places[first][0] if cuts_start else 0
    for span in spans:
        start, end = places[span["word_start"]][0], places[span["word_end"] - 1][1]
        parts.append(_escape_spaced(text[position:start]))
        parts.append(_span(span, text[start:end], _identity(span) in differing))
        position = end
    parts.append(_escape_spaced(text[position : places[last][1] if cuts_end else None]))
    return "\u2026 " * cuts_start + "".join(parts) + " \u2026" * cuts_end + _meaning(frame)


def _span(span: Argument, text: str, differs: bool) -> str:
    role, score = span["role"], span.get("score")
    hints = [role_meaning(role), None if score is None else f"score {score}"]
    title = _escape("; ".join(filter(None, hints)))
    meaning = f"<i>{_escape(span['meaning'])}</i>" if span.get("meaning") else ""
    classes = f"span {colour_class(role)}{' differs' if differs else ''}"
    content = f"{_escape(text)} <b>{_escape(role)}</b>{meaning}"
    return f'<span class="{classes}" title="{title}">{content}</span>'


def _row(heading: str, content: str) -> str:
    return f'<div class="frame"><p>{heading}</p><p dir="auto">{content}</p></div>\n'


def _name(sentence: Sentence, frame: Frame) -> str:
    return f'<span class="name">{_escape(frame_name(sentence.record, frame))}</span>'


def _meaning(frame: Frame) -> str:
    return " " + _note(f"({frame['meaning']})") if frame.get("meaning") else ""


def _note(text: object) -> str:
    return f'<span class="note">{_escape(text)}</span>'


def _escape(text: object) -> str:
    return html.escape(one_line(str(text)))


def _escape_spaced(text: str) -> str:
    """Unlike `_escape`, it keeps the spaces at either end."""
    return html.escape(printable(text))
