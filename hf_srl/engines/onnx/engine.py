"""The ONNX engine: the whole network in 8 bits, with neither torch nor transformers."""

import json
import threading
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from ...checkpoints.eight_bits import unpacked
from ...checkpoints.folder import (
    LEXICON_FILE,
    RESOLVER_FILE,
    STATIC_WORDS_FILE,
    TOKENIZER_FILE,
    read_json,
)
from ...checkpoints.migrations import current_lexicon
from ...labelling.answering import answer
from ...labelling.arrays import NUMPY
from ...labelling.engine import (
    Answers,
    Batch,
    Batching,
    Nearest,
    Predicates,
    Reading,
    Span,
    TagScores,
)
from ...labelling.flow import ahead
from ...labelling.inputs import Limits
from ...labelling.marking import marked_sentences
from ...labelling.options import Options
from ...languages.choosing import language_for
from ...languages.language import PronounResolver
from ...text.subwords import StaticWords, Vocabulary, WordEncoder
from ..cores import usable_cores
from .cache import Parts
from .sessions import opened
from .source import SourceCheckpoint

SUBWORDS_PER_PASS = 224
WORDS_PER_PASS = 448
"""Passes of these sizes keep their activations in a core's cache."""
PASS_COST = 16
"""Starting a pass costs about as much as this many words or subwords."""
MOST_THREADS = 6
"""About a sixth of the work is Python, so further threads would only wait for each other."""
BATCHES_AHEAD = 4
"""Each thread has this many batches queued, to keep it busy while the caller builds records."""
KEPT_BYTES = 30_000_000
"""Once glibc has freed a block of this size, it reuses smaller ones and does not map each anew."""
TRANSITIONS = "decoder.transitions.weight"
WORDINGS = "encoder.wordings"


class States(NamedTuple):
    words: np.ndarray
    summary: np.ndarray
    mask: np.ndarray


def passes(lengths: np.ndarray, budget: int) -> Iterator[tuple[list[int], int]]:
    """Group rows of like length into passes, and give each pass with its greatest length.

    A row joins a pass only if the padding that it causes costs less than starting another.
    """
    rows: list[int] = []
    longest = 0
    for length, row in sorted(zip(lengths.tolist(), range(len(lengths)), strict=True)):
        padding = len(rows) * (length - longest)
        if rows and ((len(rows) + 1) * length > budget or padding > PASS_COST):
            yield rows, longest
            rows = []
        rows.append(row)
        longest = length
    yield rows, longest


class OnnxEngine:
    """Runs a tagger's graphs. `TorchDecodingEngine` adds the other decoders."""

    limits = Limits()
    batching = Batching(characters=60_000, subwords=1280)

    def __init__(self, source: SourceCheckpoint, parts: Parts) -> None:
        self.source, self.parts, self.settings = source, parts, source.settings()
        self.threads: int | None = None
        """By default, one for each core that the process may use."""
        self.lexicon = current_lexicon(read_json(source.file(LEXICON_FILE)), self.settings.language)
        self.resolver: PronounResolver | None = None
        if self.settings.pronoun_resolver:
            language = language_for(self.settings.language)
            self.resolver = language.load_resolver(source.file(RESOLVER_FILE))
        static = read_json(source.folder / STATIC_WORDS_FILE) if self.settings.static_size else {}
        if vocabulary := json.loads(parts["about"])["vocabulary"]:
            tokenizer = source.file(TOKENIZER_FILE).read_text(encoding="utf-8")
            vocabulary = Vocabulary(tokenizer, *vocabulary)
        self.word_encoder = WordEncoder(
            vocabulary, StaticWords(**static), self.settings.drops_blank_subwords
        )
        weights = source.weights()
        self.transitions = unpacked(weights, TRANSITIONS) if TRANSITIONS in weights else None
        self.wordings = weights.get(WORDINGS)
        self.graphs = opened(parts, weights)
        np.empty(KEPT_BYTES, np.uint8)  # It is made only to be freed.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.source, self.parts)

    def check_decoding(self, decoding: Mapping[str, Any]) -> None:
        """Taggers have no options of their own."""

    def answers(self, batches: Iterable[Batch], options: Options) -> Iterator[Answers]:
        """Answer several batches at once, each on one thread.

        That is quicker than giving all cores to each product, and it hides the time spent in
        Python.
        """
        remaining = iter(batches)
        first = list(islice(remaining, 2))
        threads = self.threads or min(MOST_THREADS, usable_cores()) if len(first) > 1 else 1
        if threads == 1:
            yield from (answer(self, batch, options) for batch in chain(first, remaining))
            return
        # Only this thread hears Ctrl-C, so the others ask it between their passes.
        stopped, wanted = threading.Event(), options.is_wanted or (lambda: True)
        options = replace(options, is_wanted=lambda: not stopped.is_set() and wanted())
        pool = ThreadPoolExecutor(threads)
        try:
            submit = partial(pool.submit, partial(answer, self, options=options))
            yield from ahead(submit, chain(first, remaining), BATCHES_AHEAD * threads)
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)

    def read(self, inputs: Mapping[str, np.ndarray]) -> Reading:
        inputs = dict(inputs)
        if "backbone" in self.graphs:
            ids, mask = inputs["input_ids"], inputs["attention_mask"]
            places = inputs["first_subwords"]
            inputs["features"] = self._read_subwords(ids, mask, np.zeros_like(ids), places)
        graph = self.graphs["sentences"]
        scores = dict(zip(graph.outputs, graph(**inputs), strict=True))
        states = States(scores.pop("words"), scores.pop("summary"), inputs["word_mask"])
        return Reading(states, **scores)

    def _read_subwords(
        self, ids: np.ndarray, mask: np.ndarray, marks: np.ndarray, places: np.ndarray
    ) -> np.ndarray:
        """The backbone's vectors at these places, which are counted through the rows."""
        is_wanted, numbers = np.zeros(ids.shape, bool), np.arange(ids.size).reshape(ids.shape)
        is_wanted.flat[places] = True
        vectors, done = [], []
        for rows, length in passes(mask.sum(1), SUBWORDS_PER_PASS):
            part = rows, slice(length)
            if len(wanted := np.flatnonzero(is_wanted[part])):
                given = {"input_ids": ids[part], "mask": mask[part], "marks": marks[part]}
                vectors.append(self.graphs["backbone"](**given, wanted=wanted)[0][0])
                done.append(numbers[part].take(wanted))
        finished, order = np.concatenate(done), np.zeros(ids.size, np.intp)
        order[finished] = np.arange(len(finished))
        return np.concatenate(vectors)[order[places]]

    def score_senses(
        self, reading: Reading, rows: np.ndarray, words: np.ndarray, candidates: np.ndarray
    ) -> np.ndarray:
        summaries = reading.states.summary[rows, words]
        return self.graphs["senses"](summaries=summaries, candidates=candidates)[0]

    def nearest_rolesets(self, reading: Reading, rows: np.ndarray, words: np.ndarray) -> Nearest:
        return Nearest(*self.graphs["rolesets"](summaries=reading.states.summary[rows, words]))

    def find_arguments(
        self, batch: Batch, reading: Reading, predicates: Predicates, decoding: Mapping[str, Any]
    ) -> TagScores | list[list[Span]]:
        return TagScores(self.read_predicates(batch, reading, predicates), self.transitions)

    def read_predicates(self, batch: Batch, reading: Reading, predicates: Predicates) -> np.ndarray:
        """`[predicates, words, size]` tag scores, or states for another decoder."""
        owners, positions, starts, mask, candidates, *_ = predicates
        summaries = reading.states.summary[owners, positions]
        features = np.zeros((*mask.shape, 0), np.float32)
        if self.settings.predicate_aware:
            marked = marked_sentences(
                batch.inputs, predicates, self.wordings, self.word_encoder, NUMPY
            )
            subwords = self._read_subwords(
                marked.input_ids, marked.mask * 1, marked.marks, marked.places
            )
            features = subwords * marked.is_read[..., None]
        output = None
        for rows, length in passes(mask.sum(1), WORDS_PER_PASS):
            window = starts[rows, None] + np.arange(length)
            (states,) = self.graphs["predicates"](
                words=reading.states.words[owners[rows, None], window],
                mask=mask[rows, :length],
                summaries=summaries[rows],
                positions=positions[rows] - starts[rows],
                candidates=candidates[rows],
                features=features[rows, :length],
            )
            if output is None:
                output = np.zeros((*mask.shape, states.shape[2]), states.dtype)
            output[rows, :length] = states
        assert output is not None
        return output
