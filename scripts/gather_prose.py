"""Gather the text that the accurate model labels for the `distilled` and `small` recipes.

It is a sample of each source, all of their questions, and some sentences rewritten as users' text
often is and corpora seldom are: as headlines, in British spelling, and typed in haste.
"""

import argparse
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from lemminflect import getAllInflections, getAllLemmas

from hf_srl import read
from hf_srl.corpora.overlap import HeldOutText
from hf_srl.files.writing import write_text
from hf_srl.languages.english.sentences import EnglishSplitter

SHARES = {
    "news": 1, "wikipedia": 1, "speeches": 1, "legal": 1, "textbooks": 0.4, "meetings": 0.5,
    "biomedicine": 0.3,
}  # fmt: skip
BOOKS = (
    "austen-persuasion", "bryant-stories", "burgess-busterbrown", "carroll-alice",
    "chesterton-ball", "chesterton-brown", "chesterton-thursday",
)  # fmt: skip
REPORTING = ("news", "wikipedia", "textbooks")
BRITISH = {
    r"(?<=[a-z]{3})([iy])z(?=e\b|e[sd]\b|ing\b|ations?\b)": r"\1s",
    r"\b(behavi|col|endeav|fav|harb|hon|lab|neighb)or(?=s?\b|ed\b|ing\b)": r"\1our",
    r"\b(cancel|fuel|label|model|signal|travel)(?=ed\b|ing\b)": r"\1l",
}
ARTICLES = {"a", "an", "the"}
PASSIVE = {"is", "are", "was", "were", "been"}
PERFECT = {"has", "have", "had"}
NO_SUBJECT = set(
    "i you he she it we they this that these those there who which what when while where if as "
    "and but so in on at by for from with after before during since to however also whether how "
    "why via through into be being can could may might must should would do does did".split()
)


def headline(sentence: str) -> str | None:
    """`Council rejects plan` for `The council has rejected the plan, which ...`."""
    clause = re.split(r"[,;:(]|\.$| (?:and|but|that|which|who|when|because) ", sentence)[0]
    words = [word for word in clause.split() if word.lower() not in ARTICLES]
    if not 3 <= len(words) <= 11 or not re.fullmatch(r"[\w '\u2019$%-]+", clause):
        return None
    for index, word in enumerate(words[:-1]):
        if word.lower() in NO_SUBJECT:
            return None
        if index and (rest := _headline_verb(words[index:], words[index - 1].endswith("s"))):
            text = " ".join([*words[:index], *rest])
            return text[0].upper() + text[1:]
        if word in PASSIVE | PERFECT or word.endswith("ly"):
            return None
    return None


def _headline_verb(words: list[str], plural: bool) -> list[str] | None:
    """The words from a clause's verb on, in a headline's tense. None if they start with no verb."""
    first, *rest = words
    if first == "will":
        return ["to", *rest]
    if first in PERFECT and rest[0] == "been" and len(rest) > 1:
        first, *rest = rest
    if first in PASSIVE:
        return rest if _lemma(rest[0], "VBN") else None
    lemma = _lemma(first, "VBD")
    if first in PERFECT:
        lemma, rest = _lemma(rest[0], "VBN"), rest[1:]
    if not lemma or not rest or rest[0] == "by":
        return None
    return [lemma if plural else getAllInflections(lemma, "VERB").get("VBZ", [lemma])[0], *rest]


def _lemma(word: str, tag: str) -> str | None:
    for lemma in getAllLemmas(word, "VERB").get("VERB", ()) if word.islower() else ():
        forms = getAllInflections(lemma, "VERB")
        if lemma != "be" and word in forms.get(tag, forms.get("VBD", ())):
            return str(lemma)
    return None


def british(sentence: str) -> str | None:
    respelt = sentence
    for american, replacement in BRITISH.items():
        respelt = re.sub(american, replacement, respelt)
    return respelt if respelt != sentence else None


def hasty(sentence: str) -> str | None:
    """In lower case, without apostrophes, commas or a full stop."""
    return re.sub(r"[,'\u2019]|\.$", "", sentence.lower()) if len(sentence) < 120 else None


def question(sentence: str) -> str | None:
    return sentence if sentence.endswith("?") else None


def rewritten(
    paragraph: str, ways: dict[Callable[[str], str | None], float], dice: random.Random
) -> Iterator[str]:
    """Each sentence in each way that fits it, with that way's chance."""
    for offsets in EnglishSplitter.split(paragraph):
        sentence = paragraph[offsets[0][0] : offsets[-1][1]]
        for way, chance in ways.items():
            if dice.random() < chance and (text := way(sentence)):
                yield text


def paragraphs(prose: Path, books: Path) -> Iterator[str]:
    dice = random.Random(1)
    for name, share in SHARES.items():
        for paragraph in (prose / f"{name}.txt").read_text("utf-8").splitlines():
            ways: dict[Callable[[str], str | None], float] = {headline: name in REPORTING}
            if dice.random() < share:
                yield paragraph
            else:
                ways |= {question: 1, british: 0.5, hasty: 0.3 if name == "meetings" else 0.05}
            yield from rewritten(paragraph, ways, dice)
    for name in BOOKS:
        for paragraph in re.split(r"\n\s*\n", (books / f"{name}.txt").read_text("latin-1")):
            yield " ".join(paragraph.replace("_", "").split())  # Underscores mark italics.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path, help=f"a folder with {'.txt, '.join(SHARES)}.txt")
    parser.add_argument("books", type=Path, help="the gutenberg folder of NLTK's data")
    parser.add_argument("output", type=Path)
    parser.add_argument("--held_out", help="labelled sentences, whose text is left out")
    arguments = parser.parse_args()
    held_out = HeldOutText(read(arguments.held_out) if arguments.held_out else ())
    with write_text(arguments.output) as stream:
        for paragraph in dict.fromkeys(paragraphs(arguments.prose, arguments.books)):
            if {"words": paragraph.split()} not in held_out:
                stream.write(f"{paragraph}\n\n")


if __name__ == "__main__":
    main()
