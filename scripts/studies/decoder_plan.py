"""Which runs the decoder study makes, and what each is tested on."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

DECODERS = ("bio", "bio_crf", "span", "head_syntax", "head_auto")
EXPERIMENTS = ("in_domain", "cross_genre", "cross_lingual")
FEATURES = {
    "static": {"backbone": "none"},
    "bert": {},
    "multilingual": {"static_vectors": "none", "unlabeled": "true"},
}
"""What each changes in the recipe, which has both static vectors and frozen BERT."""
MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
AUXILIARIES = ("be.03", "become.03", "do.01", "have.01")


class Corpus(NamedTuple):
    name: str
    language: str | None = None
    genre: str | None = None


class Setting(NamedTuple):
    experiment: str
    recipe: str
    source: Corpus
    targets: tuple[Corpus, ...]


EWT, WSJ, ONTONOTES = Corpus("ewt"), Corpus("conll2005"), Corpus("conll2012", "english")
PROJECTED = tuple(Corpus("universal_propositions", name) for name in ("chinese", "german"))
STUDIES = {
    "open": (
        Setting("in_domain", "paper-small", EWT, (EWT,)),
        Setting("cross_genre", "paper-small", EWT._replace(genre="weblog"), (EWT,)),
        Setting("cross_lingual", "paper-small", EWT, PROJECTED),
    ),
    "licensed": (
        Setting("in_domain", "paper-conll2005", WSJ, (WSJ,)),
        Setting("in_domain", "paper-conll2012", ONTONOTES, (ONTONOTES,)),
        Setting("cross_genre", "paper-conll2012", ONTONOTES._replace(genre="nw"), (ONTONOTES,)),
        Setting("cross_lingual", "paper-conll2012", ONTONOTES, (Corpus("conll2012", "chinese"),)),
    ),
}
SEEDS = {"open": 1, "licensed": 5}


class Run(NamedTuple):
    setting: Setting
    features: str
    decoder: str
    seed: int

    @property
    def name(self) -> str:
        setting = self.setting
        return (
            f"{setting.experiment}-{setting.source.name}-{self.features}-{self.decoder}-{self.seed}"
        )


def planned_runs(study: str, seeds: int | None) -> Iterator[Run]:
    """Seed by seed, so that a study cut short has whole tables."""
    for seed, setting in product(range(1, (seeds or SEEDS[study]) + 1), STUDIES[study]):
        features = ["multilingual"] if setting.experiment == "cross_lingual" else ["static", "bert"]
        yield from (Run(setting, *pair, seed) for pair in product(features, DECODERS))
