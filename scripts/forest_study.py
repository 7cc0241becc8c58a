"""`python scripts/forest_study.py --help` says what it does."""

import sys

from studies import forest

from hf_srl.cli import run_script

if __name__ == "__main__":
    sys.exit(run_script(forest))
