"""The labeller, which owns a request and takes it through the stages."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib import import_module
from itertools import count
from typing import Any, TypeVar

from .collector import collector_paused
from .engine import Engine
from .flow import UntilFailure, answered
from .host import Host, LabelledDocument, SplitDocument
from .options import checked_options

CHARACTERS_PER_WORD = 6
CHARACTERS_PER_INPUT = 30
"""Each input counts for this much beside its text, so that empty inputs also fill a chunk."""
FIRST_CHUNK_CHARACTERS = 4000
"""A stream's first chunk is small, so that its first result comes soon."""

Result = TypeVar("Result")
Task = tuple[Sequence[Any], Callable[[list[LabelledDocument]], Result]]
"""A chunk of inputs, and what makes its result, in whichever process has built its records."""


class Labeller:
    """Labels with one engine and one set of options, which `SrlModel.predict` describes."""

    def __init__(self, engine: Engine, **options: Any) -> None:
        self.engine, self.options = engine, checked_options(engine.settings, options)
        engine.check_decoding(self.options.decoding)
        self.host = Host(engine, self.options)
        self._output = partial(_with_output, _row_maker(self.options.output))

    def __call__(self, inputs: Any) -> Any:
        """Label one input or several. Several that have no length are labelled lazily."""
        is_collection = isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")
        if isinstance(inputs, str | bytes | Mapping) or not is_collection:
            return self._reported(self._output(self.label([self.host.split(inputs)]))[0], "")
        if hasattr(inputs, "columns"):
            raise TypeError('pass one column of the table, such as table["text"]')
        if hasattr(inputs, "__len__"):
            return list(self._stream(inputs, lazily=False))
        return self._stream(inputs, lazily=True)

    def label(self, documents: Sequence[SplitDocument]) -> list[LabelledDocument]:
        """Label documents that `host.split` made."""
        chunk, batches = self.host.encode(documents)
        return self.host.finish(chunk, list(self.engine.answers(batches, self.options)))

    def label_chunks(self, tasks: Iterable[Task[Result]]) -> Iterator[Result]:
        """Label chunks of inputs, in order. What a chunk gives does not depend on the others."""

        def begun() -> Iterator[Any]:
            for items, then in tasks:
                chunk, batches = self.host.begin(items)
                yield (chunk, then), batches

        for (chunk, then), answers in answered(self.engine, begun(), self.options):
            # Records that only make rows are then gone before the collector could walk them.
            with collector_paused():
                result = then(self.host.finish(chunk, answers))
            yield result

    def _stream(self, inputs: Iterable[Any], lazily: bool) -> Iterator[list[Any]]:
        """Yield each input's sentences. If the inputs' iterator fails, raise after all results."""
        remaining, numbers = UntilFailure(inputs), count()

        def chunk(most_characters: int) -> list[Any]:
            items, size = [], 0
            for item in remaining:
                items.append(item)
                if (size := size + _size_of(item)) >= most_characters:
                    break
            return items

        def results(chunks: Iterable[list[Any]]) -> Iterator[list[Any]]:
            for documents in self.label_chunks((items, self._output) for items in chunks):
                for document in documents:
                    yield self._reported(document, f"input {next(numbers)}: ")

        if lazily:
            yield from results([chunk(FIRST_CHUNK_CHARACTERS)])
        yield from results(iter(lambda: chunk(self.host.batching.characters), []))
        remaining.raise_failure()

    def _reported(self, document: LabelledDocument, name: str) -> list[Any]:
        for note in document.notes:
            warnings.warn(note, stacklevel=2)
        for problem in document.problems:
            if self.host.is_fatal(problem):
                raise type(problem)(f"{name}{problem}")
            warnings.warn(f"skipped: {name}{problem}", stacklevel=2)
        return document.records


def _row_maker(output: str) -> Callable[[list[Any]], Iterable[Any]]:
    if output == "frames":
        return iter
    try:
        # A checkpoint's own code does not hold the rules for rows, so they are found by name.
        return getattr(import_module("hf_srl"), output)
    except ModuleNotFoundError as error:
        raise ImportError(f'output="{output}" needs the library hf_srl; install it') from error


@collector_paused()
def _with_output(
    make_rows: Callable[[list[Any]], Iterable[Any]], documents: list[LabelledDocument]
) -> list[LabelledDocument]:
    return [document._replace(records=list(make_rows(document.records))) for document in documents]


def _size_of(item: Any) -> int:
    """About how many characters an input has, before anything about it is checked."""
    if isinstance(item, Mapping):
        if hasattr(words := item.get("words"), "__len__"):
            return CHARACTERS_PER_INPUT + CHARACTERS_PER_WORD * len(words)  # type: ignore[arg-type]
        item = item.get("text")
    return CHARACTERS_PER_INPUT + (len(item) if isinstance(item, str) else 0)
