"""Exports a model to 8-bit ONNX graphs without weights, one for each step of the engine."""

import copy
import io
import json
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
import torch
from safetensors.numpy import save
from torch import Tensor, nn

from ...labelling.marking import PREDICATE, WORDING
from ...network.encoder import BACKBONE_INPUTS, FULL_ATTENTION
from ...network.model import SrlModel
from . import calibration
from .constants import SAFE_LEVELS, made
from .quantization import OPSET, overflow_probe, quantize
from .sessions import Graph

MIN_AGREEMENT = 0.95
TRACED_WORDS, CHECKED_WORDS = 6, 150
"""Tracing can bake a length in, so the check is at another, past local attention windows."""

Inputs = dict[str, Tensor]


class StraysTooFar(Exception):
    """In 8 bits, the model no longer computes what the original does."""


class _Step(nn.Module):
    """A function of the model, as the module that the exporter wants."""

    def __init__(self, model: SrlModel, function: Callable[..., Any], names: list[str]) -> None:
        super().__init__()
        self.model, self.function, self.names = model, function, names

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(
            self.function(self.model, **dict(zip(self.names, inputs, strict=True))).values()
        )


def _backbone(
    model: SrlModel, input_ids: Tensor, mask: Tensor, wanted: Tensor, marks: Tensor | None = None
) -> Inputs:
    """The `[1, wanted, size]` vectors of some subwords, which are counted through the rows."""
    reader = model.encoder.backbone
    assert reader is not None
    config = reader.model.config

    def kept(states: Tensor) -> Tensor:
        return states.flatten(0, 1)[wanted].reshape(1, -1, int(states.shape[2]))

    is_last_alone = reader.layers in ([-1], [config.num_hidden_layers])
    if not (is_last_alone and config.model_type in FULL_ATTENTION):
        return {"subwords": kept(reader(input_ids, mask, marks))}
    # After its last attention, such a backbone works on each subword apart from the others.
    after_attention = reader.model.encoder.layer[-1].attention.output
    with after_attention.register_forward_pre_hook(lambda _, given: tuple(map(kept, given))):
        return {"subwords": reader(input_ids, mask, marks)}


def _sentences(
    model: SrlModel,
    word_mask: Tensor,
    features: Tensor | None = None,
    static_ids: Tensor | None = None,
) -> Inputs:
    states = model.encoder.read_sentences(
        word_mask, static_ids=static_ids, frozen_features=features
    )
    return {"words": states.words, "summary": states.summary.clone(), **model.word_scores(states)}


def _senses(model: SrlModel, summaries: Tensor, candidates: Tensor) -> Inputs:
    return {"scores": model.predicate_head.sense_scores(summaries, candidates)}


def _rolesets(model: SrlModel, summaries: Tensor) -> Inputs:
    assert model.roleset_head is not None
    senses, scores = model.roleset_head.nearest(summaries)
    return {"senses": senses, "scores": scores}


def _predicates(
    model: SrlModel,
    words: Tensor,
    mask: Tensor,
    summaries: Tensor,
    positions: Tensor,
    candidates: Tensor,
    features: Tensor | None = None,
) -> Inputs:
    words = words if features is None else model.encoder.with_marked(words, features)
    marked = model.encoder.mark(words, summaries, positions, model.hints_for(summaries, candidates))
    states = model.encoder.predicate_layers(marked, mask)
    return {"states": model.decoder.classifier(states) if model.is_tagger else states}


def _uneven(length: int) -> list[list[str]]:
    text = calibration.SENTENCES[0] * length
    return [text[:length], text[1 : length + 1], text[: length // 2]]


def _examples(model: SrlModel, sentences: list[list[str]]) -> dict[Callable[..., Any], Inputs]:
    """Real inputs for each step that the model has, from three sentences."""
    arrays = model.word_encoder(sentences)
    batch = {name: torch.from_numpy(array) for name, array in arrays.items()}
    steps: dict[Callable[..., Any], Inputs] = {}
    words: Inputs = {name: batch[name] for name in ("word_mask", "static_ids") if name in batch}
    if model.encoder.backbone is not None:
        ids, mask, firsts = (batch[name] for name in BACKBONE_INPUTS)
        words["features"] = model.encoder.backbone_features(ids, mask, firsts)
        steps[_backbone] = {"input_ids": ids, "mask": mask, "wanted": torch.arange(ids.numel())}
    steps[_sentences] = words
    states, summary, *_ = _sentences(model, **words).values()
    positions = torch.tensor([len(sentence) * n // 3 for n, sentence in enumerate(sentences)])
    summaries = summary[torch.arange(3), positions]
    candidates = torch.zeros(3, len(sentences[2]), 2, dtype=torch.long)
    steps[_senses] = {"summaries": summaries, "candidates": candidates}
    if model.roleset_head is not None:
        steps[_rolesets] = {"summaries": summaries}
    if type(model).decode is SrlModel.decode:
        steps[_predicates] = {
            "words": states,
            "mask": words["word_mask"],
            "summaries": summaries,
            "positions": positions,
            "candidates": candidates,
        }
    if model.config.predicate_aware:
        columns = torch.arange(ids.shape[1])
        marks = (columns >= mask.sum(1, keepdim=True) * 2 // 3) * WORDING
        marks.view(-1)[firsts[torch.arange(3), positions]] = PREDICATE
        steps[_backbone]["marks"] = marks
        steps[_predicates]["features"] = _backbone(model, **steps[_backbone])["subwords"][0, firsts]
    return steps


@torch.no_grad()
@torch.autocast("cpu", enabled=False)  # The caller's precision must not get into cached graphs.
def export(model: SrlModel) -> dict[str, bytes]:
    """The graphs by name, and under `about` all else that the engine needs."""
    model = model if model.dtype == torch.float32 else copy.deepcopy(model).float()
    backbone = model.encoder.backbone and model.encoder.backbone.model
    attention = backbone and backbone.config._attn_implementation
    try:
        if backbone:
            # Eager attention exports to the simplest graph.
            backbone.set_attn_implementation("eager")
        checks = _examples(model, _uneven(CHECKED_WORDS))
        samples = [_examples(model, [sentence] * 3) for sentence in calibration.SENTENCES]
        weights = _arrays(model.state_dict())
        parts, needs, factors = {}, {}, dict[str, np.ndarray]()
        for function, inputs in _examples(model, _uneven(TRACED_WORDS)).items():
            step = _Step(model, function, list(inputs)).eval()
            graph = _traced(step, inputs)
            name, calls = function.__name__[1:], (_arrays(s[function]) for s in samples)
            peaks = calibration.channel_peaks(graph, weights, calls)
            needs[name] = quantize(graph, weights, peaks, factors)
            parts[name] = graph.SerializeToString()
            runnable = Graph(parts[name], made(needs[name], weights, factors, SAFE_LEVELS))
            _check(runnable, step, checks[function])
    except StraysTooFar as error:
        return {"about": json.dumps({"unfit": str(error)}).encode()}
    except Exception as error:  # Exporters fail in many ways.
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ValueError(
            f"the model could not be exported for the fast path ({reason}); "
            "use --no-fast, or fast=False, for the slower plain model"
        ) from error
    finally:
        if backbone:
            backbone.set_attn_implementation(attention)
    vocabulary = model.word_encoder.vocabulary
    about = {
        "constants": needs,
        "vocabulary": vocabulary and vocabulary[1:],
        "is_tagger": model.is_tagger,
    }
    others = {
        "about": json.dumps(about).encode(),
        "factors": save(factors),
        "probe": overflow_probe(),
    }
    return parts | others


def _arrays(inputs: Inputs) -> dict[str, np.ndarray]:
    return {name: tensor.numpy() for name, tensor in inputs.items()}


def _traced(step: _Step, example: Inputs) -> onnx.ModelProto:
    outputs = step.function(step.model, **example)
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The result is checked against the model instead.
        # The tracing exporter takes seconds, and needs no further package.
        torch.onnx.export(
            step,
            tuple(example.values()),
            buffer,  # type: ignore[arg-type]
            dynamo=False,
            export_params=False,
            do_constant_folding=False,
            opset_version=OPSET,
            input_names=list(example),
            output_names=list(outputs),
            dynamic_axes={
                name: {n: f"{name}{n}" for n in range(min(2, t.ndim))}
                for name, t in (example | outputs).items()
            },
        )
    model = onnx.load_from_string(buffer.getvalue())
    # The weights have become inputs, and they take the names that they have in the checkpoint.
    names = {given.name: given.name.removeprefix("model.") for given in model.graph.input}
    for given in model.graph.input:
        given.name = names[given.name]
    # Short names keep the shipped graphs small.
    for number, node in enumerate(model.graph.node):
        names.update({n: f"{number}.{i}" for i, n in enumerate(node.output) if n not in outputs})
        node.name = ""
        node.input[:], node.output[:] = (
            [names.get(n, n) for n in ns] for ns in (node.input, node.output)
        )
    return model


def _check(graph: Graph, step: _Step, check: Inputs) -> None:
    found, expected = torch.from_numpy(graph(**_arrays(check))[0]), step(*check.values())
    visible = check.get("mask", check.get("word_mask"))
    if visible is None:
        return
    likeness = torch.cosine_similarity(found, expected[0], -1)
    if not likeness[visible.bool().view_as(likeness)].mean() >= MIN_AGREEMENT:
        raise StraysTooFar("in 8 bits, this model strays too far from the original")
