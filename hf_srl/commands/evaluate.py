"""Run a model on a file of gold frames, and score it.

The model is given the gold predicates, unless you pass --end-to-end. Different spellings of a
role, such as A0 and ARG0, count as one.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from tqdm import tqdm

from ..corpora.formats import read
from ..evaluation.errors import check_syntax, error_counts
from ..evaluation.evaluate_model import check_words, comparable, predictions
from ..evaluation.scorer import score
from ..files.writing import claimed_output, refuse_same_file, write_text
from ..labelling.inputs import Limits
from ..outputs.display.page import page
from ..outputs.writing.output import output_format, write
from ..record.types import Frame, Record
from .options import (
    Once,
    add_model_options,
    add_scoring_options,
    decoding_options,
    load_engine,
    print_scores,
    scoring_settings,
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="GOLD",
        help="Read the gold sentences from this file, in any format that has words.",
    )
    parser.add_argument(
        "--output",
        action=Once,
        metavar="FILE",
        help="Save the predictions in this file. An .html file shows them beside the gold frames.",
    )
    parser.add_argument(
        "--errors",
        action="store_true",
        help="Count the errors by kind. The gold sentences need heads or trees for that.",
    )
    add_model_options(parser, fast=False)
    add_scoring_options(
        parser, "Let the model find the predicates, and count a spurious one's arguments as errors."
    )


def run(arguments: Namespace) -> None:
    format = arguments.output and output_format(arguments.output)
    refuse_same_file(arguments.output, arguments.file)
    with claimed_output(arguments.output):
        _evaluate(arguments, format)


def _evaluate(arguments: Namespace, format: str | None) -> None:
    gold = []
    for record in read(arguments.file):
        check_words(record, arguments.file, Limits())
        gold.append(record)
    engine = load_engine(arguments)
    for record in gold:
        check_words(record, arguments.file, engine.limits)
        if arguments.errors:
            check_syntax(record, arguments.file)
    gold = list(comparable(engine, gold))
    labelled = predictions(engine, gold, arguments.end_to_end, **decoding_options(arguments))
    predicted = list(tqdm(labelled, total=len(gold), unit="sentence", disable=None, leave=False))
    if format == "html":
        with write_text(arguments.output) as stream:
            stream.writelines(page(zip(gold, predicted, strict=True)))
    elif format:
        write(predicted if format == "jsonl" else _named_as(gold, predicted), arguments.output)
    settings = scoring_settings(arguments)
    errors = error_counts(gold, predicted, **settings) if arguments.errors else None
    print_scores(score(gold, predicted, normalize_roles=True, **settings), arguments, errors=errors)


def _named_as(gold: list[Record], predicted: list[Record]) -> Iterator[Record]:
    """Give predicates their gold lemmas, by which the official scorer pairs them."""
    for wanted, record in zip(gold, predicted, strict=True):
        lemmas = {frame["predicate"]: frame.get("lemma") for frame in wanted["frames"]}
        frames: list[Frame] = [
            {**f, "lemma": lemmas.get(f["predicate"]) or f["lemma"]} for f in record["frames"]
        ]
        yield {**record, "frames": frames}
