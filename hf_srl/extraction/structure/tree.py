"""The walks of a dependency tree, and the sets of labels that several rules go by."""

from collections.abc import Iterable, Iterator

Pieces = list[tuple[int, int]]
"""Runs of words, each as its first index and the one after its last."""

PUNCTUATION_TAGS = frozenset(", . : `` '' -LRB- -RRB- HYPH NFP".split())
FINITE_TAGS = ("VBD", "VBP", "VBZ", "MD")
AUXILIARIES = ("aux", "aux:pass", "cop")
SUBJECTS = ("nsubj", "nsubj:pass")
NOMINALS = (*SUBJECTS, "obj", "iobj", "obl", "nmod")


class Tree:
    """Words with their syntax. A faulty tree may have loops, and every walk ends all the same."""

    def __init__(self, parents: list[int], relations: list[str]) -> None:
        self.parents, self.relations = parents, relations
        # A root's parent is -1, so the extra list at the end collects the roots.
        self.children: list[list[int]] = [[] for _ in range(len(parents) + 1)]
        for word, parent in enumerate(parents):
            self.children[parent].append(word)

    def child(self, word: int, *relations: str) -> int | None:
        """The first word that depends on `word` by one of these relations."""
        for child in self.children[word]:
            if self.relations[child] in relations:
                return child
        return None

    def dependents(self, word: int, *relations: str) -> list[int]:
        return [child for child in self.children[word] if self.relations[child] in relations]

    def subtree(self, word: int, without: tuple[str, ...] = ()) -> set[int]:
        """A word and all that lies under it, except through its own dependents in `without`."""
        found = {word}
        waiting = [n for n in self.children[word] if self.relations[n] not in without]
        while waiting:
            if (child := waiting.pop()) not in found:
                found.add(child)
                waiting += self.children[child]
        return found

    def upwards(self, word: int) -> Iterator[int]:
        """A word, its parent and so on to the root."""
        seen = set()
        while word >= 0 and word not in seen:
            seen.add(word)
            yield word
            word = self.parents[word]

    def clause_head(self, word: int) -> int:
        """The word itself, or the one that it serves as an auxiliary or a copula."""
        parent = self.parents[word]
        return parent if parent >= 0 and self.relations[word] in AUXILIARIES else word


def pieces_of(words: Iterable[int]) -> Pieces:
    pieces: Pieces = []
    for word in words:
        if pieces and pieces[-1][1] == word:
            pieces[-1] = pieces[-1][0], word + 1
        else:
            pieces.append((word, word + 1))
    return pieces
