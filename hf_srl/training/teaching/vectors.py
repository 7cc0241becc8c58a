"""Puts a new backbone under a teacher's heads, by teaching it the teacher's word vectors."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

from ...checkpoints.differences import BACKBONE
from ...labelling.flow import in_parts
from ...loading import load, load_model
from ...network.config import SrlEncoderConfig
from ...network.encoder import BACKBONE_INPUTS
from ...network.model import SrlModel
from ...network.steps import TorchNetwork
from ...record.types import Record
from ..building import pretrained_backbone
from ..data.corpus import Batch
from ..data.loading import TrainingData
from ..recipe import Recipe
from ..stepping.cpu import QuickLayers, has_bfloat16

FITTED_SENTENCES, SENTENCES_PER_PASS = 800, 32
RIDGE, SHRINKAGE = 30.0, 0.1


def vector_student(recipe: Recipe, train: Sequence[Record]) -> SrlModel:
    """The teacher with the recipe's backbone. Only the backbone and its map will learn."""
    teacher = load_model(recipe.vector_teacher)
    if not recipe.backbone or recipe.init_from or recipe.teacher or recipe.loader_processes:
        raise ValueError(
            "vector_teacher needs a backbone, and takes no init_from, teacher or loader_processes"
        )
    own = teacher.config
    if own.static_size or own.sentence_layers or own.predicate_aware or own.freeze_backbone:
        raise ValueError("the heads of a vector_teacher must read its tuned backbone alone")
    backbone, tokenizer = pretrained_backbone(recipe.backbone)
    if (width := backbone.config.hidden_size) != (wanted := teacher.encoder.summary_size):
        raise ValueError(f"the backbone's vectors have {width} numbers, and the teacher's {wanted}")
    settings = teacher.config.to_dict() | recipe.model
    settings.update(
        backbone_config=backbone.config.to_dict(), drops_blank_subwords=True, maps_backbone=True
    )
    del settings["_name_or_path"]  # Or the teacher's vocabularies would be loaded again.
    model = SrlModel._from_config(SrlEncoderConfig(**settings))
    model.lexicon, model.resolver = teacher.lexicon, teacher.resolver
    model.set_word_sources(tokenizer, teacher.word_encoder.static)
    weights = {n: t for n, t in teacher.state_dict().items() if not n.startswith(BACKBONE)}
    weights |= {BACKBONE + name: tensor for name, tensor in backbone.state_dict().items()}
    model.load_state_dict(weights, strict=False)
    model.requires_grad_(False).encoder.backbone.requires_grad_(True)
    _fit_map(model.eval(), teacher, _sample(train))
    return model


def _sample(train: Sequence[Record]) -> list[list[str]]:
    return [record["words"] for record in train[:: max(1, len(train) // FITTED_SENTENCES)]]


@torch.no_grad()
def word_vectors(model: SrlModel, sentences: Sequence[Sequence[str]]) -> list[Tensor]:
    """Each sentence's `[words, size]` vectors from the backbone."""
    lengths, found = model.word_encoder.lengths(sentences), dict[int, Tensor]()
    order = sorted(range(len(sentences)), key=lengths.__getitem__)
    for numbers in in_parts(order, SENTENCES_PER_PASS):
        arrays = model.word_encoder([sentences[number] for number in numbers])
        inputs = (torch.as_tensor(arrays[name], device=model.device) for name in BACKBONE_INPUTS)
        with torch.autocast("cpu", enabled=has_bfloat16()), QuickLayers():
            vectors = model.encoder.backbone_features(*inputs).float()
        found |= {n: row[: len(sentences[n])] for n, row in zip(numbers, vectors, strict=True)}
    return [found[number] for number in range(len(sentences))]


@torch.no_grad()
def _fit_map(model: SrlModel, teacher: SrlModel, sentences: list[list[str]]) -> None:
    """The map starts as a ridge regression from the untaught backbone's vectors."""
    layer: Any = model.get_submodule("encoder.backbone.map")
    torch.nn.init.eye_(layer.weight)
    torch.nn.init.zeros_(layer.bias)
    given, wanted = (torch.cat(word_vectors(each, sentences)) for each in (model, teacher))
    given = torch.nn.functional.pad(given, (0, 1), value=1)
    fit = torch.linalg.solve(given.T @ given + RIDGE * torch.eye(len(given.T)), given.T @ wanted)
    layer.load_state_dict({"weight": fit[:-1].T, "bias": fit[-1]})


def _error_weights(vectors: Tensor) -> Tensor:
    """Whiten halfway. Plain errors neglect the faint directions, which the heads need too."""
    variances, axes = torch.linalg.eigh(vectors.T.cov())
    return axes * (variances + SHRINKAGE * variances.mean()) ** -0.25


class VectorLessons:
    """The teacher reads each batch as it is made, since its vectors would fill a disk."""

    def __init__(self, recipe: Recipe, data: TrainingData, device: torch.device) -> None:
        fast = recipe.fast_teacher and device.type == "cpu"
        engine: Any = load(recipe.vector_teacher, fast, device).engine
        self.teacher = TorchNetwork(engine) if isinstance(engine, SrlModel) else engine
        self.word_encoder = engine.word_encoder
        known = word_vectors(load_model(recipe.vector_teacher), _sample(data.train))
        self.error_weights = _error_weights(torch.cat(known))
        self.text = [record["words"] for record in data.for_teacher()]
        # A negative number is a labelled sentence's, so those come last.
        self.sentences = [*self.text, *(record["words"] for record in data.train)]

    def records(self) -> Iterator[Record]:
        return ({"words": words, "frames": []} for words in self.text)

    @torch.no_grad()
    def targets(self, numbers: Sequence[int], batch: Batch) -> Batch:
        rows, words = batch["word_mask"].shape
        inputs = self.word_encoder([self.sentences[n] for n in numbers], words)
        vectors = torch.as_tensor(self.teacher.read(inputs).states.summary).float().cpu()
        spare_rows = 0, 0, 0, 0, 0, rows - len(numbers)
        padded = torch.nn.functional.pad(vectors, spare_rows)
        return {"taught_vectors": padded, "error_weights": self.error_weights}
