"""Fits the network, through whole chains: a pronoun is right if its steps end at a right noun."""

import logging
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from hf_srl.languages.english.pronouns.features import Pairs
from hf_srl.languages.english.pronouns.network import (
    AGREEMENT_INPUTS,
    VOTE_INPUTS,
    Judgement,
    Operations,
    PairJudge,
)
from hf_srl.languages.english.pronouns.words import UNKNOWN_WORD

from .examples import Example, side_by_side

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    """The network's sizes and the course of training.

    Attributes:
        encoder: The model whose subword table gives the pretrained vectors.
        threshold: As for `Resolver`, which keeps it.
        tuned_words: So many of the first words learn vectors of their own. The others only pass
            through a projection of their pretrained vectors, so that unseen ones work as well.
        batch_size: Counted in pronouns.
        dropout: Of the mentions' states, and of whole words, which then count as unknown.
        agreement_weight: Of the loss that teaches which kind of pronoun each noun takes.
    """

    encoder: str = "sentence-transformers/all-MiniLM-L12-v2"
    threshold: float = 0.45
    word_width: int = 48
    mention_width: int = 128
    factor_width: int = 48
    pair_width: int = 64
    claims: int = 8
    judgement_width: int = 32
    tuned_words: int = 1500
    epochs: int = 7
    batch_size: int = 192
    learning_rate: float = 3e-3
    weight_decay: float = 0.25
    dropout: float = 0.22
    agreement_weight: float = 0.5
    seed: int = 1


class TorchOperations(Operations):
    def __init__(self, dropout: float) -> None:
        self.dropout = dropout

    def rows(self, table: Tensor, numbers: Tensor) -> Tensor:
        return table.index_select(0, numbers)

    def product(self, values: Tensor, weights: Tensor) -> Tensor:
        return values @ weights

    def joined(self, *parts: Tensor) -> Tensor:
        return torch.cat([part.float() for part in parts], -1)

    def rectified(self, values: Tensor) -> Tensor:
        return values.relu()

    def dropped(self, values: Tensor) -> Tensor:
        return F.dropout(values, self.dropout)

    def softmax(self, values: Tensor) -> Tensor:
        return values.softmax(1)

    def summed(self, values: Tensor, numbers: Tensor, count: int) -> Tensor:
        return torch.zeros(count, values.shape[1]).index_add(0, numbers, values)

    def spread(self, values: Tensor, allowed: Tensor, filler: float) -> Tensor:
        table = torch.full((*allowed.shape, values.shape[1]), filler, dtype=torch.float32)
        return table.index_put((allowed,), values)


class Learner(nn.Module):
    """The network's weights as parameters, sized to take pairs like `sample`."""

    def __init__(self, pretrained: Tensor, sample: Pairs, settings: Settings) -> None:
        super().__init__()
        word, mention, pair = settings.word_width, settings.mention_width, settings.pair_width
        factor, judgement = settings.factor_width, settings.judgement_width
        shapes = {
            "mention": (sample.words.shape[1] * word + sample.traits.shape[1], mention),
            "pronoun": (mention, mention),
            "factor_pronoun": (mention, factor),
            "factor_candidate": (mention, factor),
            "term_pronoun": (mention, pair),
            "term_candidate": (mention, pair),
            "pair": (factor + AGREEMENT_INPUTS + sample.ties.shape[1], pair),
            "claim": (pair, settings.claims),
            "judgement": (pair, judgement),
            "rivals": (2 * settings.claims, judgement),
            "score": (judgement, 1),
            "nothing": (mention, 1),
            "agreement": (mention, sample.kinds.shape[1]),
            "votes": (VOTE_INPUTS, judgement),
            "review": (judgement, judgement),
            "correction": (judgement, 1),
        }
        self.layers = nn.ModuleDict({name: nn.Linear(*shape) for name, shape in shapes.items()})
        self.pretrained = pretrained
        self.projection = nn.Linear(pretrained.shape[1], word, bias=False)
        self.tuned = nn.Parameter(torch.zeros(min(settings.tuned_words, len(pretrained)), word))

    def weights(self) -> dict[str, Tensor]:
        return {name: weight.t() for name, weight in self.layers.named_parameters()}

    def vectors(self, rows: Tensor) -> Tensor:
        own = self.tuned.index_select(0, rows.clamp(max=len(self.tuned) - 1))
        projected = self.projection(self.pretrained.index_select(0, rows))
        return projected + own * (rows < len(self.tuned))[:, None]

    def forward(self, pairs: Pairs, dropout: float) -> Judgement:
        words = pairs.words.where(torch.rand(pairs.words.shape) >= dropout, UNKNOWN_WORD)
        rows, places = words.unique(return_inverse=True)
        vectors = self.vectors(rows).index_select(0, places.flatten())
        vectors = vectors.unflatten(0, places.shape)
        return PairJudge(self.weights(), TorchOperations(dropout)).judge(vectors, pairs)

    @torch.no_grad()
    def exported(self) -> dict[str, np.ndarray]:
        vectors = self.vectors(torch.arange(len(self.pretrained)))
        scales = vectors.abs().amax(1, keepdim=True).clamp(min=1e-9) / 127
        words = {"words": (vectors / scales).round().to(torch.int8), "word_scales": scales}
        return {name: w.contiguous().numpy().copy() for name, w in (self.weights() | words).items()}


def chain_loss(judgement: Judgement, batch: Example) -> Tensor:
    """The labels' negative log-likelihood, summed over all the chains that reach each goal.

    A pronoun reaches a goal at once, or by a step to an earlier pronoun that reaches it:
    `reached = direct + onward @ reached`. Steps only lead back, so the system is triangular.
    """
    steps, askers, pronouns = judgement.steps[:, 0], batch.pairs.askers, len(judgement.nothing)

    def summed(links: Tensor, width: int) -> Tensor:
        pairs, columns = links
        table = torch.zeros(pronouns, width)
        return table.index_put((askers[pairs], columns), steps[pairs], accumulate=True)

    direct = summed(batch.arrivals, len(batch.empty)) + judgement.nothing * batch.empty
    onward = summed(batch.onward, pronouns)
    reached = torch.linalg.solve_triangular(-onward, direct, upper=False, unitriangular=True)
    return -((reached[tuple(batch.labels)] + 1e-4).log() * batch.shares).sum()


def batches(examples: Sequence[Example], size: int) -> Iterator[Example]:
    waiting: list[Example] = []
    count = 0
    for number, example in enumerate(examples, 1):
        waiting.append(example)
        count += len(example.pairs.pronouns)
        if count >= size or number == len(examples):
            pairs, *rest = side_by_side(waiting)
            yield Example(Pairs(*map(torch.from_numpy, pairs)), *map(torch.from_numpy, rest))
            waiting, count = [], 0


def fit(examples: Sequence[Example], pretrained: Tensor, settings: Settings) -> Learner:
    torch.manual_seed(settings.seed)
    return improve(Learner(pretrained, examples[0].pairs, settings), examples, settings)


def improve(network: Learner, examples: Sequence[Example], settings: Settings) -> Learner:
    shuffler = random.Random(settings.seed)
    optimizer = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.99), weight_decay=settings.weight_decay, fused=True
    )
    pronouns, seen = sum(len(example.pairs.pronouns) for example in examples), 0
    for epoch in range(1, settings.epochs + 1):
        total = 0.0
        for batch in batches(shuffler.sample(examples, len(examples)), settings.batch_size):
            done = (seen + 1) / (pronouns * settings.epochs)
            optimizer.param_groups[0]["lr"] = settings.learning_rate * min(done / 0.03, 1 - done)
            judgement = network(batch.pairs, settings.dropout)
            loss = chain_loss(judgement, batch)
            agreement = -((judgement.agreement + 1e-6).log() * batch.agreement).sum()
            optimizer.zero_grad()
            ((loss + settings.agreement_weight * agreement) / settings.batch_size).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            seen += len(batch.pairs.pronouns)
            total += loss.item()
        logger.info("epoch %d: loss %.3f a pronoun", epoch, total / pronouns)
    return network
