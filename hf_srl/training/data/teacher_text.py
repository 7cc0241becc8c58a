"""The sentences of a text file of any size."""

import json
import logging
import tempfile
import weakref
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...corpora.archives import member_lines
from ...corpora.overlap import HeldOutText
from ...files.reading import display_name, read_lines, require_file
from ...labelling.inputs import MAX_SENTENCE_CHARACTERS, Limits, check_length
from ...languages.choosing import language_for
from ...languages.language import Language
from ...languages.mixed import MIXED
from ...record.places import FormatError, Place
from ...record.types import Record
from ..recipe import Recipe

PIECE_CHARACTERS = 100_000
LONGEST_PIECE = 400_000

Sentences = Iterator[tuple[Place, list[str]]]

logger = logging.getLogger(__name__)


class TeacherText:
    """Some files' sentences as records without frames, less those that share held-out text.

    Making it reads the files, so that what is wrong with them shows before any training. Splitting
    is slow, so their sentences then wait in a temporary file.
    """

    def __init__(self, recipe: Recipe, held_out: Iterable[Record]) -> None:
        self.max_words, self.held_out = recipe.max_words, HeldOutText(held_out)
        self.kept = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self.kept.close)
        files = [(path, file_sentences(path)) for path in recipe.teacher_text]
        files += [(path, line_sentences(path)) for path in recipe.teacher_sentences]
        for path, sentences in files:
            counts: Counter[str] = Counter()
            for record, reason in self._judged(sentences):
                counts[reason] += 1
                if not reason:
                    self.kept.write(f"{json.dumps(record)}\n".encode())
            left_out = "".join(f"; {n} {reason}" for reason, n in counts.items() if reason)
            logger.info(
                "%s: using %d of %d sentences%s", path, counts[""], counts.total(), left_out
            )
            if not counts[""]:
                raise ValueError(f"{path} has no sentences for the teacher to label")

    def __iter__(self) -> Iterator[Record]:
        position = 0  # Several passes may read the file at once, so each has its position.
        while self.kept.seek(position) == position and (line := self.kept.readline()):
            position += len(line)
            yield json.loads(line)

    def _judged(self, sentences: Sentences) -> Iterator[tuple[Record, str]]:
        """Each sentence, and the reason to leave it out if there is one."""
        for place, words in sentences:
            record: Record = {"words": words, "frames": []}
            if len(words) > (self.max_words or len(words)):
                yield record, "are longer than max_words"
                continue
            check_length(words, f"{place}: the sentence", Limits())
            yield record, "share text with held-out data" if record in self.held_out else ""


class Translation(NamedTuple):
    original: list[str]
    translations: list[list[str]]


def read_translations(recipe: Recipe) -> list[Translation]:
    """From files whose lines end with an English sentence, a tab and its translation."""
    found: dict[str, list[list[str]]] = {}
    mixed, most = language_for(MIXED), recipe.max_words or Limits().sentence_words
    for path in recipe.translations:
        require_file(path)
        for place, line in (each for each in read_lines(path) if each[1].strip()):
            if len(texts := line.rstrip("\r\n").split("\t")) < 2:
                raise FormatError(f"{place}: there is no tab between English and its translation")
            words = _words(texts[-1], mixed.identify(texts[-1], bool, None) or mixed)
            if 0 < len(words) <= most:
                found.setdefault(texts[-2], []).append(words)
    pairs = (Translation(_words(text, mixed.named("en")), own) for text, own in found.items())
    return [pair for pair in pairs if 0 < len(pair.original) <= most]


def _words(text: str, language: Language) -> list[str]:
    return [text[start:end] for each in language.splitter.split(text) for start, end in each]


def line_sentences(path: str) -> Sentences:
    """From a file that has a sentence on each line, with spaces between its words."""
    require_file(path)
    lines = _unpacked_lines(path) if path.lower().endswith(".zst") else read_lines(path)
    yield from ((place, words) for place, line in lines if (words := line.split()))


def _unpacked_lines(path: str) -> Iterator[tuple[Place, str]]:
    import pyarrow  # Only this format needs it, and it is slow to import.

    try:
        content = pyarrow.input_stream(path, compression="zstd").read()
    except OSError as error:
        raise FormatError(f"{path}: damaged Zstandard data: {error}") from None
    return member_lines(path, content)


def file_sentences(path: str) -> Sentences:
    """Each sentence's words. The text is split a piece at a time, which bounds the memory."""
    require_file(path)
    name, line, text = display_name(path), 1, ""
    for piece in _pieces(path):
        text += piece
        sentences = list(language_for(None).splitter.split(text))
        # The next piece may change where the last two sentences end, so they are split again.
        # A sentence that is already far past the limit is not, since it can only be refused.
        open_from = (
            s[0][0] for s in sentences[-2:] if len(text) - s[0][0] < 4 * MAX_SENTENCE_CHARACTERS
        )
        rest, counted = next(open_from, len(text)) if piece else len(text), 0
        for offsets in sentences:
            if offsets[0][0] < rest:
                line, counted = line + text.count("\n", counted, offsets[0][0]), offsets[0][0]
                yield Place(name, line), [text[start:end] for start, end in offsets]
        # The splitter knows a heading by its length, so a line that is cut is padded again.
        indent = " " * min(200, rest - 1 - text.rfind("\n", 0, rest))
        line, text = line + text.count("\n", counted, rest), indent + text[rest:]


def _pieces(path: str) -> Iterator[str]:
    """The file's text in pieces, and then an empty one."""
    waiting = ""
    for _, line in read_lines(path):
        waiting += line
        if len(waiting) >= PIECE_CHARACTERS:
            starts = range(0, len(waiting), LONGEST_PIECE)
            yield from (waiting[start : start + LONGEST_PIECE] for start in starts)
            waiting = ""
    yield from (waiting, "") if waiting else ("",)
