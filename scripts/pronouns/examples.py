"""Turns documents into arrays of pairs, with the nouns that each pronoun should reach."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from hf_srl.languages.english.pronouns.features import Features, Pairs
from hf_srl.languages.english.pronouns.mentions import Referrer, find_mentions

from .corpus import Document, sentence_starts
from .scoring import is_right

SOURCE_WEIGHTS = {"gum": 2, "gap": 3}
"""These small corpora hold the hard cases, and teach the resolver when to be unsure."""
Goal = frozenset[int]
"""The mentions, by number, any of which is a right end for a chain. With none, it has no end."""


class Example(NamedTuple):
    """One document, or several side by side. Its pronouns and goals are numbered from 0.

    Attributes:
        onward: `[2, n]` the pairs whose candidate is a pronoun, and that pronoun.
        arrivals: `[2, n]` the pairs whose candidate is a goal's noun, and that goal.
        empty: `[goals]` whether the goal is to have no antecedent.
        labels: `[2, labels]` a pronoun and its goal.
        shares: `[labels]` how much each label counts.
        agreement: `[mentions, 4]` which kinds of pronoun stand for each mention.
    """

    pairs: Pairs
    onward: Any
    arrivals: Any
    empty: Any
    labels: Any
    shares: Any
    agreement: Any


def example_of(document: Document, vocabulary: Mapping[str, int]) -> Example | None:
    mentions = find_mentions(document["sentences"])
    labelled = _gold_goals if "source" in document else _model_labelled_goals
    wanted = list(labelled(document, mentions))
    if not wanted:
        return None
    return example_from(Features(document["sentences"], mentions, vocabulary), mentions, wanted)


def example_from(
    features: Features, mentions: Sequence[Referrer], wanted: Sequence[tuple[int, Goal, float]]
) -> Example:
    """`wanted` has each label's pronoun, goal and share."""
    ((numbers, pairs),) = features.blocks(len(mentions))
    pronoun_rows = np.full(len(mentions), -1)
    pronoun_rows[numbers[pairs.pronouns]] = np.arange(len(pairs.pronouns))
    goals = {goal: n for n, goal in enumerate(dict.fromkeys(goal for _, goal, _ in wanted))}
    members = np.zeros((len(mentions), len(goals)), bool)
    for goal, column in goals.items():
        members[list(goal), column] = True
    candidates = numbers[pairs.candidates]
    (passing,) = (pronoun_rows[candidates] >= 0).nonzero()
    agreement = np.zeros((len(mentions), pairs.kinds.shape[1]), np.float32)
    for pronoun, goal, share in wanted:
        agreement[list(goal), mentions[pronoun].kind - 1] += share
    return Example(
        pairs,
        onward=np.array((passing, pronoun_rows[candidates[passing]])),
        arrivals=np.array(members[candidates].nonzero()),
        empty=~members.any(0),
        labels=np.array([(pronoun_rows[pronoun], goals[goal]) for pronoun, goal, _ in wanted]).T,
        shares=np.array([share for _, _, share in wanted], np.float32),
        agreement=(agreement / agreement.sum(1, keepdims=True).clip(min=1))[numbers],
    )


def _labelled_pronouns(
    document: Document, mentions: Sequence[Referrer], starts: Sequence[int]
) -> Iterator[tuple[int, dict[str, Any]]]:
    numbers = {starts[m.sentence] + m.head: n for n, m in enumerate(mentions) if m.kind}
    return ((numbers[p["word"]], p) for p in document["pronouns"] if p["word"] in numbers)


def _gold_goals(
    document: Document, mentions: Sequence[Referrer]
) -> Iterator[tuple[int, Goal, float]]:
    starts, sentences = sentence_starts(document), document["sentences"]
    weight = SOURCE_WEIGHTS.get(document["source"], 1)
    goals: dict[str, Goal] = {}
    for number, pronoun in _labelled_pronouns(document, mentions, starts):
        chain = pronoun["mentions"]
        if (key := str(chain)) not in goals:
            right = {
                n
                for n, m in enumerate(mentions)
                if not m.kind
                and is_right([m], chain, sentences[m.sentence]["words"], starts[m.sentence])
            }
            goals[key] = frozenset(n for n, m in enumerate(mentions) if m.alias in right)
        reachable = any(mentions[n].sentence <= mentions[number].sentence for n in goals[key])
        yield number, goals[key] if reachable else frozenset(), weight


def _model_labelled_goals(
    document: Document, mentions: Sequence[Referrer]
) -> Iterator[tuple[int, Goal, float]]:
    starts = sentence_starts(document)
    entities: dict[int, list[int]] = defaultdict(list)
    entity_at: dict[int, int] = {}
    for number, mention in enumerate(mentions):
        if not mention.kind:
            entities[mention.entity].append(number)
            for word in (mention.head, *range(mention.start, mention.end)):
                entity_at[starts[mention.sentence] + word] = mention.entity
            if mention.name_type == "person" and mention.start:
                # The model that labelled the passage may point at a title.
                entity_at.setdefault(starts[mention.sentence] + mention.start - 1, mention.entity)
    for number, pronoun in _labelled_pronouns(document, mentions, starts):
        shares: dict[int, float] = defaultdict(float)
        for word, share in pronoun["heads"]:
            shares[entity_at.get(word, -1)] += share
        for entity, share in shares.items():
            yield number, frozenset(entities.get(entity, ())), share


def side_by_side(examples: Sequence[Example]) -> Example:
    def starts(sizes: list[int]) -> np.ndarray:
        return np.cumsum([0, *sizes[:-1]])

    def shifted(arrays: Sequence[np.ndarray], *shifts: np.ndarray) -> np.ndarray:
        moves = np.array(shifts).T[..., None] if len(shifts) > 1 else shifts[0]
        return np.concatenate([a + move for a, move in zip(arrays, moves, strict=True)], axis=-1)

    parts = Example(*zip(*examples, strict=True))
    pairs = Pairs(*zip(*parts.pairs, strict=True))
    mention, pronoun, pair, goal = (
        starts(list(map(len, arrays)))
        for arrays in (pairs.words, pairs.pronouns, pairs.askers, parts.empty)
    )
    return Example(
        Pairs(
            words=np.concatenate(pairs.words),
            traits=np.concatenate(pairs.traits),
            entities=shifted(pairs.entities, mention),
            kinds=np.concatenate(pairs.kinds),
            allowed=np.concatenate(pairs.allowed),
            pronouns=shifted(pairs.pronouns, mention),
            askers=shifted(pairs.askers, pronoun),
            candidates=shifted(pairs.candidates, mention),
            ties=np.concatenate(pairs.ties),
        ),
        onward=shifted(parts.onward, pair, pronoun),
        arrivals=shifted(parts.arrivals, pair, goal),
        empty=np.concatenate(parts.empty),
        labels=shifted(parts.labels, pronoun, goal),
        shares=np.concatenate(parts.shares),
        agreement=np.concatenate(parts.agreement),
    )
