"""Runs exported modules in ONNX Runtime, several batches at a time."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from torch import Tensor, nn

MAX_WORKERS = 4
"""About a sixth of the work is Python, so further threads would mostly wait for each other."""

SLOWER_FUSIONS = ["BiasGeluFusion"]
"""With AVX-512, a plain Gelu after the sum is quicker than the fused one."""

if os.environ.get("ORT_DISABLE_TELEMETRY") == "1":
    onnxruntime.disable_telemetry_events()  # For Windows, and for a runtime that started earlier.


def _workers() -> int:
    return min(MAX_WORKERS, torch.get_num_threads())


class OnnxModule(nn.Module):
    """Runs `per_pass` words or subwords at a time, so that activations stay in a core's cache."""

    def __init__(self, path: Path, per_pass: int) -> None:
        super().__init__()
        self.per_pass = per_pass
        options = onnxruntime.SessionOptions()
        # The workers themselves compute too, so the shared pool gets only the other cores.
        options.intra_op_num_threads = torch.get_num_threads() - _workers() + 1
        options.enable_mem_pattern = False  # Shapes seldom repeat.
        options.log_severity_level = 3
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self.session = onnxruntime.InferenceSession(
            path, options, ["CPUExecutionProvider"], disabled_optimizers=SLOWER_FUSIONS
        )

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        rows, length = mask.shape
        values, visible = inputs.numpy(), mask.numpy()
        ends = visible.sum(1)
        passes = min(rows, -(-rows * length // self.per_pass))
        output = None
        for first, last in pairwise(rows * part // passes for part in range(passes + 1)):
            part = np.s_[first:last, : ends[first:last].max()]
            (states,) = self.session.run(None, {"inputs": values[part], "mask": visible[part]})
            if output is None:
                output = np.zeros((rows, length, states.shape[2]), states.dtype)
            output[part] = states
        return torch.from_numpy(output)


def run_side_by_side(jobs: Iterable[Callable[[], None]]) -> None:
    """A core for each batch beats all cores on each product, and hides the Python in between."""
    threads = torch.get_num_threads()
    pool = ThreadPoolExecutor(_workers(), initializer=_set_up_worker)
    try:
        for future in [pool.submit(job) for job in jobs]:
            future.result()
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(threads)  # The workers also changed the default for new threads.


def _set_up_worker() -> None:
    torch.get_num_threads()  # Makes torch set this thread up now, rather than undo the next line.
    torch.set_num_threads(1)
    # Softmax gives padding denormal weights, and Intel processors are slow on those.
    torch.set_flush_denormal(True)  # For this thread only.
