"""Make a table of subjects, relations and objects, for a graph.

It takes the same inputs as `hf-srl label`. Sentences that already have frames are not labelled
again. Here --verbs-only also leaves out the triples of appositions.
"""

from argparse import ArgumentParser, Namespace

from ..outputs.writing.kinds import TRIPLES
from .rows import add_row_options, make_rows


def add_arguments(parser: ArgumentParser) -> None:
    add_row_options(parser)


def run(arguments: Namespace) -> int:
    return make_rows(TRIPLES, arguments)
