"""Finds the files of the licensed corpora in a user's copy."""

import os
import re
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..files.reading import plain_name, read_lines
from ..files.replacing import StrPath

DocumentIds = StrPath | Iterable[str]

CONLL2005_HELP = (
    "CoNLL-2005 needs the Penn Treebank (LDC99T42), so it cannot be downloaded. Build the column "
    "files with the shared task's data and scripts (https://www.cs.upc.edu/~srlconll/), name them "
    "train, devel, test.wsj and test.brown (gzipped or not), and pass their folder as data_dir"
)
CONLL2012_HELP = (
    "CoNLL-2012 needs OntoNotes 5.0 (LDC2013T19), so it cannot be downloaded. Merge its words into "
    "the skeletons (https://cemantix.org/data/ontonotes.html), and pass as data_dir a folder that "
    "holds SPLIT/data/LANGUAGE/annotations/GENRE/.../*.gold_conll, where SPLIT is train, "
    "development and conll-2012-test or test"
)
CONLL2005_SPLITS = {
    "test_brown": {"brown"},
    "train": {"train", "training"},
    "validation": {"dev", "devel", "development", "valid", "validation"},
    "test_wsj": {"wsj"},
}
CONLL2012_SPLITS = {
    "train": ("train",),
    "validation": ("development", "dev"),
    "test": ("conll-2012-test", "test"),
}
CONLL2012_FILE = re.compile(
    r"(?P<split>[^/]+)/data/(?P<language>[^/]+)/annotations/(?P<id>(?P<genre>[^/]+)/.*)"
    r"\.(?:v\d+_)?gold_(?P<kind>conll|skel)(?:\.gz)?$"
)
# Thousands of sentences and of predicates, from Table 1 of Zhang et al. (2021).
PUBLISHED_SIZES = {
    ("conll2005", "english"): {
        "train": (39.8, 90.8), "validation": (1.3, 3.2),
        "test_wsj": (2.4, 5.3), "test_brown": (0.4, 0.8),
    },
    ("conll2012", "english"): {
        "train": (75.2, 188.9), "validation": (9.6, 23.9), "test": (9.5, 24.5),
    },
    ("conll2012", "chinese"): {
        "train": (36.5, 117.1), "validation": (6.1, 16.6), "test": (4.5, 15.0),
    },
}  # fmt: skip


def conll2005_files(data_dir: StrPath | None) -> dict[str, list[Path]]:
    """The file of each split that `data_dir` holds."""
    found: dict[str, list[Path]] = {}
    for path in sorted(Path(data_dir).glob("[!.]*")) if data_dir else ():
        parts = set(re.split(r"[\W_]+", plain_name(path)))
        split = next((split for split, names in CONLL2005_SPLITS.items() if names & parts), None)
        if split and path.is_file() and not {"props", "conllu", "md"} & parts:
            found.setdefault(split, []).append(path)
    if not found:
        raise FileNotFoundError(_missing(data_dir) + CONLL2005_HELP)
    for split, paths in found.items():
        # A gzipped copy beside its original is not a second candidate for the split.
        paths[:] = [
            path for path in paths if path.suffix != ".gz" or path.with_suffix("") not in paths
        ]
        if len(paths) > 1:
            raise ValueError(f"both {paths[0]} and {paths[1]} could be the {split} split; move one")
    return {s: found[s] for s in ("train", "validation", "test_wsj", "test_brown") if s in found}


def conll2012_files(
    data_dir: StrPath | None,
    language: str,
    genre: str | None,
    document_ids: DocumentIds | Mapping[str, DocumentIds] | None,
) -> dict[str, list[Path]]:
    """Each split's files. A document's skeleton is used only if no file has its words."""
    folders: dict[str, dict[str, dict[str, Path]]] = {}
    walk = os.walk(Path(data_dir).absolute(), followlinks=True) if data_dir else ()
    for folder, _, names in walk:
        for path in (Path(folder, name) for name in names if not name.startswith(".")):
            match = CONLL2012_FILE.search(path.as_posix())
            if match and match["language"] == language:
                copies = folders.setdefault(match["split"], {}).setdefault(match["id"], {})
                if (other := copies.setdefault(match["kind"], path)) != path:
                    raise ValueError(f"{other} and {path} are one document; keep one in data_dir")
    splits = {
        split: next(folders[name] for name in names if name in folders)
        for split, names in CONLL2012_SPLITS.items()
        if folders.keys() & names
    }
    if not splits:
        raise FileNotFoundError(_missing(data_dir, f"{language} ") + CONLL2012_HELP)
    genres = sorted({name.partition("/")[0] for documents in splits.values() for name in documents})
    if genre not in (None, *genres):
        raise ValueError(f"{data_dir} has no genre {genre!r}; choose from {', '.join(genres)}")
    wanted = _wanted_documents({split: set(splits[split]) for split in splits}, document_ids)
    return {
        split: [
            documents[name].get("conll") or documents[name]["skel"]
            for name in sorted(wanted[split])
            if genre in (None, name.partition("/")[0])
        ]
        for split, documents in splits.items()
    }


def _missing(data_dir: StrPath | None, language: str = "") -> str:
    return f"{data_dir} holds no {language}corpus files. " if data_dir else ""


def _wanted_documents(
    present: dict[str, set[str]], ids: DocumentIds | Mapping[str, DocumentIds] | None
) -> dict[str, set[str]]:
    if ids is None:
        return present
    if not isinstance(ids, Mapping):
        listed = _listed(ids, set().union(*present.values()))
        return {split: names & listed for split, names in present.items()}
    if unknown := ids.keys() - present.keys():
        raise ValueError(f"document_ids names {sorted(unknown)}; the splits are {list(present)}")
    return {s: _listed(ids[s], names) if s in ids else names for s, names in present.items()}


def _listed(ids: DocumentIds, present: set[str]) -> set[str]:
    """The documents in `present` that `ids` names, by their whole id or by its last part."""
    lines = [line for _, line in read_lines(ids)] if isinstance(ids, str | os.PathLike) else ids
    names = {line.strip().rpartition("annotations/")[2] for line in lines} - {""}
    listed = {name for name in present if {name, name.rpartition("/")[2]} & names}
    if absent := names - listed - {name.rpartition("/")[2] for name in listed}:
        warnings.warn(
            f"{len(absent)} listed documents are absent, such as {min(absent)}", stacklevel=2
        )
    return listed


def check_size(
    name: str, split: str, published: tuple[float, float], found: tuple[int, int]
) -> None:
    """Warn when sentences or predicates do not round to the published thousands."""
    if any(abs(count - 1000 * size) > 50 for count, size in zip(found, published, strict=True)):
        warnings.warn(
            f"{name} {split} has {found[0]:,} sentences and {found[1]:,} predicates, but Table 1 "
            f"of Zhang et al. (2021) has {published[0]}k and {published[1]}k, so scores will not "
            "be comparable",
            stacklevel=2,
        )
