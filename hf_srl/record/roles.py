"""The two spellings of roles: A0 and AM-TMP in CoNLL-2005, ARG0 and ARGM-TMP since."""

import re
from functools import lru_cache

SHORT_SPELLING = re.compile(r"^((?:[CR]-)*)A(?=(?:\d|A|M)(?:-|$))")


@lru_cache(maxsize=4096)
def normalize_role(role: str) -> str:
    """The role in its long spelling and in capitals, such as `ARGM-TMP` for `am-tmp`."""
    return SHORT_SPELLING.sub(r"\1ARG", role.upper())


def base_role(role: str) -> str:
    """`ARG1` for `A1`, `C-ARG1` and `R-ARG1`."""
    return normalize_role(role).removeprefix("C-").removeprefix("R-")
