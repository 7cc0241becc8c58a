"""The `"srl"` pipeline.

A checkpoint's copy of this file may run against a newer installed model, so it relies on nothing
but the model's public methods.
"""

import os
from typing import Any

from transformers import Pipeline


class SrlPipeline(Pipeline):
    """Labels text with PropBank frames. Inputs and options are those of `model.predict`."""

    model: Any
    _load_tokenizer: Any = False
    _load_processor: Any = False
    _load_image_processor: Any = False
    _load_video_processor: Any = False
    _load_feature_extractor: Any = False

    def __init__(self, model: Any, **options: Any) -> None:
        super().__init__(model, **{**options, "tokenizer": model.tokenizer})

    def __call__(self, inputs: Any, **options: Any) -> Any:  # type: ignore[override]
        # The model batches across inputs itself; the base class would lose empty ones.
        defaults = {"batch_size": self._batch_size} if self._batch_size else {}
        return self._forward(inputs, **{**defaults, **self._forward_params, **options})

    def save_pretrained(self, save_directory: str | os.PathLike[str], **options: Any) -> None:
        """Write a complete checkpoint, code and tokenizer included."""
        self.model.save_pretrained(save_directory, **options)

    def push_to_hub(self, repo_id: str, **options: Any) -> Any:
        """Upload a complete checkpoint to the Hub."""
        return self.model.push_to_hub(repo_id, **options)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict, dict, dict]:
        known = ("verbs_only", "threshold", "k_best", "pruning_threshold", "fraction_weight")
        return {}, {name: options[name] for name in known if name in options}, {}

    def preprocess(self, input_: Any, **options: Any) -> Any:
        return input_

    def _forward(self, input_tensors: Any, **options: Any) -> Any:
        return self.model.predict(input_tensors, **options)

    def postprocess(self, model_outputs: Any, **options: Any) -> Any:
        return model_outputs
