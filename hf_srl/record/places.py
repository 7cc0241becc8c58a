"""Where a line or a record came from, for messages."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple, cast

from .types import Record


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


class FormatError(ValueError):
    """Input that cannot be read. The message names the place and the cause."""


class Located(dict[str, Any]):
    """A record that remembers where it was read, for later messages."""

    place: Place | None = None


def located(record: Record, place: Place | None) -> Record:
    """A shallow copy of the record, whose place `place_of` can tell."""
    copy = Located(record)
    copy.place = place
    return cast(Record, copy)


def place_of(record: Any, otherwise: str) -> str:
    return str(getattr(record, "place", None) or otherwise)


@contextmanager
def errors_at(place: Place | str) -> Iterator[None]:
    """Put the place before any `ValueError` of the block."""
    try:
        yield
    except ValueError as error:
        raise FormatError(f"{place}: {error}") from None


def placing_errors(record: Any, otherwise: str) -> AbstractContextManager[None]:
    return errors_at(getattr(record, "place", None) or otherwise)
