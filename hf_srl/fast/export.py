"""Exports one module to 8-bit ONNX, and names its place in the user's cache."""

import hashlib
import io
import json
import warnings
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from ..files.cache import cache_folder, file_digest, weights_digest

OPSET = 20
PACKAGE = Path(__file__).parents[1]
SHAPING_CODE = (
    "fast/export.py",
    "fast/quantization.py",
    "modeling/encoder.py",
    "modeling/layers.py",
)


def signed_weights_are_safe() -> bool:
    return torch.cpu._is_vnni_supported() or not torch.cpu._is_avx2_supported()


def export_path(module: nn.Module, settings: Any) -> Path:
    """Keyed by the weights, and by all else that shapes the graph."""
    code = [file_digest(PACKAGE / name) for name in SHAPING_CODE]
    key = json.dumps([weights_digest(module), settings, code, signed_weights_are_safe()])
    return cache_folder() / "onnx" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.onnx"


def export(module: nn.Module, example: tuple[Tensor, Tensor], path: Path) -> None:
    """The module takes `[rows, length, ...]` inputs and their mask."""
    import onnx

    from .quantization import quantize

    buffer = io.BytesIO()
    names = ["inputs", "mask", "states"]
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")  # The result is checked against the module instead.
        # The tracing exporter takes seconds, and needs no further package.
        torch.onnx.export(
            module,
            example,
            buffer,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=OPSET,
            input_names=names[:2],
            output_names=names[2:],
            dynamic_axes={name: {0: "rows", 1: "length"} for name in names},
        )
        graph = onnx.load_from_string(buffer.getvalue())
        buffer.close()
        quantize(graph, signed_weights_are_safe())
        path.write_bytes(graph.SerializeToString())
