"""A common noun with the words that tell it from others, as in "vitamin D deficiency"."""

from collections.abc import Container

from ..structure.sentence import Sentence
from ..structure.tree import Pieces
from ..word_classes.naming import (
    COUNTING_ADJECTIVES,
    DAYS_AND_MONTHS,
    PERCENT_SIGNS,
    PROPER_ADJECTIVES,
)
from .countries import country_from
from .spans import after_number, before_hyphens, is_hyphen, opens

MODIFIERS = ("amod", "compound", "nmod:poss", "flat")
HEADLINE_VERB_TAGS = ("VB", "VBD", "VBP", "VBZ")
NUMBER_TAGS = ("CD", "$")
NUMBERED = DAYS_AND_MONTHS | PERCENT_SIGNS | {"cent", "one"}
MOST_DEPTH = 6
"""How many modifiers of modifiers are followed, which also ends a loop in a faulty tree."""


def term(sentence: Sentence, head: int, start: int, end: int, defined: Container[str] = ()) -> str:
    """The whole term of a noun, within some bounds. It has no article, count or clause.

    Args:
        defined: The words that keep their capital even where they open a sentence.
    """
    lower = sentence.lowered[head]
    is_counted = sentence.tags[head] in NUMBER_TAGS or lower in NUMBERED or lower[:1].isdigit()
    if is_counted and (whole := _date(sentence, head, start, end) or _amount(sentence, head)):
        return whole
    first = first_word(sentence, head, start)
    pieces = _without_counts(sentence, first, head, _after_last_word(sentence, head, end))
    if (text := sentence.text_of(pieces)).islower():
        return text
    if _is_headline(sentence):
        unsure = [word for piece in pieces for word in range(*piece)]
    else:
        # A capital at its end shows a defined term, such as "Party A".
        is_defined = text in defined or (" " in text and text.rpartition(" ")[2][:1].isupper())
        unsure = [first] if opens(sentence, first) and not is_defined else []
    for word in unsure:
        if not _has_own_capital(sentence, word):
            text = text.replace(sentence.words[word], sentence.words[word].lower(), 1)
    return text


def first_word(sentence: Sentence, word: int, start: int, depth: int = MOST_DEPTH) -> int:
    """Where a word's modifiers begin."""
    for child in sentence.children[word] if depth else ():
        if start <= child < word and _tells_apart(sentence, child):
            return first_word(sentence, child, start, depth - 1)
    return before_hyphens(sentence, word, start)


def _tells_apart(sentence: Sentence, word: int) -> bool:
    if sentence.relations[word] not in MODIFIERS or sentence.tags[word] in ("PRP$", "WP$", "CD"):
        return False
    return sentence.lowered[word] not in COUNTING_ADJECTIVES or is_hyphen(sentence, word + 1)


def _after_last_word(sentence: Sentence, word: int, end: int, depth: int = MOST_DEPTH) -> int:
    """A term goes on with a label, as in "Schedule B", and with "of" and a bare noun or a name."""
    after = word + 1
    while after < end and sentence.parents[after] == word and _is_label(sentence, after):
        after += 1
    while after + 1 < end and is_hyphen(sentence, after):
        after += 2
    after = min(after_number(sentence, after), max(end, after))
    if depth and sentence.lower(after) == "of" and after < (noun := sentence.parents[after]) < end:
        is_bare = sentence.child(noun, "det", "nummod", "nmod:poss") is None
        is_named = any(text[:1].isupper() for text in sentence.words[after + 1 : noun + 1])
        is_noun = sentence.relations[noun] == "nmod" and sentence.tags[noun].startswith("NN")
        if is_noun and (is_bare or is_named):
            listed = sentence.dependents(noun, "conj")
            last = max((n for n in listed if is_named and noun < n < end), default=noun)
            return _after_last_word(sentence, last, end, depth - 1)
    return after


def _is_label(sentence: Sentence, word: int) -> bool:
    text = sentence.words[word]
    return sentence.relations[word] == "flat" or (len(text) == 1 and text.isupper() and text != "I")


def _without_counts(sentence: Sentence, first: int, head: int, after: int) -> Pieces:
    """Leave out quotation marks, and the "two" of "Lee's two sons" but not of "type 2 diabetes"."""
    if after - first < 3:
        return [(first, after)]
    pieces = []
    for word in range(first + 1, after - 1):
        is_own = word < head and sentence.parents[word] == head
        may_count = is_own and sentence.tags[word - 1].startswith(("POS", "JJ"))
        is_count = may_count and (
            sentence.relations[word] == "nummod" or sentence.lowered[word] in COUNTING_ADJECTIVES
        )
        if is_count or sentence.tags[word] in ("``", "''"):
            pieces.append((first, word))
            first = word + 1
    return [(start, end) for start, end in [*pieces, (first, after)] if start < end]


def _date(sentence: Sentence, head: int, start: int, end: int) -> str | None:
    """A date stays whole, whichever of its words the parser took for the head."""

    def is_name(word: int) -> bool:
        return sentence.lowered[word] in DAYS_AND_MONTHS and sentence.words[word][:1].isupper()

    def is_part(word: int) -> bool:
        return start <= word < end and (is_name(word) or sentence.words[word][:1].isdigit())

    if not is_part(head):
        return None
    first, last = head, head
    while step := next((n for n in _steps(sentence, first, -1) if is_part(first + n)), 0):
        first += step
    while step := next((n for n in _steps(sentence, last, 1) if is_part(last + n)), 0):
        last += step
    return (
        sentence.text_of([(first, last + 1)]) if any(map(is_name, range(first, last + 1))) else None
    )


def _steps(sentence: Sentence, word: int, direction: int) -> tuple[int, ...]:
    is_joined = sentence.lower(word + direction) in (",", "of")
    return (direction, 2 * direction) if is_joined else (direction,)


def _amount(sentence: Sentence, head: int) -> str | None:
    lower, before = sentence.lowered[head], sentence.lower(head - 1)
    if (before, lower) == ("no", "one"):
        return "no one"
    if (before, lower) == ("per", "cent"):
        has_number = head > 1 and sentence.tags[head - 2] == "CD"
        return sentence.text_of([(head - 1 - has_number, head + 1)]).lower()
    if sentence.tags[head] in NUMBER_TAGS or lower in PERCENT_SIGNS:
        parts = sentence.dependents(head, "nummod", "compound")
        text = sentence.text_of([(min([head, *parts]), max([head, *parts]) + 1)])
        return text.lower() if not parts or sentence.tags[min(parts)] == "CD" else text
    return None


def _is_headline(sentence: Sentence) -> bool:
    """Whether even its verbs have capitals, so that a capital shows nothing."""
    if any(len(word) > 4 and word.islower() for word in sentence.words):
        return False
    later = zip(sentence.words[1:], sentence.tags[1:], strict=True)
    return any(tag in HEADLINE_VERB_TAGS and word[:1].isupper() for word, tag in later)


def _has_own_capital(sentence: Sentence, word: int) -> bool:
    text = sentence.words[word]
    is_plain = text.istitle() or (text.isupper() and sentence.text.isupper())
    if not is_plain or sentence.tags[word].startswith("NNP"):
        return True
    if len(text) == 1 or sentence.lowered[word] in PROPER_ADJECTIVES:
        return True
    return country_from(sentence, word, len(sentence.words))[0] is not None
