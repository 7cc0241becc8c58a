"""What a language gives the labeller. A config's `language` chooses one by its code."""

import os
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

import regex

from ..record.types import PronounLink, Record
from ..text.layout import BLANK_LINE
from ..text.spelling import IsWord
from .lexicon import Lexicon
from .sentences import TERMINALS, Splitter

CHECK_OFF = "set check_language to false"
PASSAGE_END = regex.compile(
    rf"""(?:{BLANK_LINE.pattern}|[{TERMINALS}]["')\]\u2019\u201d\u00bb]{{0,3}}[ \t]*+[\r\n])\s*+"""
)
"""The language may change after a blank line, and after a line that ends a sentence."""

LANGUAGES: dict[str, "Language"] = {}


class PronounResolver(Protocol):
    def links(self, document: Sequence[Record]) -> list[list[PronounLink]]:
        """The `pronouns` of each sentence, given all the records of one document in order."""

    def save(self, path: str | os.PathLike[str]) -> None: ...


class OtherLanguage(ValueError):
    """A model of one language was given this `text` in another."""

    def __init__(self, message: str, text: str = "") -> None:
        super().__init__(message)
        self.text = text


class LanguageRun(NamedTuple):
    """A stretch of a text in one language, which is None if the model does not read it."""

    start: int
    end: int
    language: "Language | None"


class Language:
    """The rules that suit any language. A subclass with a `code` replaces those that it can."""

    code: str
    name = "its language"
    splitter: ClassVar[type[Splitter]] = Splitter
    lexicon: ClassVar[type[Lexicon]] = Lexicon
    copulas: frozenset[str] = frozenset()
    """In a constituency tree, what follows one of these heads its clause."""
    perfect_auxiliaries: frozenset[str] = frozenset()
    """A past participle after one of these is active."""
    is_mixed = False
    """Whether it stands for many languages, so that each record must say which it is in."""

    def __init_subclass__(cls, code: str | None = None, **others: Any) -> None:
        super().__init_subclass__(**others)
        if code is not None:
            LANGUAGES[code] = cls(code)

    def __init__(self, code: str) -> None:
        self.code = code

    def identify(self, text: str, is_word: IsWord, usual: "Language | None") -> "Language | None":
        """The language of a passage, which is the `usual` one unless there are signs against it."""
        return self

    def named(self, code: str | None) -> "Language":
        """The language of a record with this `language`."""
        return self

    def passages(self, text: str, is_word: IsWord) -> list[LanguageRun]:
        usual = self.identify(text, is_word, self)
        ends = [gap.end() for gap in PASSAGE_END.finditer(text.rstrip())]
        if not ends:
            return [LanguageRun(0, len(text), usual)]
        found: list[LanguageRun] = []
        for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
            language = self.identify(text[start:end], is_word, usual)
            if found and found[-1].language is language:
                start = found.pop().start
            found.append(LanguageRun(start, end, language))
        return found

    def refusal(self, text: str) -> OtherLanguage:
        return OtherLanguage(
            f"this is not {self.name}, the only language that the model reads; "
            f"use the model `multilingual`, or to label it anyway, {CHECK_OFF}",
            text,
        )

    def mend_frames(self, record: Record, lexicon: Lexicon) -> None:
        """Put right what a model is known to get wrong in one sentence."""

    def load_resolver(self, path: str | os.PathLike[str]) -> PronounResolver | None:
        return None

    def finish_document(self, records: list[Record], resolver: PronounResolver | None) -> None:
        """The steps that need all of a document's sentences."""
        if resolver is not None:
            for record, links in zip(records, resolver.links(records), strict=True):
                record["pronouns"] = links
