"""A sentence's clauses, and how each hangs on another."""

from enum import Enum, auto

from ...record.records import sense_stem
from ..word_classes.governors import GOVERNORS, LACKING, SAYING, UNLISTED
from ..word_classes.structure import (
    ALWAYS_TAKEN,
    ASKING,
    ASKING_MARKS,
    BE,
    DO,
    EXCLUDING_PAIRS,
    FREE_RELATIVES,
    FULL_MODALS,
    TAKEN_OPENINGS,
)
from .governors import Governor
from .predications import predications
from .roles import Filler, Predication
from .sentence import Sentence
from .tree import AUXILIARIES, FINITE_TAGS, SUBJECTS

CORE_ROLES = frozenset(f"ARG{number}" for number in range(6))
ANY_SUBJECTS = (*SUBJECTS, "csubj", "csubj:pass", "expl")


class ClauseLink(Enum):
    """How a clause hangs on its governor."""

    ROOT = auto()
    COMPLEMENT = auto()
    CONJUNCT = auto()
    ADVERBIAL = auto()
    RELATIVE = auto()
    PHRASE = auto()
    """The word is a noun or an adjective inside a clause, and heads no clause of its own."""


class Clause:
    """A word that heads an event or governs one, with its function words."""

    def __init__(self, sentence: Sentence, word: int, predications: list[Predication]) -> None:
        self.sentence, self.word, self.predications = sentence, word, predications
        self.tag = sentence.tags[word]
        self.fillers: list[Filler] = [filler for own in predications for filler in own.fillers]
        self.governor: Clause | None = None
        self.link = ClauseLink.ROOT
        self.subject: int | None = None
        self.auxiliaries: list[int] = []
        self.marks: list[str] = []
        self.is_passive = False
        for child in sentence.children[word]:
            relation = sentence.relations[child]
            if relation in ANY_SUBJECTS:
                self.subject = child
            elif relation in AUXILIARIES:
                self.auxiliaries.append(child)
                self.is_passive |= relation == "aux:pass"
            elif relation == "mark" or (relation == "advmod" and _is_subordinator(sentence, child)):
                self.marks.append(sentence.lowered[child])
        self.is_passive |= self.tag == "VBN" and not self.auxiliaries and self.subject is None
        self.is_verbal = (
            self.tag[0] in "VM" or bool(self.auxiliaries) or any(p.is_verbal for p in predications)
        )
        self.tense = sentence.tags[self.auxiliaries[0]] if self.auxiliaries else self.tag
        """The tag of its first verb."""
        self.is_finite = self.tense in FINITE_TAGS or (self.subject is not None and not self.marks)
        self.is_infinitive = self.marks[-1:] == ["to"] and self.tense != "VBG"
        self.act = next(
            (p for p in predications if p.is_verbal and p.frame.get("pos") == "noun"), None
        )
        """The noun's predication, if this word is its support verb."""
        frame = self.act.frame if self.act else sentence.frames.get(word)
        self.sense = frame.get("sense") if frame else None
        lower = sentence.lowered[word]
        self.lemma = sentence.lemma(word) or (
            lower.removesuffix("s") if self.tag == "NNS" else lower
        )

    def filler(self, role: str) -> Filler | None:
        for filler in self.fillers:
            if filler.role == role:
                return filler
        return None

    @property
    def with_roles(self) -> "Clause":
        """The clause that has this word's roles, which for a noun may be its support verb's."""
        verb = self.governor
        return verb if verb and verb.act and verb.act.frame["predicate"] == self.word else self

    @property
    def first_conjunct(self) -> "Clause":
        """The clause that this one is joined to, or else itself."""
        clause = self
        while clause.governor and clause.link is ClauseLink.CONJUNCT:
            clause = clause.governor
        return clause

    @property
    def own_modal(self) -> str | None:
        for word in self.auxiliaries or [self.word]:
            if self.sentence.tags[word] == "MD":
                return full_modal(self.sentence.lowered[word])
        return None

    @property
    def rating(self) -> float | None:
        """The model's factuality for its verb."""
        if len(self.predications) == 1 and self.predications[0].frame["predicate"] == self.word:
            return self.predications[0].frame.get("factuality")
        ratings = [p.frame.get("factuality") for p in self.predications]
        if frame := self.sentence.frames.get(self.word):
            ratings.append(frame.get("factuality"))
        return max((rating for rating in ratings if rating is not None), default=None)

    def governs_as(self, complement: "Clause") -> Governor:
        """This word's class, given the clause that it governs."""
        opening = (
            complement.marks[-1] if complement.marks else self.sentence.preposition(complement.word)
        )
        if complement.is_finite and complement.marks in ([], ["that"]):
            opening = "that"
        if listed := self.listed_class(opening):
            return listed
        # Nearly any verb can bring in someone's words: "she sighed", "he texted".
        is_speech = (
            opening == "that"
            and self.tag[0] == "V"
            and self.filler("ARG0")
            and not self.is_infinitive
        )
        return SAYING if is_speech else UNLISTED

    def listed_class(self, opening: str) -> Governor | None:
        stem, lower = sense_stem(self.sense), self.sentence.lowered[self.word]
        exact = f"{self.lemma}+{opening}", f"{lower}+{opening}", f"{stem}+{opening}", self.sense
        phrasal = stem if stem and "_" in stem else None
        for entry in (*exact, phrasal, None if self.act else self.lemma, stem):
            if entry in GOVERNORS:
                return GOVERNORS[entry]
        return None


def _is_subordinator(sentence: Sentence, adverb: int) -> bool:
    pair = sentence.lowered[adverb : adverb + 2]
    return sentence.tags[adverb] == "WRB" or pair in EXCLUDING_PAIRS


def is_asked(sentence: Sentence, governor: int, start: int) -> bool:
    """Whether the "if" at `start` means "whether", as in "check if it works"."""
    lemma = sentence.lemma(governor) or sentence.lowered[governor]
    is_taken = lemma in ASKING and sentence.lowered[start] in ASKING_MARKS
    has_object = lemma != "ask" and sentence.child(governor, "obj", "ccomp", "xcomp") is not None
    return is_taken and not has_object and start > governor and sentence.lower(start - 1) != ","


def full_modal(*words: str) -> str:
    return " ".join(FULL_MODALS.get(word, word) for word in words)


class Clauses:
    """The clauses of a sentence's predicates and their governors, with each governor first."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.predications = predications(sentence)
        self._owned: dict[int, list[Predication]] = {}
        self._arguments: list[tuple[int, int, int]] = []
        for predication in self.predications:
            self._owned.setdefault(predication.clause, []).append(predication)
            for role, pieces, _, relative in predication.fillers:
                if role in CORE_ROLES and not relative:
                    self._arguments += [(start, end, predication.clause) for start, end in pieces]
        self.by_predicate = {own.frame["predicate"]: own for own in self.predications}
        self.by_word: dict[int, Clause] = {}
        for word in self._owned:
            self.at(word)

    def at(self, word: int) -> Clause:
        """Get or make the clause of any word. A link that would form a cycle is left out."""
        chain: dict[int, Clause] = {}
        above = word
        while above >= 0 and above not in self.by_word and above not in chain:
            clause = chain[above] = Clause(self.sentence, above, self._owned.get(above, []))
            clause.link, above = self._link(clause)
        governor = self.by_word.get(above)
        for clause in reversed(chain.values()):
            clause.governor, clause.link = governor, clause.link if governor else ClauseLink.ROOT
            governor = self.by_word[clause.word] = clause
        return self.by_word[word]

    def _link(self, clause: Clause) -> tuple[ClauseLink, int]:
        sentence, word = self.sentence, clause.word
        parent, relation = sentence.parents[word], sentence.relations[word]
        if (adjective := self._adjective_before(clause)) is not None:
            return ClauseLink.COMPLEMENT if clause.marks else ClauseLink.PHRASE, adjective
        if (deed := self._deed_spelt_out(clause)) is not None:
            return ClauseLink.CONJUNCT, deed
        if relation in ("ccomp", "xcomp", "csubj", "csubj:pass"):
            return ClauseLink.COMPLEMENT, parent
        if not clause.is_verbal or relation in ("amod", "compound", "case"):
            return ClauseLink.CONJUNCT if relation == "conj" else ClauseLink.PHRASE, parent
        if relation == "acl" and clause.marks:
            return ClauseLink.COMPLEMENT, parent
        if relation in ("acl", "acl:relcl"):
            return ClauseLink.RELATIVE, parent
        if (owner := self._owner(word, parent)) is not None:
            return ClauseLink.COMPLEMENT, owner
        if relation == "advcl" and self._is_taken_by(parent, clause):
            return ClauseLink.COMPLEMENT, parent
        is_bare = clause.subject is None and not clause.marks and clause.tense in ("VB", "VBG")
        if relation == "conj" or (is_bare and relation in ("parataxis", "list", "appos")):
            return ClauseLink.CONJUNCT, parent
        if relation == "parataxis":
            return ClauseLink.ROOT, -1
        return (
            ClauseLink.ADVERBIAL if relation == "advcl" or clause.marks else ClauseLink.RELATIVE,
            parent,
        )

    def _adjective_before(self, clause: Clause) -> int | None:
        """Find the adjective that governs a clause, such as "guilty" in "pleaded guilty to".

        A parser may attach that clause to the verb instead.
        """
        sentence = self.sentence
        if clause.is_finite or sentence.relations[clause.word] == "conj":
            return None
        for opening in sentence.children[clause.word]:
            word, lower = opening - 1, sentence.lowered[opening]
            if lower not in TAKEN_OPENINGS or word < 0 or sentence.tags[word] not in ("JJ", "RB"):
                continue
            kind = Clause(sentence, word, []).listed_class(lower)
            is_taken = kind is LACKING or (kind and lower in clause.marks[-1:])
            if is_taken and sentence.parents[word] != clause.word:
                return word
        return None

    def _deed_spelt_out(self, clause: Clause) -> int | None:
        """Find the "did" of "what she did was sell it", for "sell" to share its standing."""
        sentence, verb = self.sentence, self.sentence.parents[clause.word]
        is_bare = clause.is_verbal and clause.subject is None and verb < clause.word
        is_taken = sentence.relations[clause.word] in ("ccomp", "xcomp")
        if not (is_bare and is_taken and sentence.lemma(verb) == BE):
            return None
        for word in reversed(range(verb)):
            done = (f for own in self._owned.get(word, ()) for f in own.fillers if f.role == "ARG1")
            if sentence.lemma(word) == DO and any(
                sentence.lowered[filler.head] in FREE_RELATIVES for filler in done
            ):
                return word
        return None

    def _is_taken_by(self, parent: int, clause: Clause) -> bool:
        """Whether a listed governor takes this clause, although the parser calls it adverbial."""
        opening = clause.marks[-1] if clause.marks else ""
        if opening in ASKING_MARKS:
            return is_asked(self.sentence, parent, self.sentence.extent(clause.word)[0])
        if opening not in TAKEN_OPENINGS or parent > clause.word or clause.is_finite:
            return False
        governor = Clause(self.sentence, parent, [])
        kind = governor.listed_class(opening)
        is_exact = kind is not governor.listed_class("")
        is_duty = kind is not None and kind.force is not None and opening != "with"
        return kind is not None and (is_exact or is_duty or opening in ALWAYS_TAKEN)

    def _owner(self, word: int, parent: int) -> int | None:
        """The clause with an argument that `word` heads. Frames show this better than syntax."""
        holding = [
            (end - start, owner)
            for start, end, owner in self._arguments
            if start <= word < end and not start <= parent < end and not start <= owner < end
            if not self._only_modifies(owner, word)
        ]
        return min(holding)[1] if holding else None

    def _only_modifies(self, owner: int, word: int) -> bool:
        """Whether a predicate lies under the word, and is no verb of saying that interrupts it."""
        sentence = self.sentence
        if sentence.tags[owner] in FINITE_TAGS and sentence.relations[owner] != "acl:relcl":
            return False
        start, end = sentence.extent(word)
        return start <= owner < end and sentence.relations[owner] != "parataxis"
