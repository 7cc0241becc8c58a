"""What makes training on a processor quicker."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode

LEVELS = 2**16


def has_bfloat16() -> bool:
    """Without these instructions, bfloat16 is emulated and slower than float32."""
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()


def dropout(states: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """Dropout that makes four choices from each random number."""
    if not training or not p:
        return states
    size = states.numel()
    noise = torch.empty(-(-size // 4), dtype=torch.int64).random_(-(2**63), None)
    kept = noise.view(torch.int16)[:size].view(states.shape) >= round((p - 0.5) * LEVELS)
    return states * kept.to(states.dtype).mul_(1 / (1 - p))


class QuickDropout(TorchFunctionMode):
    """Swaps in `dropout`. On a processor, torch's own takes a tenth of each step."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        return (dropout if func is torch.nn.functional.dropout else func)(*args, **(kwargs or {}))
