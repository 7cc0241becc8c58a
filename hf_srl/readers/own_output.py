"""Recognizes the commands' own outputs, so that a rerun on a folder does not label them too."""

import gzip
import json
import re
import zlib
from collections.abc import Collection, Container, Mapping
from pathlib import PurePath
from typing import Any

from ..files.parquet import parquet_columns, parquet_rows
from ..files.reading import MAX_LINE_CHARACTERS, is_gzipped
from .left_out import LEFT_OUT_COLUMNS
from .tables.choosing import STOPS, TEXT_NAMES, plain

OWN_COLUMNS = (
    {"sentence_index", "predicate", "sense", "pos", "score"},
    {"sentence_index", "subject", "relation", "object", "stance", "score"},
    {"sentence_index", "party", "deontic", "action"},
)
"""Events and frames both have the first set, triples the second and duties the third."""
OWN_PAGE = re.compile(
    r'<meta name="generator" content="hf-srl|<title>(Semantic roles|Who did what to whom)</title>'
)
OWN_BRACKETS = re.compile(r"\(no frames\)  |\S+ {2,}.*\[V [^\]]+\]")
OWN_LINE = re.compile(r"[^|\s].*? \| (?P<action>[^|]+) \| \S")
"""A row as the screen shows it, such as `Mina | sell | the farm`."""
OPENING_CHARACTERS = 1000


def is_own_output(path: str, format: str | None, neighbours: Container[str]) -> bool:
    """Whether a command wrote this file.

    Labelled sentences are also a valid input to `hf-srl events`, so they count as an output only
    if the file that they came from is being read too.

    Args:
        neighbours: The names of the other files that are read with it.
    """
    try:
        if format == "parquet":
            row = next(parquet_rows(path), None) or dict.fromkeys(parquet_columns(path))
            return _is_own_row(row, neighbours)
        if format not in ("csv", "tsv", "json", "jsonl", "html", "text", None):
            return False
        first, *rest = _opening(path)
        if format in ("json", "jsonl"):
            return _is_own_row(json.loads(first), neighbours)
    except (OSError, ValueError, RecursionError, EOFError, zlib.error):
        return False  # The file's reader will report the cause.
    opening = "".join([first[:OPENING_CHARACTERS], *rest])[:OPENING_CHARACTERS]
    if format == "html":
        return bool(OWN_PAGE.search(opening))
    if format in ("text", None):
        return bool(OWN_BRACKETS.match(opening)) or _are_own_lines([first, *rest])
    return _has_own_columns(re.split(r"[,\t]", opening.partition("\n")[0]))


def _opening(path: str) -> list[str]:
    """The first line, and some whole lines after it. Every output is UTF-8."""
    with gzip.open(path) if is_gzipped(path) else open(path, "rb") as file:
        first, rest = file.readline(MAX_LINE_CHARACTERS), file.read(OPENING_CHARACTERS)
    lines = [first, *rest[: rest.rfind(b"\n") + 1].splitlines(keepends=True)]
    return [line.decode(errors="replace").removeprefix("\ufeff") for line in lines]


def _are_own_lines(lines: list[str]) -> bool:
    """A table that someone typed with bars differs in its header, or in its whole sentences."""
    rows = [OWN_LINE.match(line[:OPENING_CHARACTERS]) for line in lines]
    actions = [row["action"] for row in rows if row and row["action"][0].islower()]
    is_header = not {"id", *TEXT_NAMES}.isdisjoint(map(plain, lines[0].split("|")))
    sentences = sum(line.rstrip().endswith(STOPS) for line in lines)
    return all(rows) and not is_header and 2 * sentences < len(lines) < 2 * len(actions)


def _is_own_row(row: Any, neighbours: Container[str]) -> bool:
    if not isinstance(row, Mapping):
        return False
    meta = row["meta"] if isinstance(row.get("meta"), Mapping) else row
    origin = PurePath(str(meta.get("source_file") or meta.get("file"))).name
    return _has_own_columns(row.keys()) or ("frames" in row and origin in neighbours)


def _has_own_columns(names: Collection[str]) -> bool:
    return tuple(names) == LEFT_OUT_COLUMNS or any(own.issubset(names) for own in OWN_COLUMNS)
