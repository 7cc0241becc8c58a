"""Score predicted frames against gold, as the official CoNLL-2005 scorer does."""

from argparse import ArgumentParser, Namespace

from ..evaluation.scorer import score
from ..files.reading import STANDARD_STREAM
from .options import Once, add_scoring_options, print_scores, scoring_settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold")
    parser.add_argument("predicted")
    parser.add_argument(
        "--normalize-roles", action="store_true", help="treat A0, a0 and ARG0 as one"
    )
    parser.add_argument(
        "--compare", action=Once, metavar="FILE", help="test the difference from a second system"
    )
    add_scoring_options(parser, "count a spurious predicate's arguments as excess")


def run(arguments: Namespace) -> None:
    reads = [
        arguments.gold,
        arguments.predicted,
        arguments.compare,
        arguments.compare and arguments.gold,
    ]
    if reads.count(STANDARD_STREAM) > 1:
        raise ValueError("standard input can be read only once")
    settings = {"normalize_roles": arguments.normalize_roles, **scoring_settings(arguments)}
    scores = score(arguments.gold, arguments.predicted, **settings)
    rival = score(arguments.gold, arguments.compare, **settings) if arguments.compare else None
    print_scores(scores, arguments, rival)
