"""The `hf-srl` command."""

import argparse
import logging
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from tqdm import tqdm
from wrapt import register_post_import_hook

from . import __version__
from .files.showing import one_line
from .training.recipe import unknown_key

COMMANDS = (
    "label", "events", "triples", "duties", "serve", "score", "evaluate", "convert", "train",
    "publish",
)  # fmt: skip
"""The modules of `commands`, in the order of the help. Each has `add_arguments` and `run`."""


class _Messages(logging.Handler):
    """One safe line a message, above any progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        level = f"{record.levelname.lower()}: " if record.levelno >= logging.WARNING else ""
        tqdm.write(level + one_line(record.getMessage()), file=sys.stderr)


def _command(name: str) -> Any:
    return import_module(f".commands.{name}", __package__)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hf-srl",
        description="Find who did what to whom in text, by semantic role labeling.",
        epilog="The exit status is 0 after a complete run, 1 if the run failed or left out some "
        "input, and 2 if the command line was wrong.",
    )
    parser.add_argument(
        "--version", action="version", version=f"hf-srl {__version__}", help="Print the version."
    )
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name in COMMANDS:
        module = _command(name)
        summary = module.__doc__.splitlines()[0]
        subparser = subparsers.add_parser(
            name, help=summary, description=module.__doc__, allow_abbrev=False
        )
        module.add_arguments(subparser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    parser = make_parser()
    arguments, unknown = parser.parse_known_args(argv)
    if unknown:
        is_key = arguments.command == "train" and unknown[0].startswith("--")
        complaint = f"unrecognized arguments: {' '.join(unknown)}"
        parser.error(
            one_line(unknown_key(unknown[0][2:].partition("=")[0]) if is_key else complaint)
        )
    return _run(_command(arguments.command), arguments)


def run_script(command: Any, argv: Sequence[str] | None = None) -> int:
    """Run a module that is shaped like a command, but has a script of its own."""
    parser = argparse.ArgumentParser(description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    return _run(command, parser.parse_args(argv))


def _run(command: Any, arguments: argparse.Namespace) -> int:
    logger = logging.getLogger("hf_srl")
    handler, level = _Messages(), logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    register_post_import_hook(lambda module: module.logging.disable_progress_bar(), "transformers")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: logger.warning("%s", message)
            status = command.run(arguments)
        sys.stdout.flush()
        return status or 0
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (OSError, ValueError) as error:
        logger.error("%s", error)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
