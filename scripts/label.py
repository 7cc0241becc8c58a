"""`accelerate launch scripts/label.py --input FILE --output FILE`: the same as `hf-srl label`."""

import sys

from hf_srl.cli import main

if __name__ == "__main__":
    sys.exit(main(["label", *sys.argv[1:]]))
