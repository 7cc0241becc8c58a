"""Make a table of who did what to whom.

It takes the same inputs as `hf-srl label`. Sentences that already have frames are not labelled
again.
"""

from argparse import ArgumentParser, Namespace

from ..outputs.writing.kinds import EVENTS
from .rows import add_row_options, make_rows


def add_arguments(parser: ArgumentParser) -> None:
    add_row_options(parser)


def run(arguments: Namespace) -> int:
    return make_rows(EVENTS, arguments)
