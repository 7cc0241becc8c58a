"""The calls and the output of AllenNLP's SRL predictor."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from ..display.segments import segments
from ..loading import load
from ..modeling.inputs import prepare
from ..modeling.record import Record
from ..modeling.replacing import StrPath


class Predictor:
    """Treats each input as one sentence, with verbs and auxiliaries as its only predicates."""

    def __init__(self, pipeline: Any) -> None:
        self._pipeline = pipeline

    @classmethod
    def from_path(
        cls,
        archive_path: StrPath | None = None,
        predictor_name: str | None = None,
        cuda_device: int = -1,
    ) -> "Predictor":
        """Load an hf_srl checkpoint, by default the bundled one. `predictor_name` is unused."""
        if archive_path is not None and os.fspath(archive_path).endswith(".tar.gz"):
            raise ValueError(
                "AllenNLP's own archives cannot be loaded; call Predictor.from_path() for the "
                "bundled model, or pass an hf_srl checkpoint"
            )
        return cls(load(archive_path, device=cuda_device))

    def predict(self, sentence: str) -> dict[str, Any]:
        return self.predict_json({"sentence": sentence})

    def predict_tokenized(self, tokenized_sentence: list[str]) -> dict[str, Any]:
        return self._label([tokenized_sentence])[0]

    def predict_json(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
        texts = (
            prepare({"text": item["sentence"]}, self._pipeline.engine.limits) for item in inputs
        )
        return self._label([[word for s in text for word in s.record["words"]] for text in texts])

    def _label(self, sentences: list[list[str]]) -> list[dict[str, Any]]:
        # A model that never learnt parts of speech cannot filter by them.
        verbs_only = self._pipeline.engine.settings.predicts_pos
        labelled = self._pipeline([{"words": words} for words in sentences], verbs_only=verbs_only)
        return [
            {"verbs": [_verb(record, f) for f in record["frames"]], "words": record["words"]}
            for (record,) in labelled
        ]


def _verb(record: Record, frame: Record) -> dict[str, Any]:
    tags = ["O"] * len(record["words"])
    for span in frame["arguments"]:
        for index in range(span["word_start"], span["word_end"]):
            tags[index] = f"{'B' if index == span['word_start'] else 'I'}-{span['role']}"
    parts = (
        f"[{span['role']}: {text}]" if span else text for span, text in segments(record, frame)
    )
    return {
        "verb": record["words"][frame["predicate"]],
        "description": " ".join(parts),
        "tags": tags,
    }
