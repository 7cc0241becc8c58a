"""The tuned pipeline. `model` stays the original, so it is what gets saved and published."""

import copy
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch
from torch import Tensor, nn

from ..modeling.pipeline_srl import SrlPipeline
from ..modeling.replacing import replacing
from .export import export, export_path
from .runtime import OnnxModule, run_side_by_side

SUBWORDS_PER_BATCH = 1280
SUBWORDS_PER_PASS = 224
WORDS_PER_PASS = 448
MIN_AGREEMENT = 0.95

logger = logging.getLogger(__name__)


class FastSrlPipeline(SrlPipeline):
    """Labels with `engine`: the model as it was when loaded, in lower precision."""

    def __init__(self, model: Any, **options: Any) -> None:
        super().__init__(model, **options)
        try:
            if model.device.type not in ("cpu", "cuda"):
                raise ValueError(f"it runs on processors and with CUDA, not on {model.device.type}")
            self.engine = (_int8_engine if model.device.type == "cpu" else half_engine)(model)
        except Exception as error:  # Exporters fail in many ways, and the plain model still works.
            reason = str(error).strip().partition("\n")[0] or type(error).__name__
            logger.warning("the fast path is unavailable, so the plain model is used: %s", reason)
            self.engine = model

    def _forward(self, input_tensors: Any, **options: Any) -> Any:
        return self.engine.predict(input_tensors, **options)


def _sharing_weights(module: Any) -> Any:
    """A copy whose children can be swapped without touching the original."""
    twin = copy.copy(module)
    twin._modules = dict(module._modules)
    return twin


def half_engine(model: Any) -> Any:
    """Only the encoder's layers are halved. Decoding stays in float32, on the device."""
    engine = _sharing_weights(model)
    engine.encoder = encoder = _sharing_weights(model.encoder)
    for name in ("backbone", "predicate_layers"):
        if (module := getattr(encoder, name)) is not None:
            setattr(encoder, name, _Halved(module))
    return engine


class _Halved(nn.Module):
    def __init__(self, module: nn.Module) -> None:
        super().__init__()
        self.module = copy.deepcopy(module).half()

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        return self.module(inputs.half() if inputs.is_floating_point() else inputs, mask).float()


def _int8_engine(model: Any) -> Any:
    engine, config = _sharing_weights(model), model.config
    engine.encoder = encoder = _sharing_weights(model.encoder)
    engine.run_all, engine.subwords_per_batch = run_side_by_side, SUBWORDS_PER_BATCH
    generator = torch.Generator().manual_seed(0)

    def states(words: int) -> tuple[Tensor, Tensor]:
        mask = torch.arange(words) < torch.tensor([[words], [words // 2]])
        return torch.randn(2, words, config.hidden_size, generator=generator), mask

    def subwords(words: int) -> tuple[Tensor, Tensor]:
        text = ("She said that the old boat was sold in spring . " * words).split()
        batch = model.word_encoder([text[:words], text[: words // 2]])
        return batch["input_ids"], batch["attention_mask"]

    layers = [config.num_attention_heads, config.pre_norm]
    if config.predicate_layers:
        encoder.predicate_layers = _exported(
            encoder.predicate_layers, layers, states, WORDS_PER_PASS
        )
    if encoder.sentence_layers is not None:
        encoder.sentence_layers = _exported(encoder.sentence_layers, layers, states, WORDS_PER_PASS)
    if (backbone := encoder.backbone) is not None:
        attention = backbone.model.config._attn_implementation
        backbone.model.set_attn_implementation("eager")  # It exports to the simplest graph.
        try:
            settings = [backbone.model.config.to_json_string(), backbone.layers]
            encoder.backbone = _exported(backbone, settings, subwords, SUBWORDS_PER_PASS)
        finally:
            backbone.model.set_attn_implementation(attention)
    return engine


def _exported(
    module: nn.Module, settings: Any, example: Callable[[int], tuple[Tensor, Tensor]], per_pass: int
) -> OnnxModule:
    path = export_path(module, settings)
    if path.exists():
        with suppress(Exception):  # A damaged file is simply made again.
            return OnnxModule(path, per_pass)
    with replacing(path, wait=True) as scratch:
        export(module, example(6), scratch)
        exported = OnnxModule(scratch, per_pass)
        # Tracing can bake a length in, so the check is at another, past local attention windows.
        inputs, mask = example(150)
        with torch.no_grad():
            likeness = torch.cosine_similarity(exported(inputs, mask), module(inputs, mask), dim=2)
        if not likeness[mask.bool()].mean() >= MIN_AGREEMENT:
            raise ValueError("in 8 bits, this model strays too far from the original")
    return exported
