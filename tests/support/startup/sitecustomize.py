"""Spares each Python that the tests start from walking torch's objects again and again."""

import atexit
import gc

gc.set_threshold(50_000)
atexit.register(gc.freeze)
