"""Who acts, by name."""

import pytest
from event_support import event_of
from stored_records import StoredRecords

import hf_srl

labelled = StoredRecords(__file__)


@pytest.mark.parametrize(
    ("text", "predicate", "agent", "patient"),
    [
        ("Mr Smith praised Barack Obama.", "praise", "Smith", "Barack Obama"),
        ("Paul Grant met Paul Weber.", "meet", "Paul Grant", "Paul Weber"),
        ("France and Germany vetoed the plan.", "veto", "France; Germany", "plan"),
        ("Gunmen killed dozens of villagers.", "kill", "gunmen", "villagers"),
        ("A group of soldiers shot two of the protesters.", "shoot", "soldiers", "protesters"),
        ("The chief executive, Geoff Dixon, cut 200 jobs.", "cut", "Geoff Dixon", "jobs"),
        ("Prime Minister John Howard thanked Dr. Lee.", "thank", "John Howard", "Lee"),
        ("Obama's spokesman attacked the plan.", "attack", "Obama's spokesman", "plan"),
        ("Smith said that prices rose.", "say", "Smith", None),
        ("Angela Merkel arrived. Merkel then met the unions.", "meet", "Angela Merkel", "unions"),
        ("Merkel wins vote\n\nAngela Merkel smiled.", "win", "Angela Merkel", "vote"),
        ("Bill Clinton met Hillary Clinton. Clinton smiled.", "smile", "Clinton", None),
        (
            "The World Health Organization met. The WHO sent doctors.",
            "send",
            "World Health Organization",
            "doctors",
        ),
        ('"I sold my shares," said Jane Doe, the founder.', "sell", "Jane Doe", "shares"),
        ('"It is over," Jane Doe said. "I sold my shares."', "sell", "Jane Doe", "shares"),
        ("I sold my shares.", "sell", "I", "shares"),
        ("After signing the deal, Obama left.", "sign", "Obama", "deal"),
        ("Police accused Smith of stealing the car.", "steal", "Smith", "car"),
        ("Smith's refusal to sign the treaty angered France.", "sign", "Smith", "treaty"),
        ("We reserve the right to close your account.", "close", "we", "account"),
        ("Aspirin inhibits COX-1 and COX-2.", "inhibit", "aspirin", "COX-1; COX-2"),
        ("Workers earn 28 per cent.", "earn", "workers", "28 per cent"),
        ("The city of Lyon raised fares.", "raise", "Lyon", "fares"),
        ("Tesco bought 40 percent.", "buy", "Tesco", "40 percent"),
        ('Jane Doe came. She said: "I sold my shares."', "sell", "Jane Doe", "shares"),
        ("Don't post links.", "post", "you", "links"),
    ],
)
def test_names(text, predicate, agent, patient):
    event = event_of(labelled(text), predicate)
    assert (event["agent_name"], event["patient_name"]) == (agent, patient)


def test_a_name_has_a_type_and_its_last_word_as_head():
    event = event_of(labelled("Mr Smith praised Barack Obama."), "praise")
    keys = "agent", "agent_head", "agent_type", "patient_head", "patient_type"
    assert [event[key] for key in keys] == ["Mr Smith", "Smith", "person", "Obama", "person"]
    event = event_of(labelled("France and Germany vetoed the plan."), "veto")
    assert (event["agent_type"], event["patient_type"]) == ("place", None)


def test_an_understood_agent_is_filled_in():
    assert (
        event_of(labelled("After signing the deal, Mr Obama left."), "sign")["agent"] == "Mr Obama"
    )


def test_names_do_not_pass_from_one_document_to_the_next():
    assert (
        event_of(labelled(["Angela Merkel arrived.", "Merkel smiled."]), "smile")["agent_name"]
        == "Merkel"
    )


def with_links(records, text, *links):
    """The last sentence's pronouns point at the given stretches of the text, and no others."""
    pronouns = [
        {
            "word": word,
            "antecedent_start": text.rindex(antecedent),
            "antecedent_end": text.rindex(antecedent) + len(antecedent),
            "name": antecedent.replace(" and ", "; "),
        }
        for word, antecedent in links
    ]
    return [*records[:-1], {**records[-1], "pronouns": pronouns}]


def test_a_pronoun_gives_the_fullest_name_of_its_antecedent():
    text = "Angela Merkel arrived. Merkel then met the unions. She thanked them."
    event = event_of(with_links(labelled(text), text, (0, "Merkel"), (2, "unions")), "thank")
    keys = "agent", "agent_name", "agent_type", "patient_name"
    assert [event[key] for key in keys] == ["She", "Angela Merkel", "person", "unions"]
    event = event_of(with_links(labelled(text), text), "thank")
    assert [event[key] for key in keys] == ["She", "she", None, "them"]


def test_the_models_own_links_name_pronouns(srl):
    text = "Angela Merkel arrived. Merkel then met the unions. She thanked them."
    event = event_of(srl(text), "thank")
    assert (event["agent_name"], event["patient_name"]) == ("Angela Merkel", "unions")


def test_they_can_be_two_names():
    text = "France and Germany objected. They vetoed the plan."
    event = event_of(with_links(labelled(text), text, (0, "France and Germany")), "veto")
    assert (event["agent_name"], event["agent_type"]) == ("France; Germany", "place")


def test_a_speaker_who_is_a_pronoun_is_named_too():
    text = 'Jane Doe left. "I sold the firm," she said.'
    event = event_of(with_links(labelled(text), text, (7, "Jane Doe")), "sell")
    assert (event["agent_name"], event["reported_by"]) == ("Jane Doe", "Jane Doe")


def test_rows_do_not_depend_on_how_sentences_are_grouped():
    records = labelled("Merkel wins vote\n\nAngela Merkel smiled. You must not:\n- share keys")
    one_by_one = [row | {"id": 0} for row in hf_srl.events(iter(records))]
    assert one_by_one == list(hf_srl.events([records]))


def test_rows_of_inputs_without_ids_have_their_inputs_numbers():
    rows = hf_srl.events(labelled(["Angela Merkel arrived.", "Merkel smiled."]))
    assert [(row["id"], row["predicate"]) for row in rows] == [(0, "arrive"), (1, "smile")]


def test_text_must_be_labelled_first():
    with pytest.raises(TypeError, match="label it first"):
        list(hf_srl.events("Merkel smiled."))
