"""The command that reproduces a run, with no local path in it."""

import os
import re
import shlex
from typing import Any

from ...files.showing import one_line
from ...loading import SHIPPED, shipped_name
from ...network.config import SrlEncoderConfig
from ..building import SCRATCH
from ..recipe import KEYS, MODEL_KEYS, Recipe, load_recipe, recipe_names

FILE_KEYS = {
    "data_dir", "train_file", "validation_file", "train_conllu", "static_vectors", "teacher_text",
    "document_ids", "teacher_sentences", "translations",
}  # fmt: skip
UNREPORTED_KEYS = {
    "output_dir", "resume", "overwrite", "save_steps", "logging_steps", "report_to", "license",
    "push_to_hub", "hub_private", "loader_processes", "lessons_dir", "step_mode",
}  # fmt: skip


def hub_name(name: str | None) -> str | None:
    if not name or name in (SCRATCH, *SHIPPED) or os.path.exists(name):
        return None
    return name if re.fullmatch(r"[\w.-]+(/[\w.-]+)?", name) else None


def reproducing_command(recipe: Recipe) -> str:
    """The nearest shipped recipe, with flags for what differs, and placeholders for paths."""
    defaults = {key: getattr(SrlEncoderConfig(), key) for key in MODEL_KEYS}
    settings = {**defaults, **recipe.flat()}
    commands = []
    for name in recipe_names():
        shipped = {**defaults, **load_recipe(name, {}).flat()}
        if recipe.train_file:
            shipped["corpus"] = None  # Training files replace a shipped recipe's corpus.
        # A checkpoint ignores a shipped recipe's model keys, so there every flag counts.
        flags = [
            f"--{key} {_shown(key, value)}"
            for key, value in settings.items()
            if key not in UNREPORTED_KEYS
            and (
                key in recipe.explicit
                if recipe.init_from and key in (*MODEL_KEYS, "backbone")
                else value != shipped[key]
            )
        ]
        commands.append([f"hf-srl train {name}", *flags])
    shortest = min(commands, key=len)
    return " ".join(shortest)


def _shown(key: str, value: Any) -> str:
    if KEYS[key] == list[str] and isinstance(value, list):
        return f" --{key} ".join(_shown(key, one_line(str(item))) for item in value) or "none"
    is_checkpoint = key in ("init_from", "teacher", "vector_teacher")
    if is_checkpoint and value and (shipped := shipped_name(value)):
        return shipped
    is_model = (is_checkpoint or key == "backbone") and value != SCRATCH
    if value and (key in FILE_KEYS or (is_model and not hub_name(value))):
        return key.upper()
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    return shlex.quote(text if isinstance(value, str) else text.lower())
