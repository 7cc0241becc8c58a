"""The turns of a transcript, each of which opens with its speaker and a colon."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..structure.sentence import Sentence
from ..structure.subjects import Referent
from ..structure.tree import SUBJECTS
from .names import DocumentNames
from .nouns import is_animate

LONGEST_LABEL = 14
"""A label may have this many tokens, with a time or an office in brackets."""


class Turn(NamedTuple):
    sentence: int
    speaker: Referent
    first_word: int
    is_name: bool
    has_clause: bool


def spoken_words(
    sentences: Sequence[Sentence], names: DocumentNames
) -> Iterator[tuple[Sentence, range, Referent]]:
    """Yield each sentence that is in a turn, its spoken words and their speaker.

    Forms and headings have labels too. So a turn reaches the next only where two labels bring in
    whole clauses. Otherwise only a person's name opens one, and it ends with its paragraph.
    """
    turns = [turn for n, s in enumerate(sentences) if (turn := _turn(n, s, names))]
    labels = {sentences[t.sentence].text_of(t.speaker.pieces) for t in turns if t.has_clause}
    is_dialogue = len(labels) > 1
    ends = [turn.sentence for turn in turns[1:]] + [len(sentences)]
    for turn, end in zip(turns, ends, strict=False):
        if not (is_dialogue or (turn.is_name and turn.has_clause)):
            continue
        for number in range(turn.sentence, end):
            is_later = number > turn.sentence
            if is_later and not (is_dialogue or sentences[number - 1].adjoins(sentences[number])):
                break
            first = 0 if is_later else turn.first_word
            yield sentences[number], range(first, len(sentences[number].words)), turn.speaker


def _turn(number: int, sentence: Sentence, names: DocumentNames) -> Turn | None:
    if ":" not in sentence.words[1:LONGEST_LABEL]:
        return None
    colon = sentence.words.index(":", 1)
    label = [word for word in range(colon) if sentence.words[word][:1].isalpha()]
    if not label:
        return None
    start = label[0]
    end = next((n for n in range(start, colon) if sentence.words[n] in "([,"), colon)
    words = sentence.words[start:end]
    spans = [span for span in names.spans[sentence] if start <= span.start < end == span.end]
    is_name = any(names.counted_as(span.name).type == "person" for span in spans)
    is_capitalised = all(not word[:1].islower() for word in words)
    is_role = len(words) <= 3 and any(is_animate(word.lower()) or len(word) == 1 for word in words)
    has_verb = any(sentence.tags[word][0] == "V" for word in range(start, colon))
    if has_verb or not (is_name or (is_capitalised and is_role)):
        return None
    head = spans[0].start if is_name else sentence.top(start, end)
    has_clause = any(relation in SUBJECTS for relation in sentence.relations[colon + 1 :])
    return Turn(number, Referent(sentence, [(start, end)], head), colon + 1, is_name, has_clause)
