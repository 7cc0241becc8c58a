"""The resolver: its file, and the links that it makes in a document."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from ....record.types import PronounLink, Record
from .chains import NEGLIGIBLE, follow_chains
from .features import Features
from .mentions import FEMININE, Referrer, find_mentions, has_pronouns
from .network import Operations, PairJudge
from .pairs import favouring_pairs, partners

FORMAT = 1
"""Raise this whenever a change to the features or the network makes older weights meaningless."""
HE_OR_SHE = 2 / 3
"""The network underrates its choices for "he" and "she", so they need this share of the lead."""
SYNTAX_KEYS = ("tags", "heads", "relations")


class Resolution(NamedTuple):
    """A pronoun and what it stands for: one mention, or several for "they"."""

    pronoun: Referrer
    antecedents: list[Referrer]
    score: float


class Resolver:
    """Links third-person pronouns to names and head nouns, and abstains where it is unsure.

    Args:
        weights: The network's layers, and the word vectors as `words` (8 bits) and `word_scales`.
        vocabulary: The word of each vector, in lower case.
        threshold: How far an antecedent's probability must lead the next one's, to be linked.
    """

    def __init__(
        self, weights: Mapping[str, np.ndarray], vocabulary: Sequence[str], threshold: float
    ) -> None:
        self.weights, self.vocabulary, self.threshold = dict(weights), list(vocabulary), threshold
        self._rows = {word: row for row, word in enumerate(vocabulary)}

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Resolver":
        try:
            with safe_open(os.fspath(path), "numpy") as file:
                settings = json.loads((file.metadata() or {}).get("resolver", "{}"))
                weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        except SafetensorError as error:
            raise ValueError(f"{path} is damaged: {error}") from None
        if settings.get("format") != FORMAT:
            raise ValueError(f"{path} is not a pronoun resolver that this version of hf_srl reads")
        return cls(weights, settings["vocabulary"], settings["threshold"])

    def save(self, path: str | os.PathLike[str]) -> None:
        # The metadata is one key, because several would be written in a different order each time.
        settings = {"format": FORMAT, "threshold": self.threshold, "vocabulary": self.vocabulary}
        metadata = {"resolver": json.dumps(settings, separators=(",", ":"))}
        save_file(self.weights, os.fspath(path), metadata)

    def links(self, document: Sequence[Record]) -> list[list[PronounLink]]:
        """The `pronouns` of each sentence, given all the records of one document in order."""
        found: list[list[PronounLink]] = [[] for _ in document]
        for link in self.resolve(document):
            found[link.pronoun.sentence].append(_as_record(link, document))
        return found

    def resolve(self, document: Sequence[Record]) -> list[Resolution]:
        """Find a document's links, as mentions and not yet in the form of a record."""
        if any(sentence.get(key) is None for sentence in document for key in SYNTAX_KEYS):
            raise ValueError("resolving pronouns needs each sentence's tags, heads and relations")
        if not has_pronouns(document) or not (mentions := find_mentions(document)):
            return []
        steps = self.steps(Features(document, mentions, self._rows))
        steps = favouring_pairs(steps, mentions, document)
        return [
            Resolution(mentions[pronoun], partners(pronoun, noun, mentions, document), score)
            for pronoun, noun, score, lead in follow_chains(mentions, steps)
            if lead >= self.threshold * (HE_OR_SHE if mentions[pronoun].kind <= FEMININE else 1)
        ]

    def steps(self, features: Features) -> Iterator[tuple[int, int, float]]:
        """Each pronoun and candidate, with the chance that the one stands for the other."""
        words, scales = self.weights["words"], self.weights["word_scales"]
        for numbers, pairs in features.blocks():
            vectors = words.take(pairs.words, axis=0) * scales.take(pairs.words, axis=0)
            chances = PairJudge(self.weights, Operations()).judge(vectors, pairs).steps[:, 0]
            kept = chances > NEGLIGIBLE
            pronouns, candidates = pairs.pronouns[pairs.askers[kept]], pairs.candidates[kept]
            columns = numbers[pronouns], numbers[candidates], chances[kept]
            yield from zip(*(column.tolist() for column in columns), strict=True)


def _as_record(link: Resolution, document: Sequence[Record]) -> PronounLink:
    first, last = link.antecedents[0], link.antecedents[-1]
    own, other = document[link.pronoun.sentence], document[first.sentence]
    return {
        "word": link.pronoun.head,
        "start": _offset(own, link.pronoun.head, 0),
        "antecedent_start": _offset(other, first.start, 0),
        "antecedent_end": _offset(other, last.end - 1, 1),
        "name": "; ".join(_text(other, mention) for mention in link.antecedents),
        "score": round(min(link.score, 1.0), 4),
    }


def _offset(sentence: Record, word: int, side: int) -> int | None:
    return offsets[word][side] if (offsets := sentence.get("offsets")) else None


def _text(sentence: Record, mention: Referrer) -> str:
    """A mention's words, with a space wherever the text has a gap between them."""
    words, offsets = sentence["words"], sentence.get("offsets")
    text = words[mention.start]
    for at in range(mention.start + 1, mention.end):
        touching = offsets and offsets[at - 1][1] == offsets[at][0]
        text += words[at] if touching else f" {words[at]}"
    return text
