"""English word forms, for the code that has no model's lexicon at hand."""

import gzip
from functools import cache
from pathlib import Path

WORD_FORMS = Path(__file__).with_name("word_forms.tsv.gz")
"""The forms of the SPECIALIST Lexicon, as LemmInflect 0.2.3 has them, in lower case."""


@cache
def dictionary() -> dict[str, str]:
    """Each form, with its lemma as a verb if it has one, and else an empty string."""
    cells = gzip.decompress(WORD_FORMS.read_bytes()).decode().replace("\t", "\n").splitlines()
    return dict(zip(cells[::2], cells[1::2], strict=True))
