"""Reading lines with their numbers, in bounded memory."""

import gzip
import io
import os
import re
import stat
import sys
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from ..record.places import FormatError, Place
from .decoding import Declared, decoded
from .replacing import StrPath

STANDARD_STREAM = "-"
UNDECODED = re.compile("[\udc80-\udcff]")
NOT_UTF8 = "this is not UTF-8 text; save the file as UTF-8"
MAX_LINE_CHARACTERS = 32_000_000
"""Enough for the longest text that a model takes, in JSON with every character escaped."""
MAX_BLOCK_CHARACTERS = 10_000_000
MAX_BLOCK_LINES = 100_000
SKIP_CHARACTERS = 1_000_000
BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


def plain_name(path: StrPath) -> str:
    """The file's name in lower case and without `.gz`."""
    return os.path.basename(path).lower().removesuffix(".gz")


def is_gzipped(path: StrPath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def require_file(path: StrPath) -> None:
    """Raise for a missing file at once, since a lazy reader would raise only when first used."""
    if os.path.isdir(path):
        raise IsADirectoryError(f"{path} is a folder, not a file")
    if path != STANDARD_STREAM and not os.path.exists(path):
        raise FileNotFoundError(f"no such file: {path}")


def display_name(path: StrPath) -> str:
    return "standard input" if path == STANDARD_STREAM else os.fspath(path)


class Lines:
    """An open text's lines with their places. Bytes that could not be decoded match `UNDECODED`.

    A line is cut one character past `MAX_LINE_CHARACTERS`, so that a caller can see that it is too
    long without holding all of it.
    """

    def __init__(self, stream: IO[str], name: str) -> None:
        self.stream, self.name = stream, name
        self.number = 0
        self.position = 0
        """The number of characters before the next line."""
        self._ahead: deque[str] = deque()
        self._inside_line = False

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> tuple[Place, str]:
        if not (self._ahead or self._fetch()):
            raise StopIteration
        line = self._ahead.popleft()
        self.number, self.position = self.number + 1, self.position + len(line)
        return Place(self.name, self.number), line

    def peek(self, characters: int) -> list[str]:
        """Look ahead at enough lines to hold this many characters, without consuming them."""
        lines: list[str] = []
        while characters > 0 and (len(lines) < len(self._ahead) or self._fetch()):
            lines.append(self._ahead[len(lines)])
            characters -= len(lines[-1])
        return lines

    def first_with_text(self) -> tuple[Place, str]:
        """Look ahead at the start of the next line that is not blank, without consuming it."""
        for count in range(MAX_BLOCK_LINES):
            if count == len(self._ahead) and not self._fetch():
                break
            if not self._ahead[count].isspace():
                return Place(self.name, self.number + count + 1), self._ahead[count][:1000]
        return Place(self.name, self.number + 1), ""

    def read(self, size: int) -> str:
        """Read on as a plain stream, for a parser that does not work line by line."""
        text = "".join(self._ahead)
        self._ahead.clear()
        return text or self.stream.read(size)

    def finish_line(self) -> None:
        """Skip the rest of an overlong line."""
        while self._inside_line and not self._ahead:
            self.position += len(self._read_line())

    def skip_paragraph(self) -> None:
        """Skip past the next blank line, reading in blocks because that is far quicker."""
        while self._ahead:
            if next(self)[1].isspace():
                return
        self.finish_line()
        while text := self.stream.read(SKIP_CHARACTERS):
            text += self._read_line()
            plain = "\n" + text.replace("\r\n", " \n").replace("\r", "\n")
            blank = BLANK_LINE.search(plain)
            end = blank.end() if blank else len(plain)
            self.number += plain.count("\n", 1, end)
            self.position += end - 1
            if blank:
                self._ahead.extend(io.StringIO(text[end - 1 :], newline=""))
                return
            self.number += self._inside_line
            self.finish_line()

    def _fetch(self) -> bool:
        self.finish_line()
        if self._inside_line or not (line := self._read_line()):
            return False  # Nothing is read past an overlong line that is still waiting.
        self._ahead.append(line)
        return True

    def _read_line(self) -> str:
        line = self.stream.readline(MAX_LINE_CHARACTERS + 1)
        self._inside_line = len(line) > MAX_LINE_CHARACTERS and line[-1] not in "\r\n"
        return line


@contextmanager
def open_lines(
    path: StrPath, newline: str | None = None, declared: Declared = lambda opening: None
) -> Iterator[Lines]:
    """Open a text file, gzipped or not, or standard input. It must not change meanwhile.

    It may be in UTF-8, UTF-16 or Windows-1252. If `declared` finds the name of an encoding in the
    first bytes, that encoding is used instead of Windows-1252.
    """
    source: Any = os.dup(sys.stdin.fileno()) if path == STANDARD_STREAM else path
    opener: Any = gzip.open if is_gzipped(path) else open
    name, lines = display_name(path), None
    with opener(source, "rb") as file:
        before = _version(file)
        try:
            yield (lines := Lines(decoded(file, newline, declared), name))
        except (EOFError, gzip.BadGzipFile, zlib.error, UnicodeDecodeError) as error:
            kind = error.encoding if isinstance(error, UnicodeDecodeError) else "gzip"
            place = Place(name, lines.number + 1 if lines else 1)
            raise FormatError(f"{place}: damaged {kind} data: {error}") from None
        if _version(file) != before:
            raise OSError(f"{name} changed while it was being read; run again on a file at rest")


def _version(stream: IO[bytes]) -> tuple[int, int] | None:
    status = os.fstat(stream.fileno())
    return (status.st_size, status.st_mtime_ns) if stat.S_ISREG(status.st_mode) else None


def read_lines(path: StrPath) -> Iterator[tuple[Place, str]]:
    """Each line with its place. Files pasted together may have a BOM on any line."""
    with open_lines(path) as lines:
        for place, line in lines:
            if len(line) > MAX_LINE_CHARACTERS:
                raise FormatError(f"{place}: {too_long('line', MAX_LINE_CHARACTERS)}")
            if not line.isascii():
                if UNDECODED.search(line):
                    raise FormatError(f"{place}: {NOT_UTF8}")
                line = line.removeprefix("\ufeff")
            yield place, line


def too_long(unit: str, limit: int) -> str:
    return f"the {unit} is longer than the limit of {limit:,} characters"


def blocks(lines: Iterable[tuple[Place, str]]) -> Iterator[list[tuple[Place, str]]]:
    """Group the lines of each sentence of a column file."""
    block, size = [], 0
    for place, line in lines:
        if line.strip():
            block.append((place, line))
            size += len(line)
            if size > MAX_BLOCK_CHARACTERS or len(block) > MAX_BLOCK_LINES:
                raise FormatError(
                    f"{block[0][0]}: the sentence is past the limit of {MAX_BLOCK_LINES:,} lines "
                    f"or {MAX_BLOCK_CHARACTERS:,} characters; put a blank line after each sentence"
                )
        elif block:
            yield block
            block, size = [], 0
    if block:
        yield block
