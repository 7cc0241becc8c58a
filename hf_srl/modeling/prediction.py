"""From inputs to labelled sentences: streaming, and batching by length."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from numbers import Integral, Real
from typing import Any

from .decoder_forest import forest_settings
from .inputs import Limits, Pending, Record, prepare
from .labelling import Options, label_batch

BATCH_SIZE = 64
SENTENCES_PER_SORT = 2048
"""How far a stream is read ahead, so that sentences of like length can share a batch."""


def predict(model: Any, inputs: Any, options: Options) -> Any:
    """The body of `SrlModel.predict`."""
    if isinstance(inputs, str | bytes | Mapping) or not _is_collection(inputs):
        return next(_stream(model, [prepare(inputs, model.limits)], options))
    if hasattr(inputs, "columns"):
        raise TypeError('pass one column of the table, such as table["text"]')
    documents = _prepare_each(inputs, model.limits)
    if hasattr(inputs, "__len__"):
        return list(_stream(model, documents, options))
    return _stream(model, documents, options, start_small=True)


def checked_options(
    model: Any,
    verbs_only: bool = False,
    threshold: float | None = None,
    batch_size: int | None = None,
    **forest: float | None,
) -> Options:
    batch_size = BATCH_SIZE if batch_size is None else batch_size
    if threshold is not None and (not isinstance(threshold, Real) or not 0 <= threshold <= 1):
        raise ValueError(f"threshold must be a number from 0 to 1, not {threshold!r}")
    if not isinstance(batch_size, Integral) or batch_size < 1:
        raise ValueError(f"batch_size must be a positive whole number, not {batch_size!r}")
    if verbs_only and not model.config.predicts_pos:
        raise ValueError('verbs_only needs a model whose training data gave each frame a "pos"')
    return Options(verbs_only, threshold, batch_size, forest_settings(model.config, **forest))


def _is_collection(inputs: Any) -> bool:
    return isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")


def _prepare_each(inputs: Iterable[Any], limits: Limits) -> Iterator[list[Pending]]:
    for number, item in enumerate(inputs):
        try:
            yield prepare(item, limits)
        except (TypeError, ValueError) as error:
            raise type(error)(f"input {number}: {error}") from None


def _stream(
    model: Any, documents: Iterable[list[Pending]], options: Options, start_small: bool = False
) -> Iterator[list[Record]]:
    """Label documents in groups. With `start_small`, the first result comes after one batch."""
    waiting: list[list[Pending]] = []
    bulk = max(options.batch_size, SENTENCES_PER_SORT)
    size, limit = 0, options.batch_size if start_small else bulk

    def flush() -> list[list[Record]]:
        label_sentences(model, [sentence for document in waiting for sentence in document], options)
        return [[sentence.record for sentence in document] for document in waiting]

    for document in documents:
        waiting.append(document)
        size += max(1, len(document))
        if size >= limit:
            yield from flush()
            waiting, size, limit = [], 0, bulk
    yield from flush()


def label_sentences(model: Any, sentences: Sequence[Pending], options: Options) -> None:
    """Fill in each record's frames."""
    todo = [s for s in sentences if s.record["words"] and s.predicates != []]
    if not model.config.detects_predicates and any(s.predicates is None for s in todo):
        raise ValueError(
            "this model was trained without the predicate loss, so it cannot find predicates; "
            'pass {"words": [...], "predicates": [...]}'
        )
    lengths = model.word_encoder.lengths([sentence.record["words"] for sentence in todo])
    budget = model.subwords_per_batch * (1 if model.device.type == "cpu" else 16)

    def job(indices: list[int]) -> Callable[[], None]:
        batch = [todo[index] for index in indices]
        tensors = model.word_encoder([sentence.record["words"] for sentence in batch])
        return partial(label_batch, model, batch, tensors, options)

    # Long sentences have the most predicates. They go first, so that workers finish together.
    batches = reversed(list(length_batches(lengths, budget, options.batch_size)))
    was_training = model.training
    if was_training:
        model.eval()
    try:
        model.run_all(map(job, batches))
    finally:
        if was_training:
            model.train()


def length_batches(lengths: Sequence[int], budget: int, most: int) -> Iterator[list[int]]:
    """Group indices, shortest first, so that rows times the longest row stays within `budget`."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) == most or (len(batch) + 1) * lengths[index] > budget):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
