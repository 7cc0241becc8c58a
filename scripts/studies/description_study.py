"""Compares the rules for descriptions with the pronoun resolver, taught to follow them too.

The shipped resolver goes on learning from GUM's training documents, in which each phrase such as
"the company" stands as one more pronoun. The scoreboard then counts the names that it gives: on
the training documents by cross-validation, and on the dev documents after learning from them all.
"""

# ruff: noqa: E402
import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
import torch

# The resolver's training and the scoreboard are in other folders of scripts.
sys.path[:0] = [str(Path(__file__).parents[1] / folder) for folder in ("", "scoring")]

from pronouns.corpus import sentence_starts
from pronouns.examples import Example, Goal, example_from
from pronouns.learning import Learner, Settings, improve
from scoreboard.board import Board
from scoreboard.sections import descriptions

import hf_srl
from hf_srl.extraction.naming.descriptions import Descriptions
from hf_srl.extraction.word_classes.naming import DESCRIBING_DETERMINERS
from hf_srl.files.showing import markdown_table
from hf_srl.languages.english.names import TypedName
from hf_srl.languages.english.pronouns.chains import follow_chains
from hf_srl.languages.english.pronouns.features import Features
from hf_srl.languages.english.pronouns.mentions import NEUTER, PLURAL, Referrer, find_mentions
from hf_srl.languages.english.pronouns.resolver import Resolver
from hf_srl.record.types import Record

LEADS = (0.4, 0.8, 0.95)
Guesses = dict[tuple[int, int], tuple[TypedName, float]]
"""A name and its lead, by the identity of a sentence's words and a noun's place among them."""


class Chains(NamedTuple):
    """A document's records and mentions, and GUM's entities in it."""

    records: list[Record]
    mentions: list[Referrer]
    entities: list[dict[str, Any]]


class KeepingBoard(Board):
    """Gives the same records each time, so that guesses can be looked up by their identity."""

    kept: list[list[Record]] | None = None

    def labelled(self, documents: Sequence[Any]) -> list[list[Record]]:
        self.kept = self.kept or super().labelled(documents)
        return self.kept


def with_descriptions(records: list[Record]) -> list[Referrer]:
    mentions = find_mentions(records)
    for number, mention in enumerate(mentions):
        record = records[mention.sentence]
        below = zip(record["words"], record["heads"], strict=True)
        is_definite = any(
            h == mention.head and w.lower() in DESCRIBING_DETERMINERS for w, h in below
        )
        if is_definite and not (mention.kind or mention.name_type) and mention.alias == number:
            mention.kind = PLURAL if record["tags"][mention.head].endswith("S") else NEUTER
    return mentions


def goals(chains: Chains) -> Iterator[tuple[int, Goal, float]]:
    """A mention of someone already named must reach the name, and any other must reach none."""
    starts, mentions = sentence_starts({"sentences": chains.records}), chains.mentions
    entity_at: dict[int, int] = {}
    for number, entity in enumerate(chains.entities):
        for start, end, _, kind in entity["mentions"]:
            entity_at |= dict.fromkeys(range(start, end) if kind == "name" else (), number)
    entity_at |= {m[2]: n for n, entity in enumerate(chains.entities) for m in entity["mentions"]}
    entities = [entity_at.get(starts[m.sentence] + m.head) for m in mentions]
    nouns = [n for n, mention in enumerate(mentions) if not mention.kind]
    names = {n for n in nouns if mentions[mentions[n].alias].name_type}
    for number, mention in enumerate(mentions):
        if mention.kind:
            own = entities[number]
            named = frozenset(n for n in names if own is not None and entities[n] == own)
            is_named = any(n < number for n in named)
            yield number, named if is_named else frozenset(nouns) - names, 1.0


def _example(chains: Chains, rows: dict[str, int]) -> Example:
    records, mentions, _ = chains
    wanted = list(goals(chains))
    example = example_from(Features(records, mentions, rows), mentions, wanted)
    # A chain that should reach no name may as well end at once.
    ends = dict.fromkeys(goal for _, goal, _ in wanted)
    empty = [not any(mentions[mentions[n].alias].name_type for n in goal) for goal in ends]
    return example._replace(empty=np.array(empty))


def taught(shipped: Resolver, documents: Sequence[Chains], settings: Settings) -> Resolver:
    rows = {word: row for row, word in enumerate(shipped.vocabulary)}
    examples = [_example(document, rows) for document in documents]
    torch.manual_seed(settings.seed)
    weights = {name: torch.tensor(weight) for name, weight in shipped.weights.items()}
    network = Learner(weights["words"] * weights["word_scales"], examples[0].pairs, settings)
    torch.nn.init.eye_(network.projection.weight)
    network.layers.load_state_dict({name: weights[name].t() for name in network.weights()})
    return Resolver(improve(network, examples, settings).exported(), shipped.vocabulary, 0)


def guesses(resolver: Resolver, documents: Sequence[Chains]) -> Guesses:
    rows, found = {word: row for row, word in enumerate(resolver.vocabulary)}, {}
    for records, mentions, _ in documents:
        steps = resolver.steps(Features(records, mentions, rows))
        for number, noun, _, lead in follow_chains(mentions, steps):
            own, other = mentions[number], mentions[noun]
            if other.name_type:
                text = " ".join(records[other.sentence]["words"][other.start : other.end])
                key = id(records[own.sentence]["words"]), own.head
                found[key] = TypedName(text, other.name_type), lead
    return found


def scored(board: Board, found: Guesses, lead: float, after_rules: bool) -> list[str]:
    by_rules = Descriptions.name_of

    def name_of(self: Descriptions, sentence: Any, noun: int) -> TypedName | None:
        name, own_lead = found.get((id(sentence.record["words"]), noun), (None, 0))
        learnt = self._names.counted_as(name) if name and own_lead >= lead else None
        return (after_rules and by_rules(self, sentence, noun)) or learnt

    with patch.object(Descriptions, "name_of", name_of):
        return [f"{figure.right} of {figure.total}" for figure in descriptions.score(board)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_dir", type=Path, help="a folder with the corpora's archives")
    parser.add_argument("--cache", type=Path, help="keeps the model's records for the next run")
    parser.add_argument("--folds", type=int, default=4)
    parser.add_argument("--epochs", type=int, default=24)
    parser.add_argument("--learning_rate", type=float, default=3e-3)
    arguments = parser.parse_args()
    settings = Settings(
        epochs=arguments.epochs, learning_rate=arguments.learning_rate, agreement_weight=0
    )
    shipped = hf_srl.load(fast=True).engine.resolver
    assert isinstance(shipped, Resolver)
    boards = [
        KeepingBoard(arguments.data_dir, split, None, arguments.cache) for split in ("train", "dev")
    ]
    splits = []
    for board in boards:
        gold = [d for d in board.lines("entities.jsonl") if d["split"] == board.split]
        labelled = board.labelled([document["sentences"] for document in gold])
        splits.append(
            [
                Chains(r, with_descriptions(r), d["entities"])
                for d, r in zip(gold, labelled, strict=True)
            ]
        )
    train, dev = splits
    found = guesses(taught(shipped, train, settings), dev)
    for fold in range(arguments.folds):
        others = [d for n, d in enumerate(train) if n % arguments.folds != fold]
        found |= guesses(taught(shipped, others, settings), train[fold :: arguments.folds])
    ways = {"Rules": (2.0, True)}
    ways |= {f"Resolver, lead {lead}": (lead, False) for lead in LEADS}
    ways |= {f"Rules, then resolver, lead {lead}": (lead, True) for lead in LEADS}
    rows = [
        [name, *(cell for board in boards for cell in scored(board, found, *way))]
        for name, way in ways.items()
    ]
    print(markdown_table(["", "Train: named", "Train: right", "Dev: named", "Dev: right"], rows))


if __name__ == "__main__":
    main()
