"""From words to the encoder's input arrays."""

import unicodedata
from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, filterfalse
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from .spelling import PLAIN_MARKS

MAX_WINDOW = 512
MOST_SUBWORDS = 128
"""The backbone sees no more of a word, so that a huge one does not push the others out of view."""
BLANKS = ("\u2581", "\u0120")
"""SentencePiece and byte-level BPE spell a space so."""
UNKNOWN_WORD = 0
CACHED_WORDS = 50_000

# Treebanks and typesetters spell punctuation their own way; the backbone sees one spelling.
TREEBANK_SPELLINGS = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "``": '"', "''": '"', "/.": ".", "/?": "?", "/-": "-",
}  # fmt: skip
PLAIN_PUNCTUATION = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"', "\u2026": "...", "\u2014": "--"}
    | {"\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl", "\xad": ""}
)


def pad(rows: Sequence[Sequence[int]], value: int) -> np.ndarray:
    """Stack ragged rows into `[rows, longest]` integers, at least one column wide."""
    return _filled(_mask(rows, 1), chain.from_iterable(rows), value)


def _plain_spelling(word: str) -> str:
    if word.isascii() and word.isalnum():
        return word
    word = TREEBANK_SPELLINGS.get(word, word).translate(PLAIN_PUNCTUATION)
    word = word.translate(PLAIN_MARKS) if len(word) > 1 else word
    # Encoding replaces lone surrogates, which tokenizers refuse.
    return unicodedata.normalize("NFC", word).encode(errors="replace").decode()


def lookup_spellings(word: str) -> tuple[str, str, str]:
    """The spellings under which a static vector is sought, in order."""
    return word, word.lower(), word.capitalize()


@dataclass
class StaticWords:
    """The words that have a static vector. Row 0 of the table is the unknown word."""

    words: list[str] = field(default_factory=list)
    rare: list[int] = field(default_factory=list)
    """Rows that training replaces with the unknown word half of the time."""

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words, start=1)}

    def __getstate__(self) -> dict[str, Any]:
        return {"words": self.words, "rare": self.rare}

    def row(self, word: str) -> int:
        rows = (self._rows.get(spelling) for spelling in lookup_spellings(word))
        return next(filter(None, rows), UNKNOWN_WORD)


class Vocabulary(NamedTuple):
    """A backbone's subwords, as plain values."""

    tokenizer_json: str
    padding: int
    unknown: int
    positions: int

    @classmethod
    def of(cls, tokenizer: Any, max_positions: int | None, reserved: int = 0) -> "Vocabulary":
        """Take it from one of transformers' tokenizers, with `reserved` positions kept free."""
        padding = tokenizer.pad_token_id or 0
        # RoBERTa's position table has two rows that it never uses.
        positions = min(MAX_WINDOW, (max_positions or MAX_WINDOW) - 2)
        return cls(
            tokenizer.backend_tokenizer.to_str(),
            padding,
            tokenizer.unk_token_id or padding,
            positions - reserved,
        )


class WordEncoder:
    """Splits words into subwords, and long sentences into overlapping windows."""

    def __init__(
        self, vocabulary: Vocabulary | None, static: StaticWords, drops_blanks: bool = True
    ) -> None:
        """A blank is a subword that holds only the space before a word, such as a bare `▁`."""
        self.vocabulary, self.static, self.drops_blanks = vocabulary, static, drops_blanks
        self._subwords: dict[str, list[int]] = {}
        self.special_tokens = 0
        if vocabulary is None:
            return
        self.padding, self.unknown = vocabulary.padding, vocabulary.unknown
        self._tokenizer = tokenizer = Tokenizer.from_str(vocabulary.tokenizer_json)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True
        probe = tokenizer.encode("a")
        ids, special = probe.ids, probe.special_tokens_mask
        self.prefix = ids[: special.index(0)]
        self.suffix = ids[len(ids) - special[::-1].index(0) :]
        self.special_tokens = len(self.prefix) + len(self.suffix)
        self.window = vocabulary.positions - self.special_tokens
        self.stride = max(1, self.window // 2)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle without the cache of words, so that labelling does not change the pickle."""
        return WordEncoder, (self.vocabulary, self.static, self.drops_blanks)

    def __call__(
        self, sentences: Sequence[Sequence[str]], words: int = 1, subwords: int = 1
    ) -> dict[str, np.ndarray]:
        """Make the arguments of `SrlEncoder.read_sentences`, with at least these widths."""
        if self.vocabulary is None and not self.static.words:
            raise ValueError("this model has no vocabulary; load a checkpoint, or train one")
        mask = _mask(sentences, words)
        batch = {"word_mask": mask}
        if self.static.words:
            rows = [self.static.row(word) for sentence in sentences for word in sentence]
            batch["static_ids"] = _filled(mask, rows, UNKNOWN_WORD)
        if self.vocabulary is not None:
            batch.update(self._windows(self.subwords(sentences), mask, subwords))
        return batch

    def lengths(self, sentences: Sequence[Sequence[str]]) -> list[int]:
        """What each sentence costs to read: its subwords, or its words without a backbone."""
        if self.vocabulary is None:
            return [len(words) for words in sentences]
        return [sum(map(len, pieces)) for pieces in self.subwords(sentences)]

    def subwords(self, sentences: Sequence[Sequence[str]]) -> list[list[list[int]]]:
        """Give each word at least one subword id. Text such as `[SEP]` is read as plain text."""
        if len(self._subwords) > CACHED_WORDS:
            self._subwords = {}
        known = self._subwords
        for word in set(filterfalse(known.__contains__, chain.from_iterable(sentences))):
            # Words are encoded singly, since a batch starts threads that a forked process lacks.
            encoded = self._tokenizer.encode(" " + _plain_spelling(word), add_special_tokens=False)
            ids = encoded.ids
            if self.drops_blanks and len(ids) > 1 and encoded.tokens[0] in BLANKS:
                ids = ids[1:]
            known[word] = ids[:MOST_SUBWORDS] or [self.unknown]
        return [list(map(known.__getitem__, words)) for words in sentences]

    def _windows(
        self, sentences: list[list[list[int]]], word_mask: np.ndarray, least_width: int
    ) -> dict[str, np.ndarray]:
        """Read each word from the window in which its first subword is nearest the middle."""
        stride, margin = self.stride, (self.window - self.stride) // 2
        windows: list[list[int]] = []
        extents = []
        for pieces in sentences:
            ids = list(chain.from_iterable(pieces))
            last = max(0, -((self.window - len(ids)) // stride))
            extents.append((len(windows), last))
            for start in range(0, last * stride + 1, stride):
                windows.append(self.prefix + ids[start : start + self.window] + self.suffix)
        mask = _mask(windows, min(least_width, self.window + self.special_tokens))
        sizes = _filled(word_mask, map(len, chain.from_iterable(sentences)), 0)
        starts, (firsts, lasts) = sizes.cumsum(1) - sizes, np.array(extents).T[..., None]
        own = np.minimum(lasts, (starts - margin).clip(0) // stride)
        places = (firsts + own) * mask.shape[1] + len(self.prefix) + starts - own * stride
        return {
            "input_ids": _filled(mask, chain.from_iterable(windows), self.padding),
            "attention_mask": mask.astype(np.int64),
            "first_subwords": places * word_mask,
        }


def _mask(rows: Sequence[Sized], least_width: int) -> np.ndarray:
    lengths = np.fromiter(map(len, rows), np.int64)
    return np.arange(lengths.max(initial=least_width)) < lengths[:, None]


def _filled(mask: np.ndarray, values: Iterable[int], padding: int) -> np.ndarray:
    table = np.full(mask.shape, padding, np.int64)
    table[mask] = list(values)
    return table
