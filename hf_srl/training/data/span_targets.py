"""A sentence's gold arguments, as the numbers that a decoder learns from."""

from ...corpora.heads import argument_heads
from ...network.model import SrlModel
from ...record.records import without_labels
from ...record.roles import normalize_role
from ...record.types import Record


class SpanTargets:
    def __init__(self, model: SrlModel) -> None:
        self.unlabeled, self.needs_heads = model.config.unlabeled, model.decoder.needs_heads
        self.roles = {normalize_role(role): index for index, role in enumerate(model.config.roles)}
        self.roles.update({role: index for index, role in enumerate(model.config.roles)})

    def __call__(self, sentence: Record) -> list[list[tuple[int, int, int, int]]]:
        """Each frame's (role, start, end, head)."""
        needs_heads = self.needs_heads and sentence["frames"]
        head_of = argument_heads(sentence) if needs_heads else None
        frames = []
        for frame in (without_labels(sentence) if self.unlabeled else sentence)["frames"]:
            spans = []
            for argument in frame["arguments"]:
                role, start, end = argument["role"], argument["word_start"], argument["word_end"]
                spans.append((self._role(role), start, end, head_of(start, end) if head_of else -1))
            frames.append(spans)
        return frames

    def _role(self, role: str) -> int:
        index = self.roles.get(role, self.roles.get(normalize_role(role)))
        if index is None:
            raise ValueError(
                f"the model has no role {role!r}; hf-srl train --init_from adds new roles"
            )
        return index
