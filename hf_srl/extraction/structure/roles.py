"""A frame's arguments as people read them: pieces joined, and relative pronouns resolved."""

from typing import NamedTuple

from ...record.records import sense_stem
from ...record.roles import normalize_role
from ...record.types import Frame
from ..word_classes.structure import DEADLINE, PREPOSITIONS, RANKS, RELATIVE_PRONOUNS
from .sentence import Sentence
from .tree import SUBJECTS, Pieces


class Filler(NamedTuple):
    role: str
    pieces: Pieces
    head: int
    relative: bool = False
    """Whether a relative pronoun stands for it, so that it lies outside the predicate's clause."""

    def holds(self, word: int) -> bool:
        for start, end in self.pieces:  # noqa: SIM110  # A generator is slower, on a hot path.
            if start <= word < end:
                return True
        return False


class Predication(NamedTuple):
    """A frame that makes a row."""

    frame: Frame
    fillers: list[Filler]
    clause: int
    """The head of its clause, which is the predicate, its light verb or the complement of "be"."""
    is_verbal: bool
    """Whether it is a verb, or a noun or adjective that stands in for its light verb."""
    support: "Predication | None" = None
    """A noun's support verb, if that has roles of its own, as "launch" has and "make" has not."""


def action(sentence: Sentence, predication: Predication) -> str:
    """A verb's lemma with its particle, and a noun's roleset's verb."""
    frame = predication.frame
    index, stem = frame["predicate"], (sense_stem(frame.get("sense")) or "").replace("_", " ")
    lemma = (frame.get("lemma") or stem or sentence.lowered[index]).replace("_", " ")
    if stem and (frame.get("pos") == "noun" or stem.startswith(f"{lemma} ")):
        return stem
    if " " in lemma:
        return lemma
    # A light verb whose noun has no frame would say nothing alone, so the noun is added to it.
    for role, pieces, _, _ in predication.fillers:
        if role in ("V", "ARGM-PRR") and pieces[-1][1] > index + 1:
            later = (n for piece in pieces for n in range(*piece) if n > index)
            lemma = " ".join(
                [lemma, *(sentence.lowered[n] for n in later if sentence.words[n].isalpha())]
            )
    return lemma


def fillers_of(sentence: Sentence, frame: Frame) -> list[Filler]:
    spans = sorted(frame["arguments"], key=lambda span: span["word_start"])
    roles = [normalize_role(span["role"]).removesuffix("-DSP") for span in spans]
    fillers: list[Filler] = []
    for role, span in zip(roles, spans, strict=True):
        start, end, head = span["word_start"], span["word_end"], span.get("head")
        if head is None or head not in range(start, end) or start <= sentence.parents[head] < end:
            head = sentence.top(start, end)
        if sentence.tags[head] == "LS" and end - start <= 3:
            continue
        if end - start == 1 and _only_opens_a_clause(sentence, start):
            continue
        base = role[2:] if role.startswith(("C-", "R-")) else role
        if role.startswith("C-") and _continue(
            sentence, fillers, Filler(base, [(start, end)], head)
        ):
            continue
        if role.startswith("R-") and base in roles:
            continue
        filler = Filler(base, [(start, end)], head, f"R-{base}" in roles)
        if role.startswith("R-") or (
            end - start == 1 and sentence.lowered[start] in RELATIVE_PRONOUNS
        ):
            filler = _stood_for(sentence, filler, frame["predicate"])
        elif base == "ARG0" and sentence.lowered[start] == "by" and end - start > 1:
            filler = Filler(base, [(start + 1, end)], sentence.top(start + 1, end), filler.relative)
        elif base in ("ARGM-MNR", "ARGM-ADV") and DEADLINE.match(sentence.text_of(filler.pieces)):
            filler = filler._replace(role="ARGM-TMP")
        fillers.append(filler)
    if (ranked := _ranked_subject(sentence, frame["predicate"])) is not None:
        whole = [sentence.extent(ranked, without=("acl:relcl", "case"))]
        noun = sentence.parents[frame["predicate"]]
        fillers = [Filler(f.role, whole, ranked) if f.head == noun else f for f in fillers]
    if "whose" in sentence.lowered:
        fillers = _without_owners(sentence, frame["predicate"], fillers)
    deadlines = _lost_deadlines(sentence, frame, fillers) if frame.get("pos") == "verb" else []
    return fillers + _lost_object(sentence, frame, fillers) + deadlines


def _ranked_subject(sentence: Sentence, verb: int) -> int | None:
    """Find the "Lee" of "Lee was the first to sign", where a frame has "the first"."""
    word = sentence.parents[verb]
    if not sentence.relations[verb].startswith("acl") or sentence.child(verb, "mark") is None:
        return None
    ranks = [word, *sentence.dependents(word, "amod")]
    if not any(sentence.lowered[n] in RANKS or sentence.tags[n] == "JJS" for n in ranks):
        return None
    if sentence.relations[word] == "xcomp":  # As in "became the first" or "made Lee the first".
        word = sentence.parents[word]
        if (made := sentence.child(word, "obj")) is not None:
            return made
    elif sentence.child(word, "cop") is None:
        return None
    if sentence.relations[word] == "acl:relcl":
        return sentence.parents[word]
    is_joined = sentence.relations[word] == "conj"
    verbs = word, sentence.child(word, "cop"), sentence.parents[word] if is_joined else None
    subjects = (sentence.child(n, *SUBJECTS) for n in verbs if n is not None)
    return next((subject for subject in subjects if subject is not None), None)


def _only_opens_a_clause(sentence: Sentence, word: int) -> bool:
    """PropBank labels the "when" of "left when it closed" as a time, but it names no time."""
    clause = sentence.parents[word]
    return sentence.tags[word] == "WRB" and clause > word and sentence.relations[clause] == "advcl"


def _without_owners(sentence: Sentence, predicate: int, fillers: list[Filler]) -> list[Filler]:
    """In "Lee, whose son stole the car", give the role to "whose son", where a frame has "Lee"."""
    subject = sentence.child(predicate, *SUBJECTS)
    if subject is not None and sentence.lowered[subject] in RELATIVE_PRONOUNS:
        return fillers  # In "Lee, whose son died and who left", it is Lee who left.
    for word in reversed(range(predicate)):
        if sentence.lowered[word] != "whose" or (noun := sentence.parents[word]) < word:
            continue
        clause, owned = sentence.parents[noun], sentence.extent(noun)
        is_relative = clause > noun and sentence.relations[clause] == "acl:relcl"
        if not is_relative or not owned[1] <= predicate < sentence.extent(clause)[1]:
            continue
        if any(filler.head == noun for filler in fillers):
            return [filler for filler in fillers if filler.head != sentence.parents[clause]]
        return [Filler(f.role, [owned], noun) if f.head < word else f for f in fillers]
    return fillers


def _lost_object(sentence: Sentence, frame: Frame, fillers: list[Filler]) -> list[Filler]:
    """Take a missing object from the syntax, since a model drops spans with unclear edges."""
    word = sentence.child(frame["predicate"], "obj")
    if word is None or (frame.get("sense") or "").endswith(".LV"):
        return []
    for filler in fillers:
        if filler.role in ("ARG1", "ARGM-PRR") or filler.holds(word):
            return []
    start, end = sentence.extent(word)
    end = min([end, *(f.pieces[0][0] for f in fillers if f.pieces[0][0] > word)])
    is_plain = start > frame["predicate"] and any(filler.role == "ARG0" for filler in fillers)
    return [Filler("ARG1", [(start, end)], word)] if is_plain else []


def _lost_deadlines(sentence: Sentence, frame: Frame, fillers: list[Filler]) -> list[Filler]:
    """Take missing deadlines from the syntax, since a model often drops such long spans."""
    loose = (
        Filler("ARGM-TMP", [sentence.extent(word)], word)
        for word in sentence.dependents(frame["predicate"], "obl", "advmod")
        if not any(filler.holds(word) for filler in fillers)
    )
    return [filler for filler in loose if DEADLINE.match(sentence.text_of(filler.pieces))]


def _continue(sentence: Sentence, fillers: list[Filler], piece: Filler) -> bool:
    """Join a piece to the last filler of its role, if there is one."""
    for number, earlier in reversed(list(enumerate(fillers))):
        if earlier.role == piece.role:
            is_stranded = (
                piece.role != "V" and sentence.text_of(earlier.pieces).lower() in PREPOSITIONS
            )
            head = piece.head if is_stranded else earlier.head
            fillers[number] = earlier._replace(pieces=earlier.pieces + piece.pieces, head=head)
            return True
    return False


def _stood_for(sentence: Sentence, pronoun: Filler, predicate: int) -> Filler:
    """The noun phrase that the pronoun's clause describes, or else the pronoun."""
    start = pronoun.pieces[0][0]
    end = start - (sentence.lower(start - 1) == ",")
    clause = sentence.parents[pronoun.head]
    noun = sentence.parents[clause]
    is_relative = clause >= 0 and sentence.relations[clause] == "acl:relcl"
    if is_relative and 0 <= noun < end and sentence.tags[noun][0] != "V":
        first = sentence.extent(noun, without=("case", "cc", "cop", "nsubj", "mark", "aux"))[0]
        return Filler(pronoun.role, [(first, end)], noun, relative=True)
    if sentence.lowered[start] == "that" or sentence.tags[end - 1][0] == "V":
        return pronoun
    around = [
        span["word_start"]
        for frame in sentence.frames.values()
        for span in frame["arguments"]
        if span["word_start"] < end <= span["word_end"] and frame["predicate"] != predicate
    ]
    if not around:
        return pronoun
    return Filler(pronoun.role, [(max(around), end)], sentence.top(max(around), end), True)
