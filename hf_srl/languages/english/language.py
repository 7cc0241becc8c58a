"""English, as the labeller sees it."""

import os

from ...record.types import Record
from ...text.spelling import IsWord
from ..language import Language, PronounResolver
from ..lexicon import Lexicon
from .control import SUBJECT_CONTROL, follow_subject_control
from .lemmas import EnglishLexicon
from .pronouns.resolver import Resolver
from .recognition import is_foreign, is_plainly_english
from .sentences import EnglishSplitter


class English(Language, code="en"):
    name = "English"
    splitter = EnglishSplitter
    lexicon = EnglishLexicon
    copulas = frozenset("be am is are was were been being 's 're 'm s m r ai".split())
    perfect_auxiliaries = frozenset("have has had having 've 'd ve".split())

    def identify(self, text: str, is_word: IsWord, usual: Language | None) -> Language | None:
        is_english = not is_foreign(text, is_word) if usual is self else is_plainly_english(text)
        return self if is_english else None

    def mend_frames(self, record: Record, lexicon: Lexicon) -> None:
        # The rule of subject control relies on the roles that the frame files give its roleset.
        if SUBJECT_CONTROL in lexicon.core_roles:
            follow_subject_control(record)

    def load_resolver(self, path: str | os.PathLike[str]) -> PronounResolver:
        return Resolver.load(path)
