"""A triple's parts as word indices, which need be neither adjacent nor in order."""

from collections.abc import Iterable

from ..structure.sentence import Sentence
from ..structure.tree import PUNCTUATION_TAGS, Pieces

Words = tuple[int, ...]
NOT = -2
"""This stands in a relation for a "not" that the sentence words otherwise, as by "neither"."""

PREPOSITION_TAGS = ("IN", "TO", "RP")
PAIRS = {"(": ")", "[": "]", "\u201c": "\u201d", "\u2018": "\u2019", "``": "''", '"': '"', "'": "'"}


def words_of(pieces: Pieces) -> Words:
    return tuple(word for piece in pieces for word in range(*piece))


def tidied(sentence: Sentence, words: Iterable[int]) -> Words:
    """Sort the words, and keep only the punctuation that lies between them or closes a pair."""
    tags = sentence.tags
    solid = sorted(word for word in set(words) if tags[word] not in PUNCTUATION_TAGS)
    kept = solid[:1]
    for word in solid[1:]:
        gap = range(kept[-1] + 1, word)
        kept += gap if all(tags[n] in PUNCTUATION_TAGS for n in gap) else ()
        kept.append(word)
    if len(kept) == len(solid):
        return tuple(kept)
    marks = [sentence.words[word] for word in kept if tags[word] in PUNCTUATION_TAGS]
    for opening, closing in PAIRS.items():
        surplus = marks.count(opening) - marks.count(closing)
        is_odd = opening == closing and marks.count(opening) % 2
        # American usage puts a comma or a full stop inside the closing mark.
        after = kept[-1] + 1 + (sentence.lower(kept[-1] + 1) in (",", "."))
        if (surplus > 0 or is_odd) and sentence.lower(after) == closing:
            kept += range(kept[-1] + 1, after + 1)
        elif (surplus < 0 or is_odd) and sentence.lower(kept[0] - 1) == opening:
            kept.insert(0, kept[0] - 1)
    return tuple(kept)


def is_name(sentence: Sentence, word: int) -> bool:
    return sentence.tags[word].startswith("NNP") or sentence.name_at(word) is not None


def is_one_name(sentence: Sentence, first: int, second: int) -> bool:
    name = sentence.name_at(first)
    return name is not None and name["word_start"] <= second < name["word_end"]


def is_address(sentence: Sentence, first: int, second: int) -> bool:
    """Whether two places form one address, as in "Hoboken, New Jersey"."""
    town, region = sentence.name_at(first), sentence.name_at(second)
    if not town or not region or {town["type"], region["type"]} != {"place"}:
        return False
    return sentence.words[town["word_end"] : region["word_start"]] == [","]
