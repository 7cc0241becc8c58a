"""Serve frames and events over HTTP, with a page to try them on."""

import logging
import socket
from argparse import ArgumentParser, Namespace

from ..corpora import archives
from ..display.meanings import Explainer
from ..modeling.labeller import Labeller
from .options import add_model_options, decoding_options, load_engine

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: this machine alone")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument(
        "--max-bytes", type=int, default=1_000_000, help="of a request (default: 1000000)"
    )
    parser.add_argument(
        "--max-queue", type=int, default=256, help="the most waiting requests (default: 256)"
    )
    parser.add_argument(
        "--frames", metavar="PATH", help="PropBank's frame files (default: any in the cache)"
    )
    add_model_options(parser, fast=True)


def run(arguments: Namespace) -> None:
    try:
        import uvicorn

        from ..serving.app import make_app
    except ImportError as error:
        raise ValueError(
            f'serving needs {error.name}; in a clone, pip install ".[serve]"'
        ) from None
    from ..fast.engine import OnnxEngine
    from ..fast.workers import worker_count

    if min(arguments.max_bytes, arguments.max_queue) < 1 or not 0 <= arguments.port < 2**16:
        raise ValueError("--max-bytes and --max-queue must be at least 1, and --port 0 to 65535")
    if any(value is not None for value in decoding_options(arguments).values()):
        raise ValueError("a forest's options are parameters of each request")
    cached = archives.cached_path(archives.PROPBANK_FRAMES)
    frames = arguments.frames or (cached if cached.exists() else None)
    engine = load_engine(arguments)
    Labeller(engine)(
        {"words": ["Go"], "predicates": [0]}
    )  # So that no request pays for a first call.
    app = make_app(
        engine,
        Explainer(frames) if frames else None,
        max_bytes=arguments.max_bytes,
        max_queue=arguments.max_queue,
        threads=worker_count() if isinstance(engine, OnnxEngine) else 1,
    )
    family = socket.AF_INET6 if ":" in arguments.host else socket.AF_INET
    with socket.create_server((arguments.host, arguments.port), family=family) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host = f"[{arguments.host}]" if family == socket.AF_INET6 else arguments.host
        logger.info("Serving on http://%s:%d", host, listener.getsockname()[1])
        # An access log would show whatever text a user puts in an address.
        uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="warning")).run([listener])
