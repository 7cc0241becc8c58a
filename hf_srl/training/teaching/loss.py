"""A CRF's loss towards a teacher's whole distribution over taggings, beside the gold labels."""

from collections.abc import Mapping

import torch
from torch import Tensor

from ...network.decoders.base import GoldSpans
from ...network.decoders.bio import CrfDecoder, gold_tags
from ...network.decoders.crf import LogPartition, chain_of, tagging_scores
from ...network.encoder import BACKBONE_INPUTS, FrameStates
from ...network.model import SrlModel


def taught_loss(decoder: CrfDecoder, frames: FrameStates, batch: Mapping[str, Tensor]) -> Tensor:
    """The cross-entropy with the teacher's CRF where a frame is taught, and with gold elsewhere."""
    logits, mask, taught = decoder.classifier(frames.states), frames.mask, batch["taught"]
    with torch.autocast(logits.device.type, enabled=False):
        logits, moves = logits.float(), decoder.transitions.weight
        tags = gold_tags(GoldSpans(*batch["labels"].unbind(2)), mask.shape[1])
        expected = tagging_scores(logits, moves, tags, mask & ~taught[:, None]).sum()
        scores = batch["taught_emissions"] / batch["temperature"]
        scores = scores + logits.detach() * batch["hinted"][:, None, None]
        teacher = chain_of(scores, batch["taught_transitions"] / batch["temperature"], mask)
        tag_counts, move_counts = teacher.expected_counts(taught)
        expected = expected + (tag_counts * logits).sum() + (move_counts * moves).sum()
        return (LogPartition.apply(logits, moves, mask).sum() - expected) / mask.sum().clamp(min=1)


def vector_loss(model: SrlModel, batch: Mapping[str, Tensor]) -> Tensor:
    """The share of the weighted variance of the teacher's vectors that the model's leave out."""
    found = model.encoder.backbone_features(*(batch[name] for name in BACKBONE_INPUTS)).float()
    wanted, mask = batch["taught_vectors"], batch["word_mask"][..., None]
    mean = (wanted * mask).sum((0, 1)) / mask.sum()
    left_out, whole = (((wanted - each) * mask) @ batch["error_weights"] for each in (found, mean))
    return left_out.square().sum() / whole.square().sum()
