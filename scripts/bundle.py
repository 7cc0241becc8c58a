"""Turn the runs of the recipes `bundled` and `bundled-continued` into the bundled model and card.

The card's scores are measured on the 8-bit weights that ship.
"""

import argparse
import json
import shutil
from pathlib import Path
from typing import Any

import torch

from hf_srl import DEFAULT_MODEL
from hf_srl.corpora.sources import corpus_splits
from hf_srl.evaluation.evaluate_model import evaluate_both_ways
from hf_srl.loading import load_model
from hf_srl.modeling.hub import CHECKPOINT_LINE
from hf_srl.training.cards import model_card
from hf_srl.training.recipe import load_recipe

CARD = Path(__file__).parents[1] / "model_cards" / "bundled.md"
REPRODUCING = """hf-srl train bundled
hf-srl train bundled-continued
python scripts/bundle.py srl-model srl-model-continued
```

The last step averages the two rounds' weights and calibrates the arguments' scores. Its three
settings were chosen on the validation split, so the test column is the fairer one."""

# Chosen on the validation split.
FIRST_ROUND_SHARE = 0.25
TEMPERATURE = 1.6
MIN_ARGUMENT_SCORE = 0.45


@torch.no_grad()
def blended(first: str, second: str) -> Any:
    """The second round fits its training data closely, and is too sure of itself elsewhere."""
    model = load_model(second)
    for later, earlier in zip(model.parameters(), load_model(first).parameters(), strict=True):
        later.lerp_(earlier, FIRST_ROUND_SHARE)
    for weights in model.decoder.parameters():  # This keeps the best tagging, but not its odds.
        weights /= TEMPERATURE
    model.config.min_argument_score = MIN_ARGUMENT_SCORE
    return model


def strip_code(folder: Path) -> None:
    """Inside the package, a checkpoint needs no copy of the package's code."""
    for file in folder.glob("*.py"):
        file.unlink()
    config = json.loads((folder / "config.json").read_bytes())
    del config["auto_map"], config["custom_pipelines"]
    (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", help="the first round's output folder")
    parser.add_argument("second", help="the second round's")
    parser.add_argument("--data_dir")
    arguments = parser.parse_args()
    folder, recipe = Path(DEFAULT_MODEL), load_recipe("bundled", {})
    model = blended(arguments.first, arguments.second)
    shutil.rmtree(folder, ignore_errors=True)
    model.save_pretrained(folder, weight_storage="int8")
    strip_code(folder)

    model = load_model(folder)
    splits = {k: list(v.records()) for k, v in corpus_splits("ewt", arguments.data_dir).items()}
    dev, test = (evaluate_both_ways(model, splits[name]) for name in ("validation", "test"))
    card = model_card(model.config, recipe, len(splits["train"]), dev, test)
    card = CHECKPOINT_LINE.sub("from hf_srl import DEFAULT_MODEL\ncheckpoint = DEFAULT_MODEL", card)
    card = card.replace("hf-srl train bundled\n```", REPRODUCING)
    for path in (folder / "README.md", CARD):
        path.write_text(card, encoding="utf-8")


if __name__ == "__main__":
    main()
