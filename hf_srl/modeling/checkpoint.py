"""Loading and saving a whole checkpoint: weights, tokenizer, vocabularies, code and card."""

import json
import os
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file
from transformers import AutoTokenizer, PreTrainedConfig, PreTrainedModel
from transformers.utils import SAFE_WEIGHTS_NAME, cached_file

from .configuration_srl import SrlEncoderConfig
from .hub import card_for, hub_errors, open_repository
from .lexicon import Lexicon
from .storage import pack, unpack
from .word_encoding import StaticWords, WordEncoder

LEXICON_FILE = "lexicon.json"
STATIC_WORDS_FILE = "static_words.json"
CARD_FILE = "README.md"
HUB_OPTIONS = (
    "cache_dir", "force_download", "local_files_only", "proxies", "revision", "subfolder", "token",
)  # fmt: skip


class SrlCheckpointModel(PreTrainedModel):
    """A model that carries its own tokenizer and vocabularies, and picks its own subclass."""

    config: SrlEncoderConfig
    config_class = SrlEncoderConfig
    base_model_prefix = "srl"
    _auto_class: Any = "AutoModel"
    _supports_sdpa = True

    def __init__(self, config: SrlEncoderConfig) -> None:
        super().__init__(config)
        self.lexicon = Lexicon()
        self.card: str | None = None
        self.set_word_sources(None, StaticWords())

    @classmethod
    def class_for(cls, config: SrlEncoderConfig) -> type[Any]:
        """The subclass that the config's `decoder_type` names."""
        raise NotImplementedError

    def set_word_sources(self, tokenizer: Any, static: StaticWords) -> None:
        """Attach the backbone's tokenizer and the list of words that have static vectors."""
        positions = getattr(self.config.backbone_config, "max_position_embeddings", None)
        self.word_encoder = WordEncoder(tokenizer, positions, static)

    @property
    def tokenizer(self) -> Any:
        return self.word_encoder.tokenizer

    @classmethod
    def _from_config(cls, config: SrlEncoderConfig, **kwargs: Any) -> Any:
        """New weights. A checkpoint's config brings that checkpoint's vocabularies."""
        model = super(SrlCheckpointModel, cls.class_for(config))._from_config(config, **kwargs)
        if config.name_or_path:
            model._load_vocabularies(config.name_or_path, {})
        return model

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Any:
        """Load a checkpoint whole, or raise: no weight is ever left at random."""
        source = str(pretrained_model_name_or_path)
        hub = {name: kwargs[name] for name in HUB_OPTIONS if kwargs.get(name) is not None}
        wants_report = kwargs.pop("output_loading_info", False)
        config = kwargs.pop("config", None)
        if not isinstance(config, PreTrainedConfig):
            settings = {f.name for f in fields(SrlEncoderConfig)} - {"dtype"}
            overrides = {name: kwargs.pop(name) for name in settings & kwargs.keys()}
            config = SrlEncoderConfig.from_pretrained(config or source, **hub, **overrides)

        load: Any = super(SrlCheckpointModel, cls.class_for(config)).from_pretrained
        kwargs.update(config=config, output_loading_info=True, ignore_mismatched_sizes=True)
        try:
            if config.weight_storage == "int8":
                weights = unpack(load_file(_fetch(source, SAFE_WEIGHTS_NAME, hub)))
                model, report = load(None, *args, state_dict=weights, **kwargs)
            else:
                model, report = load(source, *args, **{**kwargs, "use_safetensors": True})
        except SafetensorError as error:
            raise ValueError(f"the weights in {source} are damaged: {error}") from error
        for problem in ("missing", "unexpected", "mismatched"):
            if names := sorted(report[f"{problem}_keys"]):
                raise ValueError(
                    f"the weights in {source} do not fit its config: {len(names)} {problem}, "
                    f"such as {names[0]}"
                )
        model.config.weight_storage = "float"
        model.name_or_path = model.config.name_or_path = source
        model._load_vocabularies(source, hub)
        card = cached_file(source, CARD_FILE, _raise_exceptions_for_missing_entries=False, **hub)
        model.card = Path(card).read_text(encoding="utf-8") if card else None
        return (model, report) if wants_report else model

    def _load_vocabularies(self, source: str, hub: dict[str, Any]) -> None:
        def read_json(name: str) -> Any:
            return json.loads(Path(_fetch(source, name, hub)).read_bytes())

        tokenizer, backbone = None, self.config.backbone_config
        if backbone is not None:
            _fetch(source, "tokenizer.json", hub)  # Or else an empty tokenizer would be made up.
            tokenizer = AutoTokenizer.from_pretrained(
                source, config=backbone, trust_remote_code=False, **hub
            )
        static = read_json(STATIC_WORDS_FILE) if self.config.static_size else {}
        self.set_word_sources(tokenizer, StaticWords(**static))
        self.lexicon = Lexicon(**read_json(LEXICON_FILE))

    def save_pretrained(  # type: ignore[override]
        self,
        save_directory: str | os.PathLike[str],
        is_main_process: bool = True,
        *,
        weight_storage: str = "float",
        **kwargs: Any,
    ) -> None:
        """Write a complete checkpoint. `weight_storage="int8"` makes it a quarter of the size."""
        if weight_storage not in ("float", "int8"):
            raise ValueError(f"weight_storage must be float or int8, not {weight_storage!r}")
        if kwargs.get("push_to_hub"):
            raise ValueError("save first, then call push_to_hub, which uploads a whole checkpoint")
        if not is_main_process:
            return
        folder = Path(save_directory)
        folder.mkdir(parents=True, exist_ok=True)
        if weight_storage == "int8":
            kwargs["state_dict"] = pack(kwargs.get("state_dict") or self.state_dict())
        self.config.weight_storage = weight_storage
        self.config.custom_pipelines = {
            "srl": {"impl": "pipeline_srl.SrlPipeline", "pt": ["AutoModel"]}
        }
        try:
            super().save_pretrained(folder, **kwargs)
        finally:
            self.config.weight_storage = "float"
        if self.tokenizer is not None:
            self.tokenizer.save_pretrained(folder)
        _write_fields(self.lexicon, folder / LEXICON_FILE)
        if self.config.static_size:
            _write_fields(self.word_encoder.static, folder / STATIC_WORDS_FILE)
        if self.card is not None:
            (folder / CARD_FILE).write_text(self.card, encoding="utf-8")

    def push_to_hub(
        self,
        repo_id: str,
        *,
        private: bool | None = None,
        token: bool | str | None = None,
        revision: str | None = None,
        commit_message: str | None = None,
        commit_description: str | None = None,
        create_pr: bool = False,
        **save_options: Any,
    ) -> str:
        """Upload a complete checkpoint and its card in one commit, and return the commit's URL."""
        with hub_errors(repo_id), TemporaryDirectory() as folder:
            api, repo_id = open_repository(repo_id, token, private, revision, create_pr)
            self.save_pretrained(folder, **save_options)
            Path(folder, CARD_FILE).write_text(card_for(repo_id, self.card), encoding="utf-8")
            return api.upload_folder(
                repo_id=repo_id,
                folder_path=folder,
                revision=revision,
                commit_message=commit_message or "Upload SRL model",
                commit_description=commit_description,
                create_pr=create_pr,
            )


def _fetch(source: str, name: str, hub: dict[str, Any]) -> str:
    path = cached_file(source, name, **hub)
    if path is None:
        raise OSError(f"{source} is not a whole SRL checkpoint: it has no {name}")
    return path


def _write_fields(vocabulary: Lexicon | StaticWords, path: Path) -> None:
    content = {field.name: getattr(vocabulary, field.name) for field in fields(vocabulary)}
    path.write_text(json.dumps(content, separators=(",", ":")), encoding="ascii")
