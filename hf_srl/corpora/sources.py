"""Gives each corpus as splits of lazily read records, without importing `datasets`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..files.replacing import StrPath
from ..record.types import Record
from . import archives, ewt, licensed, word_labels
from .formats import read
from .universal import read_universal

LANGUAGES = {
    "ewt": ("english",),
    "ewt_word_labels": ("english",),
    "conll2005": ("english",),
    "conll2012": ("english", "chinese"),
    "universal_propositions": ("chinese", "german"),
}
LANGUAGE_CODES = {"english": "en", "chinese": "zh", "german": "de"}
ALIASES = {"conll05": "conll2005", "conll12": "conll2012", "up": "universal_propositions"}


class Split(NamedTuple):
    records: Callable[[], Iterator[Record]]
    files: list[Path]
    """The files and folders that `records` reads, whose content keys a dataset's cache."""
    published_size: tuple[float, float] | None = None


def corpus_name(name: str) -> str:
    plain = name.lower().replace("conll-", "conll").replace("-", "_")
    if ALIASES.get(plain, plain) not in LANGUAGES:
        raise ValueError(f"unknown corpus {name!r}; choose from {', '.join(LANGUAGES)}")
    return ALIASES.get(plain, plain)


def corpus_splits(
    name: str,
    data_dir: StrPath | None = None,
    language: str | None = None,
    genre: str | None = None,
    document_ids: Any = None,
) -> dict[str, Split]:
    name, genre = corpus_name(name), genre and genre.lower()
    spelt = {key: full for full in LANGUAGES[name] for key in (full, LANGUAGE_CODES[full])}
    if language and language.lower() not in spelt:
        raise ValueError(f"{name} has no {language!r}; choose from {', '.join(LANGUAGES[name])}")
    language = spelt[language.lower()] if language else LANGUAGES[name][0]
    if genre and name not in ("ewt", "ewt_word_labels", "conll2012"):
        raise ValueError(f"{name} has no genres")
    if document_ids is not None and name != "conll2012":
        raise ValueError("document_ids applies to conll2012 only")
    data_dir = data_dir and Path(data_dir).expanduser()
    if name == "ewt":
        return _ewt(data_dir, genre)
    if name == "ewt_word_labels":
        return _ewt_word_labels(data_dir, genre)
    if name == "universal_propositions":
        return _universal(data_dir, LANGUAGE_CODES[language])
    if name == "conll2005":
        files = licensed.conll2005_files(data_dir)
    else:
        files = licensed.conll2012_files(data_dir, language, genre, document_ids)
    sizes = {} if genre else licensed.PUBLISHED_SIZES[name, language]
    return {
        split: Split(partial(_read_files, paths, name), paths, sizes.get(split))
        for split, paths in files.items()
    }


def _read_files(paths: list[Path], format: str) -> Iterator[Record]:
    for path in paths:
        yield from read(path, format, flatten_nested=True)


def _ewt(data_dir: StrPath | None, genre: str | None) -> dict[str, Split]:
    if genre not in (None, *ewt.GENRES):
        raise ValueError(f"ewt has no genre {genre!r}; choose from {', '.join(ewt.GENRES)}")
    propbank = archives.locate(archives.PROPBANK_RELEASE, data_dir)
    treebank = archives.locate(archives.UD_EWT, data_dir)
    return {
        split: Split(partial(ewt.read_ewt, propbank, treebank, split, genre), [propbank, treebank])
        for split in archives.SPLIT_NAMES
    }


def _ewt_word_labels(data_dir: StrPath | None, genre: str | None) -> dict[str, Split]:
    splits = {}
    for split, plain in _ewt(data_dir, genre).items():
        files = word_labels.label_files(split, data_dir)
        records = partial(word_labels.read_with_word_labels, plain.records, *files)
        splits[split] = Split(records, [*plain.files, *(file.path for file in files)])
    return splits


def _universal(data_dir: StrPath | None, code: str) -> dict[str, Split]:
    names = {split: f"{code}-up-{part}.conllu" for split, part in archives.SPLIT_NAMES.items()}
    unpacked = next(Path(data_dir).rglob(f"{code}-up-*.conllu"), None) if data_dir else None
    source = (
        unpacked.parent if unpacked else archives.locate(archives.UNIVERSAL_PROPOSITIONS, data_dir)
    )
    present = tuple(Path(path).name for path, _ in archives.members(source, *names.values()))
    if not present:
        raise FileNotFoundError(f"{source} holds no {names['validation']}")
    return {
        split: Split(partial(_read_member, source, name), [source])
        for split, name in names.items()
        if name in present
    }


def _read_member(source: Path, name: str) -> Iterator[Record]:
    yield from read_universal(archives.member_lines(*next(archives.members(source, name))))
