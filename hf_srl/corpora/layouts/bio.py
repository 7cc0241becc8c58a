"""BIO tags, and deep_srl's lines of them: `PREDICATE word word ||| TAG TAG`."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence

from ...record.checking import check_record
from ...record.places import Place, errors_at, located, place_of
from ...record.records import in_text_order
from ...record.types import Argument, Frame, Record
from .column_writer import as_field

BIO_LINE = re.compile(r"\s*-?\d+\s.*\s\|\|\|\s")
TAG = re.compile(r"O|[BI]-\S+")


def spans_of(tags: Sequence[str], length: int) -> list[Argument]:
    """The spans that BIO tags mark. A stray I tag opens a span, as in the usual converters."""
    if len(tags) != length:
        raise ValueError(f"there are {len(tags)} tags for {length} words")
    spans: list[Argument] = []
    for index, tag in enumerate(tags):
        if not isinstance(tag, str) or not TAG.fullmatch(tag):
            raise ValueError(f"{tag!r} is not one of O, B-ROLE or I-ROLE")
        if tag[0] == "I" and index and tags[index - 1][2:] == tag[2:]:
            spans[-1]["word_end"] += 1
        elif tag != "O":
            spans.append({"role": tag[2:], "word_start": index, "word_end": index + 1})
    return spans


def tags_of(spans: Iterable[Argument], length: int) -> list[str]:
    tags = ["O"] * length
    for span in spans:
        start, end = span["word_start"], span["word_end"]
        tags[start:end] = [f"B-{span['role']}", *[f"I-{span['role']}"] * (end - start - 1)]
    return tags


def read_bio(lines: Iterable[tuple[Place, str]]) -> Iterator[Record]:
    """Consecutive lines with the same words are one sentence, unless a predicate repeats."""
    record = None
    for place, line in ((place, line) for place, line in lines if line.strip()):
        with errors_at(place):
            if not BIO_LINE.match(line):
                raise ValueError("expected a predicate's number, the words, ||| and their tags")
            left, _, right = line.rpartition("|||")
            number, *words = left.split()
            predicate, spans = int(number), spans_of(right.split(), len(words))
            frames: list[Frame] = [{"predicate": predicate, "arguments": spans}] if spans else []
            check_record({"words": words, "frames": frames})
        taken = [f["predicate"] for f in record["frames"]] if record else []
        if record and frames and taken and words == record["words"] and predicate not in taken:
            record["frames"] += frames
            continue
        if record:
            yield record
        record = located({"words": words, "frames": frames}, place)
    if record:
        yield record


def bio_lines(records: Iterable[Record]) -> Iterator[str]:
    """A sentence without frames gets a line of O tags, so that it still pairs with gold."""
    for number, record in enumerate(records, start=1):
        words = [as_field(word) for word in record["words"]]
        place = place_of(record, f"sentence {number}")
        if not words:
            warnings.warn(f"{place} has no words, and is left out", stacklevel=2)
            continue
        if words != record["words"]:
            warnings.warn(f"{place} has a space in a word, written as _", stacklevel=2)
        for frame in in_text_order(record) or [{"predicate": 0, "arguments": []}]:
            tags = tags_of(frame["arguments"], len(words))
            if record["frames"] and set(tags) == {"O"}:
                tags[frame["predicate"]] = "B-V"
            yield f"{frame['predicate']} {' '.join(words)} ||| {' '.join(map(as_field, tags))}\n"
