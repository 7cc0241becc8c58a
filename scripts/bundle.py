"""Make the output of `REPRODUCING` the bundled model, and write its card.

The card's scores are measured on the 8-bit weights that ship.
"""

import argparse
import json
import shutil
from pathlib import Path

from hf_srl import DEFAULT_MODEL
from hf_srl.corpora.sources import corpus_splits
from hf_srl.evaluation.evaluate_model import evaluate_both_ways
from hf_srl.loading import load_model
from hf_srl.modeling.hub import CHECKPOINT_LINE
from hf_srl.training.cards import model_card
from hf_srl.training.recipe import load_recipe

CARD = Path(__file__).parents[1] / "model_cards" / "bundled.md"
TAUGHT = """
It then learnt from hf_srl's accurate model, on model-labelled text: those examples, and
public-domain fiction and speeches from NLTK's Project Gutenberg and State of the Union collections.

Licence of the weights:"""
REPRODUCING = """hf-srl train bundled
hf-srl train bundled-continued
python scripts/blend.py srl-model srl-model-continued srl-model-blended \\
  --share 0.25 --temperature 1.6 --min_argument_score 0.45
hf-srl train accurate --output_dir srl-model-accurate
cat gutenberg/{burgess-busterbrown,carroll-alice,chesterton-thursday}.txt \\
  state_union/{199[345],200}*.txt > prose.txt
hf-srl train bundled-distilled --teacher_text prose.txt
python scripts/blend.py srl-model-blended srl-model-distilled srl-model-final \\
  --share 0.5 --min_argument_score 0.45
python scripts/bundle.py srl-model-final
```

`gutenberg` and `state_union` are folders of NLTK's data. Each blend averages two rounds' weights.
Its settings were chosen on the validation split, so the test column is the fairer one."""


def strip_code(folder: Path) -> None:
    """Inside the package, a checkpoint needs no copy of the package's code."""
    for file in folder.glob("*.py"):
        file.unlink()
    config = json.loads((folder / "config.json").read_bytes())
    del config["auto_map"], config["custom_pipelines"]
    (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint")
    parser.add_argument("--data_dir")
    arguments = parser.parse_args()
    folder, recipe = Path(DEFAULT_MODEL), load_recipe("bundled", {})
    model = load_model(arguments.checkpoint)
    shutil.rmtree(folder, ignore_errors=True)
    model.save_pretrained(folder, weight_storage="int8")
    strip_code(folder)

    model = load_model(folder)
    splits = {k: list(v.records()) for k, v in corpus_splits("ewt", arguments.data_dir).items()}
    dev, test = (evaluate_both_ways(model, splits[name]) for name in ("validation", "test"))
    card = model_card(model.config, recipe, len(splits["train"]), dev, test)
    card = CHECKPOINT_LINE.sub("from hf_srl import DEFAULT_MODEL\ncheckpoint = DEFAULT_MODEL", card)
    card = card.replace("\nLicence of the weights:", TAUGHT)
    card = card.replace("hf-srl train bundled\n```", REPRODUCING)
    for path in (folder / "README.md", CARD):
        path.write_text(card, encoding="utf-8")


if __name__ == "__main__":
    main()
