"""A frame as a row of labelled and unlabelled stretches, and its name and colours."""

from collections.abc import Iterator

from ...record.roles import base_role
from ...record.types import Argument, Frame, Record


def segments(record: Record, frame: Frame) -> Iterator[tuple[Argument | None, str]]:
    """Each argument with its words, and None with the words between arguments."""
    words, position = record["words"], 0
    for argument in sorted(frame["arguments"], key=lambda span: span["word_start"]):
        if position < argument["word_start"]:
            yield None, " ".join(words[position : argument["word_start"]])
        position = argument["word_end"]
        yield argument, " ".join(words[argument["word_start"] : position])
    if position < len(words):
        yield None, " ".join(words[position:])


def frame_name(record: Record, frame: Frame) -> str:
    return frame.get("sense") or frame.get("lemma") or record["words"][frame["predicate"]]


def colour_class(role: str) -> str:
    base = base_role(role)
    if base in ("V", "ARG0", "ARG1", "ARG2"):
        return base.lower()
    return "modifier" if base.startswith("ARGM") else "other"
