"""Semantic role labeling for Hugging Face. Importing it registers the models and the task."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from transformers import AutoConfig, AutoModel
from transformers.pipelines import PIPELINE_REGISTRY

from .corpora.formats import read
from .display.rendering import render
from .evaluation.scorer import score
from .interop import allennlp as _allennlp  # noqa: F401  (for hf_srl.interop.allennlp)
from .loading import DEFAULT_MODEL, load
from .modeling.configuration_srl import SrlEncoderConfig
from .modeling.modeling_srl import SrlModel
from .modeling.pipeline_srl import SrlPipeline
from .output import write
from .training.collator import SrlCollator

if TYPE_CHECKING:
    from .corpora.loading import load_corpus

__version__ = "0.1.0"
__all__ = [
    "DEFAULT_MODEL",
    "METRIC",
    "SrlCollator",
    "SrlEncoderConfig",
    "load",
    "load_corpus",
    "read",
    "render",
    "score",
    "write",
]

# ONNX Runtime reads this once, as it starts. Without it, it stores a device id and reports home.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

METRIC = os.path.join(os.path.dirname(__file__), "evaluation", "srl_metric.py")
"""The scorer as a script for `evaluate.load`."""

AutoConfig.register(SrlEncoderConfig.model_type, SrlEncoderConfig, exist_ok=True)
AutoModel.register(SrlEncoderConfig, SrlModel, exist_ok=True)
PIPELINE_REGISTRY.register_pipeline(
    "srl", SrlPipeline, pt_model=AutoModel, default={"model": (DEFAULT_MODEL, "main")}, type="text"
)


def __getattr__(name: str) -> Any:
    if name == "load_corpus":  # On demand, since labelling has no use for `datasets`.
        return import_module(".corpora.loading", __name__).load_corpus
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
