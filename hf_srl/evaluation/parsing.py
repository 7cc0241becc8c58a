"""Runs a forest model's parser on gold sentences, and scores its trees."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import torch

from ..modeling.forest_chart import Chart
from ..modeling.inputs import Record, prepare
from ..modeling.labelling import open_frames
from ..modeling.prediction import checked_options, length_batches
from ..modeling.senses import choose_senses
from ..modeling.trees import Node, parse_tree
from .counts import Counts

UNSCORED_TAGS = frozenset({",", ":", "``", "''", "."})


@torch.inference_mode()
def parsed(model: Any, gold: Sequence[Record]) -> Iterator[tuple[Record, Record, Chart]]:
    """Shortest first: each gold sentence, the model's record of it, and its chart.

    The record has a frame for each gold predicate, as the classifier meets it: with the model's
    own lemma and sense, and no arguments yet.
    """
    options, encode = checked_options(model), model.word_encoder
    lengths = encode.lengths([record["words"] for record in gold])
    for indices in length_batches(lengths, model.subwords_per_batch, options.batch_size):
        records = [gold[index] for index in indices]
        batch = [prepare(_as_input(record), model.limits)[0] for record in records]
        sentences, found = open_frames(model, batch, encode([r["words"] for r in records]), options)
        if found:
            choose_senses(model, sentences, batch, found)
        charts = model.decoder.parser.charts(sentences)
        yield from zip(records, (pending.record for pending in batch), charts, strict=True)


def _as_input(record: Record) -> Record:
    return {"words": record["words"], "predicates": [f["predicate"] for f in record["frames"]]}


def bracket_counts(gold: Record, chart: Chart) -> Counts:
    """The best tree's labelled brackets, by evalb's usual rules: no punctuation, PRT as ADVP."""
    wanted = parse_tree(gold["tree"], len(gold["words"]))
    ((found, _),) = chart.k_best(1)
    return compare_brackets(wanted, found)


def compare_brackets(gold: Node, predicted: Node) -> Counts:
    places = [0, *accumulate(tag not in UNSCORED_TAGS for tag in gold.tags())]
    wanted, found = (
        Counter(
            ("ADVP" if node.label == "PRT" else node.label, places[node.start], places[node.end])
            for node in tree.top_down()[1:]
            if node.children and places[node.start] < places[node.end]
        )
        for tree in (gold, predicted)
    )
    correct = (wanted & found).total()
    return Counts(correct, found.total() - correct, wanted.total() - correct)
