"""8-bit storage: matrices are saved as integers with a scale per row, and load as floats."""

import torch
from torch import Tensor

SCALE_SUFFIX = ".int8_scale"
SMALLEST_PACKED = 20_000
"""Smaller tensors would save little room, and are kept exact."""


def pack(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    packed = dict(weights)
    for name, tensor in weights.items():
        if tensor.ndim == 2 and tensor.is_floating_point() and tensor.numel() >= SMALLEST_PACKED:
            scale = tensor.float().abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            packed[name] = (tensor / scale).round().to(torch.int8)
            packed[name + SCALE_SUFFIX] = scale
    return packed


def unpack(packed: dict[str, Tensor]) -> dict[str, Tensor]:
    weights = {name: tensor for name, tensor in packed.items() if not name.endswith(SCALE_SUFFIX)}
    for name, tensor in weights.items():
        if tensor.dtype == torch.int8:
            if name + SCALE_SUFFIX not in packed:
                raise ValueError(f"the checkpoint is damaged: {name} has no scale")
            weights[name] = tensor * packed[name + SCALE_SUFFIX]
    return weights
