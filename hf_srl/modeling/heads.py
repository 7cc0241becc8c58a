"""Word-level heads: which words are predicates, their part of speech and sense, and syntax."""

import torch
from torch import Tensor, nn

from .configuration_srl import SrlEncoderConfig
from .encoder import SentenceStates
from .layers import IGNORED, IMPOSSIBLE, ScaledEmbedding, binary_loss, smoothed_loss
from .lexicon import SENSE_KINDS
from .record import PARTS_OF_SPEECH

PARENT_SIZE = 96
FEATURES_PER_ROLESET = 40
FEATURE_DROPOUT = 0.2


class PredicateHead(nn.Module):
    """Finds predicates, and ranks the rolesets that the lexicon offers for each."""

    def __init__(self, config: SrlEncoderConfig, size: int) -> None:
        super().__init__()
        self.smoothing = config.label_smoothing
        self.detection = nn.Linear(size, 1)
        self.pos = nn.Linear(size, len(PARTS_OF_SPEECH))
        self.sense_query = nn.Linear(size, config.sense_size)
        self.senses = ScaledEmbedding(max(1, config.num_senses), config.sense_size, gain=0.0)
        self.sense_kinds = ScaledEmbedding(SENSE_KINDS, config.sense_size, gain=0.0)

    def detection_loss(self, logits: Tensor, labels: Tensor) -> Tensor:
        """Both are `[sentences, words]`; a label is 1, 0 or `IGNORED`."""
        targets = labels.float().clamp(self.smoothing / 2, 1 - self.smoothing / 2)
        return binary_loss(logits, targets, labels != IGNORED)

    def sense_scores(self, states: Tensor, candidates: Tensor) -> Tensor:
        """Score rolesets.

        Args:
            states: `[predicates, size]`.
            candidates: `[predicates, candidates, 2]` sense and kind indices, padded with -1.

        Returns:
            `[predicates, candidates]` logits.
        """
        senses, kinds = candidates.clamp(min=0).unbind(2)
        learnt = senses < self.senses.num_embeddings  # A lexicon can grow after training.
        vectors = self.senses(senses * learnt) * learnt[..., None] + self.sense_kinds(kinds)
        scores = (vectors * self.sense_query(states)[:, None]).sum(2)
        return scores.masked_fill(candidates[..., 0] < 0, IMPOSSIBLE)


class RolesetHints(nn.Module):
    """Tells the predicate layers which roles a predicate's likely rolesets have."""

    features: Tensor

    def __init__(self, config: SrlEncoderConfig) -> None:
        super().__init__()
        shape = max(1, config.num_senses), FEATURES_PER_ROLESET
        self.register_buffer("features", torch.zeros(shape, dtype=torch.int32))
        self.vectors = ScaledEmbedding(config.roleset_features, 2 * config.hidden_size, gain=0.0)
        self.dropout = nn.Dropout(FEATURE_DROPOUT)

    def forward(self, scores: Tensor, candidates: Tensor) -> Tensor:
        """From `sense_scores` and its candidates to `[predicates, 2 * hidden_size]`."""
        senses = candidates[..., 0]
        known = (senses >= 0) & (senses < self.features.shape[0])
        features = self.features[senses * known].long()
        chances = scores.detach().float().softmax(1) * known
        weights = self.dropout(chances[..., None] * (features > 0)).flatten(1)
        bags = weights.new_zeros(weights.shape[0], self.vectors.num_embeddings)
        return (
            bags.scatter_add(1, features.flatten(1), weights).to(scores.dtype) @ self.vectors.weight
        )


class SyntaxHead(nn.Module):
    """Each word's tag, dependency relation and parent. The parents give arguments their heads."""

    def __init__(self, config: SrlEncoderConfig, size: int) -> None:
        super().__init__()
        self.tags = nn.Linear(size, 2 * config.num_syntax_tags)
        self.child_and_parent = nn.Linear(size, 2 * PARENT_SIZE)

    def arcs(self, sentences: SentenceStates) -> Tensor:
        """`[sentences, words, parents]` logits."""
        child, parent = self.child_and_parent(sentences.summary).chunk(2, dim=2)
        arcs = child @ parent.transpose(1, 2) * PARENT_SIZE**-0.5
        return arcs.masked_fill(~sentences.mask[:, None], IMPOSSIBLE)

    def loss(self, sentences: SentenceStates, labels: Tensor) -> Tensor:
        """`labels` is `[sentences, words, 3]`: tag, relation and parent (a root's is itself)."""
        tags, relations = self.tags(sentences.summary).chunk(2, dim=2)
        tasks = zip((tags, relations, self.arcs(sentences)), labels.unbind(2), strict=True)
        return torch.stack([smoothed_loss(logits, targets) for logits, targets in tasks]).sum()
