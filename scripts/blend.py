"""Average the weights of a checkpoint and of one trained on from it, and store them in 8 bits.

The later one fits its own data closely, and is too sure of itself elsewhere.
"""

import argparse

import torch

from hf_srl.loading import load_model


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier")
    parser.add_argument("later")
    parser.add_argument("output")
    parser.add_argument("--share", type=float, required=True, help="the earlier weights' share")
    parser.add_argument("--temperature", type=float, default=1.0, help="divides a CRF's scores")
    parser.add_argument("--min_argument_score", type=float, required=True)
    arguments = parser.parse_args()
    earlier, model = load_model(arguments.earlier), load_model(arguments.later)
    for weights, before in zip(model.parameters(), earlier.parameters(), strict=True):
        weights.lerp_(before, arguments.share)
    for weights in model.decoder.parameters():  # This keeps the best tagging, but not its odds.
        weights /= arguments.temperature
    model.config.min_argument_score = arguments.min_argument_score
    model.save_pretrained(arguments.output, weight_storage="int8")


if __name__ == "__main__":
    main()
