"""Helpers on records that several readers and writers share."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import Any

from .checking import check_record
from .places import located, placing_errors
from .roles import normalize_role
from .types import UNLABELED_ROLE, Frame, Record

NO_WORD = "[WORD]"
ROLESET_ID = re.compile(r"\S+\.(\d+|[A-Za-z]{2})")
AUXILIARY_ROLESETS = (
    "be.03", "become.03", "do.01", "get.24", "go.04", "have.01", "have.02", "use.03",
)  # fmt: skip
POS_BY_TAG = {"V": "verb", "M": "auxiliary", "N": "noun", "J": "adjective", "AUX": "auxiliary"}


def part_of_speech(tag: str | None, sense: str | None) -> str | None:
    """A predicate's `pos`, from its Penn tag and its roleset."""
    pos = tag and (POS_BY_TAG.get(tag[:3].upper()) or POS_BY_TAG.get(tag[0].upper()))
    return "auxiliary" if pos == "verb" and sense in AUXILIARY_ROLESETS else pos or None


def sense_stem(sense: str | None) -> str | None:
    """A sense without its number, such as `pick_up` for `pick_up.04`."""
    return sense and (sense.rpartition(".")[0] or sense)


def in_text_order(record: Record) -> list[Frame]:
    """The record's frames sorted by predicate, each with its arguments sorted by position."""
    return [
        {**frame, "arguments": sorted(frame["arguments"], key=lambda span: span["word_start"])}
        for frame in sorted(record["frames"], key=lambda frame: frame["predicate"])
    ]


def without_labels(record: Record) -> Record:
    """The record as an unlabeled model has it, with no V and only one role."""
    frames = [frame.copy() for frame in record["frames"]]
    for frame in frames:
        kept = (a for a in frame["arguments"] if normalize_role(a["role"]) not in ("V", "C-V"))
        frame["arguments"] = [{**argument, "role": UNLABELED_ROLE} for argument in kept]
    return located({**record, "frames": frames}, getattr(record, "place", None))


def flattened(sentences: Any) -> Iterator[Any]:
    """Yield each sentence of one record, of a list, or of the pipeline's list of lists."""
    for item in [sentences] if isinstance(sentences, dict) else sentences:
        yield from item if isinstance(item, list) else [item]


class SoundRecords(list[Record]):
    """Records that a model made or that have been checked, so that no later stage need check."""


def checked_records(sentences: Any, first_number: int = 1) -> Iterator[Record]:
    for number, record in enumerate(flattened(sentences), start=first_number):
        with placing_errors(record, f"sentence {number}"):
            check_record(record)
        yield record


def meta_columns(record: Record, taken: Container[str]) -> dict[str, Any]:
    """The record's `meta` as columns. A name that is already `taken` gets the prefix `meta_`."""
    meta = record.get("meta")
    pairs = meta.items() if isinstance(meta, Mapping) else ()
    return {f"meta_{name}" if name in taken else str(name): value for name, value in pairs}
