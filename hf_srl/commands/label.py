"""Label text with frames.

With neither TEXT nor --input, it reads standard input. A run from file to file that was stopped
goes on where it was when you repeat the command.
"""

import logging
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import nullcontext

from ..bulk.chunk_labeller import ChunkLabeller, NothingLabelled
from ..bulk.documents import Document, opening_problems, read_documents
from ..bulk.job import Job
from ..display.meanings import Explainer
from ..display.output import WRITERS, output_format, write
from ..fast.stored import checkpoint_digest
from ..files.reading import STANDARD_STREAM
from ..files.writing import claimed_output, is_replaceable, refuse_same_file
from ..loading import local_folder
from ..modeling.labeller import Labeller
from ..modeling.record import Record
from ..processes import Processes
from .options import Once, add_model_options, decoding_options, load_engine

PROBLEMS_SHOWN = 10

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", help="each argument is one document")
    parser.add_argument(
        "--input",
        metavar="FILE",
        nargs="+",
        action="extend",
        help="text or JSONL files, gzipped or not; - is standard input",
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
        "--output", action=Once, metavar="FILE", help="its name gives the format; - prints JSONL"
    )
    parser.add_argument("--format", choices=WRITERS, help="default: by name, or text on the screen")
    parser.add_argument("--verbs-only", action="store_true", help="no noun or adjective predicates")
    parser.add_argument(
        "--threshold",
        type=float,
        help="leave out what scores less (default: the model's own floor)",
    )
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
    sources = [] if arguments.text else arguments.input or [STANDARD_STREAM]
    target = arguments.output or STANDARD_STREAM
    format = output_format(target, arguments.format or (None if arguments.output else "text"))
    if sources.count(STANDARD_STREAM) > 1:
        raise ValueError("standard input can be read only once")
    refuse_same_file(target, *sources)
    resumable = bool(sources) and STANDARD_STREAM not in sources and is_replaceable(target)
    resumable = resumable and all(map(os.path.isfile, sources))
    typed = STANDARD_STREAM in sources and sys.stdin.isatty()
    documents = _documents(arguments, sources, typed)
    processes = Processes()
    if not resumable and (processes.count > 1 or arguments.resume):
        raise ValueError("resuming and several processes need files as --input and --output")

    with claimed_output(target) if processes.rank == 0 else nullcontext():
        explainer = Explainer(arguments.frames) if arguments.explain or arguments.frames else None
        options = {"verbs_only": arguments.verbs_only, "threshold": arguments.threshold}
        options |= decoding_options(arguments)
        engine = load_engine(arguments, processes.device)
        labeller = ChunkLabeller(Labeller(engine, batch_size=arguments.batch_size, **options))

        def save(records: Iterable[Record]) -> None:
            records = labeller.unless_all_failed(records)
            write(explainer(records) if explainer else records, target, format)

        if resumable:
            flags = {
                **options,
                "fast": arguments.fast,
                "by": arguments.by,
                "input_format": arguments.input_format,
            }
            settings = {
                "model": checkpoint_digest(local_folder(arguments.model, arguments.revision)),
                **{f"--{name.replace('_', '-')}": value for name, value in flags.items()},
            }
            Job(sources, target, labeller, processes, settings).run(
                documents, save, arguments.restart
            )
        else:
            save(labeller.stream(documents, one_by_one=typed, progress=target != STANDARD_STREAM))
    if labeller.failures:
        logger.error("%d inputs or sentences could not be labelled", labeller.failures)
    return 1 if labeller.failures else 0


def _documents(arguments: Namespace, sources: list[str], typed: bool) -> Iterable[Document]:
    if arguments.text:
        return [Document(f"text {n}", text) for n, text in enumerate(arguments.text, start=1)]
    documents = read_documents(sources, arguments.input_format, arguments.by)
    if not typed:
        problems, documents = opening_problems(documents)
        for problem in problems[:PROBLEMS_SHOWN]:
            logger.error("%s", problem)
        if len(problems) > PROBLEMS_SHOWN:
            logger.error("none of the first %d inputs could be read", len(problems))
        if problems:
            raise NothingLabelled
    return documents
