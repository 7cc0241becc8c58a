"""Writes events, triples or duties to a table, a report or the screen."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

from ...corpora.layouts.jsonl import format_line
from ...extraction.columns import FoundRow
from ...extraction.naming.joining import names_in
from ...files.reading import plain_name
from ...files.replacing import StrPath
from ...files.showing import one_line
from ...files.writing import write_pieces, write_text
from ...labelling.flow import Map
from ...record.types import Record
from ..display.report import Accounts, report
from .kinds import RowKind
from .output import check_target, format_by_name
from .spooled_table import write_spool
from .spooling import Row, packed, spooled

GRAPH_FORMATS = ("gexf", "graphml")
ROW_FORMATS = ("csv", "tsv", "jsonl", "parquet", "html", "text", *GRAPH_FORMATS)


def row_format(path: StrPath, format: str | None) -> str:
    ending = plain_name(path).rpartition(".")[2]
    if (format := format or format_by_name(path) or ending) not in ROW_FORMATS:
        raise ValueError(
            f"cannot tell what to write to {path}; end its name in .csv, .tsv, .jsonl, .parquet, "
            ".html, .gexf or .graphml, or name a --format"
        )
    check_target(path, format)
    return format


class RowWriter(NamedTuple):
    """Any process can `pack` the rows of some records, and one process writes all the packs."""

    kind: RowKind
    format: str
    joins: bool
    """Whether names are joined across documents, so that the first row waits for the last one."""
    options: dict[str, Any]
    """The keywords of the kind's `find`."""

    def pack(self, records: list[Record]) -> tuple[int, bytes]:
        """The number of the rows that these records give, and the rows."""
        rows = [found.row for found in self.kind.find(records, **self.options)]
        if self.joins:
            return len(rows), packed(rows, self.kind.columns, names_in(rows))
        lines = map(format_line if self.format == "jsonl" else self._line, rows)
        return len(rows), "".join(lines).encode(errors="backslashreplace")

    def _line(self, row: Row) -> str:
        return " | ".join(map(one_line, self.kind.on_screen(row))) + "\n"

    def write(self, path: StrPath, packs: Iterable[bytes], map: Map) -> None:
        if not self.joins:
            write_pieces(packs, path)
            return
        with spooled(packs, path, map, self.options.get("aliases")) as spool:
            if self.format in GRAPH_FORMATS:
                from ..graph import write_graph

                write_graph(spool.rows(), path, self.format)
            else:
                write_spool(spool, self.kind.columns, path, self.format)


def write_report(
    kind: RowKind,
    records: Iterable[Record],
    path: StrPath,
    accounts: Accounts | None = None,
    **options: Any,
) -> int:
    """Write the page that shows the rows within their sentences, and return their number."""
    numbers = count()

    def find(records: Iterable[Record]) -> Iterator[FoundRow]:
        return (found for found, _ in zip(kind.find(records, **options), numbers, strict=False))

    with write_text(path) as stream:
        stream.writelines(
            report(records, kind._replace(find=find), path, accounts, options.get("aliases"))
        )
    return next(numbers)
