"""Reads the bracket view, as `hf-srl label` prints it and as people edit it."""

import re
from collections.abc import Iterable, Iterator

from ...files.reading import blocks
from ...record.checking import check_record
from ...record.places import Place, errors_at, located
from ...record.records import ROLESET_ID, sense_stem
from ...record.types import Argument, Record

NO_FRAMES = "(no frames)"
PARTIAL = "# partial: other predicates may be unlabelled"
COMPLETE = "# complete: every predicate is labelled"
OPENING = re.compile(
    r"\(no frames\)\s|# (partial|complete):|\S+\s.*\[[A-Za-z][\w-]*:? [^\]]{1,2000}\]"
)
PIECE = re.compile(r"\[(?P<role>[^\s\[\]\\]*)|(?P<end>\])|(?:\\[\[\]\\]|[^\s\[\]])+")
ESCAPE = re.compile(r"\\([\[\]\\])")
NEEDS_ESCAPE = re.compile(r"[\[\]]|\\(?=[\[\]\\]|\s|$)")


def escaped(text: str) -> str:
    """Brackets among the words get a backslash, so that they are not taken for an argument's."""
    return NEEDS_ESCAPE.sub(r"\\\g<0>", text)


def read_bracket_view(lines: Iterable[tuple[Place, str]]) -> Iterator[Record]:
    partial = False
    for block in blocks(lines):
        record, indent = None, None
        for place, line in block:
            text, depth = line.strip(), len(line) - len(line.lstrip())
            if text.startswith(("# partial", "# complete")):
                partial = text.startswith("# partial")
            if text.startswith("# "):
                continue
            if indent is not None and depth >= indent + 4 and "[V " not in text:
                continue  # This line is a role's meaning, which --explain printed.
            indent = depth if indent is None else indent
            with errors_at(place):
                record = _with_line(record, text, place)
                check_record(record)
        if record is not None:
            record["frames"].sort(key=lambda frame: frame["predicate"])
            if partial:
                record["partial"] = True
            yield record


def _with_line(record: Record | None, line: str, place: Place) -> Record:
    name, *rest = (
        [NO_FRAMES, line[len(NO_FRAMES) :]] if line.startswith(NO_FRAMES) else line.split(None, 1)
    )
    if name.startswith("["):
        raise ValueError("a line starts with its predicate's sense or lemma, such as lend.01")
    words, arguments = _words_and_arguments("".join(rest))
    record = record or located({"text": " ".join(words), "words": words, "frames": []}, place)
    if words != record["words"]:
        first = getattr(record, "place", place)
        raise ValueError(
            f"the words differ from those on line {first.line}; "
            "give a sentence's lines the same words, and put a blank line between sentences"
        )
    verbs = [argument for argument in arguments if argument["role"].upper() == "V"]
    if name == NO_FRAMES and arguments:
        raise ValueError(f"put the predicate's sense or lemma in place of {NO_FRAMES}")
    if name != NO_FRAMES:
        if len(verbs) != 1:
            raise ValueError(f"a frame needs one [V ...], and this has {len(verbs)}")
        verbs[0]["role"], sense = "V", name if ROLESET_ID.fullmatch(name) else None
        lemma = None if sense_stem(sense) else name
        word = verbs[0]["word_start"]
        record["frames"].append(
            {"predicate": word, "lemma": lemma, "sense": sense, "arguments": arguments}
        )
    return record


def _words_and_arguments(text: str) -> tuple[list[str], list[Argument]]:
    words: list[str] = []
    arguments: list[Argument] = []
    role, start = None, 0
    for piece in PIECE.finditer(text):
        if piece["role"] is not None:
            if role is not None:
                raise ValueError(f"[{role} is not closed before the next bracket opens")
            if not piece["role"]:
                raise ValueError("a bracket has no role; a bracket among the words is written \\[")
            role, start = piece["role"].removesuffix(":"), len(words)
        elif piece["end"]:
            if role is None:
                raise ValueError("a bracket closes nothing; one among the words is written \\]")
            arguments.append({"role": role, "word_start": start, "word_end": len(words)})
            role = None
        else:
            words.append(ESCAPE.sub(r"\1", piece[0]))
    if role is not None:
        raise ValueError(f"[{role} is never closed")
    return words, arguments
