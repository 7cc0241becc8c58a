"""What keeps fine-tuning from making a model worse, and the report of what it changed."""

import logging

from ...evaluation.evaluate_model import model_scores
from ...evaluation.scores import Scores
from ...files.showing import markdown_table
from ...labelling.offers import in_roleset_language
from ...loading import load_model, local_folder
from ...network.config import SrlEncoderConfig
from ...network.model import SrlModel
from ...record.types import Record
from ..data.loading import TrainingData
from ..decoders import training_for
from ..recipe import RECIPES, Recipe

REHEARSAL_TEXT = RECIPES / "rehearsal.txt"
REHEARSED_PER_SENTENCE = 10
"""So many come in each epoch. None comes twice, since new sentences guard better than old ones."""
MOST_REPORTED = 1000

logger = logging.getLogger(__name__)


def with_rehearsal(recipe: Recipe, data: TrainingData, model: SrlModel) -> TrainingData:
    """Add everyday sentences, on which the model is to stay as it was.

    A CRF is taught its start's whole distribution. Another decoder gets that model's frames.
    """
    start = SrlEncoderConfig.from_pretrained(local_folder(recipe.init_from))
    can_rehearse = training_for(model.config).can_rehearse and not model.decoder.needs_heads
    if not (start.detects_predicates and can_rehearse):
        logger.info("There is no rehearsal, since this model cannot learn from its own frames")
        return data
    english = sum(map(in_roleset_language, data.train))
    if not (english and model.config.language):
        logger.info("There is no rehearsal, since its sentences are English and these are not")
        return data
    lines = REHEARSAL_TEXT.read_text(encoding="utf-8").splitlines()
    due = min(REHEARSED_PER_SENTENCE * recipe.epochs * english, len(lines))
    sentences = [Record(words=line.split(" "), frames=[]) for line in lines[:due]]
    if {start.decoder_type, model.config.decoder_type} == {"bio_crf"}:
        return data._replace(prose=sentences)
    labelled = [record for (record,) in load_model(recipe.init_from).predict(sentences)]
    return data._replace(examples=data.examples + labelled)


def before_and_after(
    recipe: Recipe, data: TrainingData, model: SrlModel, scores: dict[str, Scores]
) -> list[str]:
    """Log the F1 of the starting model and of the kept one, and give it as a card's section."""
    start, rows = load_model(recipe.init_from).to(model.device), []
    for name, gold in (("Training", data.train[:MOST_REPORTED]), ("Validation", data.dev)):
        if gold:
            after = scores["given"].f1 if gold is data.dev else model_scores(model, gold).f1
            rows.append([f"{name} sentences", model_scores(start, gold).f1, after])
            logger.info("%s: F1 %.2f before, and %.2f after", *rows[-1])
    table = markdown_table(["F1, predicates given", "Starting model", "This model"], rows)
    return ["## Before and after", table]
