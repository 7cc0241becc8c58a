"""A record, with the look-ups that its events share."""

from functools import cached_property

from ...record.types import Frame, Name, Record
from ...text.spelling import normal_form
from .tree import PUNCTUATION_TAGS, Pieces, Tree


def is_foreign(record: Record) -> bool:
    """Whether a record says that it is not in English, so that no rule about words applies."""
    return (record.get("language") or "en").partition("-")[0].lower() != "en"


def has_syntax(record: Record) -> bool:
    syntax = record.get("tags"), record.get("heads"), record.get("relations")
    return all(column and None not in column for column in syntax)


class Sentence(Tree):
    """A record's words, frames and syntax. If the record has no syntax, each word is a root."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.words: list[str] = record["words"]
        self.frames: dict[int, Frame] = {frame["predicate"]: frame for frame in record["frames"]}
        self.text = " ".join((record.get("text") or " ".join(self.words)).split())
        self.lowered = [
            word.lower() if word.isascii() else normal_form(word) for word in self.words
        ]
        size, is_parsed = len(self.words), has_syntax(record)
        self.tags = record["tags"] if is_parsed else ["X"] * size
        super().__init__(
            record["heads"] if is_parsed else [-1] * size,
            record["relations"] if is_parsed else ["root"] * size,
        )
        if ")" in self.words or self.text[1:3] == ". ":
            self._mark_labels()

    def _mark_labels(self) -> None:
        """Retag a list label such as "(i)" or "D.", which a model may take for a subject."""
        for word, following in enumerate(self.words[1:]):
            is_numeral = following == ")" and self.lower(word - 1) in ("(", "")
            is_letter = word == 0 and self.words[0][1:] == "." and self.tags[1] == "VB"
            if is_letter or (is_numeral and self.lowered[word] == "i"):
                self.tags = [*self.tags[:word], "LS", *self.tags[word + 1 :]]
                self.relations = [*self.relations[:word], "dep", *self.relations[word + 1 :]]

    def lower(self, index: int) -> str:
        """The word in lower case, or an empty string for an index outside the sentence."""
        return self.lowered[index] if 0 <= index < len(self.lowered) else ""

    def lemma(self, word: int) -> str | None:
        """The word's lemma, which is known only if the word is a predicate."""
        return self.frames[word].get("lemma") if word in self.frames else None

    def child_word(self, word: int, relation: str) -> str:
        """The first such dependent in lower case, or an empty string if there is none."""
        for child in self.children[word]:
            if self.relations[child] == relation:
                return self.lowered[child]
        return ""

    def preposition(self, word: int) -> str:
        return self.child_word(word, "case")

    def name_at(self, word: int) -> Name | None:
        """The record's own name that holds a word."""
        for name in self.record.get("names") or ():
            if name["word_start"] <= word < name["word_end"]:
                return name
        return None

    def adjoins(self, later: "Sentence") -> bool:
        """Whether a later sentence goes on in the same paragraph."""
        before, after = self.record.get("offsets"), later.record.get("offsets")
        return bool(before and after and after[0][0] - before[-1][1] <= 1)

    def extent(self, word: int, without: tuple[str, ...] = ()) -> tuple[int, int]:
        """The span that `word` heads, without outer punctuation or dependents in `without`."""
        found = self.subtree(word, without)
        kept = [n for n in found if self.tags[n] not in PUNCTUATION_TAGS or n == word]
        start, end = min(kept), max(kept) + 1
        is_unclosed = self.lowered[start:end].count("(") > self.lowered[start:end].count(")")
        return start, end + (is_unclosed and self.lower(end) == ")")

    def top(self, start: int, end: int) -> int:
        """The head of a span. If it has several, the one with the most dependents is taken."""
        tops = [n for n in range(start, end) if not start <= self.parents[n] < end]
        if len(tops) == 1:
            return tops[0]
        return max(
            tops or [start],
            key=lambda n: (self.tags[n] not in PUNCTUATION_TAGS, len(self.children[n])),
        )

    def text_of(self, pieces: Pieces) -> str:
        """The words, spaced as they were written."""
        if len(pieces) > 1:
            return " ".join(self.text_of([piece]) for piece in pieces)
        ((start, end),) = pieces
        if (origin := self._origin) and (offsets := self.record["offsets"]):
            return self.text[offsets[start][0] - origin[0] : offsets[end - 1][1] - origin[0]]
        parts = []
        for index in range(start, end):
            attached = index > start and self.places[index - 1][1] == self.places[index][0]
            parts += ["" if attached else " ", self.words[index]]
        return " ".join("".join(parts).split())

    @cached_property
    def _origin(self) -> list[int] | None:
        """The first word's offsets, if `text` is just the words and the offsets count into it."""
        offsets = self.record.get("offsets")
        if not offsets or offsets[-1][1] - offsets[0][0] != len(self.text):
            return None
        return offsets[0] if "".join(self.words) == self.text.replace(" ", "") else None

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        """Each word's start and end in `text`, allowing for words hyphenated at a line's end."""
        places, position = [], 0
        for word in (" ".join(word.split()) for word in self.words):
            start = self.text.find(word, position, position + len(word) + 40)
            if start < 0 or any(map(str.isalpha, self.text[position:start].partition("[")[0])):
                start = position + self.text.startswith(" ", position)
                is_parted = "- " in self.text[start : start + len(word) + 1]
                extra = 2 - word.count("-") if is_parted else 0
                position = min(len(self.text), start + len(word) + extra)
            else:
                position = start + len(word)
            places.append((start, position))
        return places
