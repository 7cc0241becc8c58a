"""Sends each file to the reader of its format, and puts the file's name in each input's meta."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from typing import Any

from ..files.reading import NOT_UTF8, STANDARD_STREAM, Lines, display_name, is_gzipped, open_lines
from ..labelling.flow import Map
from .document import Document, PassedOver, ReadingOptions, Source, place_and_cause, with_origin
from .finding import BINARY_FORMATS, ENDINGS, NO_TEXT, remedy_for
from .mail import MAIL_START, MBOX_START, read_mail
from .markup.reading import declared_encoding, read_marked_up
from .omissions import with_omissions
from .plain import UNITS, read_text
from .tables.delimited import QUOTINGS, is_table, read_csv
from .tables.rows import read_json, read_json_lines, read_parquet

JSON_OBJECT = re.compile(r'\s*\{\s*"')
JSON_ARRAY = re.compile(r'\s*(\[\s*(\{|"[^"]*"\s*[,\]]|$)|\{\s*$)')
UNFINISHED_JSON = re.compile(r"\s*(\[|\{(.*[{\[,:])?\s*[\r\n])")
HTML = re.compile(r"\s*<(!doctype html|html)\b", re.IGNORECASE)
PDF_SIGNATURE = "%PDF-"
WHOLE_FORMATS = ("pdf", "docx", "html", "markdown", "eml")
"""Their readers hold a whole file's text at once in any case, and have limits for that."""
SMALL_FILE_BYTES = 1_000_000
GROUP_BYTES = 100_000
CHOICES = {"by": UNITS, "quoting": QUOTINGS, "input_format": tuple(ENDINGS)}


def check_options(options: ReadingOptions) -> None:
    for name, choices in CHOICES.items():
        if (value := getattr(options, name)) not in (None, *choices):
            raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    if not isinstance(row := options.header_row or 0, int) or row < 0:
        raise ValueError(f"the header's row must be a number from 1, or 0 for none, not {row!r}")


def read_documents(
    sources: Iterable[Source], options: ReadingOptions, map: Map = map
) -> Iterator[Document]:
    """Yield the files' inputs, and between them the errors that say what was left out.

    Small files are read in groups through `map`, which may hand them to other processes. A large
    one is read here, bit by bit.
    """
    sized = ((source, _size_if_small(source)) for source in sources)
    for is_large, run in groupby(sized, lambda pair: pair[1] is None):
        if is_large:
            yield from _one_by_one((source for source, _ in run), options)
        else:
            yield from chain.from_iterable(map(partial(_all_at_once, options), _groups(run)))


def _size_if_small(source: Source) -> int | None:
    """The file's size in bytes, if it is one of several and its text is sure to fit in memory."""
    if not (source.among_others and os.path.isfile(source.path)) or is_gzipped(source.path):
        return None
    size = os.path.getsize(source.path)
    return size if size <= SMALL_FILE_BYTES or source.format in WHOLE_FORMATS else None


def _groups(sized: Iterable[tuple[Source, Any]]) -> Iterator[list[Source]]:
    group, total = [], 0
    for source, size in sized:
        group.append(source)
        if (total := total + size) >= GROUP_BYTES:
            yield group
            group, total = [], 0
    if group:
        yield group


def _all_at_once(options: ReadingOptions, sources: list[Source]) -> list[Document]:
    return list(_one_by_one(sources, options))


def _one_by_one(sources: Iterable[Source], options: ReadingOptions) -> Iterator[Document]:
    for source in sources:
        document, file = None, display_name(source.path)
        try:
            for document in with_omissions(_read(source, options)):
                if isinstance(document.item, dict) and source.path != STANDARD_STREAM:
                    _name_file(document.item, source.path)
                yield document._replace(file=file)
        except ValueError as error:
            if not source.among_others:
                raise
            # An unreadable file is reported, so that the other files are still read.
            place, cause = place_and_cause(error, file)
            yield Document(place, ValueError(cause), file=file)
        else:
            if document is None and source.among_others:
                yield Document(file, PassedOver(NO_TEXT), file=file)


def _name_file(item: dict[str, Any], path: str) -> None:
    meta = item.get("meta") or {}
    # A sentence that was labelled earlier keeps the name of the file that it first came from.
    if isinstance(meta, dict) and not ("words" in item and "file" in meta):
        item["meta"] = with_origin(meta, file=path)


def _read(source: Source, options: ReadingOptions) -> Iterator[Document]:
    if source.format is None and (remedy := remedy_for(source.path)):
        raise ValueError(f"{source.path}: this {remedy}")
    if source.format == "parquet":
        yield from read_parquet(source, options.text_column)
        return
    if source.format in BINARY_FORMATS:
        yield from _read_binary(source, source.format, options)
        return
    declared = declared_encoding if source.format in ("html", None) else lambda opening: None
    # Line ends stay as they are, so that offsets count the file's own characters.
    with open_lines(source.path, newline="", declared=declared) as lines:
        format = _format_by_content(source, lines, options)
        if format in BINARY_FORMATS:
            yield from _read_binary(source, format, options)
        elif format in ("csv", "tsv"):
            yield from read_csv(source, lines, options)
        elif format == "json":
            yield from read_json(source, lines, options.text_column)
        elif format == "jsonl":
            yield from read_json_lines(source, lines, options.text_column)
        elif options.text_column and not source.among_others:
            raise ValueError(
                f"{display_name(source.path)}: this is read as {format}, which has no columns; "
                "name a table's format with --input-format"
            )
        elif format == "text":
            yield from read_text(source, lines, options.by)
        else:
            yield from read_marked_up(source, lines, format)


def _read_binary(source: Source, format: str, options: ReadingOptions) -> Iterator[Document]:
    """The readers are imported late, since some need the libraries of the `documents` extra.

    They raise only the cause for a file that they cannot read, and its name is added here.
    """
    name = display_name(source.path)
    if is_gzipped(source.path) or not os.path.isfile(source.path):
        raise ValueError(f"{name}: a .{format} file cannot be read gzipped or from a pipe")
    try:
        if format in ("eml", "mbox"):
            yield from read_mail(source, format)
        elif format == "xlsx":
            from .tables.excel import read_excel

            yield from read_excel(source, options)
        elif format == "pdf":
            from .pdf.reading import read_pdf

            yield from read_pdf(source)
        else:
            from .word.reading import read_word

            yield from read_word(source)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error
    except ModuleNotFoundError as error:
        library = str(error.name).partition(".")[0]
        raise ValueError(
            f"{name}: reading .{format} files needs {library}, from the documents extra; "
            'in a clone, pip install ".[documents]"'
        ) from None


def _format_by_content(source: Source, lines: Lines, options: ReadingOptions) -> str:
    place, opening = lines.first_with_text()
    if opening.startswith(PDF_SIGNATURE):
        return "pdf"
    if "\0" in opening:
        raise ValueError(f"{place}: {NOT_UTF8}")  # A NUL shows that the whole file is not text.
    for format, pattern in (("mbox", MBOX_START), ("eml", MAIL_START)):
        if source.format is None and not options.by and pattern.match(opening):
            return format
    if source.format == "json":
        return "json" if UNFINISHED_JSON.match(opening) else "jsonl"
    is_open = source.format in (None, "text") and not (options.by or options.input_format)
    for format, pattern in (("jsonl", JSON_OBJECT), ("json", JSON_ARRAY), ("html", HTML)):
        if (is_open or source.format is None) and pattern.match(opening):
            return format
    if is_open and not lines.stream.isatty() and is_table(lines):
        return "tsv"
    return source.format or "text"
