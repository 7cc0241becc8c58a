"""Labels the constituents of a packed forest (Xiong, Mi, Liu and Liu, 2010)."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from numbers import Integral, Real
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ...labelling.engine import Span
from ...labelling.inputs import Unlabelled
from ...languages.choosing import language_for
from ...record.types import Constituent, Frame
from ..config import SrlEncoderConfig
from ..decoders.base import NIL
from ..encoder import FrameStates, SentenceStates
from .chart import Chart
from .classifier import MaxentClassifier, fits_maxent
from .features import Candidate, Describer
from .given import MAX_TREES
from .graph import Forest
from .parser import ChartParser
from .scorer import SpanScorer, span_chances


class ForestSettings(NamedTuple):
    k_best: int
    """The number of trees to label, or 0 for the packed forest."""
    pruning_threshold: float
    fraction_weight: float

    def forest(self, chart: Chart) -> Forest:
        if self.k_best:
            return Forest.of_trees(chart.k_best(self.k_best))
        return chart.forest(self.pruning_threshold)


def forest_settings(config: SrlEncoderConfig, **given: float | None) -> ForestSettings:
    """Take the checkpoint's settings, and replace those that are given."""
    chosen = {name: value for name, value in given.items() if value is not None}
    if "pruning_threshold" in chosen and chosen.setdefault("k_best", 0):
        raise ValueError("give k_best for trees or pruning_threshold for a forest, not both")
    values = (chosen.get(name, getattr(config, name)) for name in ForestSettings._fields)
    k, threshold, weight = settings = ForestSettings._make(values)
    if not isinstance(k, Integral) or not 0 <= k <= MAX_TREES:
        raise ValueError(f"k_best must be a whole number from 0 to {MAX_TREES}, not {k!r}")
    if not isinstance(threshold, Real) or not threshold >= 0:
        raise ValueError(f"pruning_threshold must be at least 0, not {threshold!r}")
    if not isinstance(weight, Real) or not 0 <= weight <= 1:
        raise ValueError(f"fraction_weight must be a number from 0 to 1, not {weight!r}")
    return settings


def best_spans(candidates: list[Candidate], log_probs: Tensor, weight: float) -> list[Span]:
    """Give each candidate its likeliest class. `weight` only decides among overlapping ones."""
    scores, classes = (column.tolist() for column in log_probs.max(1))
    labelled = [index for index, chosen in enumerate(classes) if chosen != NIL]
    kept: list[Span] = []
    for index in sorted(labelled, key=lambda i: -scores[i] - weight * candidates[i].log_fraction):
        label, start, end, log_fraction, path, _ = candidates[index]
        if all(end <= other.start or other.end <= start for other in kept):
            source = Constituent(label=label, path=path, fraction=round(math.exp(log_fraction), 4))
            kept.append(Span(start, end, classes[index] - 1, math.exp(scores[index]), source))
    return sorted(kept)


def likeliest_spans(candidates: list[Candidate], scores: np.ndarray, weight: float) -> list[Span]:
    """Let the spans compete, each as its best node and with `weight` times its log fraction."""
    ranked = sorted(candidates, key=lambda candidate: candidate.log_fraction)
    rivals = list({(candidate.start, candidate.end): candidate for candidate in ranked}.values())
    starts, ends, fractions = map(np.array, zip(*(rival[1:4] for rival in rivals), strict=True))
    roles = span_chances(scores, starts, ends, weight * fractions)
    chances = np.concatenate([1 - roles.sum(1, keepdims=True), roles], axis=1).clip(0, 1)
    return best_spans(rivals, torch.from_numpy(chances).log(), 0)


class ForestDecoder(nn.Module):
    """A parser, and a classifier of its constituents."""

    needs_heads = may_give_tags = False

    def __init__(self, config: SrlEncoderConfig) -> None:
        super().__init__()
        if not (config.phrase_labels and config.word_tags):
            raise ValueError("a forest model takes its labels from trees; use hf-srl train")
        self.config = config
        self.parser = ChartParser(config)
        self.classifier = (MaxentClassifier if fits_maxent(config) else SpanScorer)(config)

    def candidates(
        self,
        states: SentenceStates,
        sentences: Sequence[Unlabelled],
        frames: Sequence[tuple[int, Frame]],
        settings: ForestSettings,
    ) -> Iterator[list[Candidate]]:
        """Yield each frame's candidates. The frames come in order, each with its sentence's row."""
        charts = (
            [] if all(sentences[row].trees for row, _ in frames) else self.parser.charts(states)
        )
        for row, group in groupby(frames, itemgetter(0)):
            sentence = sentences[row]
            forest = (
                Forest.of_trees(sentence.trees) if sentence.trees else settings.forest(charts[row])
            )
            describer = self.describer(forest, sentence.record["words"])
            yield from (describer.candidates(frame) for _, frame in group)

    def logits(self, frames: FrameStates) -> None:
        """A forest classifies constituents, so it has no scores for single words."""

    def describer(self, forest: Forest, words: list[str]) -> Describer:
        has_features = isinstance(self.classifier, MaxentClassifier)
        return Describer(forest, words, language_for(self.config.language), has_features)

    def decode(
        self, candidates: list[Candidate], word_scores: np.ndarray | None, weight: float
    ) -> list[Span]:
        """`word_scores` are the neural classifier's, for this predicate."""
        if not candidates:
            return []
        if word_scores is not None:
            return likeliest_spans(candidates, word_scores, weight)
        keys = torch.tensor([c.keys for c in candidates], device=self.parser.tagger.weight.device)
        return best_spans(candidates, self.classifier(keys), weight)
