"""The BIO dynamic programs against enumeration."""

import math
from itertools import pairwise, product

import pytest
import torch

from hf_srl.modeling.chain import Chain, viterbi
from hf_srl.modeling.decoder_bio import decode_chain, repair

NAMES = ["O", "B-x", "I-x", "B-y", "I-y"]
LENGTHS = [4, 1, 3, 2]


def valid_taggings(length):
    for tags in product(range(len(NAMES)), repeat=length):
        names = ["O", *(NAMES[tag] for tag in tags)]
        if all(b[0] != "I" or a[1:] == b[1:] for a, b in pairwise(names)):
            yield tags


def spans_of(tags):
    found = []
    for index, tag in enumerate(tags):
        if NAMES[tag][0] == "B":
            found.append([index, index + 1, "xy".index(NAMES[tag][-1])])
        elif NAMES[tag][0] == "I":
            found[-1][1] += 1
    return [tuple(span) for span in found]


@pytest.fixture(params=range(12))
def problem(request):
    """Scores from flat to sharp, so that both ways to the best tagging are taken."""
    torch.manual_seed(request.param)
    emissions = torch.randn(len(LENGTHS), 4, len(NAMES)) * (0.5 + request.param / 2)
    transitions = torch.randn(len(NAMES), len(NAMES))
    mask = torch.arange(4) < torch.tensor(LENGTHS)[:, None]
    moves = transitions.tolist()
    totals = [
        {
            tags: sum(row[i][tag] for i, tag in enumerate(tags))
            + sum(moves[a][b] for a, b in pairwise(tags))
            for tags in valid_taggings(length)
        }
        for row, length in zip(emissions.tolist(), LENGTHS, strict=True)
    ]
    return (emissions, transitions, mask), totals


def test_partition_sums_every_valid_tagging(problem):
    scores, totals = problem
    expected = [math.log(sum(map(math.exp, row.values()))) for row in totals]
    assert Chain(*scores).log_partition.tolist() == pytest.approx(expected, abs=1e-4)


def test_no_valid_tagging_beats_the_decoder(problem):
    scores, totals = problem
    chain = Chain(*scores)
    expected = [[*max(row, key=row.get), 0, 0, 0][:4] for row in totals]
    assert chain.best_tags().tolist() == expected
    assert viterbi(chain.emissions, chain.transitions, chain.mask).tolist() == expected


def test_a_spans_score_is_its_marginal_probability(problem):
    scores, totals = problem
    for decoded, row in zip(decode_chain(*scores), totals, strict=True):
        assert [span[:3] for span in decoded] == spans_of(max(row, key=row.get))
        for span in decoded:
            having = sum(
                math.exp(total) for tags, total in row.items() if span[:3] in spans_of(tags)
            )
            assert span.score == pytest.approx(having / sum(map(math.exp, row.values())), abs=1e-4)


def test_greedy_decoding_extends_any_open_span_and_drops_orphans():
    def indices(text):
        return [[NAMES.index(name) for name in text.split()]]

    found = repair(torch.tensor(indices("I-x I-y B-x I-y I-x O I-y B-y")))
    assert found.tolist() == indices("O O B-x I-x I-x O O B-y")
