"""`python scripts/forest_study.py --help` says what it does."""

import sys

from hf_srl.cli import run_script
from hf_srl.studies import forest

if __name__ == "__main__":
    sys.exit(run_script(forest))
