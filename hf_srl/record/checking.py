"""Checks that a value from outside is a well-formed labelled sentence."""

from collections.abc import Mapping
from itertools import pairwise
from types import NoneType
from typing import Any

from .types import MOST_FACTUAL, PARTS_OF_SPEECH, Frame

WORD_COLUMNS = ("tags", "relations", "lemmas", "word_senses", "speakers", "entities", "coreference")


def check_record(record: Any) -> None:
    """Raise `ValueError`, naming the cause, unless this is a well-formed labelled sentence."""
    words = _field(record, "words", list, "a sentence")
    if not _are_all(words, str):
        raise ValueError('"words" must be a list of strings')
    for key in (*WORD_COLUMNS, "heads", "offsets", "lines"):
        column = _field(record, key, list, "a sentence", required=False)
        if column is not None and len(column) != len(words):
            raise ValueError(f'"{key}" has {len(column)} entries for {len(words)} words')
        if column and key in WORD_COLUMNS and not _are_all(column, str, NoneType):
            raise ValueError(f'"{key}" must be a list of strings')
    for head in record.get("heads") or ():
        if not isinstance(head, int) or not -1 <= head < len(words):
            raise ValueError(f'"heads" must hold word indices, or -1 for the root, not {head!r}')
    for key in ("tree", "genre", "text", "language"):
        _field(record, key, str, "a sentence", required=False)
    _check_spans(
        _field(record, "names", list, "a sentence", required=False) or [], "type", len(words)
    )
    for link in _field(record, "pronouns", list, "a sentence", required=False) or ():
        _field(link, "name", str, "a pronoun")
        if not 0 <= (word := _field(link, "word", int, "a pronoun")) < len(words):
            raise ValueError(f"the pronoun {word} is out of range for {len(words)} words")
    seen = set()
    for frame in _field(record, "frames", list, "a sentence"):
        predicate = _field(frame, "predicate", int, "a frame")
        if not 0 <= predicate < len(words):
            raise ValueError(f"predicate {predicate} is out of range for {len(words)} words")
        if predicate in seen:
            raise ValueError(f"word {predicate} is the predicate of two frames")
        seen.add(predicate)
        _check_frame(frame, len(words))


def _are_all(values: list[Any], *kinds: type) -> bool:
    return all(issubclass(kind, kinds) for kind in set(map(type, values)))


def _check_frame(frame: Frame, length: int) -> None:
    for key in ("lemma", "sense"):
        _field(frame, key, str, "a frame", required=False)
    if frame.get("pos") not in (None, *PARTS_OF_SPEECH):
        raise ValueError(f'"pos" must be one of {", ".join(PARTS_OF_SPEECH)}, not {frame["pos"]!r}')
    rating = frame.get("factuality")
    if rating is not None and not (isinstance(rating, int | float) and abs(rating) <= MOST_FACTUAL):
        raise ValueError(f'"factuality" must be a number from -3 to 3, not {rating!r}')
    arguments = _field(frame, "arguments", list, "a frame")
    _check_spans(arguments, "role", length, f" of predicate {frame['predicate']}")


def _check_spans(given: list[Any], key: str, length: int, owner: str = "") -> None:
    """Check arguments, whose label's `key` is `role`, or names, whose is `type`."""
    spans, name = [], "an argument" if key == "role" else "a name"
    for span in given:
        label = _field(span, key, str, name)
        start, end = _field(span, "word_start", int, name), _field(span, "word_end", int, name)
        if not label or label != label.strip():
            raise ValueError(f"the {key} {label!r} is empty or has spaces around it")
        if not 0 <= start < end <= length:
            raise ValueError(
                f"the span {label} [{start}, {end}) is empty or out of range for {length} words"
            )
        spans.append((start, end, label))
    for (start, end, label), (next_start, next_end, next_label) in pairwise(sorted(spans)):
        if next_start < end:
            raise ValueError(
                f"the spans {label} [{start}, {end}) and {next_label} [{next_start}, {next_end})"
                f"{owner} overlap"
            )


def _field(holder: Any, key: str, kind: type, name: str, required: bool = True) -> Any:
    if type(holder) is dict and type(value := holder.get(key)) is kind:
        return value  # Nearly every field ends here, and rows wait for each record's check.
    if not isinstance(holder, Mapping):
        raise ValueError(f"{name} must be an object with keys, not {type(holder).__name__}")
    value = holder.get(key)
    if value is None:
        if required:
            raise ValueError(f'{name} needs "{key}"')
    elif not isinstance(value, kind) or isinstance(value, bool):
        raise ValueError(f'"{key}" must be of type {kind.__name__}, not {type(value).__name__}')
    return value
