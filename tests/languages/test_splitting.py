import random

import pytest

from hf_srl.languages.english.sentences import EnglishSplitter
from hf_srl.languages.english.wording import ENGLISH_WORDING
from hf_srl.languages.english.words import _chunk_words, split_words
from hf_srl.text.marks import without_citations


def split(text):
    return " | ".join(
        " ".join(text[a:b] for a, b in words) for words in EnglishSplitter.split(text)
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't, won't and cannot.", "I ca n't , wo n't and can not ."),
        ("She\u2019s gonna take Omar's.", "She \u2019s gon na take Omar 's ."),
        ("A well-known e-mail", "A well - known e-mail"),
        ("It cost $3.50, or 1,200 yen (5%).", "It cost $ 3.50 , or 1,200 yen ( 5 % ) ."),
        ("Call 713-555-0100 by 10:30am on 1/2/2020", "Call 713-555-0100 by 10:30 am on 1/2/2020"),
        ("Dr. Lee met Mr. J. K. Wu. They ate.", "Dr. Lee met Mr. J. K. Wu . | They ate ."),
        ("She asked Sens. Quell and Tannen.", "She asked Sens. Quell and Tannen ."),
        ("Reps. Diaz and Ota met Govs. Wu and Li.", "Reps. Diaz and Ota met Govs. Wu and Li ."),
        ("The U.S. Army left at 5 p.m. on Jan. 3.", "The U.S. Army left at 5 p.m. on Jan. 3 ."),
        ("Go to 12 Main St. It is near.", "Go to 12 Main St . | It is near ."),
        ("See No. 5, e.g. This one.", "See No. 5 , e.g. This one ."),
        ("He said no. She left.", "He said no . | She left ."),
        ("So do I. Nobody came.", "So do I . | Nobody came ."),
        ("Mail a.b@c.org. Or don't.", "Mail a.b@c.org . | Or do n't ."),
        ("See https://a.org/x?y=1. (Or b.com).", "See https://a.org/x?y=1 . | ( Or b.com ) ."),
        ('He said "Go." She went.', 'He said " Go . " | She went .'),
        ('"Why?" she asked. "Stop!" Mina said.', '" Why ? " she asked . | " Stop ! " Mina said .'),
        ("Wait... what?! Fine :)", "Wait ... what ?! | Fine :)"),
        ("1. Mix well. 2. Bake.", "1 . Mix well . | 2 . Bake ."),
        ("one\ntwo\r\nthree\r\n \r\nfour\n\nfive", "one two three | four | five"),
        (
            "Before you leave:\n- Lock up\n- Feed the cat",
            "Before you leave : | - Lock up | - Feed the cat",
        ),
        ("To do\n1. Sweep\n2) Mop the\n   floor", "To do | 1 . Sweep | 2 ) Mop the floor"),
        ("Do:\n(A) Sweep\nIV. Mop\n1.2 Dust", "Do : | ( A ) Sweep | IV . Mop | 1.2 Dust"),
        ("It cost:\n1.2 million yen", "It cost : 1.2 million yen"),
        ("Results\nWe found three old faults.", "Results | We found three old faults ."),
        (
            "The mayor of the city met\nMr Lee at the town hall.",
            "The mayor of the city met Mr Lee at the town hall .",
        ),
        (
            "It was the end of the road\n- or so we all thought.",
            "It was the end of the road - or so we all thought .",
        ),
        ("Add two tbsp. of oil and stir.", "Add two tbsp. of oil and stir ."),
        ("Use a sm. of salt. of course we did", "Use a sm. of salt . | of course we did"),
        ("It opened in 1932.[4] It is long [2, 3].", "It opened in 1932 . | It is long ."),
        ("It fell.\u00b2 See [4] for more.", "It fell . | See [ 4 ] for more ."),
        ("We don\u00b4t sell Omar\u02bcs.", "We do n\u00b4t sell Omar \u02bcs ."),
        ("`` We sold the farm . ''", "`` We sold the farm . ''"),
        ('" We sold it . " " Why ? "', '" We sold it . " | " Why ? "'),
        ("\ufeff  \n", ""),
        ("Cafe\u0301 \U0001f469\u200d\U0001f4bb \u00a9", "Cafe\u0301 \u00a9"),
        ("Loved it \U0001f600 The \u2764\ufe0f staff helped", "Loved it | The staff helped"),
        ("Loved it :) They helped... I think.", "Loved it :) | They helped ... | I think ."),
        ("It closed in May.4 Trade fell.", "It closed in May . | Trade fell ."),
        ('He said "no."12 She left (in 2001).3,4', 'He said " no . " | She left ( in 2001 ) .'),
        ("See Fig.4 Left, at 3.5 Hz", "See Fig. 4 Left , at 3.5 Hz"),
        ("It cut pressure\u00b9\u00b2 in 3 m\u00b2", "It cut pressure in 3 m\u00b2"),
        ("The dep. mayor opened it.", "The dep. mayor opened it ."),
        ("The mgr. and the asst. left.", "The mgr. and the asst. left ."),
        ("the food was good. staff too", "the food was good . | staff too"),
        ("We liked it. the end", "We liked it . | the end"),
        ("He blamed the Fed. 26 banks fell.", "He blamed the Fed . | 26 banks fell ."),
        ("It fell on 5 May. 20 people died.", "It fell on 5 May . | 20 people died ."),
        ("They went to Mass. Mr. Lee too.", "They went to Mass . | Mr. Lee too ."),
    ],
)
def test_examples(text, expected):
    assert split(text) == expected


@pytest.mark.parametrize(
    "citation",
    [
        "Dale v. Hart, 263 F. Supp. 26",
        "Roe v. Acme Ins. Co., 12 F. Supp. 2d 345, 350 (S.D.N.Y. 1998)",
        "Smith v. Bd. of Educ., 134 S. Ct. 2705, 189 L. Ed. 2d 1 (2014)",
        "Lee v. Wu, 45 Cal. App. 4th 100 (9th Cir. 1999)",
        "Doe v. Poe, 5 So. 2d 3 (D. Mont. 1999)",
        "Fed. R. Civ. P. 12(b)(6)",
        "Pub. L. No. 111-148, 124 Stat. 119",
        "Cal. Penal Code \u00a7 187 and Mass. Gen. Laws ch. 93A, para. 3",
        "4 Harv. L. Rev. 193 and 4 Wheat. 316",
    ],
)
def test_a_legal_citation_ends_no_sentence(citation):
    _, rest = split(f"The judge cited {citation}, and dismissed the suit. Dale left.").split(" | ")
    assert rest == "Dale left ."


def test_the_dictionary_tells_a_long_abbreviation_from_a_word():
    is_word = {"delicious", "service"}.__contains__
    texts = ("The environ. agency won.", "the dep. mayor won.", "It was delicious. service too")
    assert [len(list(EnglishSplitter.split(text, is_word))) for text in texts] == [1, 1, 2]


def test_words_split_in_bulk_are_those_of_the_full_rules():
    generator = random.Random(0)
    for _ in range(2000):
        chunk = "".join(generator.choices([*'aZ9.,;:?!"(\u201c\u201d', "am", "12"], k=4))
        assert [chunk[a:b] for a, b in split_words(chunk)] == _chunk_words(chunk)


def test_every_visible_character_lands_in_exactly_one_word():
    pieces = [
        *"ab Z9.,!?'\"()-/@:\n\t\u2019\u0301\x1b\u4e2d",
        "n't",
        "Dr.",
        "www.",
        "http://",
        "\r\n",
    ]
    generator = random.Random(0)
    for _ in range(1000):
        text = "".join(generator.choices(pieces, k=generator.randrange(25)))
        words = [text[a:b] for sentence in EnglishSplitter.split(text) for a, b in sentence]
        assert all(words)
        assert "".join(words) == "".join(without_citations(text, ENGLISH_WORDING).split())
