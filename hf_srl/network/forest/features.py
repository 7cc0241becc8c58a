"""Each candidate constituent's features: those of Pradhan et al. (2005), and pairs of them.

Checkpoints hold weights by these features' keys, so changing one changes the checkpoint format.
"""

import zlib
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from ...languages.language import Language
from ...record.types import Frame
from ...text.head_rules import head_child
from ...text.trees import Node
from .graph import Forest
from .paths import Path, best_members, shortest_paths


class PhraseFeatures(NamedTuple):
    """The features of a node, which are read from its best derivation."""

    label: str = ""
    kind: str = ""
    """The label, with a PP's preposition or an SBAR's first word."""
    head: str = ""
    head_tag: str = ""
    first_tag: str = ""
    last_tag: str = ""


class Candidate(NamedTuple):
    label: str
    start: int
    end: int
    log_fraction: float
    path: str
    keys: list[int]


class Describer:
    """Describes one sentence's constituents, for one predicate after another."""

    def __init__(
        self, forest: Forest, words: list[str], language: Language, features: bool = True
    ) -> None:
        """Without `features`, candidates have no keys."""
        self.language, self.features = language, features
        self.forest, self.members = forest, best_members(forest)
        self.words = [word.lower().replace("\u2019", "'") for word in words]
        self.constituents = forest.constituents()
        self.labels = [item.label or "" for item in forest.nodes]
        self.phrases: dict[int, PhraseFeatures] = {}
        self.tag_nodes: dict[int, int] = {}
        trees: dict[int, Node] = {}
        for node, (label, start, end) in enumerate(forest.nodes):
            if label is None:
                continue
            below = [m for tail in forest.edges[node][0].tails for m in self.members[tail]]
            trees[node] = tree = Node(label, start, end, [trees[member] for member in below])
            if not below:
                self.phrases[node] = PhraseFeatures(
                    label, label, self.words[start], label, label, label
                )
                rivals = self.tag_nodes.get(start, node), node
                self.tag_nodes[start] = max(rivals, key=forest.log_fraction)
                continue
            head_start = head_child(tree, self.words, language.copulas).start
            head = self.phrases[next(m for m in below if trees[m].start == head_start)]
            self.phrases[node] = head._replace(
                label=label,
                kind=f"{label} {self.words[start]}" if label in ("PP", "SBAR") else label,
                first_tag=self.phrases[below[0]].first_tag,
                last_tag=self.phrases[below[-1]].last_tag,
            )

    def candidates(
        self, frame: Frame, keep: Callable[[int, int, bool], bool] | None = None
    ) -> list[Candidate]:
        """The constituents that do not cover the frame's predicate.

        `keep` may turn one down by its start, end and remoteness, before the work of describing it.
        A remote one's parent does not cover the predicate, so it is seldom an argument.
        """
        predicate, labels = frame["predicate"], self.labels
        paths = shortest_paths(self.forest, predicate, self.members)
        own = paths[tag := self.tag_nodes[predicate]]
        rule = " ".join(labels[node] for node in (*own.up, *own.before, tag, *own.after))
        lemma = frame["lemma"] or ""
        verb = lemma, frame["sense"] or lemma, self._voice(predicate), rule
        found = []
        for node in self.constituents:
            _, start, end = self.forest.nodes[node]
            remote = len(paths[node].up) > 1
            if not start <= predicate < end and (keep is None or keep(start, end, remote)):
                route = paths[node]
                rise = "\u2191".join(labels[step] for step in (node, *route.up))
                path = "\u2193".join([rise, *(labels[step] for step in route.down)])
                facts = self._facts(node, route, path, predicate, *verb) if self.features else []
                keys = [
                    zlib.crc32(f"{number}\t{fact}".encode(errors="replace"))
                    for number, fact in enumerate(facts)
                ]
                fraction = self.forest.log_fraction(node)
                found.append(Candidate(labels[node], start, end, fraction, path, keys))
        return found

    def _voice(self, predicate: int) -> str:
        """The predicate's voice, or the initial of its tag if it is no verb."""
        tag = self.labels[self.tag_nodes[predicate]]
        if tag != "VBN":
            return "active" if tag.startswith("V") else tag[0]
        earlier = range(predicate - 1, max(-1, predicate - 6), -1)
        verbs = (i for i in earlier if self.labels[self.tag_nodes[i]].startswith(("V", "AUX")))
        auxiliary = next((self.words[i] for i in verbs), "")
        return "active" if auxiliary in self.language.perfect_auxiliaries else "passive"

    def _facts(
        self,
        node: int,
        route: Path,
        path: str,
        predicate: int,
        lemma: str,
        sense: str,
        voice: str,
        rule: str,
    ) -> list[str]:
        _, start, end = self.forest.nodes[node]
        label, kind, head, head_tag, first_tag, last_tag = self.phrases[node]
        parent = self.phrases[route.up[0]]
        left = self.phrases[route.before[-1]] if route.before else PhraseFeatures()
        right = self.phrases[route.after[0]] if route.after else PhraseFeatures()
        up, down = ([self.labels[step] for step in half] for half in (route.up, route.down))
        partial = "\u2191".join([label, *up])
        squeezed = " ".join(step for step, _ in groupby([*up, "|", *down[:-1]]))
        side, gap = ("<", predicate - end) if start < predicate else (">", start - predicate - 1)
        nearer = (self.forest.nodes[s] for s in (route.after if side == "<" else route.before))
        between = [
            str(n.label)
            for n in nearer
            if (n.end <= predicate if side == "<" else n.start > predicate)
        ]
        place = f"{side} {min(len(between), 4)} {len(up) > 1}"
        where = f"{voice} {side} {len(up) > 1}"
        first, last = self.words[start], self.words[end - 1]
        return [
            "", lemma, sense, rule, label, kind, where, path, partial, squeezed, place,
            f"{len(up)} {len(down)}", f"{side} {gap.bit_length()}",
            head, head_tag, first, first_tag, last, last_tag,
            parent.label, parent.head, parent.head_tag,
            left.label, left.head, left.head_tag, right.label, right.head, right.head_tag,
            f"{kind} {head}", f"{kind} {head_tag} {where}", f"{kind} {place} {voice}",
            f"{head} {where}", f"{label} {first} {where}", f"{label} {last} {where}",
            f"{path} {side} {voice}", f"{path} {head}", f"{label} {squeezed} {where}",
            f"{label} {squeezed} {where} {parent.head}",
            f"{label} {side} {' '.join(between)} {up[0]} {len(up)} {len(down)}",
            f"{left.label} {label} {right.label} {up[0]} {where}",
            f"{label} {where} {gap.bit_length()} {(end - start).bit_length()}",
            f"{rule} {kind} {place}",
            f"{sense} {where}", f"{sense} {kind} {where}", f"{sense} {head}", f"{sense} {path}",
            f"{sense} {rule} {label} {place}", f"{lemma} {kind} {place}",
        ]  # fmt: skip
