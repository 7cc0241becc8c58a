"""Where downloads, exports and features are kept, and how they are keyed."""

import hashlib
import os
from pathlib import Path

from huggingface_hub import constants


def cache_folder() -> Path:
    return Path(os.environ.get("HF_SRL_CACHE") or Path(constants.HF_HOME, "hf_srl"))


def file_digest(path: str | os.PathLike[str]) -> str:
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
