"""Whole terms, descriptions, speakers and entities."""

import pytest
from event_support import event_of
from stored_records import StoredRecords

import hf_srl

labelled = StoredRecords(__file__)


def cells(text, predicate, *keys, **options):
    (row,) = (e for e in hf_srl.events(labelled(text), **options) if e["predicate"] == predicate)
    return tuple(row[key] for key in keys)


@pytest.mark.parametrize(
    ("text", "predicate", "agent", "patient"),
    [
        (
            "Peruvian troops attacked Bolivian rebels.",
            "attack",
            "Peruvian troops",
            "Bolivian rebels",
        ),
        ("Vitamin D deficiency causes bone loss.", "cause", "vitamin D deficiency", "bone loss"),
        ("Type 2 diabetes damages small vessels.", "damage", "type 2 diabetes", "small vessels"),
        ("Lee's two sons inherited several large farms.", "inherit", "Lee's sons", "large farms"),
        ("Kurdish fighters seized the dam that Iraq built.", "seize", "Kurdish fighters", "dam"),
        ("Ten members of parliament signed it.", "sign", "members of parliament", "it"),
        ("Police Arrest Two Men After Bank Raid", "arrest", "police", "men"),
        (
            "The Receiving Party shall sue the Disclosing Party.",
            "sue",
            "Receiving Party",
            "Disclosing Party",
        ),
        ("Party A shall sue Party B.", "sue", "Party A", "Party B"),
        ("Company A shall indemnify Company B.", "indemnify", "Company A", "Company B"),
        ("The Tenant pays rent. Tenant must clean the yard.", "clean", "Tenant", "yard"),
        (
            "The East Varn Parish Coroner's Office released the report.",
            "release",
            "East Varn Parish Coroner's Office",
            "report",
        ),
        ("Hadley's closed two shops.", "close", "Hadley's", "shops"),
        (
            "Senator Paula Wren and Governor Sam Ott opened the bridge.",
            "open",
            "Paula Wren; Sam Ott",
            "bridge",
        ),
        (
            "Chief executive Mira Dunn and chairman Sam Ott resigned.",
            "resign",
            "Mira Dunn; Sam Ott",
            None,
        ),
        (
            "Hal Voss and Mira Dunn are the officers who arrested the driver.",
            "arrest",
            "Hal Voss; Mira Dunn",
            "driver",
        ),
        ("Police arrested a man named Hal Voss.", "arrest", "police", "Hal Voss"),
        ("A company known as Zentra supplied the valves.", "supply", "Zentra", "valves"),
        ("The man who called Hal Voss bought the car.", "buy", "man", "car"),
        (
            "Human rights watchdog Amnesty International accused Chile.",
            "accuse",
            "Amnesty International",
            "Chile",
        ),
    ],
)
def test_a_name_is_a_whole_term(text, predicate, agent, patient):
    assert cells(text, predicate, "agent_name", "patient_name") == (agent, patient)


@pytest.mark.parametrize(
    ("first", "name"),
    [
        ("Hal Voss, the son of Mira Voss, was arrested.", "Hal Voss"),
        ("Hal Voss flew to Oslo with his wife, Mira Voss.", "Hal Voss"),
        ("Hal Voss, a son of the painter and poet Mira Voss, won.", "Hal Voss"),
        ("Hal Voss, the son of Senator Mira Voss, won. Voss wept. Mira Voss left.", "Hal Voss"),
        ("Hal Voss, the son of Mira Voss, won. Mira Voss left.", "Voss"),
        ("Hal Voss spoke to Mira Voss.", "Voss"),
    ],
)
def test_a_surname_passes_over_a_relative_but_not_a_rival(first, name):
    assert cells(f"{first} Voss thanked the court.", "thank", "agent_name") == (name,)


def test_the_head_stays_the_bare_noun():
    assert cells("Vitamin D deficiency causes bone loss.", "cause", "agent_head") == ("deficiency",)


def test_triples_keep_a_date_whole():
    (row,) = hf_srl.triples(labelled("Ivo Brandt was born on 4 May 1961."))
    assert row["object_name"] == "4 May 1961"


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("Orbix accused the regulator.", "The company", "Orbix"),
        ("Pia Norrel, the ambassador to Kenya, wrote an essay.", "The ambassador", "Pia Norrel"),
        ("Senator Paula Wren spoke on Monday.", "The senator", "Paula Wren"),
        ("Ilse Marn is a surgeon at the clinic.", "The surgeon", "Ilse Marn"),
        ("A woman called Ilse Marn found the wallet.", "The woman", "Ilse Marn"),
        ("The University of Varn expelled ten students.", "The university", "University of Varn"),
        ("Kenya raised taxes in June.", "The country", "Kenya"),
        ("Hal Voss won the race.", "The 24-year-old", "Hal Voss"),
        ("The Orland Museum was robbed. France sent police.", "The museum", "Orland Museum"),
        ("Lind lay in Mercy Hospital. Doctors left Boston.", "The hospital", "Mercy Hospital"),
        ("Mercy Hospital and Grace Hospital lost a case.", "The hospital", "hospital"),
        ("Hal Voss swam across Lake Varn.", "The town", "town"),
        ("Orbix and Velta Foods lost a case.", "The company", "company"),
        ("Orbix hired a company to clean the site.", "The company", "company"),
        ("President Ana Lind visited Paris.", "The French president", "French president"),
        ("Orbix grew. Velta Foods grew too.", "The other company", "company"),
        ('Dunmore Foods plc (the "Buyer") signs this deal.', "The Buyer", "Buyer"),
    ],
)
def test_a_description_gives_a_name_unless_another_could_be_meant(first, second, name):
    assert cells(f"{first} {second} thanked the court.", "thank", "agent_name") == (name,)


@pytest.mark.parametrize(
    ("text", "predicate", "agent", "speaker"),
    [
        (
            "Tessa Quill: I approved the loan.\nOwen Pike: The bank forged the deed.",
            "approve",
            "Tessa Quill",
            "Tessa Quill",
        ),
        (
            "Tessa Quill: I approved the loan.\nOwen Pike: The bank forged the deed.",
            "forge",
            "bank",
            "Owen Pike",
        ),
        (
            "[00:12] Ivo Brandt: I left. I cancelled the order.\n[00:15] Mira Dunn: I know.",
            "cancel",
            "Ivo Brandt",
            "Ivo Brandt",
        ),
        (
            "Interviewer: I sold it.\nLena Sorel (CFO): I disliked the board.",
            "dislike",
            "Lena Sorel",
            "Lena Sorel",
        ),
        ("Note: The tenant pays the rent.\nWarning: The pump leaks oil.", "leak", "pump", None),
        (
            "Tenant: John Smith\nLandlord: Ana Lind\n\nThe council owns the yard.",
            "own",
            "council",
            None,
        ),
        ("Ana Lind: I will resign\n\nThe council met on Monday.", "meet", "council", None),
        ('"We think the bank lied," said Owen Pike.', "lie", "bank", "Owen Pike"),
        (
            '"We believe that students have a right to know," Professor Ilse Marn added.',
            "have",
            "students",
            "Ilse Marn",
        ),
    ],
)
def test_speakers(text, predicate, agent, speaker):
    assert cells(text, predicate, "agent_name", "reported_by") == (agent, speaker)


@pytest.mark.parametrize(
    ("text", "predicate", "acting", "affected"),
    [
        ("Peruvian troops attacked Bolivian rebels.", "attack", "Peru", "Bolivia"),
        ("Vitamin D deficiency causes bone loss.", "cause", None, None),
        ("Four members of the Varn militia burnt the village.", "burn", "Varn militia", None),
        ("Pia Norrel arrived in Amman.", "arrive", "Pia Norrel", "Amman"),
        ("Norrel called for sanctions against Nigeria.", "call", "Norrel", "Nigeria"),
        (
            "South Korean police arrested three North Koreans.",
            "arrest",
            "South Korea",
            "North Korea",
        ),
        ("Peru sold jets to Chile.", "sell", "Peru", "Chile"),
        ("Iran fired missiles at Israel.", "fire", "Iran", "Israel"),
        ("Turkish authorities imposed a curfew in Cizre.", "impose", "Turkey", "Cizre"),
        ("Orbix fired ten workers in Oslo.", "fire", "Orbix", None),
        ("Greece demanded that Albania release the men.", "demand", "Greece", "Albania"),
        ("France and Germany signed a treaty.", "sign", "France; Germany", "France; Germany"),
        ("Lee's lawyer sued Orbix.", "sue", "Lee", "Orbix"),
        ("Lee's son robbed a bank.", "rob", None, None),
        ("Russian-made jets hit the town.", "hit", None, None),
        ("A group based in Trinidad threatened Chile.", "threaten", "Trinidad", "Chile"),
        ("Hal Voss was arrested on Monday.", "arrest", None, "Hal Voss"),
        ("Russian-led forces shelled Tbilisi.", "shell", "Russia", "Tbilisi"),
        ("Nelson Mandela died on Thursday.", "die", None, "Nelson Mandela"),
        ("Orbix used its ships in Poland.", "use", "Orbix", None),
        ("Latin American farmers sued Spain.", "sue", "Latin American farmers", "Spain"),
        ("Orbix sold its mill.", "sell", "Orbix", None),
        ("Rebels in Chad attacked Sudan.", "attack", "Chad", "Sudan"),
        ("Saudi jets bombed Yemen.", "bomb", "Saudi Arabia", "Yemen"),
        ("Orbix remains a rival of Velta Foods.", "remain", None, None),
        ("Peru ended its dispute with Chile.", "end", "Peru", "Chile"),
        ("Ilse Marn described herself as an agent of Orbix.", "describe", "Ilse Marn", None),
        ("Britain protested. British troops left Oman.", "leave", "Britain", "Oman"),
    ],
)
def test_entities(text, predicate, acting, affected):
    assert cells(text, predicate, "acting_entity", "affected_entity") == (acting, affected)


@pytest.mark.parametrize(
    ("text", "predicate", "agent"),
    [
        ("Jon Spell and Ty Thom led the team. They earned a win.", "earn", "Jon Spell; Ty Thom"),
        ("The court fined Ana Lind and Bo Rask. They appealed.", "appeal", "Ana Lind; Bo Rask"),
        (
            "Hal Voss met Mira Dunn in Oslo. They discussed a merger.",
            "discuss",
            "Hal Voss; Mira Dunn",
        ),
    ],
)
def test_they_after_two_names(srl, text, predicate, agent):
    assert event_of(srl(text), predicate)["agent_name"] == agent


def test_an_alias_wins_over_a_fuller_name_and_a_description():
    text = "Norvik Holdings grew. Norvik sued Velta. The company paid the regulator."
    aliases = {"NORVIK": "Norvik Steel", "the regulator": "Ofgem", "company": "Orbix"}
    keys = "agent_name", "acting_entity", "affected_entity"
    assert cells(text, "sue", *keys) == ("Norvik Holdings", "Norvik Holdings", "Velta")
    assert cells(text, "sue", *keys, aliases=aliases) == ("Norvik Steel", "Norvik Steel", "Velta")
    assert cells(text, "pay", *keys, aliases=aliases) == ("Orbix", "Orbix", "Ofgem")


def test_a_documents_date_comes_from_the_option_or_else_from_its_meta():
    records = labelled("Orbix sued Velta on Monday.")
    dated = [{**record, "meta": {"Date": "2021-03-05", "sent": "2020-01-08"}} for record in records]

    def date_of(sentences, **options):
        return next(hf_srl.events(sentences, **options))["event_date"]

    assert date_of(records) is None
    assert date_of(dated) == "2021-03-01"
    assert date_of(dated, date_column="sent") == "2020-01-06"
    assert date_of(dated, date="2019-05-03") == "2019-04-29"
    with pytest.warns(UserWarning, match="the columns are: Date, sent"):
        assert date_of(dated, date_column="posted") is None


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"date": "03/05/2021"}, ValueError, "either of two days"),
        ({"aliases": ["Norvik"]}, TypeError, "must be a mapping"),
        ({"aliases": {"Norvik": None}}, ValueError, "must be text"),
        ({"aliases": {"U.S.": "America", "US": "Us Weekly"}}, ValueError, "stands for both"),
    ],
)
def test_unclear_options_are_refused_at_once(options, error, message):
    with pytest.raises(error, match=message):
        hf_srl.events([], **options)
