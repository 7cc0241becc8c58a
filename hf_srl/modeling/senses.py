"""Chooses each frame's lemma and roleset, in keeping with its decoded particles."""

from typing import Any

from .encoder import SentenceStates
from .inputs import Found, Pending, Record
from .lexicon import Candidate, sense_particle
from .word_encoding import pad


def choose_senses(
    model: Any, sentences: SentenceStates, batch: list[Pending], found: Found
) -> None:
    states = sentences.summary[[row for row, _ in found], [f["predicate"] for _, f in found]]
    frames = [(batch[row].record["words"], frame) for row, frame in found]
    offers = []
    for words, frame in frames:
        lemmas = model.lexicon.lemmas(words[frame["predicate"]], frame["pos"])
        frame["lemma"] = lemmas[0]
        offers.append(fitting(model.lexicon.candidates(lemmas), words, frame))
    candidates = pad([[(c.sense_index, c.kind) for c in offer] for offer in offers], -1, 2)
    scores = model.predicate_head.sense_scores(states, candidates.to(states.device))
    for (_, frame), offer, best in zip(frames, offers, scores.argmax(1).tolist(), strict=True):
        if offer:
            frame["lemma"], frame["sense"] = offer[best].lemma, offer[best].sense


def fitting(offer: list[Candidate], words: list[str], frame: Record) -> list[Candidate]:
    """A verb's particle selects its phrasal rolesets, and an absent particle rules them out."""
    phrasal = {c: sense_particle(c.sense).partition("_")[0] for c in offer if "_" in c.sense}
    if not phrasal or frame["pos"] != "verb":
        return offer
    pieces = (span for span in frame["arguments"] if span["role"] in ("V", "C-V"))
    marked = {word.lower() for s in pieces for word in words[s["word_start"] : s["word_end"]]}
    if selected := [candidate for candidate, particle in phrasal.items() if particle in marked]:
        return selected
    present = " ".join(words).lower()
    return [candidate for candidate in offer if phrasal.get(candidate, "") in present]
