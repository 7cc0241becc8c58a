"""Reads the column formats: `.props`, CoNLL-2005, CoNLL-2012 and the PropBank release."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..files.places import FormatError, Located, Place
from ..files.reading import blocks
from ..modeling.record import Record
from .brackets import CELL, read_spans
from .parse_bits import join_parse_bits
from .records import NO_WORD, part_of_speech

NOTHING = "-"
NO_SENSE = "XX"
DOCUMENT_MARK = re.compile(r"\s*#(begin|end)[ \t]+document\b", re.IGNORECASE)
FIELD = re.compile(r"[^ \t\r\n]+")
BRACKET_LIKE = re.compile(r"\*|^\(\w")
GENRE = re.compile(r"google/ewt/(\w+)/|(bc|bn|mz|nw|pt|tc|wb)/")

Column = Sequence[str]


class Layout(NamedTuple):
    """The columns before the predicates' own, and after."""

    before: tuple[str, ...]
    after: tuple[str, ...] = ()


LAYOUTS = {
    "props": Layout(("lemma",)),
    "conll2005": Layout(("words", "tags", "parse", "entities", "frameset", "lemma")),
    "conll2012": Layout(
        (
            *("id", "part", "number", "words", "tags", "parse"),
            *("lemma", "frameset", "word_senses", "speakers", "entities"),
        ),
        ("coreference",),
    ),
    "propbank": Layout(("id", "sentence", "number", "words", "tags", "parse", "lemma", "roleset")),
}


def read_columns(
    lines: Iterable[tuple[Place, str]], format: str | None = None, flatten: bool = False
) -> Iterator[Located]:
    """Read sentences. Without a `format`, the first sentence's columns tell which it is."""
    document, index = None, -1
    for block in blocks((p, "" if DOCUMENT_MARK.match(line) else line) for p, line in lines):
        places = [place for place, _ in block]
        columns = _transpose([FIELD.findall(line) for _, line in block], places)
        format = format or _recognise(columns, places[0])
        record = _read_sentence(columns, places, format, flatten)
        index = index + 1 if record["id"] == document else 0
        document = record["id"]
        if record["sentence_index"] is None:
            record["sentence_index"] = index
        yield record.at(places[0])


def _transpose(rows: list[list[str]], places: list[Place]) -> list[Column]:
    widths = Counter(map(len, rows))
    if len(widths) > 1:
        usual = widths.most_common(1)[0][0]
        place, row = next((p, r) for p, r in zip(places, rows, strict=True) if len(r) != usual)
        raise FormatError(f"{place}: ragged rows: {len(row)} columns where the others have {usual}")
    return list(zip(*rows, strict=True))


def _is_bracketed(column: Column) -> bool:
    """By majority, so that one damaged cell is reported as such later."""
    return 2 * sum(bool(BRACKET_LIKE.search(cell)) for cell in column) > len(column)


def _recognise(columns: list[Column], place: Place) -> str:
    if len(columns) >= 8 and columns[1][0].isdecimal() and columns[2][0].isdecimal():
        # The last column is coreference in CoNLL-2012, and a predicate's in the PropBank release.
        coreference = len(columns) >= 12 and not any(map(CELL.fullmatch, columns[-1]))
        return "conll2012" if coreference else "propbank"
    if len(columns) == 1 or all(map(_is_bracketed, columns[1:3])):
        return "props"
    if len(columns) >= 5 and _is_bracketed(columns[3]):
        return "conll2005"
    raise FormatError(
        f"{place}: not a known format (JSONL, props, CoNLL-2005, CoNLL-2012, PropBank or CoNLL-U)"
    )


def _conll2005_layout(columns: list[Column]) -> Layout:
    """Some copies put a document id first, and the test sets have no senses."""
    names = LAYOUTS["conll2005"].before
    if len(columns) > 5 and not any("*" in cell for cell in columns[2]) and "*" in columns[3][0]:
        names = ("id", *names) if _is_bracketed(columns[4]) else names
    if len(columns) < len(names) or _is_bracketed(columns[len(names) - 1]):
        names = tuple(name for name in names if name != "frameset")
    return Layout(names)


def _read_sentence(
    columns: list[Column], places: list[Place], format: str, flatten: bool
) -> Located:
    before, after = _conll2005_layout(columns) if format == "conll2005" else LAYOUTS[format]
    end = len(columns) - len(after)
    if end < len(before):
        least = len(before) + len(after)
        raise FormatError(f"{places[0]}: {len(columns)} columns, but {format} has at least {least}")
    named = dict(zip(before + after, columns[: len(before)] + columns[end:], strict=True))
    _check_numbers(named, places)

    marker = named[{"conll2012": "frameset", "propbank": "roleset"}.get(format, "lemma")]
    predicates = [index for index, cell in enumerate(marker) if cell != NOTHING]
    if len(predicates) != end - len(before):
        raise FormatError(
            f"{places[0]}: the sentence has {len(predicates)} predicates "
            f"but {end - len(before)} argument columns"
        )
    document = named["id"][0] if "id" in named and named["id"][0] != NOTHING else None
    record = Located(
        id=document,
        sentence_index=int(named["sentence"][0]) if "sentence" in named else None,
        words=list(named.get("words", [NO_WORD] * len(places))),
        frames=[
            {**_predicate(named, index), "arguments": read_spans(cells, places, flatten)}
            for index, cells in zip(predicates, columns[len(before) : end], strict=True)
        ],
    )
    if genre := GENRE.match(document or ""):
        record["genre"] = genre[1] or genre[2]
    if "parse" in named:
        record["tree"] = join_parse_bits(named["parse"], named["tags"], named["words"], places)
    if "part" in named:
        record["part"] = int(named["part"][0])
        # CoNLL-2012 also gives a lemma for words that have only a word sense.
        pairs = zip(named["lemma"], marker, strict=True)
        named["lemmas"] = [lemma if frameset == NOTHING else NOTHING for lemma, frameset in pairs]
    for key in ("tags", "lemmas", "word_senses", "speakers", "entities", "coreference"):
        blank = "*" if key == "entities" else NOTHING
        if any(cell != blank for cell in named.get(key, ())):
            record[key] = list(named[key])
    return record


def _check_numbers(named: dict[str, Column], places: list[Place]) -> None:
    """Word numbers show a lost line, or a lost blank line between two sentences."""
    for key in ("number", "sentence", "part"):
        if key in named and not named[key][0].isdecimal():
            raise FormatError(f"{places[0]}: {named[key][0]!r} is not a {key} number")
    for expected, cell in enumerate(named.get("number", ())):
        if cell != str(expected):
            raise FormatError(f"{places[expected]}: word number {cell}, but {expected} is due")


def _predicate(named: dict[str, Column], index: int) -> Record:
    lemma = named["lemma"][index]
    sense: str | None = None
    if "roleset" in named:
        sense = named["roleset"][index]
    elif "frameset" in named and named["frameset"][index] != NOTHING:
        sense = f"{lemma}.{named['frameset'][index]}"
    if sense and sense.endswith(f".{NO_SENSE}"):
        sense = None
    pos = part_of_speech(named["tags"][index] if "tags" in named else None, sense)
    known = None if lemma in (NOTHING, "_") else lemma
    return {"predicate": index, "lemma": known, "sense": sense, "pos": pos}
