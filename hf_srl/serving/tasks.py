"""One request's work: from its inputs to sentences, and from their frames to its answer."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from typing import Any

from ..labelling.host import LabelledDocument, SplitDocument
from ..labelling.labeller import Labeller
from ..labelling.options import DECODER_OPTIONS
from ..outputs.display.json_pieces import json_array, json_object, json_values
from ..outputs.display.meanings import Explainer
from ..outputs.writing.kinds import ROW_KINDS
from ..record.types import Record
from .schema import Body, Parameters, Refusal, ServerLimits

SECONDS_PER_BYTE = 5e-5
"""This is a little more than prose takes, so that most tasks never cost more than their guess."""
SECONDS_PER_SQUARED_WORD = SECONDS_PER_BYTE / 4
"""A long sentence takes long steps, which must be known before they begin."""
SECONDS_OF_A_SEARCH = 1.0
"""A decoder's own options, such as `k_best`, can make one step long even for a short sentence."""
BRIEF_BYTES, BRIEF_SENTENCES, BRIEF_WORDS = 800, 2, 60
"""Only a task this small shares a batch, since all tasks of a batch wait for the slowest."""


class Task(ABC):
    def __init__(self, options: dict[str, Any], size: int, limits: ServerLimits) -> None:
        self.options, self.limits = options, limits
        searches = any(options.get(name) is not None for name in DECODER_OPTIONS)
        self.guess = size * SECONDS_PER_BYTE + searches * SECONDS_OF_A_SEARCH
        self.shares = size <= BRIEF_BYTES
        self.texts: list[SplitDocument] = []
        self.progress: tuple[str, float | None] = "waiting", None
        """The stage that the task is in, and how much of that is done if that is known."""
        self.pause: Callable[[], bool] = lambda: True
        self.answer: Future[bytes] = Future()
        """This future is never marked as running, so that it can be cancelled at any stage."""

    @abstractmethod
    def split(self, labeller: Labeller) -> None:
        """Pass each input to `add_text`."""

    @abstractmethod
    def pieces(self, labelled: list[LabelledDocument]) -> Iterator[str]:
        """The answer, in pieces so small that the task can pause or stop between them."""

    def prepare(self, labeller: Labeller) -> None:
        self.texts, self._repeated = [], 0
        self.split(labeller)
        squares = sum(length**2 for length in self._lengths())
        self.guess = max(self.guess, squares * SECONDS_PER_SQUARED_WORD)

    def add_text(self, labeller: Labeller, item: Any) -> SplitDocument:
        self.carry_on()
        each = _bytes_in_each_sentence(item)
        text = item.get("text") if each and item.get("words") is None else None
        room = self.limits.max_answer_bytes - self._repeated
        if isinstance(text, str) and each * len(text) > room:
            # Every sentence copies the id and the meta, which could fill the memory. So the
            # sentences are first counted without them.
            self._check_size(self._repeated + each * len(labeller.host.split(text).sentences))
        self.texts.append(document := labeller.host.split(item))
        self._repeated += each * len(document.sentences)
        return document

    def is_brief(self) -> bool:
        lengths = self._lengths()
        return len(lengths) <= BRIEF_SENTENCES and sum(lengths) <= BRIEF_WORDS

    def _lengths(self) -> list[int]:
        return [len(s.record["words"]) for text in self.texts for s in text.sentences]

    def encode(self, labelled: list[LabelledDocument]) -> bytes:
        content = bytearray()
        for piece in self.pieces(labelled):
            self.carry_on()
            self._check_size(len(content) + len(piece))
            content += piece.encode()
        return bytes(content)

    def carry_on(self) -> None:
        """Let cheaper work go first, and stop if the client has gone. Hold no lock meanwhile."""
        self.pause()
        if self.answer.cancelled():
            raise CancelledError

    def _check_size(self, size: int) -> None:
        if size > (limit := self.limits.max_answer_bytes):
            raise Refusal(
                413,
                f"the answer would be past the limit of {limit:,} bytes; send "
                'less text, or a smaller "id" and "meta", which every sentence and event repeats',
            )


class JsonTask(Task):
    """A program's request, which is answered as the pipeline would answer it."""

    def __init__(
        self, body: Body, size: int, explainer: Explainer | None, limits: ServerLimits
    ) -> None:
        self.parameters = body.parameters or Parameters()
        if self.parameters.explain and explainer is None:
            raise Refusal(422, "explain needs the server to be started with --frames")
        super().__init__(self.parameters.labeller_options(), size, limits)
        self.explainer = explainer if self.parameters.explain else None
        self.several = isinstance(body.inputs, list)
        self.inputs: list[Any] = body.inputs if self.several else [body.inputs]
        self.warnings: list[str] = []

    def split(self, labeller: Labeller) -> None:
        self.warnings = []
        for number, item in enumerate(self.inputs):
            name, document = f"input {number}: ", self.add_text(labeller, item)
            self.warnings += [name + note for note in document.notes]
            for problem in document.problems:
                if labeller.host.is_fatal(problem):
                    raise Refusal(422, f"{name}{problem}")
                self.warnings.append(f"skipped: {name}{problem}")

    def pieces(self, labelled: list[LabelledDocument]) -> Iterator[str]:
        results = (self._result(text.records, self.parameters.output) for text in labelled)
        outputs = json_array(results) if self.several else next(results)
        if self.parameters.warnings:
            return json_object(outputs=outputs, warnings=json_values(self.warnings))
        return outputs

    def _result(self, records: list[Record], output: str) -> Iterator[str]:
        """The rows are made here and not by the labeller, so that the task can pause among them."""
        if output == "both":
            return json_object(**{own: self._result(records, own) for own in ("frames", "events")})
        if output == "frames":
            return json_values(self.explainer(records) if self.explainer else records)
        return json_values(found.row for found in ROW_KINDS[output].find(records))


def _bytes_in_each_sentence(item: Any) -> int:
    """The most bytes of id, meta and section meta that one of the input's sentences can repeat."""
    if not isinstance(item, dict):
        return 0
    sections = item["sections"] if isinstance(item.get("sections"), list) else []
    own = sum(len(json.dumps(item[key], default=str)) for key in ("id", "meta") if key in item)
    return own + max((len(json.dumps(section, default=str)) for section in sections), default=0)
