"""Make a table of what each party to a contract must, may and must not do.

It takes the same inputs as `hf-srl label`. Sentences that already have frames are not labelled
again.
"""

from functools import partial

from ..outputs.writing.kinds import DUTIES
from .rows import add_row_options, make_rows

add_arguments = partial(add_row_options, with_dates=False)
run = partial(make_rows, DUTIES)
