"""Reads the documents of a text or JSONL file. A bad one is a value, not an exception."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from ..corpora.jsonl import parse_line
from ..files.places import Place
from ..files.reading import (
    MAX_LINE_CHARACTERS,
    NOT_UTF8,
    UNDECODED,
    Lines,
    open_lines,
    plain_name,
    require_file,
    too_long,
)
from ..modeling.inputs import MAX_DOCUMENT_CHARACTERS, check_text_length
from ..modeling.replacing import StrPath

DOCUMENTS_PER_CHUNK = 1000
CHARACTERS_PER_CHUNK = 200_000
JSON_OBJECT = re.compile(r'\s*\{\s*"')
LINE_END = re.compile(r"\r\n?|\n")
COLUMN_ENDINGS = (".props", ".conllu", ".conll", ".conll05", "gold_conll", "gold_skel")


class Document(NamedTuple):
    place: str
    item: Any
    """An input of the pipeline, or the `ValueError` that stands in its place."""
    size: int = 0


def read_documents(paths: Sequence[StrPath], format: str | None, by: str) -> Iterator[Document]:
    """The documents of each file in turn. Among several files, an id also names its file."""
    formats = [_format(path, format) for path in paths]
    return chain.from_iterable(
        _read(path, format, by, several=len(paths) > 1)
        for path, format in zip(paths, formats, strict=True)
    )


def _format(path: StrPath, format: str | None) -> str | None:
    require_file(path)
    name = plain_name(path)
    if format is None and name.endswith(COLUMN_ENDINGS):
        raise ValueError(
            f"{path} is a corpus file; run `hf-srl evaluate` on it, or convert it to JSONL"
        )
    if format is None and name.endswith((".jsonl", ".ndjson", ".json", ".txt")):
        return "text" if name.endswith(".txt") else "jsonl"
    return format


def _read(path: StrPath, format: str | None, by: str, several: bool) -> Iterator[Document]:
    # Line ends stay as they are, so that offsets count the file's own characters.
    with open_lines(path, newline="") as lines:
        blank, first = io.StringIO(newline=""), True
        for place, line in lines:
            if line.isspace() and len(line) <= MAX_LINE_CHARACTERS:
                if by == "file" and blank.tell() <= MAX_DOCUMENT_CHARACTERS:
                    blank.write(line)
                continue
            if first:
                if "\0" in line or (place.line == 1 and line.startswith(("\udcff", "\udcfe"))):
                    raise ValueError(f"{place}: {NOT_UTF8}")  # Not one bad line, but a bad file.
                format, first = format or ("jsonl" if JSON_OBJECT.match(line) else "text"), False
            if format == "jsonl":
                yield _json_document(place, line)
                continue
            name = f"{place.file}:{place.line}" if several else str(place.line)
            if by == "file":
                name = place.file if several else os.path.basename(place.file)
                yield _text_document(
                    place._replace(line=1), blank.getvalue() + line, lines, by, name
                )
                return
            yield _text_document(place, line, lines, by, name)


def _json_document(place: Place, line: str) -> Document:
    if len(line) > MAX_LINE_CHARACTERS:
        return Document(str(place), ValueError(too_long("line", MAX_LINE_CHARACTERS)))
    item = ValueError(NOT_UTF8) if UNDECODED.search(line) else _parsed(line)
    return Document(str(place), item, len(line))


def _text_document(place: Place, opening: str, lines: Lines, by: str, name: str) -> Document:
    """The document that starts with `opening`. No more of it is kept than a model would take."""
    text = io.StringIO(newline="")
    size = text.write(opening[: MAX_DOCUMENT_CHARACTERS + 1])
    while by != "line" and size <= MAX_DOCUMENT_CHARACTERS:
        _, line = next(lines, (None, ""))
        if not line or (by == "paragraph" and line.isspace()):
            break
        size += text.write(line[: MAX_DOCUMENT_CHARACTERS + 1])
    if size > MAX_DOCUMENT_CHARACTERS:
        if by == "paragraph":
            lines.skip_paragraph()
        remedy = "split it" if by == "line" else "split it, or choose a smaller unit with --by"
        return Document(
            str(place), ValueError(f"{too_long(by, MAX_DOCUMENT_CHARACTERS)}; {remedy}")
        )
    content = text.getvalue()
    if bad := UNDECODED.search(content):
        breaks = len(LINE_END.findall(content, 0, bad.start()))
        return Document(str(place._replace(line=place.line + breaks)), ValueError(NOT_UTF8))
    return Document(str(place), {"text": content, "id": name}, size)


def _parsed(line: str) -> Any:
    try:
        item = parse_line(line)
        text = item.get("text") if isinstance(item, dict) and not item.get("words") else item
        if isinstance(text, str):
            check_text_length(text)
    except ValueError as error:
        return ValueError(str(error))  # The error itself would keep the line in memory.
    return item


def opening_problems(documents: Iterator[Document]) -> tuple[list[str], Iterator[Document]]:
    """Look for a readable document, so that a wrong file is refused before a model is loaded.

    Gives the problems if there is none among the first chunk's worth, and else all the documents.
    """
    bad: list[Document] = []
    for document in islice(documents, DOCUMENTS_PER_CHUNK):
        if not isinstance(document.item, ValueError):
            return [], chain(bad, [document], documents)
        bad.append(document)
    return [f"{place}: {error}" for place, error, _ in bad], iter(())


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
