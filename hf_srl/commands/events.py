"""Make a table of who did what to whom.

It takes the same inputs as `hf-srl label`. Sentences that already have frames are not labelled
again.
"""

from functools import partial

from ..outputs.writing.kinds import EVENTS
from .rows import add_row_options, make_rows

add_arguments = add_row_options
run = partial(make_rows, EVENTS)
