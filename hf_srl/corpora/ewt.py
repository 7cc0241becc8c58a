"""The English Web Treebank: PropBank's skeletons joined with the words of its UD release."""

import logging
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from ..record.places import FormatError
from ..record.types import Record
from .archives import SPLIT_NAMES, member_lines, members
from .layouts.columns import read_columns
from .layouts.conllu import FORM, LEMMA, DependencySentence, read_conllu
from .layouts.parse_bits import join_parse_bits, split_parse_bits

GENRES = ("answers", "email", "newsgroup", "reviews", "weblog")

logger = logging.getLogger(__name__)


def _document(path: str) -> str:
    return PurePosixPath(path).name.partition(".xml")[0]


def read_ewt(propbank: Path, treebank: Path, split: str, genre: str | None) -> Iterator[Record]:
    """Join one split. Documents without a skeleton and sentences that differ are left out."""
    listing = f"ewt.{SPLIT_NAMES[split]}.txt"
    skeletons = {
        _document(name): (name, content)
        for name, content in members(propbank, ".xml.gold_skel", listing)
    }
    trees = {_document(name): (name, content) for name, content in members(treebank, ".xml.conllu")}
    if listing not in skeletons:
        raise FormatError(f"{propbank} has no docs/evaluation/{listing}")
    without_roles = misaligned = 0
    for path in skeletons[listing][1].decode("utf-8-sig").split():
        name, document_genre = _document(path), path.partition("/")[0]
        if genre not in (None, document_genre):
            continue
        if name not in skeletons:
            without_roles += 1
            continue
        labelled = list(read_columns(member_lines(*skeletons[name]), "propbank"))
        parsed = list(read_conllu(member_lines(*trees[name]))) if name in trees else []
        if len(labelled) != len(parsed):
            raise FormatError(
                f"{treebank} has {len(parsed)} sentences of {name} and PropBank has "
                f"{len(labelled)}; the join needs UD_English-EWT r2.7"
            )
        for skeleton, sentence in zip(labelled, parsed, strict=True):
            if len(skeleton["words"]) == len(sentence.rows):
                yield {**_join(skeleton, sentence), "id": name, "genre": document_genre}
            else:
                misaligned += 1
    if without_roles or misaligned:
        logger.warning(
            "EWT %s: left out %d documents that PropBank did not label, and %d sentences whose "
            "words differ between the two releases",
            *(split, without_roles, misaligned),
        )


def _join(skeleton: Record, sentence: DependencySentence) -> Record:
    words, lemmas = sentence.column(FORM), sentence.column(LEMMA)
    for frame in skeleton["frames"]:
        # UD has the true lemma. The skeleton has the frame file's name, "decide" for "decision".
        if (lemma := lemmas[frame["predicate"]]) != "_":
            frame["lemma"] = lemma.lower()
    bits = split_parse_bits(skeleton["tree"] or "", len(words))
    return {
        **skeleton,
        "heads": sentence.heads(),
        "relations": sentence.relations(),
        "text": sentence.comments.get("text"),
        "words": words,
        "tree": join_parse_bits(bits, skeleton["tags"], words, [sentence.place] * len(words)),
    }
