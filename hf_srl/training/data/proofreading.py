"""Finds the slips of hand-edited sentences that would otherwise be learnt without a word."""

from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher

from ...languages.choosing import language_for
from ...outputs.display.meanings import GLOSSARY
from ...record.places import placing_errors
from ...record.roles import base_role
from ...record.types import Argument, Record
from ...text.marks import without_citations

STANDARD_ROLES = frozenset({"V", "ARG1-DSP", *(f"ARG{number}" for number in range(7)), *GLOSSARY})


def proofread(records: Iterable[Record], known: Collection[str]) -> Iterator[Record]:
    """`known` are the roles that are meant, besides PropBank's own."""
    roles = STANDARD_ROLES | {base_role(role) for role in known}
    for number, record in enumerate(records, start=1):
        with placing_errors(record, f"sentence {number}"):
            for argument in (a for frame in record["frames"] for a in frame["arguments"]):
                _check_text(argument, record)
                if not record.get("tags"):  # A tagged treebank's rare roles are no typos.
                    _check_role(argument["role"], roles)
        yield record


def _check_role(role: str, known: Collection[str]) -> None:
    if (base := base_role(role)) in known:
        return
    # People type O for 0, and l or I for 1.
    guesses = [
        base_role(base.replace("O", "0")),
        base_role(base.replace("L", "1").replace("I", "1")),
    ]
    guesses += [other for other in sorted(known) if len(other) > 3 and _is_one_slip(base, other)]
    if meant := next((guess for guess in guesses if guess in known), None):
        raise ValueError(
            f"the role {role} looks like a typo of {meant}; if it is a role of your own, "
            f"pass --new_roles {role}"
        )


def _is_one_slip(typed: str, role: str) -> bool:
    """One letter more, less or different, or the same letters in another order."""
    changes = [op for op in SequenceMatcher(None, typed, role).get_opcodes() if op[0] != "equal"]
    return sorted(typed) == sorted(role) or sum(max(b - a, d - c) for _, a, b, c, d in changes) == 1


def _check_text(argument: Argument, record: Record) -> None:
    text, start, end = argument.get("text"), argument["word_start"], argument["word_end"]
    if not isinstance(text, str):
        return
    indexed = " ".join(record["words"][start:end])
    uncited = without_citations(text + ".", language_for(record.get("language")).splitter.wording)
    if _letters(indexed) not in (_letters(text), _letters(uncited)):
        raise ValueError(
            f"the text of {argument['role']} is {text!r}, but words {start} to {end} are "
            f"{indexed!r}; change word_start and word_end too, or correct the bracket view"
        )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
