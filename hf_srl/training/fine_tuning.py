"""Starts a run from a checkpoint, grown to fit the new data's roles and senses."""

from collections.abc import Sequence
from dataclasses import fields

from ..labelling.offers import in_roleset_language
from ..labelling.settings import SrlSettings
from ..languages.mixed import MIXED
from ..loading import load_model
from ..network.config import SrlEncoderConfig
from ..network.model import SrlModel
from ..record.types import Record
from .building import frame_settings, language_of
from .data.loading import TrainingData
from .data.word_labels import word_label_settings
from .decoders import training_for
from .lexicon_building import grow_lexicon
from .recipe import Recipe
from .roleset_means import ROLESET_SIZE, add_new_rolesets

SHAPE_KEYS = {
    "backbone_layers", "static_size", "hidden_size", "intermediate_size", "num_attention_heads",
    "sentence_layers", "predicate_layers", "pre_norm", "predicate_modulation", "unlabeled",
    "max_relative_position", "max_predicate_distance", "sense_size",
    "roleset_features", "predicate_aware",
}  # fmt: skip


def grown_model(recipe: Recipe, data: TrainingData) -> SrlModel:
    """Load `init_from` with its own settings, except for those that the user set.

    Another `decoder_type` puts a new decoder on the checkpoint's encoder.
    """
    old, train = load_model(recipe.init_from), data.train + data.examples
    changes = {key: value for key, value in recipe.model.items() if key in recipe.explicit}
    fixed = [key for key in changes.keys() & SHAPE_KEYS if changes[key] != getattr(old.config, key)]
    fixed += recipe.explicit & {"backbone", "backbone_vocabulary", "static_vectors"}
    if fixed:
        raise ValueError(
            f"init_from fixes {', '.join(sorted(fixed))}; leave that out, or init_from"
        )
    if recipe.translations:
        changes.update(language=MIXED, roleset_size=old.config.roleset_size or ROLESET_SIZE)
    elif old.config.language != MIXED:
        changes.update(language=old.config.language and language_of(train))
    _grow_senses(old, train, recipe, bool(changes.get("roleset_size", old.config.roleset_size)))
    settings = {**old.config.to_dict(), **changes, "num_senses": len(old.lexicon.senses)}
    settings.update(frame_settings(recipe, train, known=settings))
    settings.update(word_label_settings(train, settings, known=settings))
    training = training_for(SrlSettings(**{f.name: settings[f.name] for f in fields(SrlSettings)}))
    settings.update(training.settings_from(train))
    training_for(old.config).check_successor(training)
    del settings["_name_or_path"]  # Or the folder's old vocabularies would be loaded again.
    model = SrlModel._from_config(SrlEncoderConfig(**settings))
    # The resolver knows only English, and only a model of mixed languages keeps it to that.
    has_left_english = old.config.language and not model.config.language
    model.lexicon, model.resolver = old.lexicon, None if has_left_english else old.resolver
    model.set_word_sources(old.tokenizer, old.word_encoder.static)
    weights, same_decoder = model.state_dict(), type(model) is type(old)
    for name, tensor in old.state_dict().items():
        if name in weights and (same_decoder or not name.startswith("decoder.")):
            # New labels come last, so the old weights fill one corner.
            corner = tuple(map(slice, map(min, tensor.shape, weights[name].shape)))
            weights[name][corner] = tensor[corner]
    if old.roleset_head is not None:
        add_new_rolesets(model.eval(), train)
    elif model.roleset_head is not None:
        model.roleset_head.rolesets.weight.data.zero_()  # It starts once there are lessons.
    model.card = old.card  # The new model inherits the licence that it names.
    return model


def _grow_senses(model: SrlModel, train: Sequence[Record], recipe: Recipe, borrows: bool) -> None:
    """Where other languages borrow English rolesets, their words stay out of the lexicon."""
    grow_lexicon(model.lexicon, [r for r in train if not borrows or in_roleset_language(r)], recipe)
    foreign = (record for record in train if borrows and not in_roleset_language(record))
    for frame in (frame for record in foreign for frame in record["frames"]):
        if sense := frame.get("sense"):
            model.lexicon.add_sense(sense)
