"""Scores the model in training on the validation sentences, each in one process."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object

from ..engines.cuda import CudaEngine
from ..engines.onnx.engine import MOST_THREADS, OnnxEngine
from ..engines.onnx.pipeline import onnx_engine
from ..engines.onnx.source import SourceCheckpoint
from ..evaluation.evaluate_model import comparable, predictions
from ..evaluation.scorer import score
from ..labelling.engine import Engine
from ..network.model import SrlModel
from ..record.types import Record
from .low_rank import merged_weights

QUICK_DEVICES = ("cuda",)
LEAST_WORDS = 20_000
"""A processor's fast path needs an export for each validation, which fewer words do not repay."""
MOST_WEIGHTS = 60_000_000
"""An export holds several copies of the weights, beside those that training holds."""


class Validation(NamedTuple):
    f1: float
    """What the kept model is chosen by."""
    summary: str
    figures: dict[str, float]


def argument_scores(
    accelerator: Accelerator, model: SrlModel, gold: Sequence[Record]
) -> Validation:
    numbers = range(accelerator.process_index, len(gold), accelerator.num_processes)
    engine = _quick_engine(accelerator, model, gold)
    labelled = predictions(engine, (gold[number] for number in numbers))
    share = list(zip(numbers, labelled, strict=True))
    predicted = [record for _, record in sorted(gather_object(share), key=lambda pair: pair[0])]
    scores = score(comparable(model, gold), predicted, normalize_roles=True)
    summary = (
        f"dev F1 {scores.f1:.2f} (P {scores.precision:.2f}, R {scores.recall:.2f}), senses "
        f"{scores.sense_accuracy:.2f}, {scores.sentences} sentences"
    )
    return Validation(
        scores.f1, summary, {"f1": scores.f1, "sense_accuracy": scores.sense_accuracy}
    )


def _quick_engine(accelerator: Accelerator, model: SrlModel, gold: Sequence[Record]) -> Engine:
    """A frozen backbone's features are kept for the data's own sentences, and not for fillers."""
    if model.config.freeze_backbone:
        return model
    if model.device.type in QUICK_DEVICES:
        return CudaEngine(model)
    # An export starts from saved files, and of several processes only the first can save.
    can_export = model.device.type == "cpu" and accelerator.num_processes == 1
    words = sum(len(record["words"]) for record in gold)
    is_repaid = words >= LEAST_WORDS and model.num_parameters() <= MOST_WEIGHTS
    # A processor that trains in half precision validates sooner in that than with an export.
    is_repaid &= accelerator.mixed_precision == "no"
    return (can_export and is_repaid and _exported(model)) or model


def _exported(model: SrlModel) -> OnnxEngine | None:
    """A copy on the fast path, unless the model cannot run there. Its graphs are not cached."""
    from ..engines.onnx.export import export

    with TemporaryDirectory() as folder:
        model.write_files(Path(folder), None, state_dict=merged_weights(model))
        source = SourceCheckpoint(Path(folder))
        try:
            engine = onnx_engine(source, export(source.model()))
        except ValueError:
            return None
    if engine:
        engine.threads = min(MOST_THREADS, torch.get_num_threads())
    return engine
