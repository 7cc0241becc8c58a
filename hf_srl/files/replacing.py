"""The one way in which anything is written: under a lock, aside, and then renamed into place.

A write works in a private `.parts` folder beside its target. Only a kill leaves that folder behind,
and the next write to the same target clears it.
"""

import errno
import os
import re
import shutil
import stat
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from filelock import FileLock, Timeout

StrPath = str | os.PathLike[str]
DRAFT_PREFIX = "hf-srl-draft-"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
RUST_OS_ERROR = re.compile(r"\(os error (\d+)\)")


def work_folder(path: StrPath) -> Path:
    return Path(f"{Path(path).resolve()}.parts")


@contextmanager
def claimed(work: Path, target: StrPath, *, wait: bool = False) -> Iterator[Path]:
    """Keep other processes and threads from writing `target`, whose work folder is `work`.

    The thread that holds a claim may take it again.
    """
    made = list(takewhile(lambda folder: not folder.exists(), work.parents))
    lock = FileLock(work / "hf-srl.lock", is_singleton=True)
    if lock.is_locked:
        yield work
        return
    try:
        # On Windows, a private folder's access list would stay with each file that leaves it.
        work.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=-1 if wait else 0)
    except Timeout:
        raise OSError(
            f"another run is writing to {target}; wait until it ends, or write elsewhere"
        ) from None
    except OSError as error:
        raise type(error)(f"cannot write to {target}: {error}") from None
    try:
        # safetensors writes to a hidden file of its own beside the draft.
        for leftover in (*work.glob(f"{DRAFT_PREFIX}*"), *work.glob(".tmp??????")):
            remove(leftover)
        yield work
    finally:
        with suppress(OSError):  # Windows removes it on release instead.
            os.unlink(lock.lock_file)
        lock.release()
        with suppress(OSError):  # A folder that is not empty stays.
            for folder in (work, *made):
                folder.rmdir()


@contextmanager
def draft_in(work: Path, target: StrPath) -> Iterator[Path]:
    """A new path for a file or folder, removed unless the block renames it."""
    draft = work / f"{DRAFT_PREFIX}{uuid.uuid4().hex}"
    try:
        yield draft
    except Exception as error:
        # safetensors and tokenizers raise errors of their own, with the number in the text.
        quoted = RUST_OS_ERROR.search(str(error))
        number = int(quoted[1]) if quoted else getattr(error, "errno", None)
        if number in NO_ROOM:
            raise OSError(number, os.strerror(number), os.fspath(target)) from error
        raise
    finally:
        remove(draft)


@contextmanager
def replacing(path: StrPath, *, wait: bool = False) -> Iterator[Path]:
    """Give a path to write, which takes the place of `path` only if the block succeeds."""
    target = Path(path).resolve()
    require_writable(target)
    with claimed(work_folder(target), path, wait=wait) as work, draft_in(work, path) as draft:
        draft.touch()
        usual = draft.stat()  # Some libraries replace the draft with a file of a stricter mode.
        yield draft
        seal(draft, target.stat() if target.exists() else usual)
        draft.replace(target)


def require_writable(target: Path) -> None:
    """Refuse a write-protected target, which a rename would otherwise replace."""
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(f"{target} is write-protected")


def seal(draft: Path, like: os.stat_result) -> None:
    """Flush a finished file to the disk, and give it the owner and mode of `like`."""
    with draft.open("ab") as file:
        os.fsync(file.fileno())
    for owner, group in ((-1, like.st_gid), (like.st_uid, -1)):
        with suppress(OSError, AttributeError):  # Not every user or system can change owners.
            os.chown(draft, owner, group)
    with suppress(PermissionError):  # Some mounted drives have no modes.
        draft.chmod(stat.S_IMODE(like.st_mode))


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
