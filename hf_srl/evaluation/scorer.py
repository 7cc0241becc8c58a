"""Scores predicted frames by the rules of the CoNLL-2005 scorer, `srl-eval.pl`."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ..corpora.formats import read
from ..files.replacing import StrPath
from ..record.checking import check_record
from ..record.places import Located, place_of, placing_errors
from ..record.records import NO_WORD, sense_stem
from ..record.roles import normalize_role
from ..record.types import Frame, Record
from .counts import Counts
from .scores import Scores

Source = StrPath | Iterable[Record]
Pieces = tuple[tuple[int, int], ...]
VERB = "V"


def score(
    gold: Source,
    predicted: Source,
    *,
    end_to_end: bool = False,
    normalize_roles: bool = False,
    exclude_rolesets: Iterable[str] = (),
) -> Scores:
    """Score predicted frames against gold ones, as the official CoNLL-2005 scorer does.

    Sentences are paired in order, and predicates by their position. `docs/guides/scoring.md` gives
    the rules.

    Args:
        gold: The right frames, as an iterable of records or as a file that `hf_srl.read` takes.
        predicted: A system's frames for the same sentences, in either of those forms.
        end_to_end: Whether the arguments of a predicate that is not in `gold` count as errors.
            The official scorer ignores them.
        normalize_roles: Whether different spellings, such as `A0`, `a0` and `ARG0`, count as one
            role.
        exclude_rolesets: The gold senses, such as `be.03`, whose predicates are left out.

    Returns:
        The `Scores` of the predictions.

    Raises:
        OSError: A file does not exist or cannot be read.
        ValueError: A sentence is malformed, or the two sides do not hold the same sentences.
    """
    if isinstance(exclude_rolesets, str):
        exclude_rolesets = [exclude_rolesets]
    tally = _Tally(end_to_end, normalize_roles, frozenset(exclude_rolesets))
    for pair in aligned(gold, predicted):
        tally.add(*pair)
    return tally.finish()


def aligned(gold: Source, predicted: Source) -> Iterator[tuple[Record, Record, str]]:
    """Yield each gold sentence, its prediction and that one's place. A mismatch is an error."""
    sides = {"gold": gold, "predicted": predicted}
    names = [os.fspath(s) if isinstance(s, str | os.PathLike) else k for k, s in sides.items()]
    streams = [_records(source, name) for source, name in zip(sides.values(), names, strict=True)]
    for number, (left, right) in enumerate(zip_longest(*streams), start=1):
        here = place_of(left, f"gold sentence {number}")
        there = place_of(right, f"predicted sentence {number}")
        if left is None or right is None:
            place, short = (there, names[0]) if left is None else (here, names[1])
            raise ValueError(f"{place}: no counterpart; {short} ends after {number - 1} sentences")
        if len(left["words"]) != len(right["words"]):
            raise ValueError(
                f"{there}: the sentence has {len(right['words'])} words, "
                f"but {len(left['words'])} in {here}"
            )
        # Copies of a corpus may escape a few words differently, so two sentences are refused only
        # if most of their words differ.
        pairs = [p for p in zip(left["words"], right["words"], strict=True) if NO_WORD not in p]
        differing = [(a, b) for a, b in pairs if a.lower() != b.lower() and a.isalnum()]
        if 2 * len(differing) > len(pairs):
            wanted, found = differing[0]
            raise ValueError(f"{there}: not the sentence in {here}: {found!r} for {wanted!r}")
        yield left, right, there


def _records(source: Source, name: str) -> Iterator[Record]:
    records = read(source) if isinstance(source, str | os.PathLike) else source
    for number, record in enumerate(records, start=1):
        if isinstance(record, list):
            raise ValueError(f"{name} holds lists; flatten the pipeline's one list per input")
        if not isinstance(record, Located):  # A record from a file was checked as it was read.
            with placing_errors(record, f"{name} sentence {number}"):
                check_record(record)
        yield record


def merged_arguments(frame: Frame | None, normalize: bool = False) -> set[tuple[str, Pieces]]:
    """The frame's arguments, each C-X joined to the latest X before it."""
    merged: list[tuple[str, list[tuple[int, int]]]] = []
    latest: dict[str, list[tuple[int, int]]] = {}
    for span in sorted(frame["arguments"], key=lambda s: s["word_start"]) if frame else ():
        role = normalize_role(span["role"]) if normalize else span["role"]
        base = role.removeprefix("C-")
        if base == role or base not in latest:
            latest[base] = []
            merged.append((base, latest[base]))
        latest[base].append((span["word_start"], span["word_end"]))
    return {(role, tuple(pieces)) for role, pieces in merged}


def _same_lemma(gold: Frame, predicted: Frame) -> bool:
    """A frame with a `score` always matches, because its lemma is only a model's guess."""
    if predicted.get("score") is not None or gold.get("lemma") == predicted.get("lemma"):
        return True
    names = [{f.get("lemma"), sense_stem(f.get("sense"))} - {None} for f in (gold, predicted)]
    return not all(names) or not names[0].isdisjoint(names[1])


class _Tally:
    def __init__(self, end_to_end: bool, normalize: bool, excluded: frozenset[str]) -> None:
        self.end_to_end, self.normalize, self.excluded = end_to_end, normalize, excluded
        self.scores = Scores()
        self.problems: Counter[str] = Counter()
        self.first_places: dict[str, str] = {}

    def add(self, gold: Record, predicted: Record, place: str) -> None:
        scores, sentence = self.scores, Counts()
        others = {frame["predicate"]: frame for frame in predicted["frames"]}
        for frame in gold["frames"]:
            other = others.pop(frame["predicate"], None)
            if frame.get("sense") in self.excluded:
                continue
            scores.predicates.add(Counts(correct=1) if other else Counts(missed=1))
            if frame.get("sense"):
                guess = {other.get("sense")} - {None} if other else set()
                scores.senses.add(Counts.between({frame["sense"]}, guess))
            if not self.end_to_end and other is None:
                self._note(
                    "gold predicates have no predicted frame, so their arguments are missed", place
                )
            elif not self.end_to_end and other and not _same_lemma(frame, other):
                self._note("predicates have another lemma, so their arguments are missed", place)
                other = None
            counts = self._arguments(frame, other)
            scores.propositions += 1
            scores.perfect += not (counts.excess or counts.missed)
            sentence.add(counts)
        for other in others.values():
            scores.predicates.excess += 1
            scores.senses.excess += bool(other.get("sense"))
            if self.end_to_end:
                sentence.add(self._arguments(None, other))
            else:
                self._note(
                    "predicates are not in gold and cost nothing without --end-to-end", place
                )
        scores._add_sentence(sentence, gold.get("genre"))

    def _arguments(self, gold: Frame | None, predicted: Frame | None) -> Counts:
        wanted, found = (merged_arguments(frame, self.normalize) for frame in (gold, predicted))
        for argument in wanted | found:
            row = (self.scores.excluded if argument[0] == VERB else self.scores.labels)[argument[0]]
            row.correct += argument in wanted and argument in found
            row.excess += argument not in wanted
            row.missed += argument not in found
        wanted, found = ({a for a in side if a[0] != VERB} for side in (wanted, found))
        self.scores.unlabeled.add(Counts.between({a[1] for a in wanted}, {a[1] for a in found}))
        return Counts.between(wanted, found)

    def _note(self, problem: str, place: str) -> None:
        self.problems[problem] += 1
        self.first_places.setdefault(problem, place)

    def finish(self) -> Scores:
        scores = self.scores
        for name in ("labels", "excluded", "genres"):
            setattr(scores, name, dict(getattr(scores, name)))
        for problem, count in self.problems.items():
            warnings.warn(
                f"{count} {problem} (first at {self.first_places[problem]})", stacklevel=3
            )
        spellings: dict[str, str] = {}
        for role in sorted({**scores.labels, **scores.excluded}):
            if (other := spellings.setdefault(normalize_role(role), role)) != role:
                warnings.warn(
                    f"{other} and {role} are scored as different roles; --normalize-roles "
                    "(normalize_roles=True) treats them as one",
                    stacklevel=3,
                )
                break
        return scores
