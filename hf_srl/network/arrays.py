"""Decoding's array operations in torch."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..labelling.arrays import Arrays


class TorchArrays(Arrays):
    xp = torch

    def __init__(self, device: torch.device) -> None:
        self.device = device

    def put(self, values: np.ndarray) -> Tensor:
        tensor = torch.from_numpy(values)
        if self.device.type != "cuda":
            return tensor.to(self.device)
        # From pinned memory, the copy need not wait for the work that is queued before it.
        return tensor.pin_memory().to(self.device, non_blocking=True)

    def arange(self, count: int) -> Tensor:
        return torch.arange(count, device=self.device)

    def cast(self, values: Tensor, dtype: Any) -> Tensor:
        return values.to(dtype, copy=True, memory_format=torch.contiguous_format)

    def pick(self, flags: Tensor, room: int) -> Tensor:
        return flags.nonzero()[:, 0]

    def take(self, values: Tensor, indices: Tensor, axis: int) -> Tensor:
        return values.gather(axis, indices)

    def largest(self, values: Tensor, count: int) -> tuple[Tensor, Tensor]:
        return values.topk(count)

    def running_max(self, values: Tensor) -> Tensor:
        return values.cummax(-1).values

    def product(self, rows: Tensor, square: Tensor) -> Tensor:
        return rows @ square
