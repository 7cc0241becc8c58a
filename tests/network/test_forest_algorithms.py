"""The chart, the forest and its paths, against enumeration of every tree."""

import math
import random
from functools import cache
from itertools import islice, product

import numpy as np
import pytest
import torch

from hf_srl.evaluation.counts import Counts
from hf_srl.languages.choosing import language_for
from hf_srl.network.forest.chart import Chart, inside, span_index
from hf_srl.network.forest.decoder import best_spans
from hf_srl.network.forest.features import Candidate, Describer
from hf_srl.network.forest.graph import Edge, Forest, Item
from hf_srl.network.forest.paths import best_members, shortest_paths
from hf_srl.text.trees import Node, parse_tree
from hf_srl.training.forest.parsing import compare_brackets

CHAINS, TAGS = ["A", "B A"], ["x", "y"]
SEEDS = range(12)


def shape(node):
    return node.label, node.start, node.end, tuple(map(shape, node.children))


def random_chart(seed):
    """A chart, padded to five words, and the score of every tree over its words."""
    generator, length = np.random.default_rng(seed), 1 + seed % 4
    phrases = generator.normal(size=(15, 2)) * 2
    tags = generator.normal(size=(length, 2))[:, : 1 if length == 4 else 2]
    tags -= tags.max(1, keepdims=True)

    @cache
    def runs(start, end):
        """Sequences of children that no phrase over the whole span holds yet."""
        if end - start == 1:
            return [([Node(t, start, end)], s) for t, s in zip(TAGS, tags[start], strict=False)]
        return [
            (first + rest, a + b)
            for split in range(start + 1, end)
            for (first, a), (rest, b) in product(children(start, split), sequences(split, end))
        ]

    def children(start, end):
        found = list(runs(start, end)) if end - start == 1 else []
        for chain, score in zip(CHAINS, phrases[span_index(start, end, 5)], strict=True):
            for nodes, below in runs(start, end):
                for label in reversed(chain.split()):
                    nodes = [Node(label, start, end, nodes)]
                found.append((nodes, score + below))
        return found

    def sequences(start, end):
        return children(start, end) + (runs(start, end) if end - start > 1 else [])

    viterbi = inside(torch.tensor(phrases.max(1))[None], 5, torch.amax)[:, 0].numpy()
    trees = {shape(Node("TOP", 0, length, nodes)): score for nodes, score in sequences(0, length)}
    return Chart(phrases, tags, viterbi, (CHAINS, TAGS), 5), trees


def random_forest(seed):
    """Four words, with some nodes that only come of binarising."""
    generator = random.Random(seed)
    nodes = [Item(tag, start, start + 1) for start in range(4) for tag in TAGS]
    edges = [[Edge(())] for _ in nodes]

    def tails(start, end):
        cuts = sorted(generator.sample(range(start + 1, end), generator.randrange(1, end - start)))
        spans = zip([start, *cuts], [*cuts, end], strict=True)
        return tuple(
            generator.choice([n for n, item in enumerate(nodes) if item[1:] == span])
            for span in spans
        )

    for width in (2, 3, 4):
        for start, label in product(range(5 - width), ["A", None] if width < 4 else ["TOP"]):
            ways = sorted({tails(start, start + width) for _ in range(2 * width)})
            edges.append([Edge(way, generator.gauss(0, 1)) for way in ways])
            nodes.append(Item(label, start, start + width))
    used = {len(nodes) - 1}
    for head in reversed(range(len(nodes))):
        if head in used:
            used.update(tail for edge in edges[head] for tail in edge.tails)
    index = {old: new for new, old in enumerate(sorted(used))}
    kept = [[Edge(tuple(map(index.get, e.tails)), e.score) for e in edges[old]] for old in index]
    return Forest([nodes[old] for old in index], kept)


def derivations(forest, head):
    """Each derivation's score, and its hyperedges as a map from head to tails."""
    for edge in forest.edges[head]:
        for parts in product(*(list(derivations(forest, tail)) for tail in edge.tails)):
            used = {head: edge.tails}
            for _, below in parts:
                used.update(below)
            yield edge.score + sum(score for score, _ in parts), used


def hyperedges(forest, used):
    """A derivation's hyperedges, in terms that hold across forests of one chart."""

    def name(node):
        label, start, end = forest.nodes[node]
        tails = forest.edges[node][0].tails
        if label is None:  # A run has two tails or a tag; a child has a phrase or a run.
            return len(tails) == 2 or forest.nodes[tails[0]].label in TAGS, start, end
        return label, start, end

    return {(name(head), *map(name, tails)) for head, tails in used.items()}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_partition_function_sums_every_tree(seed):
    chart, trees = random_chart(seed)
    totals = inside(torch.tensor(chart.phrases).logsumexp(1)[None], 5, torch.logsumexp)
    tags = np.logaddexp.reduce(chart.tags, axis=1).sum()
    total = totals[2, 0, span_index(0, chart.length, 5)].item() + tags
    assert total == pytest.approx(np.logaddexp.reduce(list(trees.values())))


@pytest.mark.parametrize("seed", SEEDS)
def test_k_best_trees_are_exact(seed):
    chart, trees = random_chart(seed)
    ranked = sorted(trees, key=trees.get, reverse=True)[:40]
    found = chart.k_best(40)
    assert [shape(tree) for tree, _ in found] == ranked
    assert [s for _, s in found] == pytest.approx([trees[t] - trees[ranked[0]] for t in ranked])


@pytest.mark.parametrize("seed", SEEDS)
def test_pruning_keeps_exactly_the_hyperedges_of_trees_within_the_threshold(seed):
    chart, trees = random_chart(seed)
    whole, best = chart.forest(math.inf), max(trees, key=trees.get)
    every = list(derivations(whole, whole.root))
    assert len(every) == len(trees)
    for threshold in (0, 1e-12, 0.5, 2, 5):
        forest = chart.forest(threshold)
        assert shape(next(forest.best_trees())[0]) == best
        near = (used for score, used in every if score >= trees[best] - threshold - 1e-9)
        wanted = set().union(*(hyperedges(whole, used) for used in near))
        kept = ({head: e.tails} for head, ways in enumerate(forest.edges) for e in ways)
        assert set().union(*(hyperedges(forest, used) for used in kept)) == wanted


def test_a_chart_full_of_ties_gives_a_bounded_forest_and_says_so():
    phrases = np.zeros((465, 20))
    viterbi = inside(torch.zeros(1, 465, dtype=torch.double), 30, torch.amax)[:, 0].numpy()
    chart = Chart(phrases, np.zeros((30, 2)), viterbi, (list("ABCDEFGHIJKLMNOPQRST"), TAGS), 30)
    with pytest.warns(UserWarning, match="lower threshold"):
        forest = chart.forest(3)
    assert len(list(islice(forest.best_trees(), 2))) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_inside_outside_and_fractions(seed):
    forest = random_forest(seed)
    every = list(derivations(forest, forest.root))
    best = max(score for score, _ in every)
    for node in range(len(forest.nodes)):
        inner = max(score for score, _ in derivations(forest, node))
        through = max(score for score, used in every if node in used)
        found = forest.inside[node], forest.outside[node], forest.log_fraction(node)
        assert found == pytest.approx((inner, through - inner, through - best), abs=1e-9)
    ranked = sorted((score - best for score, _ in every), reverse=True)
    assert [score for _, score in forest.best_trees()] == pytest.approx(ranked)


@pytest.mark.parametrize(("seed", "predicate"), list(product(SEEDS, (0, 2))))
def test_paths_are_the_shortest_in_any_one_tree(seed, predicate):
    forest, wanted = random_forest(seed), {}
    for score, used in derivations(forest, forest.root):
        parents = {tail: head for head, tails in used.items() for tail in tails}

        def lineage(node, parents=parents):
            above = lineage(parents[node]) if node in parents else []
            return [node] * (forest.nodes[node].label is not None) + above

        tag = next(n for n, tails in used.items() if not tails and forest.nodes[n][1] == predicate)
        spine = lineage(tag)
        for node in set(used) - set(spine):
            if forest.nodes[node].label is not None:
                line = lineage(node)[1:]
                turn = next(step for step in line if step in spine)
                up, down = line[: line.index(turn) + 1], spine[: spine.index(turn)][::-1]
                route = len(up) + len(down), -score, tuple(up), tuple(down)
                wanted[node] = min(wanted.get(node, route), route)
    paths = shortest_paths(forest, predicate, best_members(forest))
    assert wanted
    assert {n: paths[n][2:4] for n in wanted} == {n: route[2:] for n, route in wanted.items()}


def celimene():
    """The paper's Figure 1: "played by Kim Cattrall" modifies Celimene, or the role."""
    words = "the role of Celimene , played by Kim Cattrall".split()
    tags = "DT NN IN NNP , VBN IN NNP NNP".split()
    nodes = [Item(tag, start, start + 1) for start, tag in enumerate(tags)]
    edges = [[Edge(())] for _ in nodes]

    def node(label, *ways):
        nodes.append(Item(label, nodes[ways[0][0][0]].start, nodes[ways[0][0][-1]].end))
        edges.append([Edge(tails, math.log(chance)) for tails, chance in ways])
        return len(nodes) - 1

    role, name, actress = (node("NP", (tails, 1)) for tails in ((0, 1), (3,), (7, 8)))
    played = node("VP", ((5, node("PP", ((6, actress), 1))), 1))
    low = node("PP", ((2, node("NP", ((name, 4, played), 1))), 1))
    high = node("NP", ((role, node("PP", ((2, name), 1))), 1))
    node("TOP", ((node("NP", ((role, low), 0.8), ((high, 4, played), 0.2)),), 1))
    return Forest(nodes, edges), words


def test_the_forest_offers_the_argument_that_the_best_tree_lacks():
    forest, words = celimene()
    frame = {"predicate": 5, "lemma": "play", "sense": "play.02"}
    trees = list(forest.best_trees())

    def offered(source):
        candidates = Describer(source, words, language_for("en")).candidates(frame)
        return {(c.label, c.start, c.end): c for c in candidates}

    assert ("NP", 0, 4) not in offered(Forest.of_trees(trees[:1]))
    for source in (forest, Forest.of_trees(trees)):
        argument = offered(source)["NP", 0, 4]
        assert argument.path == "NP↑NP↓VP↓VBN"
        assert math.exp(argument.log_fraction) == pytest.approx(0.25)
    assert offered(forest)["NP", 3, 4].path == "NP↑NP↓VP↓VBN"


def test_the_weight_settles_overlaps_and_no_role_never_displaces_one():
    spans = [(0, 4, math.log(0.25)), (3, 4, 0.0), (0, 2, 0.0), (5, 6, math.log(0.01))]
    candidates = [Candidate("NP", *span, "", []) for span in spans]
    log_probs = torch.tensor([[0.1, 0.9], [0.3, 0.7], [0.99, 0.01], [0.4, 0.6]]).log()
    assert [s[:2] for s in best_spans(candidates, log_probs, 0)] == [(0, 4), (5, 6)]
    assert [s[:2] for s in best_spans(candidates, log_probs, 0.5)] == [(3, 4), (5, 6)]


def test_brackets_are_scored_without_punctuation_and_with_prt_as_advp():
    gold = parse_tree("(S (NP (NN it)) (VP (VB broke) (PRT (RP down))) (. .))")
    found = parse_tree("(S (ADJP (NN it)) (VP (VP (VB broke) (ADVP (RB down)) (. .))))")
    assert compare_brackets(gold, found) == Counts(correct=3, excess=2, missed=1)


def test_trees_are_read_as_treebanks_write_them():
    plain = parse_tree("(S (NP (NN it)) (VP (VBD ran) (-LRB- -LRB-)))")
    written = "( (s\r\n\t(NP-SBJ-1 (nn it))(VP (VBD ran)(NP (-NONE- *T*-1)) (-LRB- -LRB-))) )"
    assert parse_tree(written) == plain
