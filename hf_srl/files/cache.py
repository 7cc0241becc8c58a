"""Where downloads, exports and features are kept, and how they are keyed."""

import hashlib
import os
from pathlib import Path

import torch
from huggingface_hub import constants


def cache_folder() -> Path:
    return Path(os.environ.get("HF_SRL_CACHE") or Path(constants.HF_HOME, "hf_srl"))


def file_digest(path: str | os.PathLike[str]) -> str:
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def weights_digest(module: torch.nn.Module) -> str:
    digest = hashlib.sha256()
    for name, tensor in module.state_dict().items():
        digest.update(f"{name} {tuple(tensor.shape)}".encode())
        digest.update(tensor.cpu().reshape(-1).view(torch.uint8).numpy().data)
    return digest.hexdigest()
