"""Tells the nouns for people and their bodies from those for things."""

from ...languages.english.names import BODIES, TITLES
from ..word_classes.naming import DOER, GROUPS, NOT_DOERS, PERSONS

ANIMATE = TITLES | PERSONS | BODIES | GROUPS


def is_animate(noun: str) -> bool:
    """Whether a noun in lower case stands for people or for a body of them."""
    singular = noun.removesuffix("s")
    if noun in ANIMATE or singular in ANIMATE:
        return True
    return DOER.search(noun) is not None and singular not in NOT_DOERS
