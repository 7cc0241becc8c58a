"""`python scripts/decoder_study.py --help` says what it does."""

import sys

from studies import decoders

from hf_srl.cli import run_script

if __name__ == "__main__":
    sys.exit(run_script(decoders))
