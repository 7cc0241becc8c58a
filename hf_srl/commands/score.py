"""Score predicted frames against gold, as the official CoNLL-2005 scorer does."""

from argparse import ArgumentParser, Namespace

from ..evaluation.scorer import score
from ..files.reading import STANDARD_STREAM
from .options import Once, add_scoring_options, print_scores, scoring_settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="Read the right frames from this file.")
    parser.add_argument(
        "predicted",
        metavar="PREDICTED",
        help="Read a system's frames for the same sentences from this file.",
    )
    parser.add_argument(
        "--normalize-roles",
        action="store_true",
        help="Count different spellings, such as A0, a0 and ARG0, as one role.",
    )
    parser.add_argument(
        "--compare",
        action=Once,
        metavar="FILE",
        help="Also score a second system's frames, and test whether the two differ in F1.",
    )
    add_scoring_options(parser, "Count the arguments of a predicate that is not in gold as errors.")


def run(arguments: Namespace) -> None:
    reads = [arguments.gold, arguments.predicted]
    if arguments.compare:
        reads += [arguments.gold, arguments.compare]
    if reads.count(STANDARD_STREAM) > 1:
        raise ValueError("standard input can be read only once")
    settings = {"normalize_roles": arguments.normalize_roles, **scoring_settings(arguments)}
    scores = score(arguments.gold, arguments.predicted, **settings)
    rival = score(arguments.gold, arguments.compare, **settings) if arguments.compare else None
    print_scores(scores, arguments, rival)
