"""Loads a run's sentences, and checks all of them before the first step."""

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ...checkpoints.folder import CONFIG_FILE, read_json
from ...corpora import archives
from ...corpora.formats import read
from ...corpora.frame_files import read_examples
from ...corpora.heads import with_dependencies
from ...corpora.sources import corpus_splits
from ...evaluation.evaluate_model import check_words
from ...labelling.inputs import Limits
from ...languages.choosing import language_for
from ...languages.mixed import MIXED
from ...loading import local_folder
from ...record.roles import normalize_role
from ...record.types import Record
from ..recipe import RECIPES, Recipe
from .proofreading import proofread
from .teacher_text import TeacherText, Translation, read_translations

SAMPLE = "sample"

logger = logging.getLogger(__name__)


class TrainingData(NamedTuple):
    train: list[Record]
    examples: list[Record]
    """PropBank's examples, if the recipe asks for them."""
    dev: list[Record]
    prose: Iterable[Record] = ()
    """The teacher's text, without frames. It is read anew on each pass."""
    translations: Sequence[Translation] = ()

    def for_teacher(self) -> Iterator[Record]:
        return chain(self.examples, self.prose)

    def digest(self) -> str:
        digest = hashlib.sha256()
        for part in (self.train, self.for_teacher(), self.dev, self.translations):
            for record in part:
                digest.update(json.dumps(record, sort_keys=True).encode())
            digest.update(b"\n")
        return digest.hexdigest()


def load_data(recipe: Recipe) -> TrainingData:
    sources = _sources(recipe)
    train = _checked(sources.pop("train"), "training")
    dev = _checked(sources.pop("validation", ()), "validation")
    if recipe.max_words:
        count, train = len(train), [r for r in train if len(r["words"]) <= recipe.max_words]
        logger.info("max_words leaves out %d training sentences", count - len(train))
    if not any(frame["arguments"] for record in train for frame in record["frames"]):
        source = " and ".join(recipe.train_file) or recipe.corpus
        raise ValueError(f"{source} has no labelled spans to learn from")
    if not dev and (recipe.validation_file or recipe.schedule == "plateau"):
        raise ValueError("there are no validation sentences; pass some as --validation_file")
    if not recipe.predicate_loss:
        for record in train:
            record["partial"] = True
    if recipe.translations and not (recipe.teacher and recipe.init_from):
        raise ValueError("translations need a --teacher for their English, and --init_from")
    has_text = recipe.teacher_text or recipe.teacher_sentences or recipe.translations
    if has_text and not (recipe.teacher or recipe.vector_teacher):
        key = "teacher_text" if recipe.teacher_text else "teacher_sentences"
        raise ValueError(f"{key} needs a --teacher to label it")
    if recipe.teacher and not (has_text or recipe.example_passes):
        raise ValueError("the teacher has nothing to label; pass --teacher_text")
    if not recipe.teacher_temperature:
        raise ValueError("teacher_temperature must be above 0")
    if not (recipe.example_passes or has_text):
        return TrainingData(train, [], dev)
    held_out = [*dev, *(record for records in sources.values() for record in records)]
    examples = _examples(recipe, train, held_out) if recipe.example_passes else []
    return TrainingData(
        train, examples, dev, TeacherText(recipe, held_out), read_translations(recipe)
    )


def held_out_splits(recipe: Recipe) -> dict[str, Iterable[Record]]:
    """The corpus's test splits."""
    return {name: records for name, records in _sources(recipe).items() if name.startswith("test")}


def _sources(recipe: Recipe) -> dict[str, Iterable[Record]]:
    """The corpus's splits, with the user's files added to training or replacing validation."""
    sources = _corpus_sources(recipe)
    train, known = sources.get("train", ()), list(recipe.new_roles)
    start = read_json(local_folder(recipe.init_from) / CONFIG_FILE) if recipe.init_from else {}
    known += start.get("roles", ())

    def read_all(paths: list[str]) -> Iterable[Record]:
        files = map(read, paths)
        if start.get("language") == MIXED:
            files = map(_with_languages, files)
        return proofread(chain.from_iterable(files), known)

    own = read_all(recipe.train_file)
    if recipe.train_conllu and recipe.train_file:
        own = with_dependencies(own, recipe.train_conllu)
    elif recipe.train_conllu:
        train = with_dependencies(train, recipe.train_conllu)
    sources["train"] = chain(train, own)
    if recipe.validation_file:
        sources["validation"] = read_all(recipe.validation_file)
    return sources


def _with_languages(file: Iterable[Record]) -> Iterator[Record]:
    """A sentence that names no language is in its file's, unless there are signs against it."""
    records, mixed = list(file), language_for(MIXED)
    texts = [" ".join(record["words"]) for record in records]
    usual = mixed.identify(" ".join(texts), bool, None)
    for record, text in zip(records, texts, strict=True):
        named = record.get("language")
        language = mixed.named(named) if named else mixed.identify(text, bool, usual)
        record["language"] = language.code if language else None
        yield record


def _corpus_sources(recipe: Recipe) -> dict[str, Iterable[Record]]:
    if not recipe.corpus and not recipe.train_file:
        raise ValueError("there is nothing to train on; pass --train_file or --corpus")
    if recipe.corpus is None or recipe.corpus == SAMPLE:
        choosing = recipe.explicit & {"genre", "language", "document_ids"}
        if idle := sorted(key for key in choosing if getattr(recipe, key)):
            raise ValueError(f"{idle[0]} chooses part of a corpus; pass --corpus too")
        splits = ("train", "validation") if recipe.corpus else ()
        return {split: read(RECIPES / "sample.jsonl") for split in splits}
    found = corpus_splits(
        recipe.corpus, recipe.data_dir, recipe.language, recipe.genre, recipe.document_ids
    )
    if "train" not in found and not recipe.train_file:
        raise ValueError(f"this copy of {recipe.corpus} has no train split, only {list(found)}")
    return {name: split.records() for name, split in found.items()}


def _checked(records: Iterable[Record], name: str) -> list[Record]:
    kept = []
    for number, record in enumerate(records, start=1):
        check_words(record, f"{name} sentence {number}", Limits())
        if record["words"]:
            kept.append(record)
    return kept


def _examples(recipe: Recipe, train: list[Record], held_out: list[Record]) -> list[Record]:
    """The examples that use only the corpus's own roles."""
    roles = {normalize_role(a["role"]) for r in train for f in r["frames"] for a in f["arguments"]}
    source = archives.locate(archives.PROPBANK_FRAMES, recipe.data_dir)
    return [
        record
        for record in read_examples(source, held_out)
        if all(argument["role"] in roles for argument in record["frames"][0]["arguments"])
    ]
