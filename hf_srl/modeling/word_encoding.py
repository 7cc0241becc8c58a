"""From words to the encoder's input tensors."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain
from typing import Any

import numpy as np
import torch
from torch import Tensor

MAX_WINDOW = 512
UNKNOWN_WORD = 0
CACHED_WORDS = 50_000

# Treebanks and typesetters spell punctuation their own way; the backbone sees one spelling.
TREEBANK_SPELLINGS = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "``": '"', "''": '"', "/.": ".", "/?": "?", "/-": "-",
}  # fmt: skip
PLAIN_PUNCTUATION = str.maketrans(
    {"\u2018": "'", "\u2019": "'", "\u201c": '"', "\u201d": '"', "\u2026": "...", "\u2014": "--"}
)


def pad(rows: Sequence[Sequence[Any]], value: int, *inner: int) -> Tensor:
    """Stack ragged rows into `[rows, longest, *inner]` integers, at least one column wide."""
    longest = max(1, max(map(len, rows), default=0))
    table = np.full((len(rows), longest, *inner), value, dtype=np.int64)
    for target, row in zip(table, rows, strict=True):
        if row:
            target[: len(row)] = row
    return torch.from_numpy(table)


def _plain_spelling(word: str) -> str:
    word = TREEBANK_SPELLINGS.get(word, word).translate(PLAIN_PUNCTUATION)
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

    def row(self, word: str) -> int:
        rows = (self._rows.get(spelling) for spelling in lookup_spellings(word))
        return next(filter(None, rows), UNKNOWN_WORD)


class WordEncoder:
    """Splits words into subwords, and long sentences into overlapping windows."""

    def __init__(self, tokenizer: Any, max_positions: int | None, static: StaticWords) -> None:
        self.tokenizer = tokenizer
        self.static = static
        self._subwords: dict[str, list[int]] = {}
        if tokenizer is None:
            return
        probe = tokenizer("a", return_special_tokens_mask=True)
        ids, special = probe["input_ids"], probe["special_tokens_mask"]
        self.prefix = ids[: special.index(0)]
        self.suffix = ids[len(ids) - special[::-1].index(0) :]
        self.padding = tokenizer.pad_token_id or 0
        self.unknown = tokenizer.unk_token_id or self.padding
        # RoBERTa's position table has two rows that it never uses.
        positions = min(MAX_WINDOW, (max_positions or MAX_WINDOW) - 2)
        self.window = positions - len(self.prefix) - len(self.suffix)

    def __call__(self, sentences: Sequence[Sequence[str]]) -> dict[str, Tensor]:
        """Make the arguments of `SrlEncoder.read_sentences`."""
        if self.tokenizer is None and not self.static.words:
            raise ValueError("this model has no vocabulary; load a checkpoint, or train one")
        batch = {"word_mask": pad([[1] * len(words) for words in sentences], 0).bool()}
        if self.static.words:
            rows = [[self.static.row(word) for word in words] for words in sentences]
            batch["static_ids"] = pad(rows, UNKNOWN_WORD)
        if self.tokenizer is not None:
            batch.update(self._windows(self.subwords(sentences)))
        return batch

    def lengths(self, sentences: Sequence[Sequence[str]]) -> list[int]:
        """What each sentence costs to read: its subwords, or its words without a backbone."""
        if self.tokenizer is None:
            return [len(words) for words in sentences]
        return [sum(map(len, pieces)) for pieces in self.subwords(sentences)]

    def subwords(self, sentences: Sequence[Sequence[str]]) -> list[list[list[int]]]:
        """Each word's subword ids: never none, and never a special token spelt by the user."""
        if len(self._subwords) > CACHED_WORDS:
            self._subwords = {}
        known = self._subwords
        if new := [word for word in set(chain.from_iterable(sentences)) if word not in known]:
            encoded = self.tokenizer(
                [" " + _plain_spelling(word) for word in new],
                add_special_tokens=False,
                split_special_tokens=True,
                return_attention_mask=False,
                return_token_type_ids=False,
                verbose=False,
            )
            for word, ids in zip(new, encoded["input_ids"], strict=True):
                known[word] = ids or [self.unknown]
        return [[known[word] for word in words] for words in sentences]

    def _windows(self, sentences: list[list[list[int]]]) -> dict[str, Tensor]:
        """Read each word from the window in which its first subword is nearest the middle."""
        stride = max(1, self.window // 2)
        margin = (self.window - stride) // 2
        longest = max(sum(map(len, pieces)) for pieces in sentences)
        width = min(longest, self.window) + len(self.prefix) + len(self.suffix)
        windows: list[list[int]] = []
        first_subwords = []
        for pieces in sentences:
            ids = list(chain.from_iterable(pieces))
            last = max(0, -((self.window - len(ids)) // stride))
            origin = len(windows) * width + len(self.prefix)
            first_subwords.append(
                [
                    origin + start + min(last, max(0, start - margin) // stride) * (width - stride)
                    for start in accumulate(map(len, pieces[:-1]), initial=0)
                ]
            )
            for start in range(0, last * stride + 1, stride):
                windows.append(self.prefix + ids[start : start + self.window] + self.suffix)
        return {
            "input_ids": pad(windows, self.padding),
            "attention_mask": pad([[1] * len(window) for window in windows], 0),
            "first_subwords": pad(first_subwords, 0),
        }
