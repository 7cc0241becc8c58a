"""Definite descriptions, against GUM's chains

A case is an agent or a patient that starts with "the", and that GUM does not call a name. It is
given a name if its row's name has a capital and is not made of its own words. The name is right if
it is part of a name in the phrase's chain, or holds one. The other split is `train`.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import hf_srl
from hf_srl.record.types import Record

from ..board import Board, Figure

POSSESSIVES = ("'s", "\u2019s", "'")
FLOORS = {
    "Descriptions of someone already named that get the name": 35,
    "Names so given that are right": 85,
}


class Chain(NamedTuple):
    """What GUM knows of the phrase that starts at a word."""

    kind: str
    names: list[str]
    is_named_before: bool


def score(board: Board) -> list[Figure]:
    split = "train" if board.split == "train" else "dev"
    gold = [document for document in board.lines("entities.jsonl") if document["split"] == split]
    recall = Figure("Descriptions of someone already named that get the name")
    precision = Figure("Names so given that are right")
    for document, records in zip(gold, board.labelled([d["sentences"] for d in gold]), strict=True):
        words = [word for sentence in document["sentences"] for word in sentence]
        for (start, end), name in dict(_definite_phrases(records)).items():
            phrase, chain = " ".join(words[start:end]), _chain(document, words, start, end)
            if chain.kind == "name":
                continue
            parts = name.split("; ")
            is_given = not name.islower() and not any(_words(p) <= _words(phrase) for p in parts)
            is_right = is_given and any(
                _within(part, known) or _within(known, part)
                for part in parts
                for known in chain.names
            )
            shown = f"{document['id']}: {phrase} = {name}, for {chain.names[:1]}"
            if is_given:
                precision.count(is_right, shown)
            if chain.is_named_before and not any(_within(known, phrase) for known in chain.names):
                recall.count(is_right, shown)
    return [recall, precision]


def _definite_phrases(records: list[Record]) -> Iterator[tuple[tuple[int, int], str]]:
    """The bounds of each, in words from the document's start, and its name."""
    firsts = [0]
    for record in records:
        firsts.append(firsts[-1] + len(record["words"]))
    for row in hf_srl.events(records):
        words = records[row["sentence_index"]]["words"]
        for role in ("agent", "patient"):
            phrase, name = (row[role] or "").split(), row[f"{role}_name"]
            if name and phrase[0].lower() == "the":
                starts = [n for n in range(len(words)) if words[n : n + len(phrase)] == phrase]
                if len(starts) == 1:
                    start = firsts[row["sentence_index"]] + starts[0]
                    yield (start, start + len(phrase)), name


def _chain(document: dict[str, Any], words: list[str], start: int, end: int) -> Chain:
    """Of the mentions that start with the phrase, take the one that ends nearest to its end."""
    found = [
        (abs(last - end), kind, entity["mentions"])
        for entity in document["entities"]
        for first, last, head, kind in entity["mentions"]
        if first == start and head < end and (last == end or words[last - 1] not in POSSESSIVES)
    ]
    if not found:
        return Chain("", [], False)
    _, kind, mentions = min(found)
    names = [(first, " ".join(words[first:last])) for first, last, _, k in mentions if k == "name"]
    return Chain(kind, [text for _, text in names], any(first < start for first, _ in names))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _within(part: str, whole: str) -> bool:
    return f" {part.lower().removeprefix('the ')} " in f" {whole.lower()} "
