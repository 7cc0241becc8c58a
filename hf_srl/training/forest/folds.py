"""Fits the maxent classifier to forests of unseen sentences.

A parser all but memorises its training trees. So each fold of the data is parsed by a parser that
learnt from the other folds, and the classifier meets the mistakes that it will meet in use.
"""

import logging
import random
from array import array
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from tqdm.auto import tqdm

from ...languages.choosing import language_for
from ...loading import load_model
from ...network.decoders.base import NIL
from ...network.forest.decoder import forest_settings
from ...network.forest.features import Describer
from ...network.model import SrlModel
from ...record.types import Record
from ..data.span_targets import SpanTargets
from ..recipe import Recipe
from .maxent import MaxentProblem
from .parsing import parsed

logger = logging.getLogger(__name__)


def split_folds(train: list[Record], count: int) -> list[tuple[list[Record], list[Record]]]:
    """For each fold, the sentences that its parser learns from, and those that it parses."""
    return [
        ([record for n, record in enumerate(train) if n % count != fold], train[fold::count])
        for fold in range(count)
    ]


class Examples:
    """Candidates with their gold classes. Of the remote ones that are no argument, only a share."""

    def __init__(self, recipe: Recipe) -> None:
        self.share, self.random = recipe.remote_share, random.Random(recipe.seed)
        self.keys, self.labels, self.importance = array("I"), array("q"), array("f")

    def add(self, model: SrlModel, gold: Sequence[Record]) -> None:
        settings, targets = forest_settings(model.config), SpanTargets(model)
        language = language_for(model.config.language)
        gold = [record for record in gold if record["frames"]]
        for wanted, record, chart, _ in tqdm(parsed(model, gold), total=len(gold), disable=None):
            describer = Describer(settings.forest(chart), record["words"], language)
            frames = {frame["predicate"]: frame for frame in record["frames"]}
            for frame, spans in zip(wanted["frames"], targets(wanted), strict=True):
                classes = {(start, end): role + 1 for role, start, end, _ in spans}
                for candidate in describer.candidates(
                    frames[frame["predicate"]], partial(self._draw, classes)
                ):
                    self.keys.extend(candidate.keys)

    def _draw(
        self, classes: dict[tuple[int, int], int], start: int, end: int, remote: bool
    ) -> bool:
        """Say whether this constituent becomes an example, and if so note its class and weight."""
        label = classes.get((start, end), NIL)
        share = self.share if remote and label == NIL else 1.0
        if drawn := self.random.random() < share:
            self.labels.append(label)
            self.importance.append(1 / share)
        return drawn


def fit_classifier(
    model: SrlModel, folds: list[tuple[Path, list[Record]]], recipe: Recipe, device: torch.device
) -> None:
    """Give `model` a classifier, fitted to each fold's sentences as its parser sees them."""
    examples = Examples(recipe)
    for folder, held_out in folds:
        logger.info("Parsing %d held-out sentences", len(held_out))
        examples.add(load_model(folder).to(device), held_out)
    if not examples.labels:
        raise ValueError("no sentence has a constituent beside its predicate to learn from")
    keys = torch.from_numpy(np.array(examples.keys, dtype=np.int64)).view(len(examples.labels), -1)
    labels, importance = (
        torch.from_numpy(np.array(a)) for a in (examples.labels, examples.importance)
    )
    classifier = model.decoder.classifier
    problem = MaxentProblem(keys, labels, importance, classifier.class_count, recipe.prior_variance)
    logger.info("Fitting %d weights to %d constituents", len(problem.pairs), len(labels))
    for name, tensor in problem.fit(recipe.classifier_iterations).items():
        setattr(classifier, name, tensor)
    model.config.num_features = len(problem.keys)
    model.config.num_feature_weights = len(problem.pairs)
