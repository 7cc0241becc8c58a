"""Names and factuality for EWT's sentences, from two corpora that label the same words."""

import logging
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ..files.reading import read_lines
from ..files.replacing import StrPath
from ..record.places import FormatError, Place
from ..record.types import Record
from . import archives
from .archives import PACKED
from .layouts.word_labels import Words, read_names, read_ratings

BOTH_CORPORA = "word-labels"
"""The name of a local archive that holds the folders `names` and `factuality`."""
LEAST_MATCHED_SHARE = 0.2
"""Sentences such as "Thanks" recur, so even the file of another split matches a few."""

logger = logging.getLogger(__name__)


class LabelFile(NamedTuple):
    """A file on its own, or a member of the archive at `path`."""

    path: Path
    member: str | None = None

    def __str__(self) -> str:
        return f"{self.member} in {self.path}" if self.member else str(self.path)

    def lines(self) -> Iterator[tuple[Place, str]]:
        if self.member is None:
            return read_lines(self.path)
        _, content = next(archives.members(self.path, self.member))
        return archives.member_lines(str(self), content)


def label_files(split: str, data_dir: StrPath | None) -> tuple[LabelFile, LabelFile]:
    """One split's file of names and its file of ratings."""
    part = archives.SPLIT_NAMES[split]
    names = archives.UNER_EWT_DRAFT if split == "train" else archives.UNER_EWT
    return (
        _find(names, f"en_ewt-ud-{part}.iob2", f"names/{part}.iob2", data_dir),
        _find(archives.IT_HAPPENED, f"UDS_IH2/{part}.jsonl", f"factuality/{part}.jsonl", data_dir),
    )


def _find(
    archive: archives.Archive, upstream_name: str, short_name: str, data_dir: StrPath | None
) -> LabelFile:
    names = (upstream_name, short_name)
    loose: list[Path] = []
    if data_dir is None:
        packed = [archives.locate(archive, None)]
    else:
        loose = sorted(path for name in names for path in Path(data_dir).rglob(name))
        starts, files = (BOTH_CORPORA, *archive.local_names), sorted(Path(data_dir).glob("*"))
        packed = [f for f in files if f.name.startswith(starts) and f.name.endswith(PACKED)]
    # The names come from two commits of one repository, so a copy of the right commit goes first.
    for path in sorted([*loose, *packed], key=lambda path: archive.commit[:7] not in str(path)):
        if path in loose:
            return LabelFile(path)
        for member, _ in archives.members(path, *names):
            return LabelFile(path, member)
    raise FileNotFoundError(
        f"{data_dir or packed[0]} holds neither {upstream_name} nor {short_name}; download "
        f"{archive.url} into the folder that you pass as data_dir"
    )


def read_with_word_labels(
    sentences: Callable[[], Iterator[Record]], names_file: LabelFile, ratings_file: LabelFile
) -> Iterator[Record]:
    """Add `names` and `factuality` to sentences by their words, or null where a file has none."""
    names, ratings = read_names(names_file.lines()), read_ratings(ratings_file.lines())
    records = list(sentences())
    _check_match(records, names, names_file)
    _check_match(records, ratings, ratings_file)
    for record in records:
        words = tuple(record["words"])
        record["names"] = [name.copy() for name in names[words]] if words in names else None
        for frame in record["frames"]:
            frame["factuality"] = ratings.get(words, {}).get(frame["predicate"])
        yield record


def _check_match(records: list[Record], labelled: Mapping[Words, object], file: LabelFile) -> None:
    matched = sum(tuple(record["words"]) in labelled for record in records)
    summary = f"{file} labels {matched:,} of the {len(records):,} sentences"
    if records and matched <= LEAST_MATCHED_SHARE * min(len(records), len(labelled)):
        raise FormatError(f"{summary}; it must be for the same split of EWT")
    logger.info("%s", summary)
