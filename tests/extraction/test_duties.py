"""Duties: their kinds, parties, limits and clauses."""

import csv
import random
import re
from collections import Counter

import datasets
import pytest
from scoreboard.board import Board
from stored_records import StoredRecords
from support import ROOT

import hf_srl

labelled = StoredRecords(__file__)
WORDED = ("action", "deadline", "precondition", "exception", "wording")


def rows(text, *columns, **options):
    return [tuple(map(row.get, columns)) for row in hf_srl.duties(labelled(text), **options)]


# fmt: off
KINDS = [
    ("The Buyer shall pay the price.", "Buyer", "obligation", "pay the price"),
    ("Party A will insure the goods.", "Party A", "obligation", "insure the goods"),
    ("The Supplier agrees to return the goods or pay a fee.",
     "Supplier", "obligation", "return the goods or pay a fee"),
    ("Resident will be responsible for payment of all bills.",
     "Resident", "obligation", "be responsible for payment of all bills"),
    ("The roof shall be repaired by the Landlord.",
     "Landlord", "obligation", "The roof be repaired by the Landlord"),
    ("Tenant covenants not to commit waste.", "Tenant", "prohibition", "commit waste"),
    ("Tenant shall not incur any debts.", "Tenant", "prohibition", "incur any debts"),
    ("Under no circumstances may Resident change the locks.",
     "Resident", "prohibition", "change the locks"),
    ("Neither Landlord nor Tenant shall record this Lease.",
     "Landlord; Tenant", "prohibition", "record this Lease"),
    ("You accept these Terms and agree not to resell the Service.",
     "you", "prohibition", "resell the Service"),
    ("The Agent accepts the rules that the Bank may adopt, and will not contest them.",
     "Agent", "prohibition", "contest them"),
    ("Your use must not break the law.", "you", "prohibition", "Your use break the law"),
    ("Dogs are never to be left in the yard.", None, "prohibition", "Dogs be left in the yard"),
    ("Bots are not permitted.", None, "prohibition", "Bots"),
    ("Do not feed the animals.", "you", "prohibition", "feed the animals"),
    ("The Customer has the right to audit the books.", "Customer", "permission", "audit the books"),
    ("Nothing in this Agreement shall prevent the Seller from hiring staff.",
     "Seller", "permission", "hiring staff"),
    ("The Processor will only process the data as instructed.",
     "Processor", "restriction", "only process the data as instructed"),
    ("A user may keep no more than one account.",
     "user", "restriction", "keep no more than one account"),
    ("The Licensee is not obliged to install updates.", "Licensee", "exemption", "install updates"),
    ("The Bank is under no duty to renew the loan.", "Bank", "exemption", "renew the loan"),
    ("Nothing herein shall require Landlord to repair the roof.",
     "Landlord", "exemption", "repair the roof"),
    ("You will not violate these terms if the law requires it.",
     "you", "exemption", "violate these terms"),
    ("The Tenant shall make no alterations.", "Tenant", "prohibition", "make alterations"),
    ("The Agent shall refrain from giving advice.", "Agent", "prohibition", "giving advice"),
    ("The Seller shall not only deliver the pump but install it.",
     "Seller", "obligation", "not only deliver the pump but install it"),
    ("The Buyer hereby further agrees to pay the duty.", "Buyer", "obligation", "pay the duty"),
    ("The Buyer shall also be liable for the freight.",
     "Buyer", "obligation", "be liable for the freight"),
    ("The Buyer may audit the books no more than once a year.",
     "Buyer", "restriction", "audit the books"),
    ("It is understood that the Carrier shall load the goods.",
     "Carrier", "obligation", "load the goods"),
    ("The fee shall not exceed $500.", None, "restriction", "The fee shall not exceed $500"),
    ("In no event shall damages exceed the price.",
     None, "restriction", "In no event shall damages exceed the price"),
    ("The goods shall conform to the sample.",
     None, "obligation", "The goods conform to the sample"),
]
QUALIFIED = [
    ("The Seller shall tell the Buyer promptly, but no later than 72 hours after a leak.",
     "promptly, but no later than 72 hours after a leak", None, None),
    ("The Supplier shall use reasonable efforts to deliver the goods by 1 March.",
     "by 1 March", None, None),
    ("The deposit will be returned to the Buyer within 60 days.", "within 60 days", None, None),
    ("The Buyer shall pay a deposit upon execution of the lease.",
     "upon execution of the lease", None, None),
    ("The Customer must test the software before it can be used.",
     "before it can be used", None, None),
    ("Invoices are due within 30 days.", "within 30 days", None, None),
    ("The Buyer has 30 days after notice to object.", "30 days after notice", None, None),
    ("The Tenant shall not play music at night or on Sundays.",
     "at night or on Sundays", None, None),
    ("The Customer shall give the Supplier not less than three months' written notice.",
     "not less than three months' written notice", None, None),
    ("The Lessee shall insure the van within two weeks from the date of delivery.",
     "within two weeks from the date of delivery", None, None),
    ("Upon written request, the Seller shall delete the data.", None, "Upon written request", None),
    ("Tenant shall not sublet the flat without prior written consent.",
     None, None, "without prior written consent"),
    ("Subject to clause 4, the Carrier shall run the ferry daily, except during a strike.",
     "daily", "Subject to clause 4", "except during a strike"),
]
# fmt: on


@pytest.mark.parametrize(("text", "party", "kind", "action"), KINDS)
def test_a_wording_gives_its_party_kind_and_action(text, party, kind, action):
    assert rows(text, "party", "deontic", "action") == [(party, kind, action)]


@pytest.mark.parametrize(("text", "deadline", "precondition", "exception"), QUALIFIED)
def test_limits_conditions_and_exceptions_have_columns(text, deadline, precondition, exception):
    found = rows(text, "deadline", "precondition", "exception")
    assert found == [(deadline, precondition, exception)]


@pytest.mark.parametrize(
    "text",
    [
        "Previews may not be supported.",
        "This Agreement shall be governed by the law of Kenya.",
        "The Affiliates shall be third party beneficiaries of this Agreement.",
        "Each party represents that it has the power to enter into this Agreement.",
        "The Supplier shall mean Tarn Ltd.",
        "Please see our help pages.",
        "The server may restart at night.",
        "The Seller knows which goods the Buyer must collect.",
    ],
)
def test_what_only_declares_or_predicts_is_no_duty(text):
    assert rows(text, "action") == []


def test_a_party_is_its_defined_term_with_the_name_behind_it():
    text = (
        'This deal is between Dunmore Foods plc (the "Buyer") and Hal Voss (the "Seller"). '
        "Dunmore Foods shall pay the price. Either party may end the deal."
    )
    assert rows(text, "party", "party_name") == [
        ("Buyer", "Dunmore Foods plc"),
        ("Buyer; Seller", "Dunmore Foods plc; Hal Voss"),
    ]
    assert rows(text, "party", aliases={"buyer": "Us"}) == [("Us",), ("Us; Seller",)]


def test_a_thing_that_is_defined_is_no_party():
    text = (
        'Dunmore Foods plc (the "Buyer") and Hal Voss (the "Seller") accept a licence of Orbix '
        'Cloud (the "Service"). Either party may end the deal.'
    )
    assert rows(text, "party") == [("Buyer; Seller",)]


def test_a_name_has_its_small_words_and_not_its_description():
    text = (
        'This loan is made by Bank of Tarn & Vale, a Scottish company (the "Lender"). '
        "The Lender shall pay the fee."
    )
    assert rows(text, "party_name") == [("Bank of Tarn & Vale",)]


def test_a_partys_name_is_the_one_that_is_introduced_and_not_the_first():
    text = (
        'This deal is signed before Judge Ana Lind by Dunmore Foods plc (the "Buyer"). '
        "The Buyer shall pay."
    )
    assert rows(text, "party_name") == [("Dunmore Foods plc",)]


def test_a_condition_after_a_joining_word_belongs_to_the_second_duty():
    text = "The Seller shall pack the goods, and if they are late the Buyer may refuse them."
    assert rows(text, "action", "precondition") == [
        ("pack the goods", None),
        ("refuse them", "if they are late"),
    ]


def test_joined_duties_share_no_words():
    text = "Section 4. The Seller shall pack the goods; provided that the Buyer shall ship them."
    assert rows(text, "clause", "action") == [("4", "pack the goods"), ("4", "ship them")]


def test_a_consent_that_may_not_be_withheld_binds_its_giver():
    text = (
        "The Tenant may sublet with the Landlord's consent, which will not be unreasonably "
        "withheld."
    )
    assert ("Landlord", "prohibition") in rows(text, "party", "deontic")


def test_items_take_their_lead_in_and_their_numbers():
    text = (
        "7.3 Unless the Landlord agrees, the Tenant shall not:\n\n(a) keep a dog; or\n\n"
        "(b) paint the walls.\n\nThe Landlord may inspect the yard.\n\n"
        "7.4 The Tenant shall (i) pay the rent and (ii) clean the yard. It may grow roses."
    )
    assert rows(text, "clause", "party", "deontic", "action", "exception") == [
        ("7.3(a)", "Tenant", "prohibition", "keep a dog", "Unless the Landlord agrees"),
        ("7.3(b)", "Tenant", "prohibition", "paint the walls", "Unless the Landlord agrees"),
        ("7.3", "Landlord", "permission", "inspect the yard", None),
        ("7.4(i)", "Tenant", "obligation", "pay the rent", None),
        ("7.4(ii)", "Tenant", "obligation", "clean the yard", None),
        ("7.4", "Tenant", "permission", "grow roses", None),
    ]


def test_items_to_choose_among_make_one_obligation():
    text = "The Seller shall:\n\n(a) repair the goods; or\n\n(b) refund the price."
    assert rows(text, "action") == [("repair the goods; or refund the price",)]


def test_a_list_of_bans_needs_no_verbs():
    text = "We do not allow:\n\n- spam\n- impersonating others"
    assert rows(text, "deontic", "action") == [
        ("prohibition", "spam"),
        ("prohibition", "impersonating others"),
    ]


def words_in(text):
    return Counter(re.findall(r"\w+", text or ""))


def test_every_word_of_a_duty_is_in_a_column_however_it_is_parsed():
    chance, checked = random.Random(0), 0
    for text, *_ in (KINDS + QUALIFIED) * 20:
        (record,) = labelled(text)
        for key in ("tags", "relations", "heads"):
            for _ in range(chance.randrange(3)):
                record[key][chance.randrange(len(record[key]))] = chance.choice(record[key])
        if any(head == word for word, head in enumerate(record["heads"])):
            continue
        found = [row[column] for row in hf_srl.duties(record) for column in WORDED]
        if found:
            assert not words_in(text) - sum(map(words_in, found), Counter()), text
            checked += 1
    assert checked > 300


def test_every_word_of_real_clauses_is_in_a_column(shared_data):
    clauses = Board(shared_data).lines("cuad-clauses.jsonl")
    texts = [clause["text"] for clause in random.Random(0).sample(clauses, 60)]
    checked = 0
    for records in hf_srl.load("small", fast=True)(texts):
        for record in records:
            found = [row[column] for row in hf_srl.duties(record) for column in (*WORDED, "clause")]
            # Each item of a list is a clause of its own, which may state no duty.
            if found and not re.search(r" \((?:b|ii|2)\) ", record["text"]):
                assert not words_in(record["text"]) - sum(map(words_in, found), Counter())
                checked += 1
    assert checked > 30


def test_rows_fit_their_features():
    found = list(hf_srl.duties(labelled([text for text, *_ in QUALIFIED])))
    table = datasets.Dataset.from_list(found, hf_srl.DUTY_FEATURES)
    assert table["id"] == [str(number) for number in range(len(QUALIFIED))]


def test_text_and_other_languages_are_not_passed_over_silently():
    with pytest.raises(TypeError, match="label it first"):
        hf_srl.duties("The Buyer shall pay.")
    (record,) = labelled("The Buyer shall pay the price.")
    with pytest.warns(UserWarning, match="only in English"):
        assert list(hf_srl.duties(record | {"language": "de"})) == []


def test_the_command_writes_a_table_and_refuses_a_network(cli, tmp_path):
    contract = ROOT / "docs/examples/hosting-agreement.md"
    done = cli("duties", "--input", contract, "--output", tmp_path / "duties.csv")
    with (tmp_path / "duties.csv").open(encoding="utf-8-sig") as file:
        by_clause = {row["clause"]: row for row in csv.DictReader(file)}
    assert done.status == 0 and "duties" in done.err
    row = by_clause["2.1"]
    assert (row["party"], row["line"], row["file"]) == ("Customer", "16", str(contract))
    assert row["deadline"] == "within thirty days of its date"
    done = cli("duties", "--input", contract, "--output", tmp_path / "duties.gexf")
    assert done.status == 1 and "events or triples" in done.err


def test_an_empty_word_anywhere_is_no_crash():
    text = 'This deal is between Dunmore Foods plc (the "Buyer") and Hal Voss (the "Seller"). '
    text += "Dunmore Foods shall pay the price. Either party may end the deal."
    first, *others = labelled(text)
    for word in range(len(first["words"])):
        emptied = first | {"words": [*first["words"][:word], "", *first["words"][word + 1 :]]}
        assert len(list(hf_srl.duties([emptied, *others]))) == 2
