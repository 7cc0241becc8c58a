"""Which decoders train in a way of their own."""

import logging

from ..labelling.settings import SrlSettings
from ..network.forest.classifier import fits_maxent
from ..network.model import SrlModel
from .data.loading import TrainingData
from .decoder_training import DecoderTraining
from .forest.stages import ForestTraining, MaxentTraining
from .recipe import Recipe

logger = logging.getLogger(__name__)


class SpanTraining(DecoderTraining):
    def check(self, recipe: Recipe, data: TrainingData, model: SrlModel) -> None:
        spans = (a for record in data.train for f in record["frames"] for a in f["arguments"])
        widest = self.settings.max_span_width
        if wide := sum(span["word_end"] - span["word_start"] > widest for span in spans):
            logger.info(
                "%d training spans are wider than max_span_width and cannot be learnt", wide
            )

    def limits(self) -> list[str]:
        return [f"Arguments wider than {self.settings.max_span_width} words are never found."]


def training_for(settings: SrlSettings) -> DecoderTraining:
    forest = MaxentTraining if fits_maxent(settings) else ForestTraining
    trainings = {"span": SpanTraining, "forest": forest}
    return trainings.get(settings.decoder_type, DecoderTraining)(settings)
