"""Fills a lexicon from labelled sentences, PropBank's frame files and an English dictionary."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from ..corpora import archives
from ..corpora.frame_files import ALIAS_POS, Example, parse_roleset, roleset_sources
from ..languages.english.function_words import ARTICLES, PARTICLES
from ..languages.lexicon import ANY_POS, Lexicon
from ..record.types import CORE_ROLE, Record
from ..text.spelling import normal_form
from .recipe import Recipe

UNIVERSAL_TAGS = {"verb": "VERB", "noun": "NOUN", "adjective": "ADJ"}


def grow_lexicon(lexicon: Lexicon, records: Sequence[Record], recipe: Recipe) -> None:
    """The frame files come first, since they know best which words an expression needs."""
    if recipe.frame_rolesets:
        for roleset in frame_rolesets(recipe.data_dir):
            add_roleset(lexicon, roleset)
    for guessed in (False, True):
        entries = (
            (record["words"][f["predicate"]], f.get("pos"), f.get("lemma"), f.get("sense"))
            for record in records
            if guessed == (recipe.frame_rolesets and isinstance(record, Example))
            for f in record["frames"]
        )
        lexicon.extend(entries, guessed=guessed)
    _add_shown_roles(lexicon, records)
    if recipe.dictionary:
        add_inflections(lexicon)


def _add_shown_roles(lexicon: Lexicon, records: Sequence[Record]) -> None:
    """Where the data gives a roleset a role that the frame files lack, the data is right."""
    for frame in (frame for record in records for frame in record["frames"]):
        if (sense := frame.get("sense")) and (known := lexicon.core_roles.get(sense)) is not None:
            shown = (CORE_ROLE.search(argument["role"].upper()) for argument in frame["arguments"])
            lexicon.core_roles[sense] = "".join(sorted({*known, *(m[1] for m in shown if m)}))


def frame_rolesets(data_dir: str | None) -> Iterator[Element]:
    source = archives.locate(archives.PROPBANK_FRAMES, data_dir)
    for name, text in roleset_sources(source):
        if not name.endswith(".yy"):  # That marks a use that is no predicate.
            # What follows the roles is not needed, and in two rolesets it is malformed.
            opening, end, _ = text.partition(b"</roles>")
            roleset = parse_roleset(name, opening + end + b"</roleset>" if end else text)
            roleset.set("id", name)
            yield roleset


def add_roleset(lexicon: Lexicon, roleset: Element) -> None:
    sense = roleset.get("id", "")
    aliases = [
        (alias.get("pos", ""), words)
        for alias in roleset.iterfind("aliases/alias")
        if (words := re.findall(r"[^_ -]+", normal_form(alias.text or "").strip()))
    ]
    # Idioms and light verbs count only where they are all that a roleset has.
    plain = [alias for alias in aliases if alias[0] in ALIAS_POS]
    for code, words in plain or aliases or [("", sense.rpartition(".")[0].split("_"))]:
        pos = "noun" if code == "l" else ALIAS_POS.get(code, ANY_POS)
        for lemma, needs in _headwords(words, code):
            lexicon.add_use(pos, lemma, sense, needs)
    numbers = {role.get("n", "") for role in roleset.iterfind("roles/role")}
    lexicon.core_roles[sense] = "".join(sorted(filter(str.isdigit, numbers)))


def _headwords(words: list[str], code: str) -> Iterator[tuple[str, list[str]]]:
    """Each word that could be an alias's predicate, with the others that it then needs."""
    if len(words) == 1 or code == "l":
        yield words[-1], []
        return
    yield words[0], [word for word in words[1:] if word not in ARTICLES]
    if words[-1] not in PARTICLES:  # A compound, such as stir-fry.
        yield words[-1], [word for word in words[:-1] if word not in ARTICLES]
    if len(words) == 2 and (words[-1] not in PARTICLES or code != "v"):
        yield "-".join(words), []


def add_inflections(lexicon: Lexicon) -> None:
    """Give each lemma its forms from the SPECIALIST Lexicon.

    A form that the data showed keeps its lemmas, so that `fell` stays a form of `fall`.
    """
    from lemminflect import getAllInflections  # It is slow to import, as it loads spaCy.

    for pos, tag in UNIVERSAL_TAGS.items():
        lemmas = sorted(lexicon.uses.get(pos, {}))
        shown = set(lexicon.forms.get(pos, ()))
        inflected = (
            (form, lemma)
            for lemma in lemmas
            for forms in getAllInflections(lemma, tag).values()
            for form in forms
        )
        for form, lemma in (*zip(lemmas, lemmas, strict=True), *inflected):
            if normal_form(form) not in shown:
                lexicon.add_form(pos, normal_form(form), lemma)
    _reach_hidden_lemmas(lexicon)


def _reach_hidden_lemmas(lexicon: Lexicon) -> None:
    """Make each lemma a form of itself if no word leads to it, as `ridden` leads to `ride`."""
    reached = {
        lemma for table in lexicon.forms.values() for lemmas in table.values() for lemma in lemmas
    }
    for pos in UNIVERSAL_TAGS:
        for lemma, uses in sorted(lexicon.uses.get(pos, {}).items()):
            is_named = any(lexicon.senses[index].startswith(f"{lemma}.") for index, *_ in uses)
            if is_named and lemma not in reached:
                lexicon.add_form(pos, lemma, lemma)
