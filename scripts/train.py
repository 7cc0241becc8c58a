"""`accelerate launch scripts/train.py RECIPE [--key value ...]`: the same as `hf-srl train`."""

import sys

from hf_srl.cli import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
