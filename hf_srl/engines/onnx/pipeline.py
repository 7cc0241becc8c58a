"""The fast path on a processor, with the calls of the plain pipeline."""

import json
import logging
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...files.replacing import StrPath
from ...labelling.engine import Engine
from ...labelling.fetching import fetched
from ..workers import ParallelLabeller
from .cache import Parts, graphs_of
from .engine import OnnxEngine
from .source import SourceCheckpoint

if TYPE_CHECKING:
    from ...network.model import SrlModel

logger = logging.getLogger(__name__)


class FastPipeline:
    """This is what `hf_srl.load(fast=True)` returns on a processor. It labels in ONNX Runtime.

    It is called with the same inputs and options as an `SrlPipeline`, and it has the same
    `save_pretrained` and `push_to_hub`, which save the original model and not its 8-bit graphs.
    """

    task = "srl"

    def __init__(self, locate: Callable[[], Path], digest: str | None = None) -> None:
        """Open the checkpoint that `locate` finds.

        After unpickling, `locate` finds it again, and it must then still have this `digest`.
        """
        self._locate, self._source = locate, SourceCheckpoint(locate())
        self._source.check_unchanged(digest or self._source.digest)
        self._onnx = onnx_engine(self._source, graphs_of(self._source))
        self._watched: list[Any] = []
        self._versions: list[int] = []
        if "transformers" in sys.modules and digest is None:
            # With transformers imported this costs little, and the files may be gone later.
            self._source.model()

    def __reduce_ex__(self, protocol: Any) -> Any:
        if self._is_altered():
            from ...network.pipeline import SrlPipeline

            return SrlPipeline(self.model, task=self.task, device="cpu").__reduce_ex__(protocol)
        return FastPipeline, (self._locate, self._source.digest)

    def __call__(self, inputs: Any, *, num_workers: int | None = None, **options: Any) -> Any:
        return ParallelLabeller(self.engine, **options)(fetched(inputs, num_workers))

    predict = transform = __call__

    @property
    def engine(self) -> Engine:
        """The graphs, for as long as they compute what `model` does."""
        if self._onnx is not None and self._is_altered():
            logger.warning("the model has changed, so it labels without the fast path from now on")
            self._onnx = None
        if self._onnx is None:
            return self.model
        if self._watched:
            self._onnx.settings, self._onnx.lexicon = self.model.settings, self.model.lexicon
        return self._onnx

    @property
    def model(self) -> "SrlModel":
        """This is the original `SrlModel`. Once you train it, it labels instead of the graphs."""
        model = self._source.model()
        if not self._watched:
            self._watched = list(model.parameters())
            self._versions = [weights._version for weights in self._watched]
        return model

    @property
    def tokenizer(self) -> Any:
        return self.model.tokenizer

    @property
    def device(self) -> Any:
        return self.model.device

    def save_pretrained(self, save_directory: StrPath, **options: Any) -> None:
        """Write a complete checkpoint, code and tokenizer included."""
        self.model.save_pretrained(save_directory, **options)

    def push_to_hub(self, repo_id: str, **options: Any) -> str:
        """Upload a complete checkpoint to the Hub."""
        return self.model.push_to_hub(repo_id, **options)

    def _is_altered(self) -> bool:
        trained = any(weights.grad is not None for weights in self._watched)
        return trained or self._versions != [weights._version for weights in self._watched]


def onnx_engine(source: SourceCheckpoint, parts: Parts) -> OnnxEngine | None:
    about = json.loads(parts["about"])
    if "unfit" in about:
        logger.warning(
            "the fast path is unavailable, so the plain model is used: %s", about["unfit"]
        )
        return None
    if about["is_tagger"]:
        return OnnxEngine(source, parts)
    from .torch_decoding import TorchDecodingEngine

    return TorchDecodingEngine(source, parts)
