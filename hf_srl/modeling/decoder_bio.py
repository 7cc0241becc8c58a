"""BIO tagging, with and without a linear-chain CRF."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .chain import Chain
from .configuration_srl import SrlEncoderConfig
from .decoder_base import Decoder, GoldSpans, Span, group_spans
from .encoder import FrameStates
from .layers import IGNORED, ScaledEmbedding, smoothed_loss


def gold_tags(gold: GoldSpans, length: int) -> Tensor:
    """`[predicates, words]` BIO tags, O on padding."""
    continues = torch.arange(length, device=gold.roles.device) > gold.starts[..., None]
    return ((2 * gold.roles[..., None] + 1 + continues) * gold.covers(length)).sum(1)


def repair(tags: Tensor) -> Tensor:
    """The paper's rule: any I tag extends the open span, and is dropped if none is open."""
    continues = (tags > 0) & (tags % 2 == 0)
    positions = torch.arange(tags.shape[1], device=tags.device)
    opening = tags.gather(1, torch.where(continues, 0, positions).cummax(1).values)
    return torch.where(continues, (opening + 1) * (opening % 2), tags)


def tagged_spans(tags: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The rows, starts and exclusive ends of the spans in well-formed `[rows, words]` tags."""
    continues = (tags > 0) & (tags % 2 == 0)
    rows, starts = (tags % 2).nonzero(as_tuple=True)
    _, lasts = ((tags > 0) & ~F.pad(continues[:, 1:], (0, 1))).nonzero(as_tuple=True)
    return rows, starts, lasts + 1


def decode_chain(logits: Tensor, transitions: Tensor, mask: Tensor) -> list[list[Span]]:
    """The best well-formed tagging's spans, each with its marginal probability."""
    with torch.autocast(logits.device.type, enabled=False):
        chain = Chain(logits, transitions, mask)
        tags = chain.best_tags()
        rows, starts, ends = tagged_spans(tags)
        scores = chain.span_probabilities(tags, rows, starts, ends)
    return group_spans(len(tags), rows, starts, ends, tags[rows, starts] // 2, scores)


class BioDecoder(Decoder):
    """An independent softmax for each word. A span's score is its words' geometric mean."""

    def __init__(self, config: SrlEncoderConfig) -> None:
        super().__init__()
        self.config = config
        self.classifier = nn.Linear(config.hidden_size, 2 * len(config.roles) + 1)

    def loss(self, frames: FrameStates, gold: GoldSpans) -> Tensor:
        tags = gold_tags(gold, frames.mask.shape[1]).masked_fill(~frames.mask, IGNORED)
        return smoothed_loss(self.classifier(frames.states), tags, self.config.label_smoothing)

    def decode(self, frames: FrameStates) -> list[list[Span]]:
        log_probs = self.classifier(frames.states).float().log_softmax(2)
        if self.config.bio_decoding == "greedy":
            tags = repair(log_probs.argmax(2) * frames.mask)
        else:
            free = log_probs.new_zeros(log_probs.shape[2], log_probs.shape[2])
            with torch.autocast(log_probs.device.type, enabled=False):
                tags = Chain(log_probs, free, frames.mask).best_tags()
        rows, starts, ends = tagged_spans(tags)
        totals = F.pad(log_probs.gather(2, tags[..., None])[..., 0].cumsum(1), (1, 0))
        scores = ((totals[rows, ends] - totals[rows, starts]) / (ends - starts)).exp()
        return group_spans(len(tags), rows, starts, ends, tags[rows, starts] // 2, scores)


class CrfDecoder(Decoder):
    """A linear-chain CRF over well-formed taggings."""

    def __init__(self, config: SrlEncoderConfig) -> None:
        super().__init__()
        tags = 2 * len(config.roles) + 1
        self.classifier = nn.Linear(config.hidden_size, tags)
        self.transitions = ScaledEmbedding(tags, tags, gain=0.0)

    def loss(self, frames: FrameStates, gold: GoldSpans) -> Tensor:
        logits = self.classifier(frames.states)
        with torch.autocast(logits.device.type, enabled=False):
            chain = Chain(logits, self.transitions.weight, frames.mask)
            log_probs = chain.log_probability(gold_tags(gold, frames.mask.shape[1]))
        return -log_probs.sum() / frames.mask.sum()

    def decode(self, frames: FrameStates) -> list[list[Span]]:
        return decode_chain(self.classifier(frames.states), self.transitions.weight, frames.mask)
