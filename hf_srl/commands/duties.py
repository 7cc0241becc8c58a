"""Make a table of what each party to a contract must, may and must not do.

It takes the same inputs as `hf-srl label`. Sentences that already have frames are not labelled
again.
"""

from argparse import ArgumentParser, Namespace

from ..outputs.writing.kinds import DUTIES
from .rows import add_row_options, make_rows


def add_arguments(parser: ArgumentParser) -> None:
    add_row_options(parser, with_dates=False)


def run(arguments: Namespace) -> int:
    return make_rows(DUTIES, arguments)
