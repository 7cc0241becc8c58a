"""Labels chunks of documents, reporting the bad ones and going on."""

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from tqdm import tqdm

from ..files.cache import weights_digest
from ..modeling.inputs import Pending, Record, prepare
from ..modeling.prediction import checked_options, label_sentences
from .documents import DOCUMENTS_PER_CHUNK, Document, chunks

logger = logging.getLogger(__name__)


class NothingLabelled(ValueError):
    """Every input was bad, so there is nothing to put in the output's place."""

    def __init__(self) -> None:
        super().__init__("nothing could be labelled, so no output was written")


class Labeller:
    def __init__(
        self, pipeline: Any, verbs_only: bool, threshold: float | None, batch_size: int
    ) -> None:
        self.model = pipeline.model
        self.engine = getattr(pipeline, "engine", pipeline.model)
        self.options = checked_options(self.model, verbs_only, threshold, batch_size)
        self.failures = 0

    def identity(self) -> dict[str, Any]:
        """All that decides the frames, besides the input."""
        config = {
            key: getattr(self.model.config, key) for key in type(self.model.config).__annotations__
        }
        parts = [
            weights_digest(self.model),
            asdict(self.model.lexicon),
            asdict(self.model.word_encoder.static),
            config | {"backbone_config": None},
        ]
        return {
            "model": hashlib.sha256(json.dumps(parts).encode()).hexdigest(),
            "--fast": self.engine is not self.model,
            "--verbs-only": self.options.verbs_only,
            "--threshold": self.options.threshold,
        }

    def label(self, chunk: list[Document]) -> tuple[list[Record], list[str]]:
        """The chunk's labelled sentences, and a message for each thing left out."""
        sentences: list[Pending] = []
        problems = []
        for place, item, _ in chunk:
            errors: list[Exception] = []
            try:
                if isinstance(item, ValueError):
                    raise item
                sentences += prepare(item, self.model.limits, errors.append)
            except (TypeError, ValueError) as error:
                errors.append(error)
            problems += [f"{place}: {error}" for error in errors]
        label_sentences(self.engine, sentences, self.options)
        return [sentence.record for sentence in sentences], problems

    def report(self, problems: list[str]) -> None:
        self.failures += len(problems)
        for problem in problems:
            logger.error("%s", problem)

    def unless_all_failed(self, records: Iterable[Record]) -> Iterator[Record]:
        empty = True
        for record in records:
            empty = False
            yield record
        if empty and self.failures:
            raise NothingLabelled

    def stream(
        self, documents: Iterable[Document], one_by_one: bool, progress: bool
    ) -> Iterator[Record]:
        with tqdm(unit=" documents", disable=None if progress else True) as bar:
            for chunk in chunks(documents, 1 if one_by_one else DOCUMENTS_PER_CHUNK):
                records, problems = self.label(chunk)
                self.report(problems)
                yield from records
                bar.update(len(chunk))
