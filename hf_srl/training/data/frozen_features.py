"""A frozen backbone's output, computed once for each sentence and kept on disk."""

import hashlib
import json
import platform
import shutil
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import torch

from ...files.cache import cache_folder
from ...network.encoder import BACKBONE_INPUTS
from ...network.model import SrlModel
from ...text.subwords import WordEncoder


def weights_digest(module: torch.nn.Module) -> str:
    digest = hashlib.sha256()
    for name, tensor in module.state_dict().items():
        digest.update(f"{name} {tuple(tensor.shape)}".encode())
        digest.update(tensor.cpu().reshape(-1).view(torch.uint8).numpy().data)
    return digest.hexdigest()


class CachingWordEncoder(WordEncoder):
    """Stands in for a model's `WordEncoder` in training, and gives features instead of subwords.

    The cache fills as sentences are first met. Runs with the same backbone and sentences share
    it, whatever their decoder or seed.
    """

    def __init__(self, model: SrlModel, sentences: Iterable[Sequence[str]]) -> None:
        super().__init__(model.word_encoder.vocabulary, model.word_encoder.static)
        self.encoder = model.encoder
        self.ordered = ordered = sorted({tuple(words) for words in sentences})
        self.numbers = {words: number for number, words in enumerate(ordered)}
        self.starts = list(accumulate(map(len, ordered), initial=0))
        backbone = self.encoder.backbone
        assert backbone is not None
        # Mapped files are not coherent between machines, so each machine keeps its own.
        identity = [weights_digest(backbone), backbone.layers, platform.node(), ordered]
        key = hashlib.sha256(json.dumps([identity, self.subwords(ordered)]).encode())
        self.path = cache_folder() / "features" / key.hexdigest()[:32]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.features = self._map(".f16", np.float16, (self.starts[-1], backbone.size))
        self.filled = self._map(".filled", np.bool_, (len(ordered),))

    def _map(self, suffix: str, dtype: Any, shape: tuple[int, ...]) -> np.ndarray:
        path, size = self.path.with_suffix(suffix), int(np.prod(shape)) * np.dtype(dtype).itemsize
        # A disk that fills under a mapped file kills the process without a message.
        if not path.exists() and shutil.disk_usage(path.parent).free < size:
            raise OSError(
                f"frozen features need {size / 1e9:.1f} GB in {path.parent}; "
                "make room, or set HF_SRL_CACHE to a larger disk"
            )
        with path.open("ab") as file:
            file.truncate(size)
        return np.memmap(path, dtype, "r+", shape=shape)

    def __call__(
        self, sentences: Sequence[Sequence[str]], words: int = 1, subwords: int = 1
    ) -> dict[str, np.ndarray]:
        batch = super().__call__(sentences, words, subwords)
        batch = {name: array for name, array in batch.items() if name not in BACKBONE_INPUTS}
        numbers = [self.numbers[tuple(sentence)] for sentence in sentences]
        return {**batch, "frozen_features": self.features_of(numbers, *batch["word_mask"].shape)}

    def features_of(self, numbers: Sequence[int], rows: int, words: int) -> np.ndarray:
        """`[rows, words, size]`, for the sentences that have these `numbers`."""
        if new := [number for number in dict.fromkeys(numbers) if not self.filled[number]]:
            self._compute(new)
        features = np.zeros((rows, words, self.features.shape[1]), np.float32)
        for row, number in enumerate(numbers):
            start, end = self.starts[number : number + 2]
            features[row, : end - start] = self.features[start:end]
        return features

    def _compute(self, numbers: list[int]) -> None:
        device = self.encoder.projection.weight.device
        batch = super().__call__([self.ordered[number] for number in numbers])
        with torch.no_grad(), torch.autocast(device.type, enabled=False):
            features = self.encoder.backbone_features(
                *(torch.from_numpy(batch[k]).to(device) for k in BACKBONE_INPUTS)
            )
        for number, rows in zip(numbers, features.half().cpu().numpy(), strict=True):
            start, end = self.starts[number : number + 2]
            self.features[start:end] = rows[: end - start]
        self.filled[numbers] = True
