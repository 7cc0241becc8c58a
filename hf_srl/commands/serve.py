"""Serve frames, events, duties and triples over HTTP, with a page that takes text or files.

It needs the serve extra. A decoder's options are parameters of each request, so their flags are
refused here.
"""

from argparse import ArgumentParser, Namespace

from ..corpora import archives
from ..labelling.labeller import Labeller
from ..outputs.display.meanings import Explainer
from .options import add_model_options, decoding_options, load_engine

LIMITS = {
    "--max-bytes": (
        1_000_000,
        "Refuse a request whose body is larger than this, and files whose text has more "
        "characters.",
    ),
    "--max-upload-bytes": (25_000_000, "Let the page send files of this size in all."),
    "--max-answer-bytes": (100_000_000, "Refuse a request whose answer would be larger than this."),
    "--max-queue": (256, "Refuse a request when this many of like size are already waiting."),
    "--shutdown-seconds": (
        10,
        "After SIGTERM or Ctrl-C, give accepted requests this long to finish.",
    ),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="Listen on this address. The default is %(default)s, which only this machine reaches.",
    )
    parser.add_argument(
        "--port",
        type=int,
        default=8000,
        help="Listen on this port, or on any free one for 0. The default is %(default)s.",
    )
    for flag, (default, meaning) in LIMITS.items():
        help = f"{meaning} The default is %(default)s."
        parser.add_argument(flag, type=int, default=default, metavar="N", help=help)
    parser.add_argument(
        "--frames",
        metavar="PATH",
        help="Explain roles from this copy of PropBank's frame files. By default a copy in the "
        "cache is used, if there is one.",
    )
    add_model_options(parser, fast=True)


def run(arguments: Namespace) -> None:
    try:
        from ..serving.app import make_app
        from ..serving.schema import ServerLimits
        from ..serving.server import serve
    except ImportError as error:
        raise ValueError(
            f'serving needs {error.name}; in a clone, pip install ".[serve]"'
        ) from None
    from ..engines.cores import usable_cores
    from ..engines.onnx.engine import MOST_THREADS, OnnxEngine

    for name in (*ServerLimits._fields, "shutdown_seconds"):
        if getattr(arguments, name) < 1:
            raise ValueError(f"--{name.replace('_', '-')} must be at least 1")
    if not 0 <= arguments.port < 2**16:
        raise ValueError("--port must be from 0 to 65535")
    if any(value is not None for value in decoding_options(arguments).values()):
        raise ValueError("a decoder's own options are parameters of each request")
    cached = archives.cached_path(archives.PROPBANK_FRAMES)
    frames = arguments.frames or (cached if cached.exists() else None)
    engine = load_engine(arguments)
    # The first call is slow, so it is made here and not by a client.
    Labeller(engine)({"words": ["Go"], "predicates": [0]})
    app = make_app(
        engine,
        Explainer(frames) if frames else None,
        ServerLimits(*(getattr(arguments, name) for name in ServerLimits._fields)),
        threads=min(MOST_THREADS, usable_cores()) if isinstance(engine, OnnxEngine) else 1,
    )
    serve(app, arguments.host, arguments.port, arguments.shutdown_seconds)
