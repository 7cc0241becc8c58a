"""A recipe: every setting of a run, from a YAML file and from flags."""

import difflib
import typing
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import yaml

from ..labelling.settings import SrlSettings

RECIPES = Path(__file__).resolve().parents[1] / "recipes"
MAX_RECIPE_BYTES = 100_000
UNSET = ("", "~", "null", "none")
CHOICES = {
    "optimizer": ("adamw", "soap"),
    "schedule": ("linear", "plateau"),
    "mixed_precision": ("auto", "no", "bf16", "fp16"),
    "step_mode": ("auto", "plain", "replayed"),
}
FROM_DATA = {
    "pronoun_resolver", "lexicon_storage", "drops_blank_subwords", "maps_backbone", "roleset_size",
    "format_version", "weight_storage", "language", "roles", "num_senses", "base_weights",
    "detects_predicates", "predicts_pos", "predicts_heads", "bare_auxiliaries",
    "static_vocab_size", "predicts_factuality", "syntax_tags", "syntax_relations", "name_types",
    "phrase_labels", "word_tags", "num_features", "num_feature_weights",
}  # fmt: skip
DEFINING_KEYS = {"forest": ("decoder_type", "forest_classifier")}
"""A recipe with one of these decoders imposes these keys even on a checkpoint in `init_from`."""
AT_LEAST_ONE = {
    "batch_tokens", "gradient_accumulation_steps", "epochs", "max_steps",
    "eval_steps", "save_steps", "logging_steps", "max_words", "patience", "hidden_size",
    "intermediate_size", "num_attention_heads", "beam_size", "max_span_width",
    "classifier_iterations", "backbone_vocabulary", "lora_rank",
}  # fmt: skip


@dataclass
class Recipe:
    """Training settings. `docs/reference/recipes.md` describes each."""

    # Data.
    corpus: str | None = "ewt"
    data_dir: str | None = None
    language: str | None = None
    genre: str | None = None
    document_ids: str | None = None
    train_file: list[str] = field(default_factory=list)
    validation_file: list[str] = field(default_factory=list)
    train_conllu: str | None = None
    max_words: int | None = None
    new_roles: list[str] = field(default_factory=list)
    predicate_loss: bool = True
    example_passes: int = 0
    example_epochs: int = 1
    frame_rolesets: bool = False
    dictionary: bool = True
    teacher: list[str] = field(default_factory=list)
    vector_teacher: str | None = None
    teacher_temperature: float = 1.0
    fast_teacher: bool = False
    teacher_text: list[str] = field(default_factory=list)
    teacher_sentences: list[str] = field(default_factory=list)
    translations: list[str] = field(default_factory=list)
    lessons_dir: str | None = None

    # Starting weights.
    init_from: str | None = None
    rehearsal: bool = False
    backbone: str | None = None
    backbone_vocabulary: int | None = None
    tune_word_embeddings: bool = False
    lora_rank: int | None = None
    frozen_layers: int = 0
    static_vectors: str | None = None
    static_scale: float = 10.0
    static_extra_words: int = 100_000

    # Optimisation.
    seed: int = 1
    epochs: int = 6
    max_steps: int | None = None
    batch_tokens: int = 2500
    gradient_accumulation_steps: int = 1
    optimizer: str = "adamw"
    learning_rate: float = 1e-3
    backbone_learning_rate: float = 2e-4
    backbone_dropout: float | None = None
    weight_decay: float = 0.01
    adam_epsilon: float = 1e-8
    max_grad_norm: float = 1.0
    schedule: str = "linear"
    warmup_ratio: float = 0.06
    warmup_steps: int | None = None
    patience: int = 10
    decay_factor: float = 0.75
    max_decays: int = 10
    mixed_precision: str = "auto"
    step_mode: str = "auto"
    loader_processes: int = 0

    # The maxent classifier of a forest model.
    parser_folds: int = 2
    classifier_iterations: int = 1000
    prior_variance: float = 2.0
    remote_share: float = 0.1

    # Output.
    output_dir: str = "srl-model"
    resume: bool = False
    overwrite: bool = False
    eval_steps: int | None = None
    save_steps: int | None = None
    logging_steps: int = 50
    report_to: str | None = None
    license: str | None = None
    push_to_hub: str | None = None
    hub_private: bool = False

    model: dict[str, Any] = field(default_factory=dict)
    """The settings of `SrlEncoderConfig` that the recipe gave."""
    explicit: set[str] = field(default_factory=set)
    """The keys that the user set, in flags or in a file of their own."""

    @property
    def rehearses(self) -> bool:
        """A run with a teacher needs no rehearsal, since the taught text prevents forgetting."""
        return bool(self.rehearsal and self.init_from and not self.teacher)

    def flat(self) -> dict[str, Any]:
        return {**self.model, **{key: getattr(self, key) for key in TRAINING_KEYS}}


TRAINING_KEYS = {f.name: f.type for f in fields(Recipe) if f.name not in ("model", "explicit")}
MODEL_KEYS = {f.name: f.type for f in fields(SrlSettings) if f.name not in FROM_DATA}
KEYS: dict[str, Any] = {**TRAINING_KEYS, **MODEL_KEYS}


def recipe_names() -> list[str]:
    return sorted(path.stem for path in RECIPES.glob("*.yaml"))


def unknown_key(key: str) -> str:
    close = difflib.get_close_matches(key.lower().replace("-", "_"), KEYS, n=1)
    hint = f"did you mean {close[0]}?" if close else "hf-srl train --help lists the keys"
    return f"unknown recipe key {key!r}; {hint}"


def load_recipe(name: str, overrides: Mapping[str, str | list[str]]) -> Recipe:
    """Read a shipped recipe or a file, then apply `overrides` as typed on a command line."""
    explicit = set(overrides)
    settings = _read(name, Path(), (), explicit)
    settings.update({key: _convert(key, text) for key, text in overrides.items()})
    if "epochs" in overrides and "max_steps" not in overrides:
        settings["max_steps"] = None
    if settings.get("train_file") and "corpus" not in explicit:
        settings["corpus"] = None  # The user's files stand in for a shipped recipe's corpus.
    explicit.update(settings.keys() & DEFINING_KEYS.get(settings.get("decoder_type", ""), ()))
    model = {key: settings.pop(key) for key in MODEL_KEYS if key in settings}
    return Recipe(**settings, model=model, explicit=explicit)


def _read(name: str, folder: Path, seen: tuple[Path, ...], explicit: set[str]) -> dict[str, Any]:
    path = RECIPES / f"{name}.yaml" if name in recipe_names() else (folder / name).resolve()
    if not path.is_file():
        raise ValueError(f"no recipe {name!r}; give a file or one of {', '.join(recipe_names())}")
    if path in seen:
        raise ValueError(f"{path} extends itself")
    if path.stat().st_size > MAX_RECIPE_BYTES:
        raise ValueError(f"{path} is no recipe: it is past the limit of {MAX_RECIPE_BYTES:,} bytes")
    try:
        # Composing keeps line numbers, and leaves values as text for `_convert`.
        tree = yaml.compose(path.read_bytes(), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ValueError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None
    except RecursionError:
        raise ValueError(f"{path}: the YAML is nested too deeply") from None
    if not isinstance(tree, yaml.MappingNode):
        raise ValueError(f"{path}: a recipe is a list of 'key: value' lines")
    inherited: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    for key, node in tree.value:
        try:
            items = node.value if isinstance(node, yaml.SequenceNode) else [node]
            if not isinstance(key, yaml.ScalarNode):
                raise ValueError("a key must be a plain name")
            if not all(isinstance(item, yaml.ScalarNode) for item in items):
                raise ValueError(f"{key.value} takes no nested keys or lists")
            text = [item.value for item in items]
            if key.value in settings:
                raise ValueError(f"{key.value} is set twice")
            if key.value == "extends":
                inherited = _read(",".join(text), path.parent, (*seen, path), explicit)
            else:
                settings[key.value] = _convert(key.value, text)
        except ValueError as error:
            raise ValueError(f"{path}, line {key.start_mark.line + 1}: {error}") from None
    if path.parent != RECIPES:
        explicit.update(settings)
    elif "init_from" in settings:  # Such a recipe was written to change its checkpoint's settings.
        explicit.update(settings.keys() & MODEL_KEYS)
    return {**inherited, **settings}


def _convert(key: str, given: str | list[str]) -> Any:
    if key not in KEYS:
        raise ValueError(unknown_key(key))
    kind, items = KEYS[key], [given] if isinstance(given, str) else given
    if kind == list[str]:
        files: list[str] = []
        for item in items:
            files = [] if item.lower() in UNSET else [*files, item]
        return files
    text = ",".join(items)
    if type(None) in typing.get_args(kind):
        if text.lower() in UNSET:
            return None
        kind = typing.get_args(kind)[0]
    try:
        if kind == list[int]:
            return [int(item) for item in text.strip("[]").replace(",", " ").split()]
        if kind is bool:
            return {"true": True, "yes": True, "false": False, "no": False}[text.lower()]
        value = kind(text)
    except (KeyError, ValueError):
        wanted = {bool: "true or false", int: "a whole number", float: "a number"}
        raise ValueError(
            f"{key} must be {wanted.get(kind, 'a list of whole numbers')}, not {text!r}"
        ) from None
    if key in CHOICES and value not in CHOICES[key]:
        raise ValueError(f"{key} must be one of {', '.join(CHOICES[key])}, not {text!r}")
    if kind is not str and not value >= (least := int(key in AT_LEAST_ONE)):
        raise ValueError(f"{key} must be at least {least}, not {text}")
    return value
