"""The files of Universal NER, which marks names, and of It Happened, which rates factuality."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...files.reading import blocks
from ...record.places import FormatError, Place, errors_at
from ...record.types import MOST_FACTUAL, Name
from .bio import spans_of
from .jsonl import parse_line

NAME_TYPES = {"PER": "person", "ORG": "organization", "LOC": "place"}
DRAFT_TYPES = ("OTH", "O")
"""Only the draft of the training split has these. Nobody checked them, and the finished splits
do not mark such words, so they count as no name."""
NAME_TAGS = {"O", *(f"{edge}-{kind}" for edge in "BI" for kind in (*NAME_TYPES, *DRAFT_TYPES))}

Words = tuple[str, ...]


def read_names(lines: Iterable[tuple[Place, str]]) -> dict[Words, list[Name]]:
    """Each sentence's names, from rows that begin with a word's number, the word and its tag."""
    sentences = (_tagged_words(block) for block in blocks(lines))
    return {words: _names(tags) for words, tags in sentences if words}


def _tagged_words(block: list[tuple[Place, str]]) -> tuple[Words, list[str]]:
    words: list[str] = []
    tags = []
    for place, line in block:
        if line.lstrip().startswith("#"):
            continue
        row = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
        if len(row) < 3:
            raise FormatError(f"{place}: a row needs a word's number, the word and its tag")
        if row[0] != str(len(words) + 1):
            raise FormatError(f"{place}: word number {row[0]}, but {len(words) + 1} is due")
        if row[2].upper() not in NAME_TAGS:
            raise FormatError(
                f"{place}: the tag {row[2]!r} is neither O, nor B- or I- followed by one of "
                f"{', '.join(NAME_TYPES)}"
            )
        words.append(row[1])
        tags.append(row[2].upper())
    return tuple(words), tags


def _names(tags: list[str]) -> list[Name]:
    return [
        {"type": kind, "word_start": span["word_start"], "word_end": span["word_end"]}
        for span in spans_of(tags, len(tags))
        if (kind := NAME_TYPES.get(span["role"]))
    ]


def read_ratings(lines: Iterable[tuple[Place, str]]) -> dict[Words, dict[int, float]]:
    """Each sentence's ratings by word, from JSON Lines with a `text` and its `targets`."""
    ratings: dict[Words, dict[int, float]] = {}
    for place, line in lines:
        if line.strip():
            with errors_at(place):
                match parse_line(line):
                    case {"text": str(text), "targets": list(targets)}:
                        words = tuple(text.split())
                        ratings.setdefault(words, {}).update(_ratings(targets, len(words)))
                    case _:
                        raise ValueError(
                            'a line must be an object with a "text" and a list of "targets"'
                        )
    return ratings


def _ratings(targets: list[Any], length: int) -> Iterator[tuple[int, float]]:
    for target in targets:
        match target:
            case {"span1": [int(word), int()], "label": int(rating) | float(rating)}:
                if not 0 <= word < length:
                    raise ValueError(f"the target {word} is out of range for {length} words")
                if not abs(rating) <= MOST_FACTUAL:
                    raise ValueError(f'a "label" must be a number from -3 to 3, not {rating}')
                yield word, float(rating)
            case _:
                raise ValueError(
                    'a target needs a "span1" of two word indices, and a number as its "label"'
                )
