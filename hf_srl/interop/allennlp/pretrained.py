"""Stands in for `allennlp_models.pretrained`."""

from typing import Any

from .predictor import SemanticRoleLabelerPredictor, say_what_is_loaded

MODEL_IDS = ("structured-prediction-srl-bert", "structured-prediction-srl")


def load_predictor(
    model_id: str, cuda_device: int = -1, overrides: Any = None
) -> SemanticRoleLabelerPredictor:
    if model_id not in MODEL_IDS:
        raise ValueError(f"{model_id!r} is none of AllenNLP's SRL models: {', '.join(MODEL_IDS)}")
    say_what_is_loaded()
    return SemanticRoleLabelerPredictor.from_path(cuda_device=cuda_device, overrides=overrides)
