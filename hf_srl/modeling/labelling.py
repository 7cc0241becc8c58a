"""Runs the network on one batch of sentences, and writes their frames."""

import re
from typing import Any, NamedTuple

import torch
from torch import Tensor

from .configuration_srl import PARTS_OF_SPEECH, SrlEncoderConfig
from .decoder_base import Span
from .encoder import SentenceStates
from .inputs import Pending, Record
from .senses import choose_senses

WORDS_PER_PASS = 4096
"""Words times predicates that the predicate layers see at once, which bounds their memory."""
VERBAL = ("verb", "auxiliary")
CORE_ROLE = re.compile(r"A(RG)?\d")


class Options(NamedTuple):
    verbs_only: bool = False
    threshold: float = 0.0
    batch_size: int = 64


@torch.inference_mode()
def label_batch(
    model: Any, batch: list[Pending], tensors: dict[str, Tensor], options: Options
) -> None:
    """Append their frames to the records of non-empty sentences."""
    device = model.device
    sentences = model.encoder.read_sentences(**{k: v.to(device) for k, v in tensors.items()})
    found = _find_predicates(model, sentences, batch, options)
    if not found:
        return
    predicates = torch.tensor([(row, frame["predicate"]) for row, frame in found], device=device)
    decoded: list[list[Span]] = []
    for part in predicates.split(max(1, WORDS_PER_PASS // sentences.mask.shape[1])):
        decoded += model.decoder.decode(model.encoder.read_predicates(sentences, part))
    for (row, frame), spans in zip(found, decoded, strict=True):
        record = batch[row].record
        kept = _tidy(spans, frame["predicate"], model.config, options.threshold)
        frame["arguments"] = [_argument(record, *argument) for argument in kept]
        record["frames"].append(frame)
    states = sentences.summary[predicates[:, 0], predicates[:, 1]]
    choose_senses(model, states, [(batch[row].record["words"], frame) for row, frame in found])


def _find_predicates(
    model: Any, sentences: SentenceStates, batch: list[Pending], options: Options
) -> list[tuple[int, Record]]:
    """Start a frame for each given or detected predicate, beside its sentence's row."""
    head = model.predicate_head
    chances = head.detection(sentences.summary)[..., 0].float().sigmoid().tolist()
    classes = head.pos(sentences.summary).argmax(2).tolist()
    cutoff = max(0.5, options.threshold)
    predicts_pos = model.config.predicts_pos
    found = []
    for row, (record, given) in enumerate(batch):
        detected = (i for i in range(len(record["words"])) if chances[row][i] >= cutoff)
        for index in detected if given is None else given:
            pos = PARTS_OF_SPEECH[classes[row][index]] if predicts_pos else None
            if given is None and options.verbs_only and pos not in VERBAL:
                continue
            score = round(chances[row][index], 4) if given is None else 1.0
            frame = {"predicate": index, "lemma": None, "sense": None, "pos": pos, "score": score}
            found.append((row, frame))
    return found


def _tidy(
    spans: list[Span], predicate: int, config: SrlEncoderConfig, threshold: float
) -> list[tuple[int, int, str, float]]:
    """Give the frame exactly one V, on its predicate, and drop unwanted arguments."""
    roles, floor = config.roles, max(threshold, config.min_argument_score)
    verb = (predicate, predicate + 1, "V", 1.0)
    kept = []
    taken = set()
    for start, end, index, score in sorted(spans, key=lambda span: -span.score):
        role, score = roles[index], round(score, 4)
        if start <= predicate < end:
            verb = (start, end, "V", 1.0) if role == "V" else verb
        elif role != "V" and score >= floor and role not in taken:
            kept.append((start, end, role, score))
            if CORE_ROLE.fullmatch(role) and config.unique_core_roles:
                taken.add(role)
    return sorted([verb, *kept])


def _argument(record: Record, word_start: int, word_end: int, role: str, score: float) -> Record:
    start = end = None
    if offsets := record["offsets"]:
        start, end = offsets[word_start][0], offsets[word_end - 1][1]
        text = record["text"][start - offsets[0][0] : end - offsets[0][0]]
    else:
        text = " ".join(record["words"][word_start:word_end])
    return {
        "role": role,
        "word_start": word_start,
        "word_end": word_end,
        "start": start,
        "end": end,
        "text": text,
        "score": score,
    }
