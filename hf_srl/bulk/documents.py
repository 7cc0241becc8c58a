"""Reads the documents of a text or JSONL file. A bad one is a value, not an exception."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from ..corpora.files import (
    NOT_UTF8,
    UNDECODED,
    Place,
    StrPath,
    blocks,
    numbered_lines,
    plain_name,
    require_file,
)
from ..corpora.jsonl import parse_line

DOCUMENTS_PER_CHUNK = 1000
CHARACTERS_PER_CHUNK = 200_000
JSON_OBJECT = re.compile(r'\s*\{\s*"')
COLUMN_ENDINGS = (".props", ".conllu", ".conll", ".conll05", "gold_conll", "gold_skel")


class Document(NamedTuple):
    place: str
    item: Any
    """An input of the pipeline, or the `ValueError` that stands in its place."""
    size: int = 0


def read_documents(path: StrPath, format: str | None, by: str) -> Iterator[Document]:
    require_file(path)
    name = plain_name(path)
    if format is None and name.endswith(COLUMN_ENDINGS):
        raise ValueError(
            f"{path} is a corpus file; run `hf-srl evaluate` on it, or convert it to JSONL"
        )
    if format is None and name.endswith((".jsonl", ".ndjson", ".json", ".txt")):
        format = "text" if name.endswith(".txt") else "jsonl"
    return _read(path, format, by)


def _read(path: StrPath, format: str | None, by: str) -> Iterator[Document]:
    # Line ends stay as they are, so that offsets count the file's own characters.
    lines: Iterable[tuple[Place, str]] = numbered_lines(path, newline="")
    opening = []
    for place, line in lines:
        opening.append((place, line))
        if line.strip():
            if "\0" in line or (place.line == 1 and line.startswith(("\udcff", "\udcfe"))):
                raise ValueError(f"{place}: {NOT_UTF8}")  # Not one bad line, but a whole bad file.
            format = format or ("jsonl" if JSON_OBJECT.match(line) else "text")
            break
    lines = chain(opening, lines)
    groups: Iterable[list[tuple[Place, str]]]
    if format == "jsonl" or by == "line":
        groups = ([entry] for entry in lines if entry[1].strip())
    else:
        groups = blocks(lines) if by == "paragraph" else filter(None, [list(lines)])
    for group in groups:
        place, text = group[0][0], "".join(line for _, line in group)
        if bad := next((where for where, line in group if UNDECODED.search(line)), None):
            yield Document(str(bad), ValueError(NOT_UTF8))
        elif format == "jsonl":
            yield Document(str(place), _parsed(text), len(text))
        else:
            name = os.path.basename(place.file) if by == "file" else str(place.line)
            yield Document(str(place), {"text": text, "id": name}, len(text))


def _parsed(line: str) -> Any:
    try:
        return parse_line(line)
    except ValueError as error:
        return error


def chunks(
    documents: Iterable[Document], most: int = DOCUMENTS_PER_CHUNK
) -> Iterator[list[Document]]:
    """Groups that depend on the input alone, so that results do not depend on who labels them."""
    chunk: list[Document] = []
    size = 0
    for document in documents:
        chunk.append(document)
        size += document.size
        if len(chunk) == most or size >= CHARACTERS_PER_CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
