"""`python -m hf_srl`, which is also how `accelerate launch -m` starts the command line."""

import sys

from .cli import main

sys.exit(main())
