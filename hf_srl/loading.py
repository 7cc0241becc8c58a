"""Loading and publishing checkpoints with the installed code, never their own."""

import os
from pathlib import Path
from typing import Any

import torch

from .modeling.configuration_srl import SrlEncoderConfig
from .modeling.modeling_srl import SrlModel
from .modeling.pipeline_srl import SrlPipeline
from .modeling.replacing import StrPath

DEFAULT_MODEL = str(Path(__file__).with_name("pretrained"))
"""The folder of the bundled English model."""


def load(
    model: StrPath | None = None,
    fast: bool = False,
    device: Any = None,
    revision: str | None = None,
) -> SrlPipeline:
    """Make a pipeline, running no code from the checkpoint.

    Args:
        model: A folder or a Hub repository; by default the bundled model.
        fast: Trade a little accuracy for speed: int8 on a processor, half precision with CUDA.
        device: As for `transformers.pipeline`; by default a GPU if there is one.
        revision: A branch, tag or commit of the Hub repository.
    """
    loaded = load_model(model, revision)
    if not fast:
        return SrlPipeline(loaded, task="srl", device=device)
    from .fast.pipeline import FastSrlPipeline

    if device is None and not torch.cuda.is_available():
        device = "cpu"  # The fast path is made for processors and for CUDA.
    return FastSrlPipeline(loaded, task="srl", device=device)


def load_model(model: StrPath | None, revision: str | None = None) -> SrlModel:
    source, config = _find(model, revision)
    return SrlModel.from_pretrained(source, config=config, revision=revision or "main")


def publish(folder: StrPath, repo_id: str, **options: Any) -> str:
    """Upload a local checkpoint. Loading it first proves that it is whole."""
    if folder != "bundled" and not os.path.isdir(folder):
        raise FileNotFoundError(f"{folder} is not a folder")
    storage = _find(folder, None)[1].weight_storage
    return load_model(folder).push_to_hub(repo_id, weight_storage=storage, **options)


def _find(model: StrPath | None, revision: str | None) -> tuple[str, SrlEncoderConfig]:
    source = DEFAULT_MODEL if model in (None, "bundled") else os.path.expanduser(model or "")
    looks_local = source.startswith((".", os.sep)) or source.count("/") > 1
    if (looks_local or os.path.exists(source)) and not Path(source, "config.json").is_file():
        raise FileNotFoundError(f"{source} is not a checkpoint: it has no config.json")
    settings, _ = SrlEncoderConfig.get_config_dict(source, revision=revision)
    if settings.get("model_type") != SrlEncoderConfig.model_type:
        raise ValueError(
            f"{source} is not an SRL checkpoint but a {settings.get('model_type')} model"
        )
    return source, SrlEncoderConfig.from_dict(settings)
