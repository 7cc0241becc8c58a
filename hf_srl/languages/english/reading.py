"""The words that readers go by. A file is read before any model tells its language."""

from .abbreviations import TITLES
from .dictionary import dictionary
from .sentences import STARTERS
from .wording import ENGLISH_WORDING

WORDING = ENGLISH_WORDING._replace(is_word=lambda word: word in dictionary())
SURE_STARTERS = STARTERS - {"I"}
PROSE_HEADINGS = frozenset(
    "abstract answer body comment content description feedback message narrative note response "
    "review summary".split()
)
HEADINGS = PROSE_HEADINGS | frozenset(
    "author category complaint date detail headline id name number question reason remark "
    "sentence source statement subject text title type".split()
)
"""People head the columns of a table with these."""

# The rest are parts of regular expressions.
NEVER_LAST = rf"an?|the|and|or|of|(?:{'|'.join(TITLES.title().split())})\."
"""A line that ends with one of these must go on. `on` and `not` can end a headline."""
BEFORE_LAST_ITEM = "and|or|and/or"
CAPTIONED = r"Fig\.|Figure|Table|Listing|Exhibit"
SECTION = "Article|Section|Clause"
PAGE, SHORT_PAGE, OUT_OF = "page", r"p\.", "of"
