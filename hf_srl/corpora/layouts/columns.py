"""Reads the column formats: `.props`, CoNLL-2005, CoNLL-2012 and the PropBank release."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...files.reading import blocks
from ...record.places import FormatError, Place, located
from ...record.records import NO_WORD, part_of_speech
from ...record.types import Argument, Frame, Record
from .brackets import CELL, read_spans
from .parse_bits import join_parse_bits

NOTHING = "-"
NO_SENSE = "XX"
DOCUMENT_MARK = re.compile(r"\s*#(begin|end)[ \t]+document\b", re.IGNORECASE)
FIELD = re.compile(r"[^ \t\r\n]+")
BRACKET_LIKE = re.compile(r"\*|^\(\w")
NUMBER = re.compile(r"-?\d+")
FRAMESET = re.compile(r"-|\d+|XX")
GENRE = re.compile(r"google/ewt/(\w+)/|(bc|bn|mz|nw|pt|tc|wb)/")

Column = Sequence[str]


class Layout(NamedTuple):
    """The names of the columns that come before the predicates' columns, and after them."""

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
) -> Iterator[Record]:
    """Read sentences. Without a `format`, the first sentence's columns tell which it is."""
    document, index = None, -1
    for block in blocks((p, "" if DOCUMENT_MARK.match(line) else line) for p, line in lines):
        places = [place for place, _ in block]
        rows = [FIELD.findall(line) for _, line in block]
        usual = Counter(map(len, rows)).most_common(1)[0][0]
        whole = [row for row in rows if len(row) == usual]
        columns: list[Column] = list(zip(*whole, strict=True))
        format = format or _recognise(columns, places[0])
        for place, row in zip(places, rows, strict=True):
            if len(row) != usual:
                raise FormatError(
                    f"{place}: ragged rows: {len(row)} columns where the others have {usual}"
                )
        record = _read_sentence(columns, places, format, flatten)
        index = index + 1 if record["id"] == document else 0
        document = record["id"]
        if record["sentence_index"] is None:
            record["sentence_index"] = index
        yield located(record, places[0])


def _is_bracketed(column: Column) -> bool:
    """Most cells decide, so that one damaged cell does not change the recognised format."""
    return 2 * sum(bool(BRACKET_LIKE.search(cell)) for cell in column) > len(column)


def _recognise(columns: list[Column], place: Place) -> str:
    if len(columns) >= 8 and NUMBER.fullmatch(columns[1][0]) and columns[2][0].isdecimal():
        # The last column is coreference in CoNLL-2012, and a predicate's in the PropBank release.
        coreference = len(columns) >= 12 and not any(map(CELL.fullmatch, columns[-1]))
        return "conll2012" if coreference else "propbank"
    if len(columns) == 1 or all(map(_is_bracketed, columns[1:3])):
        return "props"
    if (len(columns) >= 5 and _is_bracketed(columns[3])) or _is_word_then_props(columns):
        return "conll2005"
    if len(columns) >= 7 and _is_bracketed(columns[1]):  # This is the shared task's own order.
        return "conll2005"
    raise FormatError(
        f"{place}: not a known format (JSONL, props, CoNLL-2005, CoNLL-2009, CoNLL-2012, PropBank, "
        "CoNLL-U, BIO lines or the bracket view)"
    )


def _is_word_then_props(columns: list[Column]) -> bool:
    if len(columns) < 2 or _is_bracketed(columns[1]) or not all(map(_is_bracketed, columns[2:])):
        return False
    return len(columns) > 2 or set(columns[1]) == {NOTHING}


def _with_partial_syntax(columns: list[Column]) -> Layout:
    """The shared task's files add chunks and clauses, in several orders. Those are passed over."""
    names = ["words", *["other"] * (len(columns) - 2), "lemma"]
    bracketed = [n for n in range(1, len(columns) - 1) if _is_bracketed(columns[n])]
    if all(map(FRAMESET.fullmatch, columns[-2])):
        names[-2] = "frameset"
    plain = (n for n, name in enumerate(names) if name == "other" and n not in bracketed)
    names[next(plain, 1)] = "tags"
    for n in bracketed:
        if re.search(r"\((PER|LOC|ORG|MISC)\b", "".join(columns[n])):
            names[n] = "entities"
    if syntax := [n for n in bracketed if names[n] == "other"]:
        names[max(syntax, key=lambda n: "".join(columns[n]).count("("))] = "parse"
    return Layout(tuple(names))


def _conll2005_layout(columns: list[Column]) -> Layout:
    """Work out the columns, as some copies put a document id first and test sets lack senses."""
    names = LAYOUTS["conll2005"].before
    if _is_word_then_props(columns):
        return Layout(("words", "lemma"))
    lemma = max(n for n, column in enumerate(columns) if n == 0 or not _is_bracketed(column))
    if sum(map(_is_bracketed, columns[2:lemma])) > 2:
        return _with_partial_syntax(columns[: lemma + 1])
    if len(columns) > 5 and not any("*" in cell for cell in columns[2]) and "*" in columns[3][0]:
        names = ("id", *names) if _is_bracketed(columns[4]) else names
    if len(columns) < len(names) or _is_bracketed(columns[len(names) - 1]):
        names = tuple(name for name in names if name != "frameset")
    return Layout(names)


def _read_sentence(
    columns: list[Column], places: list[Place], format: str, flatten: bool
) -> Record:
    before, after = _conll2005_layout(columns) if format == "conll2005" else LAYOUTS[format]
    end = len(columns) - len(after)
    if end < len(before):
        least = len(before) + len(after)
        raise FormatError(f"{places[0]}: {len(columns)} columns, but {format} has at least {least}")
    named = dict(zip(before + after, columns[: len(before)] + columns[end:], strict=True))
    _check_numbers(named, places)

    marker = named[{"conll2012": "frameset", "propbank": "roleset"}.get(format, "lemma")]
    predicates = [index for index, cell in enumerate(marker) if cell != NOTHING]
    if not predicates and all(set(column) == {"*"} for column in columns[len(before) : end]):
        end = len(before)  # OntoNotes v12 may give a sentence without predicates an empty column.
    if len(predicates) != end - len(before):
        raise FormatError(
            f"{places[0]}: the sentence has {len(predicates)} predicates "
            f"but {end - len(before)} argument columns"
        )
    document = named["id"][0] if "id" in named and named["id"][0] != NOTHING else None
    record: Record = {
        "id": document,
        "sentence_index": int(named["sentence"][0]) if "sentence" in named else None,
        "words": list(named.get("words", [NO_WORD] * len(places))),
        "frames": [
            _frame(named, index, read_spans(cells, places, flatten))
            for index, cells in zip(predicates, columns[len(before) : end], strict=True)
        ],
    }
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
    """Word numbers may skip, but must rise. A fall means that two sentences have run together."""
    for key in ("number", "sentence", "part"):
        if key in named and not NUMBER.fullmatch(named[key][0]):
            raise FormatError(f"{places[0]}: {named[key][0]!r} is not a {key} number")
    for place, (before, cell) in zip(places[1:], pairwise(named.get("number", ())), strict=False):
        if not cell.isdecimal() or int(cell) <= int(before):
            raise FormatError(f"{place}: word number {cell}, but {int(before) + 1} is due")


def _frame(named: dict[str, Column], index: int, arguments: list[Argument]) -> Frame:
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
    return {"predicate": index, "lemma": known, "sense": sense, "pos": pos, "arguments": arguments}
