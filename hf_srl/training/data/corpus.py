"""A corpus that is encoded once, so that making a batch is a few gathers from flat arrays."""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor

from ...labelling.flow import in_parts
from ...network.layers import IGNORED
from ...network.model import SrlModel
from ...record.types import Record
from .encoding import encoded
from .frozen_features import CachingWordEncoder
from .ragged import Ragged
from .shapes import Padding, Sizes

Batch = dict[str, Tensor]
SENTENCES_PER_PART = 1000
BY_WORD = {"predicate_labels": IGNORED, "word_labels": IGNORED, "static_ids": 0}
"""The columns that have a value for each word, and what each is padded with."""


class EncodedCorpus:
    def __init__(self, model: SrlModel, records: Iterable[Record]) -> None:
        parts = [encoded(model, part) for part in in_parts(records, SENTENCES_PER_PART)]
        self.columns = {name: Ragged.joined([p[name] for p in parts]) for name in parts[0]}
        self.word_encoder, self.own_targets = model.word_encoder, list(model.own_targets([]))
        self.reads_predicates = model.reads_predicates

    def sizes(self) -> Sizes:
        columns, words = self.columns, self.columns["predicate_labels"].lengths
        windows = columns.get("windows") or Ragged(words, np.ones_like(words))
        return Sizes(
            costs=words * (columns["frames"].lengths * self.reads_predicates).clip(min=1),
            words=words,
            windows=windows.lengths,
            subwords=np.maximum.reduceat(windows.values, windows.starts),
            frames=columns["frames"].lengths,
            spans=int(columns["labels"].lengths.max(initial=0)),
            candidates=int(columns["sense_candidates"].lengths.max(initial=0)),
        )

    def batch(self, numbers: Sequence[int], shape: Padding) -> Batch:
        """These sentences as `SrlModel.forward` takes them, padded to at least `shape`."""
        rows, columns = np.array(numbers), self.columns
        mask = columns["predicate_labels"].mask(rows, shape.rows, shape.words)
        arrays, (height, width) = {"word_mask": mask, **self._frames(rows, shape)}, mask.shape
        for name in BY_WORD.keys() & columns.keys():
            arrays[name] = columns[name].padded(rows, height, width, BY_WORD[name])
        for name in self.own_targets:
            arrays[name] = columns[name].padded(rows, 0, 0, IGNORED)
        if isinstance(self.word_encoder, CachingWordEncoder):
            kept = columns["frozen"].values[rows].tolist()
            arrays["frozen_features"] = self.word_encoder.features_of(kept, height, width)
        elif "input_ids" in columns:
            arrays |= self._subwords(rows, mask, shape)
        return {name: torch.from_numpy(arrays[name]) for name in sorted(arrays)}

    def _subwords(
        self, rows: np.ndarray, mask: np.ndarray, shape: Padding
    ) -> dict[str, np.ndarray]:
        ids, windows = self.columns["input_ids"], self.columns["windows"]
        room = windows.places(rows), shape.windows, shape.subwords
        attended = ids.mask(*room)
        attended[:, 0] = True  # Some backbones cannot read a row that is wholly padding.
        firsts = self.columns["first_subwords"].padded(rows, len(mask), mask.shape[1], 0)
        counts = windows.lengths[rows]
        firsts[: len(rows), :, 0] += (counts.cumsum() - counts)[:, None]
        return {
            "input_ids": ids.padded(*room, self.word_encoder.padding),
            "attention_mask": attended.astype(np.int64),
            "first_subwords": (firsts[..., 0] * attended.shape[1] + firsts[..., 1]) * mask,
        }

    def _frames(self, rows: np.ndarray, shape: Padding) -> dict[str, np.ndarray]:
        columns, frames = self.columns, self.columns["frames"]
        places = frames.places(rows)
        height = max(shape.frames, len(places))

        def filled(values: np.ndarray, filling: float, dtype: type = np.int64) -> np.ndarray:
            table: np.ndarray = np.full((height, *values.shape[1:]), filling, dtype)
            table[: len(values)] = values
            return table

        words, parts, senses, rolesets = frames.values[places].T
        owners = np.arange(len(rows)).repeat(frames.lengths[rows])
        ratings = columns["factuality_labels"].values[places]
        return {
            "predicates": filled(np.stack([owners, words], 1), -1),
            "pos_labels": filled(parts, IGNORED),
            "sense_labels": filled(senses, IGNORED),
            "roleset_labels": filled(rolesets, IGNORED),
            "factuality_labels": filled(ratings, np.nan, np.float32),
            "labels": columns["labels"].padded(places, height, shape.spans, -1),
            "sense_candidates": columns["sense_candidates"].padded(
                places, height, shape.candidates, -1
            ),
        }
