"""Labels the requests that arrive together in one batch, and gives each its own answer."""

import queue
import threading
from collections import defaultdict
from concurrent.futures import Future
from typing import Any, NamedTuple

from ..modeling.engine import Engine
from ..modeling.inputs import Pending
from ..modeling.labeller import Labeller

CHARACTERS_PER_ROUND = 50_000
"""A round takes no further request past this, so that its first ones do not wait long."""


class Busy(Exception):
    """The queue is full."""


class BadRequest(Exception):
    """The message says what is wrong with the inputs or the options."""


class Request(NamedTuple):
    inputs: list[Any]
    options: tuple[tuple[str, Any], ...]
    size: int
    answer: Future[list[list[dict[str, Any]]]]


class Batcher:
    """Each thread takes its share of whatever is waiting, so an idle server adds no delay."""

    def __init__(self, engine: Engine, capacity: int, threads: int) -> None:
        self.engine, self.capacity = engine, capacity
        self.waiting: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self.threads = [threading.Thread(target=self._work, daemon=True) for _ in range(threads)]
        for thread in self.threads:
            thread.start()

    def submit(self, inputs: list[Any], options: dict[str, Any], size: int) -> Future[Any]:
        if self.waiting.qsize() >= self.capacity:
            raise Busy
        request = Request(inputs, tuple(sorted(options.items())), size, Future())
        self.waiting.put(request)
        return request.answer

    def close(self) -> None:
        """Finish what is waiting, and stop."""
        for _ in self.threads:
            self.waiting.put(None)
        for thread in self.threads:
            thread.join()

    def _work(self) -> None:
        while (request := self.waiting.get()) is not None:
            groups: dict[Any, list[Request]] = defaultdict(list)
            room = CHARACTERS_PER_ROUND
            while request is not None:
                if request.answer.set_running_or_notify_cancel():
                    groups[request.options].append(request)
                room -= request.size
                request = self._next() if room > 0 else None
            for group in groups.values():
                self._answer(group)

    def _next(self) -> Request | None:
        try:
            if (request := self.waiting.get_nowait()) is None:
                self.waiting.put(None)
            return request
        except queue.Empty:
            return None

    def _answer(self, group: list[Request]) -> None:
        prepared: list[tuple[Request, list[list[Pending]]]] = []
        try:
            for request in group:
                try:
                    labeller = Labeller(self.engine, **dict(request.options))
                    prepared.append((request, _prepared(labeller, request.inputs)))
                except (TypeError, ValueError) as error:
                    request.answer.set_exception(BadRequest(str(error)))
            if prepared:
                labeller.label([s for _, texts in prepared for text in texts for s in text])
        except Exception as error:
            unanswered = [request for request in group if not request.answer.done()]
            for request in unanswered:
                # Alone, only the request that is to blame fails again.
                request.answer.set_exception(error) if len(unanswered) == 1 else self._answer(
                    [request]
                )
            return
        for request, texts in prepared:
            request.answer.set_result([[sentence.record for sentence in text] for text in texts])


def _prepared(labeller: Labeller, inputs: list[Any]) -> list[list[Pending]]:
    texts = []
    for number, item in enumerate(inputs):
        try:
            texts.append(
                labeller.prepare(item, [] if labeller.on_error == "skip" else None, _ignore)
            )
        except (TypeError, ValueError) as error:
            raise ValueError(f"input {number}: {error}") from None
    return texts


def _ignore(warning: str) -> None:
    """The server's log is no place for remarks on a user's text."""
