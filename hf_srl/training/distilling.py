"""Trains a CRF towards a teacher's whole distribution over taggings, beside the gold labels."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import torch
from accelerate import Accelerator
from torch import Tensor
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

from ..modeling.chain import Chain
from ..modeling.decoder_base import GoldSpans
from ..modeling.decoder_bio import CrfDecoder, gold_tags
from ..modeling.encoder import FrameStates
from .data import TrainingData
from .loop import TrainingRun
from .run_folder import RunFolder
from .teacher import Lessons, teach


def expected_counts(emissions: Tensor, transitions: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """How often a chain has each `[row, word, tag]` and each `[previous, next]` move, on average.

    They are the gradients of its log-partition.
    """
    scores = [tensor.detach().float().requires_grad_() for tensor in (emissions, transitions)]
    total = Chain(scores[0], scores[1], mask).log_partition.sum()
    tags, moves = torch.autograd.grad(total, scores, materialize_grads=True)
    return tags, moves


class StudentDecoder(CrfDecoder):
    """A CRF whose loss on a taught frame is the cross-entropy with the teacher's distribution."""

    taught: list[Tensor | None]
    """The teacher's emissions for each frame of the next batch, or None for a gold frame."""
    taught_transitions: Tensor

    def loss(self, frames: FrameStates, gold: GoldSpans) -> Tensor:
        logits, mask = self.classifier(frames.states), frames.mask
        with torch.autocast(logits.device.type, enabled=False):
            chain = Chain(logits, self.transitions.weight, mask)
            soft = torch.tensor([row is not None for row in self.taught], device=mask.device)
            expected = chain.steps(gold_tags(gold, mask.shape[1]))[~soft].sum()
            if rows := [row for row in self.taught if row is not None]:
                emissions = pad_sequence(rows, batch_first=True).to(mask.device)
                emissions = F.pad(emissions, (0, 0, 0, mask.shape[1] - emissions.shape[1]))
                tags, moves = expected_counts(emissions, self.taught_transitions, mask[soft])
                expected += (tags * logits[soft]).sum() + (moves * self.transitions.weight).sum()
            return (chain.log_partition.sum() - expected) / mask.sum()


class DistillingRun(TrainingRun):
    """A run whose examples are the teacher's: labelled once, and kept for resuming."""

    def __init__(
        self,
        accelerator: Accelerator,
        model: Any,
        data: TrainingData,
        folder: RunFolder,
        teacher: Any,
    ) -> None:
        resuming = folder.recipe.resume and folder.checkpoint_file.exists()
        if accelerator.is_main_process and not resuming:
            with accelerator.autocast():
                lessons = teach(teacher.to(accelerator.device), data.examples, model.config.roles)
            lessons.save(folder.state)
            teacher.cpu()
        accelerator.wait_for_everyone()
        lessons = Lessons.load(folder.state)
        emissions = iter(lessons.emissions)
        self.emissions: list[Sequence[Tensor | None]] = [
            *([None] * len(record["frames"]) for record in data.train),
            *(list(islice(emissions, len(record["frames"]))) for record in lessons.records),
        ]
        student = StudentDecoder(model.config)
        student.load_state_dict(model.decoder.state_dict())
        student.taught_transitions = lessons.transitions.to(accelerator.device)
        model.decoder = student
        super().__init__(accelerator, model, data._replace(examples=lessons.records), folder)

    def collate(self, indices: list[int]) -> dict[str, Tensor]:
        self.model.decoder.taught = [row for index in indices for row in self.emissions[index]]
        return super().collate(indices)
