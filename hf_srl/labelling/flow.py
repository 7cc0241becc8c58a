"""Keeps work flowing: later chunks are split while the engine is still busy with earlier ones."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from itertools import islice
from typing import Any, Generic, TypeVar

from .engine import Answers, Batch, Engine
from .options import Options

Note = TypeVar("Note")
Item = TypeVar("Item")
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
"""Works as `map` does, but perhaps in other processes."""


def answered(
    engine: Engine, groups: Iterable[tuple[Note, list[Batch]]], options: Options
) -> Iterator[tuple[Note, list[Answers]]]:
    """Give the engine the groups' batches as one stream, and deal its answers back to them."""
    waiting: deque[tuple[Note, int, list[Answers]]] = deque()

    def batches() -> Iterator[Batch]:
        for note, group in groups:
            waiting.append((note, len(group), []))
            yield from group

    def complete() -> Iterator[tuple[Note, list[Answers]]]:
        while waiting and len(waiting[0][2]) == waiting[0][1]:
            note, _, own = waiting.popleft()
            yield note, own

    stream: Any = engine.answers(batches(), options)
    with closing(stream):
        for answers in stream:
            # A group that has no batches is complete before any answer comes.
            yield from complete()
            waiting[0][2].append(answers)
            yield from complete()
    yield from complete()


def in_parts(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, size)), [])


def ahead(submit: Callable[[Item], Future[Any]], items: Iterable[Item], most: int) -> Iterator[Any]:
    """Yield each item's result in order, with up to `most` of the items under way."""
    futures: deque[Future[Any]] = deque()
    for item in items:
        futures.append(submit(item))
        if len(futures) >= most:
            yield futures.popleft().result()
    while futures:
        yield futures.popleft().result()


class UntilFailure(Generic[Item]):
    """An iterator that ends where its source fails, so that the work read ahead is not lost."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items = iter(items)
        self._failure: Exception | None = None

    def __iter__(self) -> "UntilFailure[Item]":
        return self

    def __next__(self) -> Item:
        try:
            return next(self._items)
        except StopIteration:
            raise
        except Exception as error:
            self._items, self._failure = iter(()), error
            raise StopIteration from None

    def raise_failure(self) -> None:
        if self._failure is not None:
            raise self._failure
