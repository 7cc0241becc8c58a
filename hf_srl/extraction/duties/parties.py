"""Who the parties of a contract are, and which of them a phrase stands for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ...languages.english.names import COMPANY_FORMS
from ..naming.aliases import Aliases
from ..structure.sentence import Sentence
from ..word_classes import duties as classes
from ..word_classes.naming import DOER, NOT_DOERS, PERSONS
from .passage import ClauseText

QUOTES = frozenset("\"'\u201c\u201d\u2018\u2019")
MOST_WORDS_OF_TERM = 4


class Parties:
    """A document's defined terms, with the names that they stand for."""

    def __init__(self, sentences: Sequence[Sentence], aliases: Aliases) -> None:
        self.sentence_before = {later: earlier for earlier, later in pairwise(sentences)}
        self._aliases = aliases
        self._names: dict[str, str | None] = {}
        self._things: set[str] = set()
        spellings: Counter[str] = Counter()
        for sentence in sentences:
            spellings.update(filter(str.istitle, sentence.words))
            for term, name in _definitions(sentence):
                if _is_role(term.split()[-1].lower()) or (name and not _is_thing(term)):
                    self._names.setdefault(term, name)
                else:
                    self._things.add(term.lower())
        self._terms = {word.lower(): word for word in spellings if _is_role(word.lower())}
        for term, name in self._names.items():
            if name:
                self._terms.setdefault(name.lower(), term)
        self._terms.update({term.lower(): term for term in self._names})
        self._named = [term for term, name in self._names.items() if name]

    def at(self, text: ClauseText, head: int) -> tuple[str, int] | None:
        """The party that a noun stands for, and where its name ends."""
        word = text.lowered[head]
        if word in classes.PRONOUNS:
            return classes.PRONOUNS[word], head + 1
        start, end = _name_around(text, head)
        written = text.text([(start, end)], "") or ""
        if written.lower() in classes.ALL_PARTIES:
            is_pair = len(self._named) == 2
            return "; ".join(self._named) if is_pair else classes.EVERY_PARTY, end
        if term := self._terms.get(written.lower()) or self._term_by_short_name(written):
            return term, end
        if written.lower() in self._things or _is_thing(written):
            return None
        is_party = _is_role(word) or _is_letter(text, head) or _is_name(text, start, head)
        return (written, end) if is_party else None

    def _term_by_short_name(self, written: str) -> str | None:
        short = f"{written.lower()} "
        terms = [t for t in self._named if str(self._names[t]).lower().startswith(short)]
        return terms[0] if len(terms) == 1 else None

    def columns(self, parties: Iterable[str]) -> tuple[str | None, str | None]:
        """The terms, and the names that they stand for."""
        terms = dict.fromkeys(term for party in parties for term in party.split("; "))
        names = filter(None, map(self._names.get, terms))
        return self._listed(terms), self._listed(names)

    def _listed(self, texts: Iterable[str]) -> str | None:
        return "; ".join(self._aliases.get(text) or text for text in texts) or None


def _is_role(word: str) -> bool:
    forms = {word, word.removesuffix("s")}
    is_doer = DOER.search(word) and not (forms & NOT_DOERS or forms & classes.THINGS)
    return bool(is_doer or forms & classes.ROLES or forms & PERSONS)


def _is_thing(written: str) -> bool:
    last = written.lower().rpartition(" ")[2]
    return last in classes.THINGS or last.removesuffix("s") in classes.THINGS


def _is_name(text: ClauseText, start: int, head: int) -> bool:
    """Whether the model found a name there, or a proper noun stands without an article."""
    sentence, index = text.placed[head]
    if _name_at(sentence, index):
        return True
    is_bare = text.child(head, "det", "nmod:poss", "amod") is None
    return is_bare and text.tags[head] == "NNP" and text.words[start][:1].isupper()


def _name_at(sentence: Sentence, index: int) -> tuple[int, int] | None:
    name = sentence.name_at(index)
    return (name["word_start"], name["word_end"]) if name and name["type"] != "place" else None


def _name_around(text: ClauseText, head: int) -> tuple[int, int]:
    """A noun with the other words of its name or term, such as "Receiving Party"."""
    sentence, index = text.placed[head]
    first, last = _name_at(sentence, index) or (index, index + 1)
    start, end = max(0, head + first - index), min(text.size, head + last - index)
    while start and text.words[start - 1] not in QUOTES and _modifies(text, start - 1, head):
        start -= 1
    while end < text.size and (text.relations[end] == "flat" or _is_letter(text, end)):
        end += 1
    return start, end


def _modifies(text: ClauseText, word: int, head: int) -> bool:
    is_term = text.words[word][:1].isupper() and text.words[head][:1].isupper()
    is_close = text.relations[word] in ("compound", "amod") and text.parents[word] > word
    return is_close and (is_term or text.lowered[head] in classes.ALL_PARTIES)


def _is_letter(text: ClauseText, word: int) -> bool:
    """Whether it is the letter of "Party A"."""
    is_capital = len(text.words[word]) == 1 and text.words[word].isupper()
    return is_capital and text.lowered[word - 1] in classes.ROLES


def _definitions(sentence: Sentence) -> Iterator[tuple[str, str | None]]:
    """Each term in `Name (the "Term")` or `Term: Name`, with the name if there is one."""
    words, since = sentence.words, 0
    if words[1:2] == [":"] and sentence.lowered[0] in classes.ROLES and _name_at(sentence, 2):
        yield words[0].title(), _first_name(sentence, 2, len(words))
    for opening in (n for n, word in enumerate(words) if word == "("):
        start = opening + 1
        while sentence.lower(start) in classes.DEFINING:
            start += 1
        is_quoted = sentence.lower(start) in QUOTES
        start = end = start + is_quoted
        while end < len(words) and words[end][:1].isalnum():
            end += 1
        is_term = is_quoted or (
            sentence.lower(end) == ")" and sentence.lower(end - 1) in classes.ROLES
        )
        if is_term and 0 < end - start <= MOST_WORDS_OF_TERM:
            yield sentence.text_of([(start, end)]), _first_name(sentence, since, opening)
            since = end


def _first_name(sentence: Sentence, start: int, end: int) -> str | None:
    """The name that opens a party's description, as in "Orbix Ltd, a firm in Kent"."""
    words = sentence.words
    firsts = [n for n in range(start, end) if words[n][:1].isupper() and sentence.tags[n] != "DT"]
    introduced = [n for n in firsts if sentence.lower(n - 1) in classes.BEFORE_A_NAME]
    named = [n for n in firsts if _name_at(sentence, n)]
    if not introduced + named:
        return None
    first = last = (introduced + named)[0]
    while last + 1 < end and _name_goes_on(sentence, last + 1, end):
        last += 1
    last -= words[last] == "."
    is_described = last + 1 == end or sentence.lowered[last + 1] in classes.AFTER_A_NAME
    if not is_described or "MD" in sentence.tags[last:end]:
        return None
    name = sentence.text_of([(first, last + 1)])
    return None if _is_thing(name) and not _name_at(sentence, last) else name


def _name_goes_on(sentence: Sentence, index: int, end: int) -> bool:
    word, following = sentence.words[index], sentence.words[index + 1 : min(index + 2, end)]
    if word[:1].isupper() or word in COMPANY_FORMS or word == ".":
        return True
    is_link = word in classes.WITHIN_A_NAME or word == "-"
    return any(
        after.lower().rstrip(".") in COMPANY_FORMS or (is_link and after[:1].isupper())
        for after in following
    )
