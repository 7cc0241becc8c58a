"""Runs the network on one batch of sentences, and writes their frames."""

import re
from typing import Any, NamedTuple

import torch
from torch import Tensor

from .configuration_srl import PARTS_OF_SPEECH, SrlEncoderConfig
from .decoder_base import Span
from .decoder_forest import ForestSettings
from .encoder import SentenceStates
from .inputs import Found, Pending, Record
from .senses import choose_senses

VERBAL = ("verb", "auxiliary")
CORE_ROLE = re.compile(r"A(RG)?\d")


class Options(NamedTuple):
    verbs_only: bool
    threshold: float | None
    batch_size: int
    forest: ForestSettings


@torch.inference_mode()
def label_batch(
    model: Any, batch: list[Pending], tensors: dict[str, Tensor], options: Options
) -> None:
    """Append their frames to the records of non-empty sentences."""
    sentences, found = open_frames(model, batch, tensors, options)
    if not found:
        return
    decoded = model.find_arguments(sentences, batch, found, options)
    for (row, frame), spans in zip(found, decoded, strict=True):
        set_arguments(batch[row].record, frame, spans, model.config, options.threshold)
    choose_senses(model, sentences, batch, found)


def open_frames(
    model: Any, batch: list[Pending], tensors: dict[str, Tensor], options: Options
) -> tuple[SentenceStates, Found]:
    """Encode the sentences, and give their records a frame without arguments for each predicate."""
    sentences = model.encoder.read_sentences(**{k: v.to(model.device) for k, v in tensors.items()})
    found = _find_predicates(model, sentences, batch, options)
    for row, frame in found:
        batch[row].record["frames"].append(frame)
    return sentences, found


def _find_predicates(
    model: Any, sentences: SentenceStates, batch: list[Pending], options: Options
) -> Found:
    head = model.predicate_head
    chances = head.detection(sentences.summary)[..., 0].float().sigmoid().tolist()
    classes = head.pos(sentences.summary).argmax(2).tolist()
    cutoff = max(0.5, options.threshold or 0)
    predicts_pos = model.config.predicts_pos
    found: Found = []
    for row, (record, given, _) in enumerate(batch):
        detected = (i for i in range(len(record["words"])) if chances[row][i] >= cutoff)
        for index in detected if given is None else given:
            pos = PARTS_OF_SPEECH[classes[row][index]] if predicts_pos else None
            if given is None and options.verbs_only and pos not in VERBAL:
                continue
            score = round(chances[row][index], 4) if given is None else 1.0
            frame = {"predicate": index, "lemma": None, "sense": None, "pos": pos, "score": score}
            found.append((row, {**frame, "arguments": []}))
    return found


def set_arguments(
    record: Record,
    frame: Record,
    spans: list[Span],
    config: SrlEncoderConfig,
    threshold: float | None,
) -> None:
    """Give the frame exactly one V, on its predicate, and drop unwanted arguments."""
    predicate = frame["predicate"]
    floor = config.min_argument_score if threshold is None else threshold
    verb = predicate, predicate + 1
    kept = []
    taken = set()
    for start, end, index, score, constituent in sorted(spans, key=lambda span: -span.score):
        role, score = config.roles[index], round(score, 4)
        if start <= predicate < end:
            verb = (start, end) if role == "V" else verb
        elif role != "V" and score >= floor and role not in taken:
            kept.append(_argument(record, start, end, role, score))
            if constituent:
                kept[-1]["constituent"] = constituent
            if CORE_ROLE.fullmatch(role) and config.unique_core_roles:
                taken.add(role)
    kept.append(_argument(record, *verb, "V", 1.0))
    frame["arguments"] = sorted(kept, key=lambda argument: argument["word_start"])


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
