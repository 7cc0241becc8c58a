"""The nouns that a sentence ties to a name, as in "Lee, the mayor" and "the Varn River"."""

from collections.abc import Iterator

from ...languages.english.names import HONORIFICS, OFFICES
from ..structure.sentence import Sentence
from ..word_classes.naming import KINDS_OF_NAME, KINDS_OF_PLACE, LANDMARKS, NAMING_VERBS
from .nouns import is_animate
from .spans import NameSpan, head_of


def nouns_of(sentence: Sentence, span: NameSpan) -> Iterator[int]:
    """The nouns that say what the bearer of a name is."""
    for noun in _nouns_around(sentence, span):
        word = sentence.lowered[noun]
        if noun == span.start - 1:
            is_tied = is_animate(word) or word in KINDS_OF_NAME or word in LANDMARKS
        else:
            # A capital marks a contract's defined term, which is a name in its own right.
            is_tied = sentence.tags[noun] == "NN" and sentence.words[noun].islower()
        if is_tied or word in OFFICES:
            yield noun
    if span.name.type != "person" and span.end - span.start > 1:
        words = range(span.start + 1, span.end)
        yield next((n for n in words if sentence.tags[n] == "IN"), span.end) - 1


def _nouns_around(sentence: Sentence, span: NameSpan) -> list[int]:
    head = head_of(sentence, span)
    relation, parent = sentence.relations[head], sentence.parents[head]
    nouns = sentence.dependents(head, "appos")
    is_place_of = sentence.lowered[parent] in KINDS_OF_PLACE and sentence.lower(parent + 1) == "of"
    if relation == "appos" or is_place_of or (relation == "nsubj" and equates(sentence, parent)):
        nouns.append(parent)
    elif parent >= 0 and name_given(sentence, parent) == head:
        nouns.append(sentence.parents[parent])
    nouns += [n for noun in nouns for n in sentence.dependents(noun, "conj")]
    title = span.start - 1
    if (
        title >= 0
        and sentence.tags[title] in ("NN", "NNP")
        and sentence.lowered[title] not in HONORIFICS
    ):
        nouns.append(title)
    return nouns


def equates(sentence: Sentence, noun: int) -> bool:
    """Tell "Lee is a judge" from "Lee is in court" and "Lee is not a judge"."""
    is_bare = sentence.child(noun, "advmod", "case") is None and sentence.lower(noun - 1) != "no"
    return is_bare and sentence.child(noun, "cop") is not None


def name_given(sentence: Sentence, verb: int) -> int | None:
    """The name that a participle gives its noun, as in "a man named Lee"."""
    relation = sentence.relations[verb]
    if sentence.lowered[verb] not in NAMING_VERBS or not relation.startswith("acl"):
        return None
    if relation != "acl" and sentence.child(verb, "aux:pass") is None:
        return None  # In "the man who called Lee", Lee is someone else.
    for word in sentence.children[verb]:
        is_given = (
            sentence.relations[word] in ("xcomp", "obj") or sentence.preposition(word) == "as"
        )
        if is_given and word > verb and sentence.tags[word].startswith("NNP"):
            return word
    return None
