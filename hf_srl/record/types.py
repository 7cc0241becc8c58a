"""The record: the one form of a labelled sentence, which `docs/reference/record.md` describes.

These types are plain dicts when a program runs. Each has its required keys in a class of their own,
since a checkpoint's code runs on Python 3.10, which lacks `Required`. In a record from outside, an
optional key may also be null, which means absent; so read it with `get` unless it is surely there.
"""

import re
from typing import Any, TypedDict

PARTS_OF_SPEECH = ("verb", "auxiliary", "noun", "adjective")
UNLABELED_ROLE = "ARG"
CORE_ROLE = re.compile(r"A(?:RG)?(\d)")
ROOT_RELATION = "root"
MOST_FACTUAL = 3.0
"""A frame's factuality lies between this and its negative."""

Offsets = tuple[int, int]
"""Where a word starts and ends in a text."""


class Constituent(TypedDict):
    """The node of a parse forest that an argument came from."""

    label: str
    path: str
    fraction: float


class _RequiredOfArgument(TypedDict):
    role: str
    word_start: int
    word_end: int


class Argument(_RequiredOfArgument, total=False):
    head: int | None
    start: int | None
    end: int | None
    text: str
    score: float
    constituent: Constituent
    meaning: str | None


class _RequiredOfFrame(TypedDict):
    predicate: int
    arguments: list[Argument]


class Frame(_RequiredOfFrame, total=False):
    lemma: str | None
    sense: str | None
    sense_score: float | None
    pos: str | None
    score: float
    factuality: float | None
    meaning: str | None


class _RequiredOfName(TypedDict):
    type: str
    word_start: int
    word_end: int


class Name(_RequiredOfName, total=False):
    start: int | None
    end: int | None
    text: str


class _RequiredOfPronounLink(TypedDict):
    word: int
    name: str


class PronounLink(_RequiredOfPronounLink, total=False):
    start: int | None
    antecedent_start: int | None
    antecedent_end: int | None
    score: float


class _RequiredOfSentence(TypedDict):
    words: list[str]


class UnlabelledRecord(_RequiredOfSentence, total=False):
    """A sentence before it has its frames."""

    id: Any
    """A corpus names its documents by strings, and a caller's own ids are kept as they are."""
    sentence_index: int | None
    language: str | None
    text: str | None
    offsets: list[list[int]] | None
    lines: list[int]
    meta: dict[str, Any]
    tags: list[str]
    heads: list[int]
    relations: list[str]
    names: list[Name] | None
    pronouns: list[PronounLink]
    genre: str
    tree: str | None
    partial: bool

    # What column files have besides, which is kept so that they can be written back.
    part: int
    lemmas: list[str | None]
    word_senses: list[str | None]
    speakers: list[str | None]
    entities: list[str | None]
    coreference: list[str | None]


class Record(UnlabelledRecord):
    """A labelled sentence."""

    frames: list[Frame]
