"""Dates, as exact as the text is and never counted from today."""

import datetime

import pytest
from stored_records import StoredRecords

from hf_srl.extraction.dates import as_date, document_date, event_date
from hf_srl.extraction.structure.sentence import Sentence

labelled = StoredRecords(__file__)
FRIDAY = datetime.date(2021, 3, 5)


def dated(text, written=FRIDAY, *phrases):
    """The date of the sentence's last verb, by its own phrases of time or by those given."""
    (record,) = labelled(text)
    frame = [frame for frame in record["frames"] if frame["pos"] == "verb"][-1]
    sentence = Sentence(record)
    spans = (span for span in frame["arguments"] if span["role"] == "ARGM-TMP")
    own = [sentence.text_of([(span["word_start"], span["word_end"])]) for span in spans]
    return event_date(sentence, frame["predicate"], phrases or own, written)


@pytest.mark.parametrize(
    "phrase, wanted",
    [
        ("on 6 October 1973", "1973-10-06"),
        ("on Oct. 6th, 1973", "1973-10-06"),
        ("on Saturday, the 6th of October 1973", "1973-10-06"),
        ("ON 1973-10-06", "1973-10-06"),
        ("on 25/12/2020", "2020-12-25"),
        ("in May 1961", "1961-05"),
        ("in early May of 1961", "1961-05"),
        ("on 4-6 May 1961", "1961-05"),
        ("in the summer of 2019", "2019"),
        ("(in 1870)", "1870"),
        ("on Monday", None),
        ("on 4 May", None),
        ("last year", None),
        ("yesterday", None),
    ],
)
def test_without_a_documents_date_only_whole_dates_count(phrase, wanted):
    assert dated("Orbix sued.", None, phrase) == wanted


@pytest.mark.parametrize(
    "phrase, wanted",
    [
        ("on Monday", "2021-03-01"),
        ("late Friday night", "2021-03-05"),
        ("no later than Friday", None),
        ("about two days ago", None),
        ("no earlier than 4 May 2020", None),
        ("more than two years ago", None),
        ("last Friday", "2021-02-26"),
        ("on Tuesday last week", "2021-02-23"),
        ("at 5:00 p.m. Wednesday (0100 UTC Thursday)", "2021-03-03"),
        ("last night", "2021-03-04"),
        ("earlier today", "2021-03-05"),
        ("in March", "2021-03"),
        ("last March", "2020-03"),
        ("in mid-April", "2020-04"),
        ("on Monday, 22 February", "2021-02-22"),
        ("on 29 February", "2020-02-29"),
        ("in October last year", "2020-10"),
        ("last month", "2021-02"),
        ("earlier this year", "2021"),
        ("three days ago", "2021-03-02"),
        ("32 years ago", "1989"),
    ],
)
def test_a_relative_date_counts_from_the_documents(phrase, wanted):
    assert dated("Orbix sued.", FRIDAY, phrase) == wanted


@pytest.mark.parametrize(
    "phrase",
    "since 2019|until May|by 2030|before Monday|from 2001 to 2005|in April or June|in the 1990s|"
    "during the 2001/2 season|1980\u20131987|every Monday|on Mondays|a few years ago|last week|"
    "twenty-two years ago|2,000 years ago|in the last year|on 03/05/2021|on 31 June 2020|"
    "two days later|that day|in 1200 BC|at 1500 GMT|after the 2016 vote".split("|"),
)
def test_a_limit_a_range_or_a_vague_time_is_no_date(phrase):
    assert dated("Orbix sued.", FRIDAY, phrase) is None


@pytest.mark.parametrize(
    "text, wanted",
    [
        ("The council will meet on Monday.", "2021-03-08"),
        ("The council met on Saturday.", "2021-02-27"),
        ("The council didn't vote on Sunday.", "2021-02-28"),
        ("She was expected to arrive on Tuesday.", "2021-03-09"),
        ("She refused to comment on Sunday.", "2021-02-28"),
        ("The ban will be lifted in January.", "2022-01"),
        ("The fire may have started on Sunday.", "2021-02-28"),
    ],
)
def test_the_tense_says_which_way_to_count(text, wanted):
    assert dated(text) == wanted


def test_several_phrases_give_the_most_exact_date_unless_they_disagree():
    assert dated("Orbix sued.", FRIDAY, "this year", "on Monday", "twice") == "2021-03-01"
    assert dated("Orbix sued.", FRIDAY, "in 1999", "on Monday") is None


@pytest.mark.parametrize(
    "value",
    [FRIDAY, datetime.datetime(2021, 3, 5, 23), "2021-03-05T23:30:00-08:00", "5 March 2021",
     "Fri, 05 Mar 2021 10:00:00 +0100", "March 5, 2021", "2021/03/05", 20210305,
     "Fri Mar 05 10:00:00 +0000 2021", "5-Mar-21", "5th of March, 2021"],
)  # fmt: skip
def test_a_documents_date_may_be_written_in_any_plain_way(value):
    assert as_date(value) == document_date({"Date": value}) == FRIDAY


@pytest.mark.parametrize(
    "value", ["03/05/2021", "March 2021", "yesterday", "5 March", "2021-13-05", "0001-01-01"]
)
def test_an_unclear_date_is_never_guessed(value):
    with pytest.raises(ValueError, match="write it like 2021-03-05"):
        as_date(value)
    with pytest.warns(UserWarning, match="no date counts"):
        assert document_date({"date": value}) is None
