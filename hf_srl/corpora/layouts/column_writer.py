"""Writes the column formats that `columns.py` reads."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ...record.places import errors_at, place_of
from ...record.records import NO_WORD, in_text_order, sense_stem
from ...record.types import Frame, Record
from .brackets import write_spans
from .columns import FIELD, LAYOUTS, NO_SENSE, NOTHING
from .parse_bits import split_parse_bits

END_DOCUMENT = "#end document\n"


def column_lines(records: Iterable[Record], format: str | None) -> Iterator[str]:
    """Without a `format`, records with a `part` are written as CoNLL-2012, others as PropBank."""
    opening = None
    for number, record in enumerate(records, start=1):
        place = place_of(record, f"sentence {number}")
        if not record["words"]:
            warnings.warn(
                f"{place}: left out, since columns cannot hold a sentence without words",
                stacklevel=2,
            )
            continue
        format = format or ("conll2012" if "part" in record else "propbank")
        with errors_at(place):
            named = _word_columns(record)
            rows = _rows(record, named, format, place)
        if format == "conll2012":
            previous = opening
            opening = (
                f"#begin document ({as_field(named['id'][0])}); part {named['part'][0].zfill(3)}\n"
            )
            if opening != previous:
                yield END_DOCUMENT + opening if previous else opening
        yield "".join(row + "\n" for row in rows) + "\n"
    if opening:
        yield END_DOCUMENT


def _rows(record: Record, named: dict[str, Sequence[str]], format: str, place: str) -> list[str]:
    length = len(record["words"])
    frames = in_text_order(record)
    named = {**named, **_predicate_columns(record, frames, format)}
    before, after = LAYOUTS[format]
    if format == "conll2005" and record.get("id") is not None:
        before = ("id", *before)
    if "parse" in before and (tree := record.get("tree")):
        named["parse"] = split_parse_bits(tree, length)
    cells = (cell for name in before + after for cell in named[name])
    if unfit := [cell for cell in cells if not FIELD.fullmatch(cell)]:
        warnings.warn(
            f"{place}: {format} cannot hold {unfit[0]!r}, so it is written {as_field(unfit[0])!r}",
            stacklevel=2,
        )
        named = {name: [as_field(cell) for cell in column] for name, column in named.items()}
    columns = [
        *(named[name] for name in before),
        *(write_spans(frame["arguments"], length) for frame in frames),
        *(named[name] for name in after),
    ]
    widths = [max(map(len, column)) for column in columns]
    rows = zip(*columns, strict=True)
    return ["  ".join(map(str.ljust, row, widths)).rstrip(" ") for row in rows]


def as_field(cell: str) -> str:
    return "_".join(FIELD.findall(cell)) or "_"


def _predicate_columns(record: Record, frames: list[Frame], format: str) -> dict[str, list[str]]:
    blank = [NOTHING] * len(record["words"])
    others = record.get("lemmas") if format == "conll2012" else None
    lemmas = [lemma or NOTHING for lemma in others or blank]
    framesets, rolesets = blank.copy(), blank.copy()
    for frame in frames:
        index, sense = frame["predicate"], frame.get("sense")
        lemma = frame.get("lemma") or sense_stem(sense) or record["words"][index].lower()
        if lemma in (NOTHING, NO_WORD.lower()) or "*" in lemma:
            lemma = "_"
        rolesets[index] = sense or f"{lemma}.{NO_SENSE}"
        stem, _, framesets[index] = rolesets[index].rpartition(".")
        # A reader rebuilds the sense from the lemma and the number, so the lemma must be its stem.
        lemmas[index] = (stem or lemma) if "frameset" in LAYOUTS[format].before else lemma
    return {"lemma": lemmas, "frameset": framesets, "roleset": rolesets}


def _word_columns(record: Mapping[str, Any]) -> dict[str, Sequence[str]]:
    length = len(record["words"])
    named: dict[str, Sequence[str]] = {
        "words": record["words"],
        "number": [str(number) for number in range(length)],
        "id": [NOTHING if record.get("id") is None else str(record["id"])] * length,
        "part": [str(record.get("part") or 0)] * length,
        "sentence": [str(record.get("sentence_index") or 0)] * length,
        "parse": ["*"] * length,
    }
    for key in ("tags", "word_senses", "speakers", "entities", "coreference"):
        blank = "*" if key == "entities" else NOTHING
        named[key] = [cell or blank for cell in record.get(key) or [None] * length]
    return named
