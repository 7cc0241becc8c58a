"""Label text with frames.

With neither TEXT nor --input, it reads standard input. A run from file to file that was stopped
goes on where it was when you repeat the command.
"""

import logging
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from ..bulk.documents import Document, read_documents
from ..bulk.job import Job
from ..bulk.labeller import Labeller
from ..bulk.processes import Processes
from ..corpora.files import STANDARD_STREAM, refuse_same_file
from ..display.meanings import Explainer
from ..modeling.inputs import Record
from ..output import WRITERS, output_format, write
from .options import add_model_options, load_pipeline

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", help="each argument is one document")
    parser.add_argument(
        "--input", metavar="FILE", help="text or JSONL, gzipped or not; - is standard input"
    )
    parser.add_argument(
        "--input-format", choices=("text", "jsonl"), help="default: by name and content"
    )
    parser.add_argument(
        "--by",
        choices=("line", "paragraph", "file"),
        default="line",
        help="what a document of a text file is (default: line)",
    )
    parser.add_argument(
        "--output", metavar="FILE", help="its name gives the format; - prints JSONL"
    )
    parser.add_argument("--format", choices=WRITERS, help="default: by name, or text on the screen")
    parser.add_argument("--verbs-only", action="store_true", help="no noun or adjective predicates")
    parser.add_argument("--threshold", type=float, default=0.0, help="leave out what scores less")
    parser.add_argument(
        "--batch-size", type=int, default=64, help="the most sentences at once (default: 64)"
    )
    parser.add_argument("--explain", action="store_true", help="say what each role means")
    parser.add_argument(
        "--frames", metavar="PATH", help="PropBank's frame files for --explain (default: download)"
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--resume", action="store_true", help="go on with a stopped run (the default)"
    )
    start.add_argument("--restart", action="store_true", help="discard a stopped run's work")
    add_model_options(parser, fast=True)


def run(arguments: Namespace) -> int:
    if arguments.text and arguments.input:
        raise ValueError("give TEXT or --input, not both")
    source, target = arguments.input or STANDARD_STREAM, arguments.output or STANDARD_STREAM
    format = output_format(target, arguments.format or (None if arguments.output else "text"))
    refuse_same_file(arguments.input, arguments.output)
    documents: Iterable[Document] = (
        [Document(f"text {number}", text) for number, text in enumerate(arguments.text, start=1)]
        if arguments.text
        else read_documents(source, arguments.input_format, arguments.by)
    )
    resumable = os.path.isfile(source) and target != STANDARD_STREAM
    resumable = resumable and (os.path.isfile(target) or not os.path.exists(target))
    processes = Processes()
    if not resumable and (processes.count > 1 or arguments.resume):
        raise ValueError("resuming and several processes need files as --input and --output")
    explainer = Explainer(arguments.frames) if arguments.explain or arguments.frames else None
    pipeline = load_pipeline(arguments, processes.device)
    labeller = Labeller(pipeline, arguments.verbs_only, arguments.threshold, arguments.batch_size)

    def save(records: Iterable[Record]) -> None:
        write(explainer(records) if explainer else records, target, format)

    if resumable:
        reading = {"by": arguments.by, "input format": arguments.input_format}
        Job(source, target, labeller, processes, reading).run(documents, save, arguments.restart)
    else:
        typed = source == STANDARD_STREAM and not arguments.text and sys.stdin.isatty()
        save(labeller.stream(documents, one_by_one=typed, progress=target != STANDARD_STREAM))
    if labeller.failures:
        logger.error("%d inputs or sentences could not be labelled", labeller.failures)
    return 1 if labeller.failures else 0
