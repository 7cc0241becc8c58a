"""Phrases that a frame labels, but that must not be read as they stand."""

import pytest
from event_support import event_of
from stored_records import StoredRecords

import hf_srl

labelled = StoredRecords(__file__)


@pytest.mark.parametrize(
    ("text", "predicate", "column", "phrase", "name"),
    [
        ("Lee, whose son stole the car, resigned.", "steal", "agent", "whose son", "son"),
        ("Lee, whose son stole the car, resigned.", "resign", "agent", None, "Lee"),
        ("The firm, whose shares fell, sacked Smith.", "fall", "patient", "whose shares", "shares"),
        ("They met the man whose house the bank bought.", "buy", "patient", "whose house", "house"),
        ("She met Kim, whose staff tried to block the road.", "block", "agent", None, "staff"),
        ("She met Kim, whose son died and who sold the farm.", "sell", "agent", None, "Kim"),
    ],
)
def test_an_owner_does_not_do_what_the_thing_owned_does(text, predicate, column, phrase, name):
    event = event_of(labelled(text), predicate)
    assert event[f"{column}_name"] == name
    assert phrase in (None, event[column])


def test_an_owner_is_no_object_of_a_triple():
    triples = hf_srl.triples(labelled("She praised Lee, whose members had picketed the site."))
    found = [(t["subject"], t["relation"], t["object"]) for t in triples]
    assert found == [("She", "praised", "Lee"), ("whose members", "had picketed", "the site")]


def test_the_word_that_opens_a_clause_is_not_its_time():
    sentences = labelled("Kim left when the council closed the mill.")
    assert event_of(sentences, "close")["time"] is None
    assert event_of(sentences, "leave")["time"] == "when the council closed the mill"


@pytest.mark.parametrize(
    "other",
    ["", "Acme denies any liability.", "The Licensee shall indemnify the Licensor hereunder."],
)
def test_the_rest_of_a_text_makes_no_duty_of_a_forecast(other):
    assert event_of(labelled(f"Acme will close the plant. {other}"), "close")["deontic"] is None


def test_a_preposition_that_is_parted_from_its_noun_is_not_the_head():
    (record,) = labelled("They asked for and got a refund.")
    spans = [("ARG0", 0, 1), ("V", 1, 2), ("ARG1", 2, 3), ("C-ARG1", 5, 7)]
    record["frames"][0]["arguments"] = [
        {"role": role, "word_start": start, "word_end": end} for role, start, end in spans
    ]
    event = event_of(record, "ask")
    assert (event["patient"], event["patient_head"]) == ("for a refund", "refund")
