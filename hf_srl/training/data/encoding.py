"""Turns labelled sentences into the numbers that a model learns from."""

import math
from collections.abc import Sequence

import numpy as np

from ...labelling.offers import borrows_rolesets
from ...network.layers import IGNORED
from ...network.model import SrlModel
from ...record.types import PARTS_OF_SPEECH, Frame, Record
from ...text.subwords import WordEncoder
from .frozen_features import CachingWordEncoder
from .ragged import Ragged
from .span_targets import SpanTargets
from .word_labels import WordTargets

Columns = dict[str, Ragged]
"""Most have a row for each sentence. `labels` and `sense_candidates` have one for each frame, and
`input_ids` has one for each of the backbone's windows."""


def encoded(model: SrlModel, records: Sequence[Record]) -> Columns:
    columns = _inputs(model.word_encoder, [record["words"] for record in records])
    columns |= _frames(model, records)
    columns["predicate_labels"] = Ragged.of(list(map(_predicate_labels, records)))
    columns["word_labels"] = Ragged.of(list(map(WordTargets(model.config), records)), 4)
    for name, rows in model.own_targets(records).items():
        columns[name] = Ragged(np.concatenate(rows), np.array(list(map(len, rows))))
    return columns


def _inputs(encoder: WordEncoder, sentences: list[list[str]]) -> Columns:
    inputs, columns = WordEncoder.__call__(encoder, sentences), {}
    mask = inputs["word_mask"]
    if "static_ids" in inputs:
        columns["static_ids"] = Ragged.unpadded(inputs["static_ids"], mask)
    if isinstance(encoder, CachingWordEncoder):
        columns["frozen"] = Ragged.of([[encoder.numbers[tuple(w)]] for w in sentences])
    elif "input_ids" in inputs:
        ids = inputs["input_ids"]
        columns["input_ids"] = Ragged.unpadded(ids, inputs["attention_mask"] > 0)
        windows, places = np.divmod(inputs["first_subwords"], ids.shape[1])
        within = np.stack([windows - windows[:, :1], places], 2)
        columns["first_subwords"] = Ragged.unpadded(within, mask)
        # A sentence's row here has the length of each of its windows.
        counts = np.diff(windows[:, 0], append=len(ids))
        columns["windows"] = Ragged(columns["input_ids"].lengths, counts)
    return columns


def _frames(model: SrlModel, records: Sequence[Record]) -> Columns:
    span_targets = SpanTargets(model)
    facts, ratings, candidates = [], [], []
    for record in records:
        frames = record["frames"]
        senses = [_senses(model, record, frame) for frame in frames]
        candidates += [offered for offered, _ in senses]
        labelled = zip(frames, senses, strict=True)
        facts.append([(f["predicate"], _part(f), n, _place(model, f)) for f, (_, n) in labelled])
        ratings.append([math.nan if (r := f.get("factuality")) is None else r for f in frames])
    return {
        "frames": Ragged.of(facts, 4),
        "factuality_labels": Ragged.of(ratings, dtype=np.float32),
        "sense_candidates": Ragged.of(candidates, 2),
        "labels": Ragged.of([spans for r in records for spans in span_targets(r)], 4),
    }


def _place(model: SrlModel, frame: Frame) -> int:
    """Where its sense is among all the rolesets that the model has."""
    place = model.lexicon.place_of(frame.get("sense"))
    return IGNORED if place is None or place >= model.config.num_senses else place


def _senses(model: SrlModel, record: Record, frame: Frame) -> tuple[list[tuple[int, int]], int]:
    """The rolesets that the predicate is offered, and which of them is right."""
    if borrows_rolesets(model.config, record):
        return [], IGNORED
    _, offer = model.lexicon.offer(record["words"][frame["predicate"]], frame.get("pos"))
    offer = [roleset for roleset in offer if roleset.seen]
    gold = (index for index, c in enumerate(offer) if c.sense == frame.get("sense"))
    return [(c.sense_index, c.kind) for c in offer], next(gold, IGNORED)


def _part(frame: Frame) -> int:
    return PARTS_OF_SPEECH.index(pos) if (pos := frame.get("pos")) else IGNORED


def _predicate_labels(record: Record) -> list[int]:
    if record.get("partial"):
        return [IGNORED] * len(record["words"])
    predicates = {frame["predicate"] for frame in record["frames"]}
    return [int(index in predicates) for index in range(len(record["words"]))]
