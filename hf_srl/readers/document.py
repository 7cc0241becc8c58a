"""The types that all readers share.

A reader accounts for all of a file's text. What it does not give as an input, it yields as an
`Unread` with a place, and goes on. A reason or a place never quotes the text, which may be hidden.
"""

import os
import re
from typing import Any, NamedTuple

from ..files.reading import display_name
from ..text.omissions import FOOTNOTE_MARK as FOOTNOTE_MARK
from ..text.omissions import HIDDEN_TEXT as HIDDEN_TEXT
from ..text.omissions import RUNNING_LINE as RUNNING_LINE
from ..text.omissions import STRUCK_OUT as STRUCK_OUT

PARTICULARS = re.compile(r"\(.*\)|'.*'|\d[\d,]*")


class Document(NamedTuple):
    place: str
    item: Any
    """An input of the pipeline, or the `ValueError` that says why it could not be read."""
    size: int = 0
    file: str = ""
    """`read_documents` fills this in."""
    column: str | None = None
    """The column of a table from which the text came."""


class Unread(ValueError):
    """Something that is left out, such as a bad row, with its text where that is known."""

    def __init__(self, reason: str, text: str = "") -> None:
        super().__init__(reason)
        self.text = text


class PassedOver(Unread):
    """What is left out on purpose, such as hidden text. This is counted, but is no failure."""


class PartlyRead(Unread):
    """A part of a file, such as a scanned page, is missing from the document that was read."""


class Source(NamedTuple):
    """A file, and how it came to be read."""

    path: str
    format: str | None
    among_others: bool
    """Whether other files are read with it, so that ids need its path to stay distinct."""
    in_folder: bool = False

    @property
    def id(self) -> str:
        """The id of a document that is the whole file."""
        name = display_name(self.path)
        return name if self.among_others else os.path.basename(name)

    def numbered(self, number: int | str) -> str:
        return f"{self.path}:{number}" if self.among_others else str(number)


class ReadingOptions(NamedTuple):
    """What a user says to settle how files are read. `documents` describes each."""

    text_column: str | None = None
    by: str | None = None
    header_row: int | None = None
    quoting: str | None = None
    input_format: str | None = None


def with_origin(meta: dict[str, Any], **origin: Any) -> dict[str, Any]:
    """Add where a document is from. A key that its own columns have taken gets a prefix."""
    return {f"source_{key}" if key in meta else key: at for key, at in origin.items()} | meta


def kind_of_reason(reason: str) -> str:
    """Reasons that differ only in numbers, quoted names or brackets are counted as one."""
    return PARTICULARS.sub("", reason)


def place_and_cause(error: ValueError, file: str) -> tuple[str, str]:
    """Split a reader's message, such as `a.csv, line 3: cause`, into its place and its cause."""
    within, _, cause = str(error).removeprefix(file).partition(": ")
    return (file + within, cause) if str(error).startswith(file) else (file, str(error))
