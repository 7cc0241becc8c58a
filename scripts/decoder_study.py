"""`python scripts/decoder_study.py --help` says what it does."""

import sys

from hf_srl.cli import run_script
from hf_srl.studies import decoders

if __name__ == "__main__":
    sys.exit(run_script(decoders))
