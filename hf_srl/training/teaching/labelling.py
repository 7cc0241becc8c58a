"""The teachers' pass over unlabelled sentences, in shards that a later run can use again."""

import hashlib
import json
import logging
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from tqdm.auto import tqdm

from ...checkpoints.digest import checkpoint_digest
from ...labelling.flow import in_parts
from ...loading import load, load_model, local_folder
from ..data.loading import TrainingData
from ..data.teacher_text import Translation
from ..recipe import Recipe
from .lessons import Lesson, Lessons, save_shard
from .panel import Panel
from .teacher import Teacher
from .translations import Projector

SENTENCES_PER_SHARD = 2000
SHARD_FORMAT = 2

logger = logging.getLogger(__name__)


class Tutor:
    """Loads its models only when a shard has to be made."""

    def __init__(self, recipe: Recipe, roles: list[str], device: torch.device) -> None:
        self.recipe, self.roles, self.device = recipe, roles, device
        # A rehearsal's teacher is its start.
        self.names = recipe.teacher or [str(recipe.init_from)]

    @cached_property
    def panel(self) -> Panel:
        engines = (load(name, self.recipe.fast_teacher, self.device).engine for name in self.names)
        return Panel([Teacher(engine, self.roles) for engine in engines])

    @cached_property
    def projector(self) -> Projector:
        return Projector(load_model(self.recipe.init_from).to(self.device), self.roles)

    def parts(self, data: TrainingData) -> Iterator[tuple[list[Any], list[Any]]]:
        """For each shard, what its lessons depend on, and its sentences or translations."""
        digests = [checkpoint_digest(local_folder(name)) for name in self.names]
        identity = [SHARD_FORMAT, *digests, self.recipe.fast_teacher, self.roles]
        for sentences in in_parts((r["words"] for r in data.for_teacher()), SENTENCES_PER_SHARD):
            yield identity, sentences
        if data.translations:
            identity = [*identity, checkpoint_digest(local_folder(self.recipe.init_from))]
        for pairs in in_parts(data.translations, SENTENCES_PER_SHARD):
            yield identity, pairs

    def teach(self, part: list[Any]) -> list[Lesson]:
        if not isinstance(part[0], Translation):
            return self.panel.teach(part)
        return list(self.projector.teach(self.panel.teach([pair.original for pair in part]), part))


def taught_lessons(
    recipe: Recipe, data: TrainingData, roles: list[str], folder: Path, accelerator: Accelerator
) -> Lessons:
    """Label what `folder` lacks. Every process calls this, and labels its share of the shards."""
    tutor, shards, done = Tutor(recipe, roles, accelerator.device), [], 0
    hidden = None if accelerator.is_main_process else True
    with tqdm(unit=" sentences", disable=hidden) as bar, accelerator.autocast():
        for number, (identity, part) in enumerate(tutor.parts(data)):
            # A shard is named after all that it depends on, so none is ever out of date.
            digest = hashlib.sha256(json.dumps([identity, part]).encode()).hexdigest()
            shards.append(path := folder / f"{digest[:32]}.safetensors")
            is_own = number % accelerator.num_processes == accelerator.process_index
            done += len(part)
            if is_own and not path.exists():
                save_shard(path, tutor.teach(part), tutor.panel.transitions)
                logger.info("The teacher's text is labelled up to sentence %d", done)
            bar.update(len(part))
    accelerator.wait_for_everyone()
    return Lessons(shards, recipe.teacher_temperature)
