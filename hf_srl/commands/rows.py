"""What `events`, `triples` and `duties` share: the way from inputs to a table of rows."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from functools import partial
from typing import Any

from ..engines.bulk.lines import as_lines, from_lines
from ..engines.bulk.tally import Tally
from ..extraction.document import documents_of
from ..files.reading import STANDARD_STREAM
from ..files.writing import refuse_same_file
from ..labelling.flow import Map
from ..outputs.writing.kinds import RowKind
from ..outputs.writing.rows import GRAPH_FORMATS, ROW_FORMATS, RowWriter, row_format, write_report
from .aliases import read_aliases
from .labelling import Destination, add_labelling_options, label_inputs
from .options import Once


def add_row_options(parser: ArgumentParser, with_dates: bool = True) -> None:
    add_labelling_options(parser, ROW_FORMATS)
    group = parser.add_argument_group("names and dates" if with_dates else "names")
    group.add_argument(
        "--aliases",
        action=Once,
        metavar="FILE",
        help="Rename actors by this table, in which each row has an alias and then the name that "
        "you want for it. A JSON object will also do.",
    )
    if not with_dates:
        parser.set_defaults(date=None, date_column=None)
        return
    dating = group.add_mutually_exclusive_group()
    dating.add_argument(
        "--date",
        metavar="YYYY-MM-DD",
        help='Count "on Monday" from this day in every document. By default each document gives '
        "its own date, in a column named date or as a page or a mail does.",
    )
    dating.add_argument(
        "--date-column", metavar="NAME", help="Take each document's date from this column or key."
    )


def row_options(arguments: Namespace) -> dict[str, Any]:
    """The keywords of a kind's `find`. They are checked here, before any text is labelled."""
    aliases = read_aliases(arguments.aliases) if arguments.aliases else None
    options = {"date": arguments.date, "date_column": arguments.date_column, "aliases": aliases}
    documents_of((), **options)
    return options | {"verbs_only": arguments.verbs_only}


def make_rows(kind: RowKind, arguments: Namespace) -> int:
    """Write the inputs' rows, and return the exit status."""
    target = arguments.output or STANDARD_STREAM
    format = row_format(target, arguments.format or (None if arguments.output else "text"))
    if format in GRAPH_FORMATS and "stance" not in kind.columns:
        raise ValueError(
            "a network is made of events or triples; write duties to a table or a page"
        )
    refuse_same_file(target, arguments.aliases)
    refuse_same_file(arguments.left_out, arguments.aliases)
    options, tally = row_options(arguments), Tally(kind.unit)
    # Rows that go from one pipe to another cannot wait for an input that may never end.
    is_piped = not arguments.text and STANDARD_STREAM in (arguments.input or [STANDARD_STREAM])
    streams = format == "text" or (is_piped and target == STANDARD_STREAM and format == "jsonl")

    def save_report(contents: Iterable[bytes], _: Map) -> None:
        tally.units = write_report(kind, from_lines(contents), target, tally, **options)

    if format == "html":
        destination = Destination(as_lines, save_report, {"format": format})
    else:
        writer = RowWriter(kind, format, not streams, options)
        destination = Destination(
            writer.pack, partial(writer.write, target), {"format": format, **options}
        )
    return label_inputs(arguments, destination, tally, keep_frames=True)
