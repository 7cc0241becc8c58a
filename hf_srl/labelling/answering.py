"""An engine's work on one batch: it chooses predicates and senses, and decodes their arguments.

Nothing here reads a value on the host unless the arrays do, so a GPU can queue all of it.
"""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from ..languages.lexicon import sense_kind
from ..record.types import CORE_ROLE, PARTS_OF_SPEECH
from .arrays import NUMPY, Array, Arrays
from .engine import (
    Answers,
    Batch,
    Frames,
    Network,
    Predicates,
    Reading,
    Span,
    Spans,
    TagScores,
    Windows,
)
from .offers import HAS_NEEDS, KIND, ROLES, SEEN, SENSE
from .options import Options
from .tagging import decode_tags
from .word_labels import best_trees, name_spans, span_heads

VERB, AUXILIARY = PARTS_OF_SPEECH.index("verb"), PARTS_OF_SPEECH.index("auxiliary")
LIGHT_VERB_KIND = sense_kind("make.LV")
SURE_AUXILIARY = 0.9
FOREIGN_ROLE_PENALTY = 3.0
NO_NUMBER = 10
"""This bit of an offer's `ROLES` field stands for all roles without a number."""
PREDICATES_PER_WORD, DECODED_PER_WORD = 1 / 3, 3 / 16
"""For each word of a fixed shape, this many predicates are found and this many are decoded."""


def answer(network: Network, batch: Batch, options: Options, arrays: Arrays = NUMPY) -> Answers:
    options.check_wanted()
    reading, mask = network.read(batch.inputs), batch.inputs["word_mask"]
    frames, offers = find_frames(network, batch, reading, options, arrays)
    parents, names = reading.parent_chances, reading.name_chances
    answers = Answers(
        frames,
        None,
        None if names is None else name_spans(names, mask, arrays),
        reading.tags,
        None if parents is None else best_trees(parents, mask, arrays),
        reading.relations,
    )
    if network.settings.roleset_size and len(frames.rows):
        nearest = network.nearest_rolesets(reading, frames.rows, frames.words)
        answers = answers._replace(nearest=nearest)
    return answers._replace(**_arguments(network, batch, reading, frames, offers, options, arrays))


def find_frames(
    network: Network, batch: Batch, reading: Reading, options: Options, arrays: Arrays
) -> tuple[Frames, Array]:
    """The predicates with their best rolesets, and all the rolesets that they were offered."""
    xp, mask, classes = arrays.xp, batch.inputs["word_mask"], reading.pos_logits.argmax(2)
    cutoff = max(0.5, options.threshold or 0)
    least_logit = math.log(cutoff / (1 - cutoff)) if cutoff < 1 else math.inf
    detected = mask & batch.detecting[:, None] & (reading.predicate_logits >= least_logit)
    flags = (batch.given | detected).reshape(-1)
    places = arrays.pick(flags, int(len(flags) * PREDICATES_PER_WORD))
    rows, words = places // mask.shape[1], places % mask.shape[1]
    offers = batch.offers.of(network.lexicon, rows, words, classes[rows, words])
    scores = 0.0 * offers[..., SENSE]
    if offers.shape[1] > 1:
        scores = network.score_senses(reading, rows, words, offers[..., SENSE : KIND + 1])
    logits = reading.predicate_logits[rows, words]
    frames = Frames(
        xp.where(flags[places], rows, -1),
        words,
        logits,
        classes[rows, words],
        0 * logits if reading.factuality is None else reading.factuality[rows, words],
        xp.where(_eligible(offers), scores, -math.inf).argmax(1),
        scores,
    )
    if options.verbs_only:
        frames = frames._replace(rows=_verbal_rows(frames, offers, batch, arrays))
    return frames, offers


def _verbal_rows(frames: Frames, offers: Array, batch: Batch, arrays: Arrays) -> Array:
    """Give detected nouns and adjectives the row -1, unless their sentence has a light verb."""
    is_verbal = (frames.classes == VERB) | (frames.classes == AUXILIARY)
    kinds = arrays.take(offers[..., KIND], frames.senses[:, None], 1)[:, 0]
    is_light = is_verbal & (kinds == LIGHT_VERB_KIND)
    in_row = frames.rows[:, None] == arrays.arange(len(batch.detecting))
    keeps_nouns = (in_row & is_light[:, None]).any(0) | ~batch.detecting
    return arrays.xp.where(is_verbal | keeps_nouns[frames.rows], frames.rows, -1)


def _eligible(offers: Array) -> Array:
    """Which offers may be chosen.

    A roleset that training never showed with its lemma is eligible only if no other is offered.
    """
    seen = offers[..., SEEN] == 1
    return seen | ((offers[..., SENSE] >= 0) & ~seen.any(1)[:, None])


def predicates_of(
    frames: Frames, offers: Array, real: Array, mask: Array, window: int, arrays: Arrays
) -> Predicates:
    """Give each frame its window of words. A frame that only fills the shape gets one word."""
    xp, rows, width = arrays.xp, frames.rows.clip(0, None), min(window, mask.shape[1])
    lengths = xp.where(real, mask.sum(1)[rows], 1)
    starts = xp.minimum(frames.words - width // 2, lengths - width).clip(0, None)
    return Predicates(
        rows,
        frames.words,
        starts,
        arrays.arange(width) < lengths[:, None],
        xp.where(_eligible(offers)[..., None], offers[..., SENSE : KIND + 1], -1),
        frames.classes,
        frames.senses,
    )


def _arguments(
    network: Network,
    batch: Batch,
    reading: Reading,
    frames: Frames,
    offers: Array,
    options: Options,
    arrays: Arrays,
) -> dict[str, Any]:
    """The fields of `Answers` that tell of arguments."""
    xp, settings, limits = arrays.xp, network.settings, network.limits
    mask, wanted = batch.inputs["word_mask"], frames.rows >= 0
    if settings.bare_auxiliaries:
        logits = reading.pos_logits[frames.rows, frames.words]
        odds = xp.exp(logits - xp.amax(logits, 1)[:, None])
        wanted = wanted & ~(odds[:, AUXILIARY] > SURE_AUXILIARY * odds.sum(1))
    numbers = arrays.pick(wanted, int(len(mask) * mask.shape[1] * DECODED_PER_WORD))
    if not len(numbers):
        return {}
    step = max(1, limits.words_per_pass // min(limits.window, mask.shape[1]))
    parts, windows, fields = [], [], dict[str, Any]()
    for first in range(0, len(numbers), step):
        options.check_wanted()
        part = numbers[first : first + step]
        own, offered = Frames(*(column[part] for column in frames)), offers[part]
        predicates = predicates_of(own, offered, wanted[part], mask, limits.window, arrays)
        found = network.find_arguments(batch, reading, predicates, options.decoding)
        owners = xp.where(wanted[part], part, -1)
        if isinstance(found, TagScores):
            emissions = found.emissions
            emissions -= _foreign_role_penalties(offered, own.senses, settings.roles, arrays)
            spans = decode_tags(found, predicates.mask, settings.bio_decoding == "greedy", arrays)
            if options.keeps_scores:
                windows.append(Windows(owners, predicates.starts, emissions))
                fields["transitions"] = found.transitions
        else:
            spans = _columns(found)
            fields.setdefault("constituents", []).extend(s.constituent for r in found for s in r)
        shifts = predicates.starts[spans.frames]
        parts.append(
            spans._replace(
                frames=xp.where(spans.frames < 0, -1, owners[spans.frames]),
                starts=spans.starts + shifts,
                ends=spans.ends + shifts,
            )
        )
    spans = arrays.joined(parts)
    if reading.parent_chances is not None:
        places = frames.rows[spans.frames], spans.starts, spans.ends
        spans = spans._replace(heads=span_heads(reading.parent_chances, *places, arrays))
    return {"spans": spans, "windows": arrays.joined(windows) if windows else None, **fields}


def _foreign_role_penalties(
    offers: Array, senses: Array, roles: list[str], arrays: Arrays
) -> Array:
    """`[predicates, 1, tags]` penalties for starting a numbered role that no likely roleset has."""
    # Phrasal rolesets count as likely too, since only decoding will find their particle.
    likely = (arrays.arange(offers.shape[1]) == senses[:, None]) | (offers[..., HAS_NEEDS] == 1)
    bits = (offers[..., ROLES, None] | 1 << NO_NUMBER) >> arrays.arange(NO_NUMBER + 1) & 1
    foreign = ~((bits == 1) & likely[..., None]).any(1)
    penalties = arrays.cast(foreign, arrays.xp.float32) * FOREIGN_ROLE_PENALTY
    return penalties[:, None, arrays.put(_tag_numbers(tuple(roles)))]


@lru_cache(maxsize=8)
def _tag_numbers(roles: tuple[str, ...]) -> np.ndarray:
    """For each tag, the number of the role that it opens."""
    numbers = np.full(2 * len(roles) + 1, NO_NUMBER)
    numbers[1::2] = [int(m[1]) if m else NO_NUMBER for m in map(CORE_ROLE.search, roles)]
    return numbers


def _columns(found: list[list[Span]]) -> Spans:
    places = [(row, *span[:3]) for row, spans in enumerate(found) for span in spans]
    rows, starts, ends, roles = np.array(places, np.int64).reshape(-1, 4).T
    scores = np.array([span.score for spans in found for span in spans])
    return Spans(rows, starts, ends, roles, scores, 0 * scores, starts)
