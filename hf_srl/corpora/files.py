"""Reading lines with their numbers, and writing files whole or not at all."""

import gzip
import io
import os
import re
import sys
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

StrPath = str | os.PathLike[str]
STANDARD_STREAM = "-"
UNDECODED = re.compile("[\udc80-\udcff]")
NOT_UTF8 = "this is not UTF-8 text; save the file as UTF-8"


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

    def at(self, place: Place | None) -> "Located":
        self.place = place
        return self


def place_of(record: Any, otherwise: str) -> str:
    return str(getattr(record, "place", None) or otherwise)


@contextmanager
def blame(record: Any, otherwise: str) -> Iterator[None]:
    """Put the record's place before any `ValueError` of the block."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place_of(record, otherwise)}: {error}") from None


def plain_name(path: StrPath) -> str:
    """The file's name in lower case and without `.gz`."""
    return Path(path).name.lower().removesuffix(".gz")


def _is_gzipped(path: StrPath) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def open_text(path: StrPath, newline: str | None = None) -> IO[str]:
    """Open a UTF-8 file, gzipped or not, or standard input. Bad bytes match `UNDECODED`."""
    source: Any = os.dup(sys.stdin.fileno()) if path == STANDARD_STREAM else path
    opener: Any = gzip.open if _is_gzipped(path) else open
    return opener(source, "rt", encoding="utf-8-sig", errors="surrogateescape", newline=newline)


def require_file(path: StrPath) -> None:
    """Fail now, rather than when a lazy reader first looks."""
    if os.path.isdir(path):
        raise IsADirectoryError(f"{path} is a folder, not a file")
    if path != STANDARD_STREAM and not os.path.exists(path):
        raise FileNotFoundError(f"no such file: {path}")


def display_name(path: StrPath) -> str:
    return "standard input" if path == STANDARD_STREAM else os.fspath(path)


def numbered_lines(path: StrPath, newline: str | None = None) -> Iterator[tuple[Place, str]]:
    """Each line with its place, undecodable ones included."""
    name, number = display_name(path), 0
    with open_text(path, newline) as stream:
        try:
            for number, line in enumerate(stream, start=1):
                yield Place(name, number), line
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise FormatError(f"{Place(name, number + 1)}: damaged gzip data: {error}") from None


def read_lines(path: StrPath) -> Iterator[tuple[Place, str]]:
    """Each line with its place. Files pasted together may have a BOM on any line."""
    for place, line in numbered_lines(path):
        if not line.isascii():
            if UNDECODED.search(line):
                raise FormatError(f"{place}: {NOT_UTF8}")
            line = line.removeprefix("\ufeff")
        yield place, line


def blocks(lines: Iterable[tuple[Place, str]]) -> Iterator[list[tuple[Place, str]]]:
    """Group lines that no blank line separates."""
    block = []
    for place, line in lines:
        if line.strip():
            block.append((place, line))
        elif block:
            yield block
            block = []
    if block:
        yield block


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` only if the block succeeds."""
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{uuid.uuid4().hex[:8]}.{target.name}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def write_text(path: StrPath) -> Iterator[IO[str]]:
    """Write UTF-8, gzipped if the name says so. A failure leaves no partial file."""
    opener: Any = gzip.open if _is_gzipped(path) else open
    options = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}
    if path == STANDARD_STREAM:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        yield sys.stdout
    elif os.path.exists(path) and not os.path.isfile(path):  # A device, a pipe or a folder.
        with opener(path, "wt", **options) as stream:
            yield stream
    else:
        with replacing(path) as scratch, opener(scratch, "wt", **options) as stream:
            yield stream


def refuse_same_file(source: StrPath | None, target: StrPath | None) -> None:
    paths = [path for path in (source, target) if path and os.path.isfile(path)]
    if len(paths) == 2 and os.path.samefile(*paths):
        raise ValueError(f"{target} is also the input; write to another file")
