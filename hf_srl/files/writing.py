"""Writing text whole or not at all."""

import gzip
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from .reading import STANDARD_STREAM, is_gzipped
from .replacing import StrPath, claimed, replacing, require_writable, work_folder


def is_replaceable(path: StrPath) -> bool:
    """Whether this names a plain file or nothing yet, and not a stream, a device or a folder."""
    if path == STANDARD_STREAM or os.fspath(path).startswith(("/dev/std", "/dev/fd/")):
        return False
    return os.path.isfile(path) or not os.path.exists(path)


def claimed_output(path: StrPath | None) -> AbstractContextManager[Any]:
    """Claim a command's output before the long work, so that a second run is refused at once."""
    if path and os.path.isdir(path):
        raise IsADirectoryError(f"{path} is a folder, not a file")
    if not path or not is_replaceable(path):
        return nullcontext()
    require_writable(Path(path))
    return claimed(work_folder(path), path)


@contextmanager
def write_text(path: StrPath) -> Iterator[IO[str]]:
    """Write UTF-8, gzipped if the name says so. A failure leaves no partial file."""
    if path == STANDARD_STREAM:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        yield sys.stdout
        return
    destination = replacing(path) if is_replaceable(path) else nullcontext(Path(path))
    with destination as target, target.open("ab") as file:
        # Given a path, gzip would record the draft's name.
        packed: Any = gzip.GzipFile("", "wb", fileobj=file) if is_gzipped(path) else file
        with io.TextIOWrapper(packed, "utf-8", "backslashreplace", "", file.isatty()) as stream:
            yield stream


def write_pieces(pieces: Iterable[bytes], path: StrPath) -> None:
    with write_text(path) as stream:
        stream.writelines(piece.decode() for piece in pieces)


def refuse_same_file(target: StrPath | None, *sources: StrPath | None) -> None:
    """Refuse to write to an input, even one that the shell has made a standard stream."""
    written = _identity(target, sys.stdout)
    if written and written in (_identity(source, sys.stdin) for source in sources):
        name = "standard output" if target == STANDARD_STREAM else target
        raise ValueError(f"{name} is also the input; write to another file")


def _identity(path: StrPath | None, standard: IO[str]) -> tuple[int, int] | None:
    try:
        status = os.stat(standard.fileno() if path == STANDARD_STREAM else path or "")
    except (OSError, ValueError):  # There is no such file, or the stream has none.
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
