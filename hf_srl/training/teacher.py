"""A teacher's pass over unlabelled sentences: its frames, and its CRF's scores for each."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from tqdm.auto import tqdm

from ..corpora.formats import read
from ..corpora.jsonl import format_line
from ..files.writing import write_text
from ..loading import load_model
from ..modeling.decoder_bio import decode_chain
from ..modeling.inputs import Pending, Record
from ..modeling.labelling import Options, open_frames, set_arguments
from ..modeling.modeling_srl import WORDS_PER_PASS
from ..modeling.prediction import checked_options, length_batches
from ..modeling.replacing import replacing
from ..modeling.senses import choose_senses

FRAMES_FILE = "teacher.jsonl"
SCORES_FILE = "teacher.safetensors"

logger = logging.getLogger(__name__)


class Lessons(NamedTuple):
    records: list[Record]
    emissions: list[Tensor]
    """`[words, tags]` for each frame of `records`, in order."""
    transitions: Tensor

    def save(self, folder: Path) -> None:
        with write_text(folder / FRAMES_FILE) as stream:
            stream.writelines(map(format_line, self.records))
        tensors = {"emissions": torch.cat(self.emissions), "transitions": self.transitions}
        with replacing(folder / SCORES_FILE) as scratch:
            save_file(tensors, scratch)

    @classmethod
    def load(cls, folder: Path) -> Self:
        records, tensors = list(read(folder / FRAMES_FILE)), load_file(folder / SCORES_FILE)
        sizes = [len(record["words"]) for record in records for _ in record["frames"]]
        return cls(records, list(tensors["emissions"].split(sizes)), tensors["transitions"])


def load_teacher(name: str, student: Any) -> Any:
    """Load a teacher, if it scores the same taggings as a model with the config `student`."""
    teacher = load_model(name)
    for who, config in (("the teacher", teacher.config), ("the new model", student)):
        if config.decoder_type != "bio_crf":
            raise ValueError(
                f"distilling needs decoder_type bio_crf, and {who} has {config.decoder_type}"
            )
    if not teacher.config.detects_predicates:
        raise ValueError("the teacher was trained without the predicate loss, so it finds none")
    if unshared := sorted({*teacher.config.roles} ^ {*student.roles}):
        raise ValueError(
            f"only one of the teacher and the new model has {', '.join(unshared)}; "
            "train both on the same labelled data"
        )
    return teacher


def teach(teacher: Any, sentences: Sequence[Record], roles: list[str]) -> Lessons:
    """Label the sentences anew. The tags come in the order of the student's `roles`."""
    logger.info("The teacher is labelling %d sentences", len(sentences))
    options = checked_options(teacher)
    blank = [Pending({"words": s["words"], "offsets": None, "frames": []}, None) for s in sentences]
    lengths = teacher.word_encoder.lengths([sentence["words"] for sentence in sentences])
    budget = teacher.subwords_per_batch * (1 if teacher.device.type == "cpu" else 16)
    tags = [0, *(2 * teacher.config.roles.index(role) + i for role in roles for i in (1, 2))]
    records, emissions = [], []
    batches = list(length_batches(lengths, budget, options.batch_size))
    for indices in tqdm(batches, unit="batch", disable=None):
        batch = [blank[index] for index in indices]
        emissions += [scores[:, tags] for scores in _label(teacher, batch, options)]
        records += [sentence.record for sentence in batch]
    if not emissions:
        raise ValueError("the teacher found no predicates in its text")
    transitions = teacher.decoder.transitions.weight.detach().cpu()
    return Lessons(records, emissions, transitions[tags][:, tags])


@torch.no_grad()
def _label(teacher: Any, batch: list[Pending], options: Options) -> list[Tensor]:
    """Give the records their frames, and return each frame's emissions."""
    tensors = teacher.word_encoder([sentence.record["words"] for sentence in batch])
    sentences, found = open_frames(teacher, batch, tensors, options)
    if not found:
        return []
    pairs = torch.tensor([(row, frame["predicate"]) for row, frame in found], device=teacher.device)
    emissions, decoded = [], []
    for part in pairs.split(max(1, WORDS_PER_PASS // sentences.mask.shape[1])):
        frames = teacher.encoder.read_predicates(sentences, part)
        logits = teacher.decoder.classifier(frames.states)
        decoded += decode_chain(logits, teacher.decoder.transitions.weight, frames.mask)
        emissions += logits[frames.mask].half().cpu().split(frames.mask.sum(1).tolist())
    for (row, frame), spans in zip(found, decoded, strict=True):
        set_arguments(batch[row].record, frame, spans, teacher.config, options.threshold)
    choose_senses(teacher, sentences, batch, found)
    return emissions
