"""The sentences of a text file of any size."""

from collections.abc import Iterator

from ..files.places import Place
from ..files.reading import display_name, read_lines, require_file
from ..modeling.inputs import MAX_SENTENCE_CHARACTERS
from ..modeling.splitting_sentences import split_sentences

PIECE_CHARACTERS = 200_000


def file_sentences(path: str) -> Iterator[tuple[Place, list[str]]]:
    """Each sentence's words. The text is split a piece at a time, with the last sentences again."""
    require_file(path)
    name, line, text = display_name(path), 1, ""
    for piece in _pieces(path):
        text += piece
        sentences = list(split_sentences(text))
        # What follows may change where the last two end. One that is far too long stays so.
        open_from = (
            s[0][0] for s in sentences[-2:] if len(text) - s[0][0] < 4 * MAX_SENTENCE_CHARACTERS
        )
        rest, counted = next(open_from, len(text)) if piece else len(text), 0
        for offsets in sentences:
            if offsets[0][0] < rest:
                line, counted = line + text.count("\n", counted, offsets[0][0]), offsets[0][0]
                yield Place(name, line), [text[start:end] for start, end in offsets]
        line, text = line + text.count("\n", counted, rest), text[rest:]


def _pieces(path: str) -> Iterator[str]:
    """The file's text in pieces, and then an empty one."""
    waiting = ""
    for _, line in read_lines(path):
        waiting += line
        if len(waiting) >= PIECE_CHARACTERS:
            starts = range(0, len(waiting), PIECE_CHARACTERS)
            yield from (waiting[start : start + PIECE_CHARACTERS] for start in starts)
            waiting = ""
    yield from (waiting, "") if waiting else ("",)
