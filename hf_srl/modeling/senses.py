"""Chooses each frame's lemma and roleset, in keeping with the words around it."""

from collections.abc import Sequence
from typing import NamedTuple

from .engine import Engine, Predicate, Reading, TagScores, pairs_of
from .frames import CORE_ROLE
from .lexicon import Lexicon, Roleset
from .subwords import pad

FOREIGN_ROLE_PENALTY = 3.0


class Ranking(NamedTuple):
    """A predicate's likeliest lemma, and the rolesets that its sentence allows, best first."""

    lemma: str
    rolesets: list[Roleset]


def rank_senses(engine: Engine, reading: Reading, predicates: Sequence[Predicate]) -> list[Ranking]:
    rankings = []
    for _, sentence, frame in predicates:
        words = sentence.record["words"]
        lemma, offer = engine.lexicon.offer(words[frame["predicate"]], frame["pos"])
        if any(roleset.needs for roleset in offer):
            present = set(map(str.lower, words))
            offer = [r for r in offer if all(n in present or f"{n}s" in present for n in r.needs)]
        rankings.append(Ranking(lemma, offer))
    if unsure := [n for n, ranking in enumerate(rankings) if len(ranking.rolesets) > 1]:
        offers = [[(r.sense_index, r.kind) for r in rankings[n].rolesets] for n in unsure]
        pairs = pairs_of([predicates[n] for n in unsure])
        scores = engine.score_senses(reading, pairs, pad(offers, -1, 2)).tolist()
        for number, row in zip(unsure, scores, strict=True):
            lemma, offer = rankings[number]
            order = sorted((not r.seen, -row[n], n) for n, r in enumerate(offer))
            rankings[number] = Ranking(lemma, [offer[n] for _, _, n in order])
    return rankings


def set_sense(predicate: Predicate, ranking: Ranking) -> None:
    """Take the best roleset, but a phrasal one if the frame's V holds its particle."""
    frame, offer = predicate.frame, ranking.rolesets
    if any(roleset.needs for roleset in offer):
        words = predicate.sentence.record["words"]
        pieces = (span for span in frame["arguments"] if span["role"] in ("V", "C-V"))
        marked = {word.lower() for s in pieces for word in words[s["word_start"] : s["word_end"]]}
        offer = [r for r in offer if r.needs and r.needs[0] in marked] or offer
    frame["lemma"], frame["sense"] = (
        (offer[0].lemma, offer[0].sense) if offer else (ranking.lemma, None)
    )


def discourage_foreign_roles(
    scores: TagScores, rankings: Sequence[Ranking], lexicon: Lexicon, roles: list[str]
) -> None:
    """Lower the scores of the core roles that a predicate's likely rolesets do not have."""
    numbers = [match and match[1] for match in map(CORE_ROLE.search, roles)]
    openings: dict[str, list[int]] = {}
    for emissions, (_, offer) in zip(scores.emissions, rankings, strict=True):
        # Only decoding will tell whether a particle selects a phrasal roleset.
        known = [lexicon.core_roles.get(r.sense) for r in offer if r is offer[0] or r.needs]
        if known and None not in known:
            if (own := "".join(filter(None, known))) not in openings:
                openings[own] = [2 * r + 1 for r, n in enumerate(numbers) if n and n not in own]
            emissions[:, openings[own]] -= FOREIGN_ROLE_PENALTY
