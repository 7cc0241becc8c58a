"""A run's stages: from its checked data to a checkpoint with its card."""

import logging
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, AutocastKwargs, InitProcessGroupKwargs
from huggingface_hub import ModelCard

from ..checkpoints.folder import SAVED_FILES
from ..checkpoints.hub import check_destination
from ..engines.processes import PATIENCE, check_joined, share_processors
from ..evaluation.evaluate_model import evaluate_both_ways
from ..loading import load_model, publish
from ..network.model import SrlModel
from ..record.types import Record
from .building import new_model
from .cards.card import CardExtras, model_card
from .data.frozen_features import CachingWordEncoder
from .data.loading import TrainingData
from .decoders import training_for
from .fine_tuning import grown_model
from .loop import TrainingRun
from .low_rank import add_adapters, is_frozen
from .recipe import Recipe
from .roleset_means import fit_roleset_head
from .run_folder import RunFolder
from .stepping.cpu import has_bfloat16
from .stepping.step import step_mode
from .teaching.labelling import taught_lessons
from .teaching.lessons import Lessons
from .teaching.rehearsing import before_and_after, with_rehearsal
from .teaching.teacher import check_teacher
from .teaching.vectors import VectorLessons, vector_student
from .wordings import fill_wordings

logger = logging.getLogger(__name__)


def run_stages(recipe: Recipe, data: TrainingData, folder: RunFolder, finish: bool) -> None:
    accelerator = start_accelerator(recipe)
    facts = {"data": data.digest(), "processes": accelerator.num_processes}
    folder.check_same_run(facts)

    model = starting_model(recipe, data, accelerator)
    recipe = replace(recipe, license=recipe.license or _inherited_license(model.card))
    model.card = None
    mode = step_mode(recipe, model, accelerator.device)
    for teacher in recipe.teacher:
        check_teacher(teacher, model.config)
    if recipe.push_to_hub and accelerator.is_main_process:
        private = recipe.hub_private or None
        check_destination(recipe.push_to_hub, private, recipe.license, SAVED_FILES)
    if recipe.rehearses:
        data = with_rehearsal(recipe, data, model)
    _begin(folder, facts, accelerator)
    lessons: Lessons | VectorLessons | None = None
    fit_means: Callable[[SrlModel], None] | None = None
    if recipe.vector_teacher:
        data = data._replace(train=[{"words": r["words"], "frames": []} for r in data.train])
        lessons = VectorLessons(recipe, data, accelerator.device)
    elif recipe.teacher or (recipe.rehearses and any(data.prose)):
        lessons = taught_lessons(recipe, data, model.config.roles, folder.lessons, accelerator)
        if model.roleset_head is not None and not model.roleset_head.rolesets.weight.any():
            fit_means = partial(fit_roleset_head, recipe=recipe, data=data, taught=lessons)
            fit_means(model)
    run = TrainingRun(accelerator, model, data, folder, lessons=lessons)
    logger.info(
        "Training %s on %d sentences: %d %s steps on %d %s process(es), mixed precision %s",
        *(model.config.decoder_type, len(run.plan.costs), run.total_steps, mode),
        *(accelerator.num_processes, accelerator.device.type, accelerator.mixed_precision),
    )
    if not data.dev:
        logger.info("There is no validation data, so the last model is kept")
    accelerator.init_trackers("srl", {key: str(value) for key, value in recipe.flat().items()})
    run.run()
    training = run.training
    del model, run  # The later stages load the kept checkpoint, and need the memory.
    train_aside = partial(side_run, data=data, main=folder, accelerator=accelerator)
    training.after_steps(data, folder, accelerator, train_aside)
    if finish and accelerator.is_main_process:
        kept = load_model(folder.path).to(accelerator.device)
        if fit_means:  # The steps moved the vectors, and the rare rolesets' means stayed behind.
            fit_means(kept)
        _finish(recipe, data, folder, kept)
    accelerator.end_training()


def starting_model(recipe: Recipe, data: TrainingData, accelerator: Accelerator) -> SrlModel:
    torch.manual_seed(recipe.seed)
    records = data.train + data.examples
    if recipe.vector_teacher:
        model = vector_student(recipe, data.train)
    elif recipe.init_from:
        model = grown_model(recipe, data)
    else:
        model = new_model(recipe, records, data.dev, data.prose)
    training_for(model.config).check(recipe, data, model)
    if model.config.predicate_aware:
        fill_wordings(model, recipe)
    if recipe.lora_rank:
        add_adapters(model, recipe.lora_rank, recipe.frozen_layers)
    _prepare_backbone(model, recipe, data, accelerator)
    return model


def _begin(folder: RunFolder, facts: dict[str, Any], accelerator: Accelerator) -> None:
    accelerator.wait_for_everyone()
    if accelerator.is_main_process:
        folder.begin(facts)
    accelerator.wait_for_everyone()


def side_run(
    name: str, part: list[Record], data: TrainingData, main: RunFolder, accelerator: Accelerator
) -> Path:
    """Train or resume a model like the main run's, on a part of its data. Gives its folder."""
    accelerator.free_memory()
    folder = RunFolder(
        replace(main.recipe, output_dir=str(main.state / name), resume=True, overwrite=False)
    )
    model = starting_model(main.recipe, data, accelerator)
    _begin(folder, {}, accelerator)
    TrainingRun(accelerator, model, data._replace(train=part), folder, name).run()
    return folder.path


def start_accelerator(recipe: Recipe) -> Accelerator:
    # cuDNN's attention makes a plan for each new shape, and validation seldom repeats one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    accelerator = Accelerator(
        cpu=share_processors(),
        mixed_precision=_precision(recipe),
        log_with=recipe.report_to,
        project_dir=Path(recipe.output_dir, "logs").as_posix(),
        kwargs_handlers=[
            # Each weight is cast once a step anyway, and a CUDA graph cannot keep the cache.
            AutocastKwargs(cache_enabled=not torch.cuda.is_available()),
            InitProcessGroupKwargs(timeout=PATIENCE),
        ],
    )
    check_joined(accelerator.num_processes)
    if recipe.report_to and not accelerator.log_with:
        raise ValueError(f"report_to needs its package: pip install {recipe.report_to}")
    return accelerator


def _precision(recipe: Recipe) -> str:
    if recipe.mixed_precision != "auto":
        return recipe.mixed_precision
    if (launched := os.environ.get("ACCELERATE_MIXED_PRECISION", "no")) != "no":
        return launched
    if torch.cuda.is_available():
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if has_bfloat16() and not torch.accelerator.is_available() else "no"


def _inherited_license(card: str | None) -> str | None:
    return ModelCard(card, ignore_metadata_errors=True).data.get("license") if card else None


def _prepare_backbone(
    model: SrlModel, recipe: Recipe, data: TrainingData, accelerator: Accelerator
) -> None:
    if model.encoder.backbone is None:
        return
    backbone = model.encoder.backbone.model
    if model.config.freeze_backbone:
        if recipe.loader_processes:
            raise ValueError("a frozen backbone runs as batches are made; set loader_processes 0")
        backbone.requires_grad_(False)
        records = chain(data.train, data.examples, data.dev, data.prose)
        model.word_encoder = CachingWordEncoder(model, (record["words"] for record in records))
        logger.info("Frozen features are kept in %s", model.word_encoder.path.parent)
        return
    backbone.get_input_embeddings().requires_grad_(recipe.tune_word_embeddings)
    for name, parameter in backbone.named_parameters():
        if is_frozen(name, recipe.frozen_layers):
            parameter.requires_grad_(False)
    for module in backbone.modules():
        if isinstance(module, torch.nn.Dropout) and recipe.backbone_dropout is not None:
            module.p = recipe.backbone_dropout
    if accelerator.device.type == "cpu":
        # On processors, the backward pass of fused attention is slower than the plain one.
        backbone.set_attn_implementation("eager")


def _finish(recipe: Recipe, data: TrainingData, folder: RunFolder, model: SrlModel) -> None:
    """Score the kept model as users will load it, write its card, and publish it if asked."""
    scores = evaluate_both_ways(model, data.dev) if data.dev else {}
    changes = before_and_after(recipe, data, model, scores) if recipe.init_from else []
    card = model_card(model.config, recipe, len(data.train), scores, CardExtras(sections=changes))
    folder.save_model(model, card, {name: result.to_dict() for name, result in scores.items()})
    logger.info("Saved the model in %s", folder.path)
    if recipe.push_to_hub:
        address = publish(folder.path, recipe.push_to_hub, private=recipe.hub_private or None)
        logger.info("Published %s", address)
