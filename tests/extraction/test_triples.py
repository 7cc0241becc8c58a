"""Which triples a sentence gives."""

import random

import pytest
from stored_records import StoredRecords
from support import sentence

import hf_srl
from hf_srl.extraction.triples.rows import COLUMNS, PARTS

labelled = StoredRecords(__file__)

ADA = "Ada Byron, a mathematician, moved to Kent and Surrey in 1835."
ADAS = [
    "Ada Byron | is | a mathematician",
    "Ada Byron | moved to | Kent",
    "Ada Byron | moved to | Surrey",
    "Ada Byron | moved in | 1835",
]
SYNTAX = ("tags", "heads", "relations", "names")


def lines(records, **options):
    return [" | ".join(row[part] for part in PARTS) for row in hf_srl.triples(records, **options)]


def without_syntax(records):
    return [{key: record[key] for key in record if key not in SYNTAX} for record in records]


WITH_OR_WITHOUT_SYNTAX = {
    ADA: ADAS,
    "Mina slept.": [],
    "The bridge was destroyed.": ["The bridge | was | destroyed"],
    "Acme bought the mill in 1999.": [
        "Acme | bought | the mill",
        "Acme | bought the mill in | 1999",
    ],
    "France and Germany vetoed the plan.": [
        "France | vetoed | the plan",
        "Germany | vetoed | the plan",
    ],
    "The mill was sold by the council.": ["The mill | was sold by | the council"],
    "Smith refused to sign the treaty.": ["Smith | refused to sign | the treaty"],
    "Smith refused to resign.": ["Smith | refused | to resign"],
    "Lee is not a nurse.": ["Lee | is not | a nurse"],
    "Mina lent Omar a ladder.": ["Mina | lent Omar | a ladder"],
}
WITH_SYNTAX = {
    "They tore the mill down.": ["They | tore down | the mill"],
    "Prices are expected to reach a record.": ["Prices | are expected to reach | a record"],
    "You have to pay the fee.": ["You | have to pay | the fee"],
    "She was able to open a shop.": ["She | was able to open | a shop"],
    "The vote took place in May.": ["The vote | took place in | May"],
    "Acme and Globex merged in 2001.": ["Acme and Globex | merged in | 2001"],
    "The firm did not sell arms to rebels.": ["The firm | did not sell arms to | rebels"],
    "People who smoke pay higher premiums.": ["People who smoke | pay | higher premiums"],
    "He was born in Hoboken, New Jersey.": ["He | was born in | Hoboken, New Jersey"],
    "It opened on May 3, 1963.": ["It | opened on | May 3, 1963"],
    "The car stopped in front of the bank.": ["The car | stopped in front of | the bank"],
    "The road runs between Leeds and York.": ["The road | runs between | Leeds and York"],
    "Tom and Ann are friends.": ["Tom and Ann | are | friends"],
    "Founded in 1998, Google is based in California.": [
        "Google | Founded in | 1998",
        "Google | is based in | California",
    ],
    "There is a library in the tower.": ["a library | is in | the tower"],
    "The data may not be copied by users or sold to advertisers.": [
        "The data | may not be copied by | users",
        "The data | may not be sold to | advertisers",
    ],
    "Lee said that Kim had leaked the report.": [
        "Lee | said | Kim had leaked the report",
        "Kim | had leaked | the report",
    ],
    "The region, which includes Kent and Surrey, grows apples.": [
        "The region | includes | Kent",
        "The region | includes | Surrey",
        "The region | grows | apples",
    ],
    "They sold the house in which Darwin lived.": [
        "They | sold | the house",
        "Darwin | lived in | the house",
    ],
    "Acme completed its purchase of Globex.": [
        "Acme | completed | its purchase of Globex",
        "Acme | completed its purchase of | Globex",
    ],
    "The law affects French and German banks.": [
        "The law | affects | French banks",
        "The law | affects | German banks",
    ],
    "The doctor, John Snow, closed the pump.": [
        "John Snow | is | The doctor",
        "John Snow | closed | the pump",
    ],
    "Ann Lee, a spokeswoman for Microsoft, resigned.": [
        "Ann Lee | is | a spokeswoman",
        "Ann Lee | is a spokeswoman for | Microsoft",
    ],
    "They met historian Mary Beard.": [
        "They | met | historian Mary Beard",
        "Mary Beard | is | historian",
    ],
}


@pytest.mark.parametrize(("text", "wanted"), (WITH_OR_WITHOUT_SYNTAX | WITH_SYNTAX).items())
def test_each_triple_says_one_thing(text, wanted):
    assert lines(labelled(text)) == wanted


@pytest.mark.parametrize(("text", "wanted"), WITH_OR_WITHOUT_SYNTAX.items())
def test_frames_alone_are_enough(text, wanted):
    assert lines(without_syntax(labelled(text))) == wanted


def test_between_keeps_its_conjuncts_together_without_syntax():
    record = sentence("It runs between Leeds and York", (1, ("ARG1", 0, 1), ("ARG2", 2, 6)))
    assert lines([record]) == ["It | runs between | Leeds and York"]


@pytest.mark.parametrize(("lead_in", "item"), [("may not", "copy"), ("must", "not copy")])
def test_a_lists_item_takes_the_words_of_its_lead_in(lead_in, item):
    records = labelled(f"You {lead_in}:\n(a) {item} the software;\n(b) share your password.")
    assert lines(records) == [
        f"You | {lead_in} {item} | the software",
        f"You | {lead_in} share | your password",
    ]


def test_brackets_make_a_triple_only_of_an_acronym():
    text = "The World Health Organization (WHO) hired Acme Labs (Bridgeville, PA)."
    assert [line for line in lines(labelled(text)) if "| is |" in line] == [
        "The World Health Organization | is | WHO"
    ]


def test_verbs_only_leaves_out_appositions():
    assert lines(labelled(ADA), verbs_only=True) == ADAS[1:]


def test_the_row():
    text = "Angela Merkel arrived. Merkel did not meet dozens of farmers."
    (row,) = hf_srl.triples(
        labelled({"id": "a", "text": text, "meta": {"year": 2010, "object": "x"}})
    )
    assert list(row) == [*COLUMNS, "year", "meta_object"]
    assert 0.5 < row.pop("score") <= 1
    assert {key: value for key, value in row.items() if value is not None} == {
        "relation_lemma": "meet", "event_class": "Make_acquaintance",
        "id": "a", "sentence_index": 1, "subject": "Merkel", "relation": "did not meet",
        "object": "dozens of farmers", "subject_name": "Angela Merkel", "subject_type": "person",
        "object_name": "farmers", "negated": True, "stance": "asserted",
        "start": text.index("meet"), "end": text.index(" dozens"), "sentence": text[23:],
        "year": 2010, "meta_object": "x",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann Lee left on May 3.", [("Ann Lee", "May 3")]),
        ("Ann Lee is a nurse.", [("Ann Lee", "nurse")]),
        ("Ann Lee, a nurse, resigned.", [("Ann Lee", "nurse")]),
        (
            "Gunmen killed dozens of villagers and soldiers.",
            [("gunmen", "villagers"), ("gunmen", "soldiers")],
        ),
    ],
)
def test_each_end_has_a_name_of_its_own(text, names):
    assert [(r["subject_name"], r["object_name"]) for r in hf_srl.triples(labelled(text))] == names


def test_the_stance_is_that_of_the_last_verb():
    rows = hf_srl.triples(labelled("Police accused Smith of stealing the car."))
    assert [(r["subject"], r["relation"], r["stance"], r["reported_by"]) for r in rows] == [
        ("Police", "accused", "asserted", None),
        ("Police", "accused Smith of stealing", "reported", "police"),
        ("Smith", "stealing", "reported", "police"),
    ]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Lee sold the car but not the bike.", [("asserted", False), ("asserted", True)]),
        ("Lee sold the car, not the bike.", [("asserted", False), ("asserted", True)]),
        ("Lee sold the car rather than the bike.", [("asserted", False), ("asserted", True)]),
        ("Lee sold not the car but the bike.", [("asserted", True), ("asserted", False)]),
        ("Lee sold not only the car but also the bike.", [("asserted", False)] * 2),
        ("Lee sold the car or the bike.", [("possible", False)] * 2),
        ("Lee did not sell the car or the bike.", [("asserted", True)] * 2),
    ],
)
def test_a_list_can_deny_an_item_or_leave_it_open(text, wanted):
    rows = list(hf_srl.triples(labelled(text)))
    assert [row["object"] for row in rows] == ["the car", "the bike"]
    assert [(row["stance"], row["negated"]) for row in rows] == wanted


@pytest.mark.parametrize(
    ("text", "relations"),
    [
        ("You vow not to disclose or publish it.", "vow not to disclose, vow not to publish"),
        ("It was neither ordered nor done by Lee.", "was not ordered by, was not done by"),
        ("Lee is neither a doctor nor a nurse.", "is not, is not"),
        ("He did not sign it, nor did he attend the talks.", "did not sign, did not attend"),
        ("Lee sold the car but not the bike.", "sold, not sold"),
        ("No firm paid the fine.", "paid"),
    ],
)
def test_a_denied_triple_says_so_once(text, relations):
    assert ", ".join(row["relation"] for row in hf_srl.triples(labelled(text))) == relations


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Ivo and Lena bought the mill and the farm, respectively.", "Ivo the mill, Lena the farm"),
        ("Sales and profits rose 3% and 5% respectively.", "Sales 3%, profits 5%"),
        ("Ann, Bob and Cy live in Ely, York and Hull respectively.", "Ann Ely, Bob York, Cy Hull"),
        (
            "Ann and Bob, who own Orbix and Velta, respectively, visited Paris and Rome.",
            "Ann Orbix, Bob Velta, Ann Paris, Ann Rome, Bob Paris, Bob Rome",
        ),
    ],
)
def test_respectively_pairs_the_lists_of_its_own_verb(text, pairs):
    rows = hf_srl.triples(labelled(text))
    assert ", ".join(f"{row['subject']} {row['object']}" for row in rows) == pairs


def test_a_triple_has_its_events_lemma_class_and_date():
    records = labelled("Peru launched an attack on Chile on Monday. Lee, a nurse, fled Lima.")
    attack, _ = hf_srl.events(records, date="2021-03-05", verbs_only=True)
    rows = list(hf_srl.triples(records, date="2021-03-05"))
    keys = "relation_lemma", "event_class", "event_date"
    assert attack["event_class"].startswith("Attack")
    assert {tuple(row[key] for key in keys) for row in rows if row["subject"] == "Peru"} == {
        ("attack", attack["event_class"], "2021-03-01")
    }
    assert [row["relation_lemma"] for row in rows if row["subject"] == "Lee"] == ["be", "flee"]


def test_a_describing_noun_keeps_its_whole_term():
    (row,) = hf_srl.triples(labelled("Ann Lee is a civil engineer."))
    assert row["object_name"] == "civil engineer"


def test_an_apposition_is_not_negated_with_its_clause():
    rows = hf_srl.triples(labelled("Ann Lee, a nurse, may not sign the form."))
    assert [(r["stance"], r["negated"]) for r in rows] == [("asserted", False), ("possible", True)]


def test_it_is_lazy():
    def inputs():
        yield labelled(ADA)
        raise AssertionError("read too far")

    assert next(hf_srl.triples(inputs()))["subject"] == "Ada Byron"


def test_long_lists_do_not_multiply():
    listed = " , ".join(f"N{n}" for n in range(59)) + " and N59"
    size = len(listed.split())
    spans = [
        ("ARG0", 0, size),
        ("ARG1", size + 1, 2 * size + 1),
        ("ARG2", 2 * size + 1, 3 * size + 2),
    ]
    record = sentence(f"{listed} sent {listed} to {listed}", (size, *spans))
    tags = {",": ",", "and": "CC", "sent": "VBD", "to": "IN"}
    record["tags"] = [tags.get(word, "NNP") for word in record["words"]]
    record["heads"], record["relations"] = [], []
    for _, start, end in spans:
        first = end - size
        record["heads"] += [first] * (first - start) + [size] + [first] * (size - 1)
        record["relations"] += ["case"] * (first - start) + ["obj" if start else "nsubj"]
        record["relations"] += ["punct", "conj"] * 58 + ["cc", "conj"]
        if not start:
            record["heads"].append(-1)
            record["relations"].append("root")
    assert len(lines([record])) == 120


def test_an_adjective_among_a_modifiers_conjuncts():
    record = sentence(
        "Lee sells pens of steel and red",
        (1, ("ARG0", 0, 1), ("ARG1", 2, 7)),
        tags="NNP VBZ NNS IN NN CC JJ".split(),
        heads=[1, -1, 1, 4, 2, 6, 4],
        relations="nsubj root obj case nmod cc conj".split(),
    )
    assert lines([record]) == ["Lee | sells | pens of steel", "Lee | sells | pens of red"]


def test_any_tree_over_real_frames_gives_whole_rows():
    chance = random.Random(0)
    records = [record for text in WITH_SYNTAX for record in labelled(text)]
    found = []
    for record in records * 20:
        size = len(record["words"])
        damaged = {key: list(record[key]) for key in ("tags", "heads", "relations")}
        for word in chance.sample(range(size), 3):
            damaged["heads"][word] = chance.choice([n for n in range(-1, size) if n != word])
            for key in ("tags", "relations"):
                damaged[key][chance.randrange(size)] = chance.choice(chance.choice(records)[key])
        found += hf_srl.triples(record | damaged)
    assert len(found) > len(records)
    assert all(row[part] for row in found for part in PARTS)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Acme sold the mill, of course.", ["Acme | sold | the mill"]),
        (
            "Acme hired someone from Kent.",
            ["Acme | hired | someone from Kent", "Acme | hired someone from | Kent"],
        ),
        ("Mina asked whether Omar slept.", ["Mina | asked | whether Omar slept"]),
        ("Mina and Omar bought a boat together.", ["Mina and Omar | bought | a boat"]),
        ("Metals such as zinc resist rust.", ["Metals | resist | rust"]),
        ("Workers earn ten dollars on average.", ["Workers | earn | ten dollars"]),
    ],
)
def test_small_words_make_no_false_triple(text, wanted):
    assert lines(labelled(text)) == wanted
