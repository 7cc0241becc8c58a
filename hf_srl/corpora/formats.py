"""`read`: every supported file, as records."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile

from ..files.places import Place
from ..files.reading import plain_name, read_lines, require_file
from ..modeling.record import Record
from ..modeling.replacing import StrPath
from .bracket_view import OPENING, read_bracket_view
from .columns import LAYOUTS, read_columns
from .jsonl import read_jsonl
from .universal import read_universal

READABLE = ("jsonl", *LAYOUTS, "conllu", "text")
JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*(\{|$))')
CONLLU_START = re.compile(r"#\s*(sent|newdoc|newpar|text|global)|1\t([^\t]+\t){5}\d+\t")


def read(
    path: StrPath, format: str | None = None, *, flatten_nested: bool = False
) -> Iterator[Record]:
    """Read a file lazily, gzipped or not. Its content tells its format.

    Args:
        format: `jsonl`, `props`, `conll2005`, `conll2012`, `propbank`, `conllu` or `text`.
        flatten_nested: Where one span lies inside another, warn and keep the outer one instead
            of raising.

    Raises:
        ValueError: On reaching bad input; the message names the file, the line and the cause.
    """
    if format not in (None, *READABLE):
        raise ValueError(f"cannot read {format!r}; choose from {', '.join(READABLE)}")
    require_file(path)
    return _read(path, format, flatten_nested)


def _read(path: StrPath, format: str | None, flatten: bool) -> Iterator[Record]:
    rest = dropwhile(lambda entry: not entry[1].strip(), read_lines(path))
    first = next(rest, None)
    if first is None:
        return
    lines: Iterable[tuple[Place, str]] = chain([first], rest)
    name = plain_name(path)
    if format is None:
        if name.endswith(".jsonl") or JSON_START.match(first[1]):
            format = "jsonl"
        elif name.endswith(".conllu") or CONLLU_START.match(first[1]):
            format = "conllu"
        elif name.endswith(".props"):
            format = "props"
        elif OPENING.match(first[1].strip()[:100_000]):
            format = "text"
    if format == "jsonl":
        yield from read_jsonl(lines)
    elif format == "text":
        yield from read_bracket_view(lines)
    elif format == "conllu":
        yield from read_universal(lines)
    else:
        yield from read_columns(lines, format, flatten)
