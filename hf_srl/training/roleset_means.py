"""Fits the head that ranks all rolesets, from the mean vector of each roleset's uses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from ..corpora import archives
from ..corpora.frame_files import read_examples
from ..network.heads import RolesetHead
from ..network.model import SrlModel
from ..record.types import Record
from .data.loading import TrainingData, held_out_splits
from .recipe import Recipe
from .teaching.lessons import Lessons
from .teaching.vectors import word_vectors

ROLESET_SIZE = 128
MOST_USES, MOST_FOREIGN_USES, CONTEXT_WORDS = 4, 8, 6
ENOUGH_USES = 2000
"""A small lexicon's rolesets each give more uses, since a covariance needs many vectors."""
SHARPNESS = 20.0
"""A roleset's logit starts as this multiple of its cosine, plus the logarithm of its count."""
SHRINKAGE = 0.1


class RolesetUses(NamedTuple):
    senses: Tensor
    vectors: Tensor
    counts: Tensor
    """For each of the lexicon's senses, all of its uses, of which only the first have vectors."""

    def means(self) -> Tensor:
        sums = self.vectors.new_zeros(len(self.counts), self.vectors.shape[1])
        sums.index_add_(0, self.senses, self.vectors)
        return sums / self.senses.bincount(minlength=len(sums)).clamp(min=1)[:, None]


@torch.no_grad()
def fit_roleset_head(model: SrlModel, recipe: Recipe, data: TrainingData, taught: Lessons) -> None:
    """Most rolesets are too rare to be learnt from the steps, but PropBank has examples of them.

    The uses in `taught` translations show which differences are only those between languages.
    """
    assert model.roleset_head is not None
    model.eval()
    senses = range(model.config.num_senses)
    own = _uses(model, chain(data.train, _examples(recipe, data)), senses)
    translated = [record for record in taught.records() if record.get("partial")]
    Random(recipe.seed).shuffle(translated)  # A file may have one language after another.
    foreign = _uses(model, translated, senses, MOST_FOREIGN_USES)
    uses = RolesetUses(
        torch.cat([own.senses, foreign.senses]),
        torch.cat([own.vectors, foreign.vectors]),
        own.counts + foreign.counts.clamp(max=1),
    )
    _fit_query(model.roleset_head, uses)
    _set_means(model.roleset_head, uses)


@torch.no_grad()
def add_new_rolesets(model: SrlModel, train: Sequence[Record]) -> None:
    """A roleset that has no mean yet would take far more steps than fine-tuning has."""
    assert model.roleset_head is not None
    is_new = model.roleset_head.rolesets.weight.norm(dim=1) < SHARPNESS / 2
    _set_means(model.roleset_head, _uses(model, train, is_new.nonzero()[:, 0].tolist()))


def _examples(recipe: Recipe, data: TrainingData) -> Iterable[Record]:
    held_out = chain(data.dev, *held_out_splits(recipe).values())
    return read_examples(archives.locate(archives.PROPBANK_FRAMES, recipe.data_dir), held_out)


def _uses(
    model: SrlModel, records: Iterable[Record], senses: Iterable[int], most: int = MOST_USES
) -> RolesetUses:
    wanted, counts = set(senses), Counter[int]()
    most = max(most, ENOUGH_USES // max(1, model.config.num_senses))
    kept, contexts, places = [], [], []
    for record in records:
        for frame in record["frames"]:
            sense, word = model.lexicon.place_of(frame.get("sense")), frame["predicate"]
            if sense is not None and sense in wanted:
                counts[sense] += 1
                if counts[sense] <= most:
                    start = max(0, word - CONTEXT_WORDS)
                    kept.append(sense)
                    contexts.append(record["words"][start : word + CONTEXT_WORDS + 1])
                    places.append(word - start)
    vectors = torch.zeros(len(kept), model.encoder.summary_size)
    for row, (found, place) in enumerate(zip(word_vectors(model, contexts), places, strict=True)):
        vectors[row] = found[place]
    totals = torch.tensor([counts[sense] for sense in range(model.config.num_senses)])
    return RolesetUses(torch.tensor(kept, dtype=torch.long), vectors, totals)


def _fit_query(head: RolesetHead, uses: RolesetUses) -> None:
    """Keep the directions in which rolesets differ most, compared with the uses of any one."""
    means = uses.means()
    variances, axes = torch.linalg.eigh((uses.vectors - means[uses.senses]).T.cov())
    whitening = axes / (variances + SHRINKAGE * variances.mean()).sqrt()
    _, directions = torch.linalg.eigh((means[uses.counts > 0] @ whitening).T.cov())
    query = whitening @ directions[:, -head.query.out_features :]
    head.query.load_state_dict({"weight": query.T, "bias": -uses.vectors.mean(0) @ query})


def _set_means(head: RolesetHead, uses: RolesetUses) -> None:
    used = uses.counts > 0
    head.rolesets.weight[used] = SHARPNESS * normalize(head.query(uses.means()[used]), dim=1)
    head.rolesets.bias[used] = uses.counts[used].log()
