"""What training takes from records' tags, heads, relations, names and factuality."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...labelling.settings import SrlSettings
from ...network.layers import IGNORED
from ...record.types import Record


def word_label_settings(
    train: Sequence[Record], settings: Mapping[str, Any], known: Mapping[str, Any]
) -> dict[str, Any]:
    """The labels of `known`, such as a checkpoint's settings, and then the records' others.

    A kind of label whose loss has no weight in `settings` gains nothing from the records.
    """

    def shown(weight: str) -> Sequence[Record]:
        return train if settings.get(weight, getattr(SrlSettings, weight)) else ()

    def grown(key: str, seen: Iterable[str | None]) -> list[str]:
        old = known.get(key, [])
        return [*old, *sorted({label for label in seen if label}.difference(old))]

    parsed, named = shown("syntax_loss_weight"), shown("name_loss_weight")
    ratings = (f.get("factuality") for r in shown("factuality_loss_weight") for f in r["frames"])
    return {
        "syntax_tags": grown("syntax_tags", _column(parsed, "tags")),
        "syntax_relations": grown("syntax_relations", _column(parsed, "relations")),
        "name_types": grown("name_types", (n["type"] for r in named for n in r.get("names") or ())),
        "predicts_heads": known.get("predicts_heads") or any(r.get("heads") for r in parsed),
        "predicts_factuality": known.get("predicts_factuality")
        or any(rating is not None for rating in ratings),
    }


def _column(records: Sequence[Mapping[str, Any]], key: str) -> Iterable[Any]:
    return (value for record in records for value in record.get(key) or ())


class WordTargets:
    """Gives each word of a record the classes of its parent, tag, relation and name tag."""

    def __init__(self, settings: SrlSettings) -> None:
        self.tags, self.relations, self.name_types = (
            {label: index for index, label in enumerate(labels)}
            for labels in (settings.syntax_tags, settings.syntax_relations, settings.name_types)
        )

    def __call__(self, record: Record) -> list[tuple[int, ...]]:
        unknown = [IGNORED] * len(record["words"])
        columns = (
            [word if head < 0 else head for word, head in enumerate(record.get("heads") or ())],
            [self.tags.get(tag, IGNORED) for tag in record.get("tags") or ()],
            [self.relations.get(relation, IGNORED) for relation in record.get("relations") or ()],
            self._name_tags(record),
        )
        return list(zip(*(column or unknown for column in columns), strict=True))

    def _name_tags(self, record: Record) -> list[int]:
        """An empty list of names says that there are none, while an absent one says nothing."""
        if (names := record.get("names")) is None:
            return []
        tags = [0] * len(record["words"])
        for name in names:
            kind, start = self.name_types.get(name["type"]), name["word_start"]
            for word in range(start, name["word_end"]):
                tags[word] = IGNORED if kind is None else 2 * kind + 1 + (word > start)
        return tags
