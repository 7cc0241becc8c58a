"""Finds or downloads the public corpora's archives, and reads files out of them."""

import os
import shutil
import tarfile
import urllib.request
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..files.cache import cache_folder
from ..files.reading import NOT_UTF8
from ..files.replacing import StrPath, replacing
from ..record.places import FormatError, Place


class Archive(NamedTuple):
    name: str
    """The start of the file name under which a copy is saved."""
    repository: str
    commit: str

    @property
    def url(self) -> str:
        host = os.environ.get("HF_SRL_MIRROR", "https://github.com").rstrip("/")
        return f"{host}/{self.repository}/archive/{self.commit}.tar.gz"

    @property
    def local_names(self) -> tuple[str, str, str]:
        """How a copy's name may start: as hf_srl, a browser or `wget` would save it."""
        return self.name, self.repository.partition("/")[2], self.commit


PROPBANK_RELEASE = Archive(
    "propbank-release", "propbank/propbank-release", "4abade0b53ce4a181e1d98b3518101c1a44d395a"
)
UD_EWT = Archive(
    "UD_English-EWT",
    "UniversalDependencies/UD_English-EWT",
    "458b69f3824b6490322a8e2f8fd020dd8bd74be7",
)
PROPBANK_FRAMES = Archive(
    "propbank-frames", "propbank/propbank-frames", "c66e0ccf28b53f00051b187db83e937b5bee2e32"
)
UNIVERSAL_PROPOSITIONS = Archive(
    "universal-propositions",
    "UniversalPropositions/UP-1.0",
    "b955f2aa8295834fcd0256c131de641116a8443a",
)
UNER_EWT = Archive("UNER_English-EWT", "UniversalNER/UNER_English-EWT", "8ed072d")
UNER_EWT_DRAFT = UNER_EWT._replace(commit="0c7ce0debb13a7d304da656f16309397e8ff36ef")
"""The commit with the draft of the training split that the shipped models learnt from."""
IT_HAPPENED = Archive(
    "factuality_bert", "njjiang/factuality_bert", "3e9bc43f30773abc5a77099f43b4f1d4eee95285"
)
SPLIT_NAMES = {"train": "train", "validation": "dev", "test": "test"}
"""What the files of all these corpora call each split."""
PACKED = (".tar.gz", ".tgz")
DAMAGED = (tarfile.TarError, EOFError, zlib.error)


def locate(archive: Archive, data_dir: StrPath | None) -> Path:
    """The archive or its unpacked folder in `data_dir`, or else a cached download."""
    if data_dir is None:
        return _download(archive)
    for name in archive.local_names:
        for path in sorted(Path(data_dir).glob(f"{name}*"), key=Path.is_dir):
            if path.is_dir() or path.name.endswith(PACKED):
                return path
    raise FileNotFoundError(
        f"{data_dir} holds no {archive.name}.tar.gz; download it from {archive.url}"
    )


def cached_path(archive: Archive) -> Path:
    return cache_folder() / f"{archive.name}-{archive.commit}.tar.gz"


def _download(archive: Archive) -> Path:
    target = cached_path(archive)
    if target.exists():
        return target
    try:
        with replacing(target, wait=True) as scratch:
            with (
                urllib.request.urlopen(archive.url, timeout=60) as reply,
                scratch.open("wb") as out,
            ):
                shutil.copyfileobj(reply, out)
            with tarfile.open(scratch, "r:gz") as downloaded:
                downloaded.getmembers()  # This keeps a damaged download out of the cache.
    except (OSError, *DAMAGED) as error:
        raise OSError(
            f"could not download {archive.url} ({error}); save it as {archive.name}.tar.gz "
            "in a folder and pass that as data_dir"
        ) from error
    return target


def members(source: Path, *suffixes: str) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file with such a suffix, in an archive or a folder."""
    if source.is_dir():
        for path in sorted(source.rglob("*")):
            if path.name.endswith(suffixes) and not path.name.startswith("."):
                yield path.as_posix(), path.read_bytes()
        return
    try:
        with tarfile.open(source, "r|*") as archive:
            for member in archive:
                wanted = member.name.endswith(suffixes) and "/._" not in member.name
                if wanted and (stream := archive.extractfile(member)):
                    yield member.name, stream.read()
    except DAMAGED as error:
        raise FormatError(f"{source} is not a whole tar archive: {error}") from None


def member_lines(name: str, content: bytes) -> Iterator[tuple[Place, str]]:
    for number, line in enumerate(content.splitlines(), start=1):
        try:
            text = line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise FormatError(f"{Place(name, number)}: {NOT_UTF8}") from None
        yield Place(name, number), text
