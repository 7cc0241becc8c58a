"""The one configuration that every decoder shares."""

from dataclasses import field
from typing import Any

import transformers
from packaging.version import Version

LEAST_TRANSFORMERS = "5.12"
# A checkpoint's code starts here, and no installer has checked the versions for it.
if Version(transformers.__version__).release < Version(LEAST_TRANSFORMERS).release:
    raise ImportError(
        f"this SRL model needs transformers {LEAST_TRANSFORMERS} or later, not "
        f'{transformers.__version__}; run pip install "transformers>={LEAST_TRANSFORMERS}"'
    )

from transformers import AutoConfig, PreTrainedConfig  # noqa: E402

FORMAT_VERSION = 1
PARTS_OF_SPEECH = ("verb", "auxiliary", "noun", "adjective")
UNLABELED_ROLE = "ARG"


class SrlEncoderConfig(PreTrainedConfig):
    """Word features, Transformer layers and decoder of an SRL model.

    `docs/models.md` describes each setting.
    """

    model_type = "srl_encoder"
    _auto_class = "AutoConfig"
    sub_configs = {"backbone_config": AutoConfig}  # noqa: RUF012

    format_version: int = FORMAT_VERSION
    weight_storage: str = "float"
    decoder_type: str = "bio"

    # Label sets, which training takes from the data.
    roles: list[str] = field(default_factory=lambda: ["V"])
    unlabeled: bool = False
    num_senses: int = 0
    num_syntax_tags: int = 0
    detects_predicates: bool = True
    predicts_pos: bool = True
    phrase_labels: list[str] = field(default_factory=list)
    word_tags: list[str] = field(default_factory=list)
    num_features: int = 0
    num_feature_weights: int = 0

    # Word features: a backbone, static vectors, or both.
    backbone_config: dict | PreTrainedConfig | None = None
    backbone_layers: list[int] = field(default_factory=lambda: [-1])
    freeze_backbone: bool = False
    static_vocab_size: int = 0
    static_size: int = 0

    # Sentence layers and predicate layers.
    hidden_size: int = 192
    intermediate_size: int = 384
    num_attention_heads: int = 4
    sentence_layers: int = 0
    predicate_layers: int = 3
    borrowed_layers: int = 0
    pre_norm: bool = True
    predicate_modulation: bool = True
    max_relative_position: int = 16
    max_predicate_distance: int = 32
    sense_size: int = 96

    # Decoding.
    bio_decoding: str = "constrained"
    max_span_width: int = 30
    beam_size: int = 10
    max_spans_per_role: int = 2
    unique_core_roles: bool = False
    min_argument_score: float = 0.0
    k_best: int = 0
    pruning_threshold: float = 3.0
    fraction_weight: float = 0.5

    # Regularisation and losses.
    dropout: float = 0.1
    attention_dropout: float = 0.0
    activation_dropout: float = 0.0
    subword_dropout: float = 0.0
    label_smoothing: float = 0.1
    predicate_loss_weight: float = 0.5
    sense_loss_weight: float = 0.25
    syntax_loss_weight: float = 0.0

    def __post_init__(self, **kwargs: Any) -> None:
        if self.format_version > FORMAT_VERSION:
            raise ValueError(
                f"this checkpoint has format version {self.format_version}, but this release of "
                f"hf_srl reads versions up to {FORMAT_VERSION}; upgrade hf_srl"
            )
        if self.weight_storage not in ("float", "int8"):
            raise ValueError(f"weight_storage must be float or int8, not {self.weight_storage!r}")
        if self.bio_decoding not in ("constrained", "greedy"):
            raise ValueError(
                f"bio_decoding must be constrained or greedy, not {self.bio_decoding!r}"
            )
        if self.hidden_size % self.num_attention_heads:
            raise ValueError("hidden_size must be a multiple of num_attention_heads")
        if isinstance(self.backbone_config, dict):
            settings = dict(self.backbone_config)
            settings.pop("_name_or_path", None)  # Possibly a local path.
            self.backbone_config = AutoConfig.for_model(settings.pop("model_type"), **settings)
        super().__post_init__(**kwargs)
