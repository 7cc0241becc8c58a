"""Head words of arguments, from dependencies or from a constituency tree."""

from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest

from ..files.reading import read_lines
from ..files.replacing import StrPath
from ..languages.choosing import language_for
from ..record.places import FormatError
from ..record.records import NO_WORD
from ..record.types import Record
from ..text.head_rules import heads_from_tree
from .layouts.conllu import FORM, read_conllu

# Ties go to nouns, names, numbers, verbs, pronouns, adjectives, adverbs, symbols, foreign words.
TAG_ORDER = (
    "NOUN NN NNS NT", "PROPN NNP NNPS NR", "NUM CD", "VERB VB VBD VBG VBN VBP VBZ VV",
    "PRON PRP PRP$ WP WP$ EX PN", "ADJ JJ JJR JJS VA", "ADV RB RBR RBS WRB AD", "SYM $ NFP",
    "X FW ADD GW XX LS",
)  # fmt: skip
TAG_RANKS = {tag: rank for rank, tags in enumerate(TAG_ORDER) for tag in tags.split()}


def argument_heads(record: Record) -> Callable[[int, int], int]:
    """A function from a span's start and end to its shallowest word."""
    parents, tags = record.get("heads"), record.get("tags")
    if not parents:
        if not (tree := record.get("tree")):
            raise ValueError(
                'head_syntax needs syntax, and this sentence has neither "heads" nor "tree"; '
                "supply dependencies with --train_conllu FILE, or use --decoder_type head_auto"
            )
        copulas = language_for(record.get("language")).copulas
        parents = heads_from_tree(tree, record["words"], copulas)
    depths = [_depth(index, parents) for index in range(len(parents))]

    def rank(index: int) -> tuple[int, int, int]:
        return depths[index], TAG_RANKS.get(tags[index], len(TAG_ORDER)) if tags else 0, -index

    return lambda start, end: min(range(start, end), key=rank)


def _depth(index: int, parents: list[int]) -> int:
    for depth in range(len(parents)):
        index = parents[index]
        if index < 0:
            return depth
    raise ValueError('"heads" has a cycle')


def with_dependencies(records: Iterable[Record], path: StrPath) -> Iterator[Record]:
    """Add `heads`, `relations` and any missing words from a CoNLL-U file of the same sentences."""
    pairs = zip_longest(records, read_conllu(read_lines(path)))
    for number, (record, parsed) in enumerate(pairs, start=1):
        if parsed is None:
            raise FormatError(f"{path} ends after {number - 1} sentences, before the corpus does")
        if record is None:
            raise FormatError(f"{parsed.place}: the corpus ends after {number - 1} sentences")
        if len(parsed.rows) != len(record["words"]):
            raise FormatError(
                f"{parsed.place}: {len(parsed.rows)} words, but sentence {number} of the corpus "
                f"has {len(record['words'])}"
            )
        record["heads"], record["relations"] = parsed.heads(), parsed.relations()
        if set(record["words"]) == {NO_WORD}:
            record["words"] = parsed.column(FORM)
        yield record
