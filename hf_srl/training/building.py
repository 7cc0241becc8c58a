"""Builds the model that a run starts from, and takes its label sets from the data."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer, BertConfig, BertTokenizer

from ..checkpoints.folder import CONFIG_FILE, read_json
from ..labelling.settings import SrlSettings
from ..languages.choosing import language_for
from ..loading import local_folder
from ..network.config import SrlEncoderConfig
from ..network.model import SrlModel
from ..record.roles import normalize_role
from ..record.types import UNLABELED_ROLE, Frame, Record
from ..text.subwords import StaticWords
from .data.word_labels import word_label_settings
from .decoders import training_for
from .lexicon_building import grow_lexicon
from .recipe import Recipe
from .roleset_features import feature_table
from .static_vectors import static_vocabulary
from .vocabulary import cut_vocabulary

SCRATCH = "scratch"
SCRATCH_WORDS = 8000
SENTENCES_PER_PASSAGE = 5
FOREIGN_SHARE = 0.02
"""If a larger share of the data is in another language, the model will accept any language."""


def new_model(
    recipe: Recipe, train: Sequence[Record], dev: Sequence[Record], prose: Iterable[Record] = ()
) -> SrlModel:
    lexicon = language_for(None).lexicon()
    grow_lexicon(lexicon, train, recipe)
    settings = dict(recipe.model)
    settings.update(training_for(SrlSettings(**settings)).settings_from(train))
    backbone = tokenizer = vectors = None
    static = StaticWords()
    if recipe.backbone == SCRATCH:
        backbone, tokenizer = _scratch_backbone(train)
    elif recipe.backbone:
        backbone, tokenizer = pretrained_backbone(recipe.backbone)
    if backbone is not None and (size := recipe.backbone_vocabulary):
        tokenizer = cut_vocabulary(backbone, tokenizer, size, itertools.chain(train, prose))
    if recipe.static_vectors or settings.get("static_size"):
        static, vectors = static_vocabulary(recipe, train, dev)
        settings["static_vocab_size"] = len(static.words) + 1
        if vectors is not None:
            settings["static_size"] = vectors.shape[1]
    taught = read_json(local_folder(recipe.teacher[0]) / CONFIG_FILE) if recipe.teacher else {}
    config = SrlEncoderConfig(
        **settings,
        backbone_config=backbone and _needed_layers(backbone.config.to_dict(), settings),
        language=language_of(train),
        drops_blank_subwords=True,
        num_senses=len(lexicon.senses),
        **frame_settings(recipe, train, settings),
        **word_label_settings(train, settings, taught),
    )
    model = SrlModel._from_config(config)
    model.lexicon = lexicon
    if model.hints is not None:
        model.hints.features = feature_table(lexicon.senses, config.roleset_features, recipe)
    model.set_word_sources(tokenizer, static)
    if backbone is not None:
        target = model.encoder.backbone.model
        weights = backbone.state_dict()
        target.load_state_dict({name: weights[name] for name in target.state_dict()})
    if vectors is not None:
        model.encoder.static.load_state_dict({"weight": vectors})
    return model


def frame_settings(
    recipe: Recipe, train: Sequence[Record], known: Mapping[str, Any]
) -> dict[str, Any]:
    """What the model says of frames. It keeps what a checkpoint's `known` settings could say."""
    frames = [frame for record in train for frame in record["frames"]]
    roles = known.get("roles", [])
    roles = (roles or [UNLABELED_ROLE]) if known.get("unlabeled") else _grown_roles(roles, frames)
    weighted = recipe.predicate_loss and recipe.model.get("predicate_loss_weight") != 0
    learns_predicates = weighted and not all(record.get("partial") for record in train)
    auxiliaries = [frame["arguments"] for frame in frames if frame.get("pos") == "auxiliary"]
    having = sum(any(a["role"] not in ("V", "C-V") for a in spans) for spans in auxiliaries)
    are_bare = having <= 0.01 * len(auxiliaries)  # This allows for a few errors in the corpus.
    return {
        "roles": roles,
        "detects_predicates": known.get("detects_predicates") or learns_predicates,
        "predicts_pos": known.get("predicts_pos") or any(frame.get("pos") for frame in frames),
        "bare_auxiliaries": known.get("bare_auxiliaries", bool(auxiliaries)) and are_bare,
    }


def _grown_roles(known: list[str], frames: list[Frame]) -> list[str]:
    """The known roles, then the frames' others, each in its commonest spelling."""
    counts = Counter(argument["role"] for frame in frames for argument in frame["arguments"])
    spellings = {normalize_role(role): role for role in known}
    for role, _ in counts.most_common():
        spellings.setdefault(normalize_role(role), role)
    return known + sorted(set(spellings.values()) - set(known))


def language_of(train: Sequence[Record]) -> str | None:
    """`en` for English sentences, and None for any others."""
    starts = range(0, len(train), max(SENTENCES_PER_PASSAGE, len(train) // 100))
    passages = (train[start : start + SENTENCES_PER_PASSAGE] for start in starts)
    texts = [" ".join(word for record in part for word in record["words"]) for part in passages]
    usual = language_for(None)
    foreign = sum(usual.identify(text, bool, usual) is None for text in texts)
    return None if foreign > FOREIGN_SHARE * len(texts) else usual.code


def _needed_layers(backbone: dict[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
    """Drop the layers above those that are read, unless the config lists each layer's type."""
    layers = settings.get("backbone_layers") or [-1]
    if min(layers) >= 0 and not backbone.get("layer_types"):
        backbone["num_hidden_layers"] = min(backbone["num_hidden_layers"], max(1, *layers))
    return backbone


def pretrained_backbone(name: str) -> tuple[Any, Any]:
    backbone = AutoModel.from_pretrained(name, dtype=torch.float32, trust_remote_code=False)
    if (
        backbone.config.is_encoder_decoder
        or backbone.config.model_type == SrlEncoderConfig.model_type
    ):
        raise ValueError(
            f"backbone {name} is not a text encoder; to tune an SRL model, use --init_from"
        )
    tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    if not tokenizer.is_fast:
        raise ValueError(f"backbone {name} has no fast tokenizer")
    return backbone, tokenizer


def _scratch_backbone(train: Sequence[Record]) -> tuple[Any, Any]:
    """A tiny random BERT whose subwords are the data's commonest words, and single letters."""
    counts = Counter(word.lower() for record in train for word in record["words"])
    letters = sorted({*"".join(counts), *map(chr, range(33, 127))})
    pieces = [
        *("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"),
        *letters,
        *(f"##{letter}" for letter in letters),
        *(word for word, _ in counts.most_common(SCRATCH_WORDS)),
    ]
    vocabulary = {piece: index for index, piece in enumerate(dict.fromkeys(pieces))}
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=48,
        intermediate_size=96,
        num_hidden_layers=1,
        num_attention_heads=2,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
    return AutoModel.from_config(config), BertTokenizer(vocab=vocabulary)
