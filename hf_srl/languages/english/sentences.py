"""Splits English into sentences of words."""

from functools import cached_property

from ...record.types import Offsets
from ..sentences import Splitter
from .abbreviations import NEVER_FINAL, closes_abbreviation, is_clipped, spares_capitals
from .wording import ENGLISH_WORDING
from .words import split_words

STARTERS = frozenset(
    "A After All Also Although An And Any Are As At Because Before But Can Did Do Does Each Every "
    "Everyone For From He Her Here His How However I If In Is It Its Later Let Many Meanwhile Most "
    "My No Nobody Not Now On Once One Our Please She Since So Some That The Their Then There These "
    "They This Those Thanks Was We What When Where While Who Why With Yes Yet You Your".split()
)
SPEECH_VERBS = frozenset(
    "added answered asked asks called cried demanded exclaimed muttered replied said says screamed "
    "shouted whispered wondered yelled".split()
)


class EnglishSplitter(Splitter):
    wording = ENGLISH_WORDING
    never_final = NEVER_FINAL
    starters = STARTERS
    abbreviable_starters = frozenset(("A", "I", "No"))
    always_capitalised = frozenset(["I"])
    exclaiming_names = frozenset(["Yahoo"])
    clause_openers = frozenset("and but so because then okay well".split())
    speech_verbs = SPEECH_VERBS

    @classmethod
    def split_words(cls, text: str) -> list[Offsets]:
        return split_words(text)

    def is_abbreviated(self, index: int, first: int) -> bool:
        if closes_abbreviation(self.words, index):
            return True
        following = self.word(index + 1)
        if not (following.isalpha() and following.islower()) or self.attached(index + 1):
            return False
        casual = self.words[first].islower() or self.is_casual
        return is_clipped(self.words[index - 1], following, casual, self.is_word)

    @cached_property
    def is_casual(self) -> bool:
        return spares_capitals(self.words)
