"""`write`: labelled sentences to a corpus file, a table, a page or plain text."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from ..corpora.column_writer import column_lines
from ..corpora.columns import LAYOUTS
from ..corpora.jsonl import format_line
from ..corpora.records import check_record
from ..files.places import blame
from ..files.reading import STANDARD_STREAM, plain_name
from ..files.writing import write_text
from ..modeling.record import Record
from ..modeling.replacing import StrPath
from .page import page
from .rendering import flattened
from .table import table_lines
from .terminal import text_lines

SKELETON = "skeleton"
WRITERS: dict[str, Callable[[Iterable[Record]], Iterable[str]]] = {
    "jsonl": partial(map, format_line),
    **{format: partial(column_lines, format=format) for format in LAYOUTS},
    "csv": partial(table_lines, delimiter=","),
    "tsv": partial(table_lines, delimiter="\t"),
    "html": lambda records: page((None, record) for record in records),
    "text": text_lines,
}
BY_ENDING = {
    **{f".{format}": format for format in WRITERS},
    ".json": "jsonl", ".ndjson": "jsonl", ".conll05": "conll2005", ".conll12": "conll2012",
    ".conll": "conll2012", "gold_conll": "conll2012", "gold_skel": SKELETON, ".htm": "html",
    ".txt": "text",
}  # fmt: skip


def output_format(path: StrPath, format: str | None = None) -> str:
    """The format that was asked for, or else the one that the file's name implies."""
    if format is None:
        name = ".jsonl" if path == STANDARD_STREAM else plain_name(path)
        format = next((f for ending, f in BY_ENDING.items() if name.endswith(ending)), None)
    if format is None or format not in (*WRITERS, SKELETON):
        raise ValueError(
            f"cannot tell what to write to {path}; end its name in .jsonl, .props, .conll05, "
            f".gold_conll, .gold_skel, .csv, .tsv or .html, or name a format: {', '.join(WRITERS)}"
        )
    return format


def write(sentences: Any, path: StrPath, format: str | None = None) -> None:
    """Write sentences, gzipped if the name ends in `.gz`. A failure leaves no partial file.

    Args:
        format: `jsonl`, `props`, `conll2005`, `conll2012`, `propbank`, `csv`, `tsv`, `html` or
            `text`. By default the file's name decides.
    """
    format = output_format(path, format)
    writer = partial(column_lines, format=None) if format == SKELETON else WRITERS[format]
    if format == "text" and path == STANDARD_STREAM:
        writer = partial(text_lines, colour=_wants_colour())
    with write_text(path) as stream:
        if format in ("csv", "tsv") and path != STANDARD_STREAM:
            stream.write("\ufeff")  # Without it, Excel does not read UTF-8.
        stream.writelines(writer(_checked(flattened(sentences))))


def _wants_colour() -> bool:
    wanted = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return not os.environ.get("NO_COLOR") and (wanted or bool(os.environ.get("FORCE_COLOR")))


def _checked(records: Iterable[Record]) -> Iterator[Record]:
    for number, record in enumerate(records, start=1):
        with blame(record, f"sentence {number}"):
            check_record(record)
        yield record
