"""Make a table of subjects, relations and objects, for a graph.

It takes the same inputs as `hf-srl label`. Sentences that already have frames are not labelled
again. Here --verbs-only also leaves out the triples of appositions.
"""

from functools import partial

from ..outputs.writing.kinds import TRIPLES
from .rows import add_row_options, make_rows

add_arguments = add_row_options
run = partial(make_rows, TRIPLES)
