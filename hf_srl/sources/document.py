"""One input of the pipeline, with its place. A bad one is a value, so that the rest can go on."""

from typing import Any, NamedTuple


class Document(NamedTuple):
    place: str
    item: Any
    """An input of the pipeline, or the `ValueError` that stands in its place."""
    size: int = 0


class Source(NamedTuple):
    """A file, and how it came to be read."""

    path: str
    format: str | None
    among_others: bool
    """Whether its documents' ids must also name it."""
    in_folder: bool = False

    def numbered(self, number: int) -> str:
        return f"{self.path}:{number}" if self.among_others else str(number)
