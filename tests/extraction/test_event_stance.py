"""Whether an event happens, on whose word, and under what duty."""

import random
from itertools import pairwise

import pytest
from event_support import event_of
from stored_records import StoredRecords
from support import sentence

import hf_srl

labelled = StoredRecords(__file__)

# Text | predicate | stance | negated | reported_by | under
STANCES = """
Smith refused to sign the treaty. | sign | asserted | not | | refuse
Police prevented the crowd from entering the square. | enter | asserted | not | | prevent
The firm managed to cut costs. | cut | asserted | | | manage
Smith plans to sell the firm. | sell | possible | | | plan
Smith knew that Kim had left. | leave | asserted | | | know
Police accused Smith of stealing the car. | steal | reported | | police | accuse
Lee denied that Kim had leaked it. | leak | reported | not | Lee | deny
Lee did not deny that Kim had leaked it. | leak | possible | | Lee | deny
Lee denies reports that the firm paid bribes. | pay | reported | not | Lee | report
Smith was acquitted of killing Jones. | kill | asserted | not | | acquit
Smith was found not guilty of killing Jones. | kill | asserted | not | | guilty
The minister leaves for Paris tomorrow. | leave | possible | | |
Smith, instead of resigning, fired his deputy. | resign | asserted | not | |
Lee said that Kim claimed that prices rose. | rise | reported | | Kim | claim
According to the police, Smith stole the car. | steal | reported | | police |
The car, police said, was stolen by Smith. | steal | reported | | police |
Smith allegedly stole the car. | steal | reported | | |
"It is over," Lee said. "We sold the firm." | sell | reported | | Lee |
The bank said it would not cut rates. | cut | possible | not | bank | say
Did Smith steal the car? | steal | questioned | | |
did smith take the money | take | questioned | | |
Has the council approved the plan | approve | questioned | | |
Will Smith slapped the host. | slap | asserted | | |
Never did he sign the deal. | sign | asserted | not | |
Orbix not only raised prices but cut staff. | raise | asserted | | |
It is not just a shop. | be | asserted | | |
Do not go, because the road is closing. | close | asserted | | |
Not one firm paid the fine. | pay | asserted | not | |
The driver nearly died. | die | asserted | not | |
Prices nearly doubled. | double | asserted | | |
The ferry leaves the next day, as it always does. | leave | asserted | | |
He did not call but write. | write | asserted | | |
They did not say why Orbix closed the mill. | close | asserted | | | say
Note that Orbix owns the land. | own | asserted | | | note
We will pay, because the law requires it. | require | asserted | | |
They hid the files lest the police find them. | find | possible | | |
They took the car without payment. | pay | asserted | not | |
Orbix denied any attempt to mislead. | attempt | reported | not | Orbix | deny
She asked whether Smith had paid. | pay | questioned | | | ask
She asked, "Did Smith pay?" | ask | asserted | | |
Close the door. | close | commanded | | |
The bridge may collapse. | collapse | possible | | |
The airline is going to cut jobs. | cut | possible | | |
If Russia invades, prices will rise. | invade | possible | | |
The drug neither reduced pain nor improved sleep. | reduce | asserted | not | |
The drug neither reduced pain nor improved sleep. | improve | asserted | not | |
He did not sign the treaty or attend the talks. | attend | asserted | not | |
He did not sign the treaty but attended the talks. | attend | asserted | | |
He left without paying the bill. | pay | asserted | not | |
At no time did Smith meet Jones. | meet | asserted | not | |
In no event shall the Company be liable. | liable | possible | not | |
No fewer than ten firms paid. | pay | asserted | | |
Lee does not believe that Kim stole the car. | steal | reported | not | Lee | believe
Lee fears that Kim stole the car. | steal | possible | | Lee | fear
Lee doubts that Kim stole the car. | steal | possible | not | Lee | doubt
Tests showed the water to contain lead. | contain | asserted | | | show
The photos prove that Kim stole the car. | steal | asserted | | | prove
Kim has not stopped smoking. | smoke | asserted | | | stop
Kim did not cease to complain. | complain | asserted | | | cease
The firm failed to pay the fine. | pay | asserted | not | | fail
The firm was not able to pay the fine. | pay | asserted | not | | able
Kim does not want to sell the farm. | sell | possible | not | | want
Lee imagined that Kim had won. | win | possible | | | imagine
Orbix is unlikely to close the mill. | close | possible | not | | unlikely
The judge ordered Orbix to pay the fine. | pay | commanded | | | order
Whether it was luck or skill, the team won. | be | possible | | |
Whether Kim lied or not, the board fired him. | lie | possible | | |
The court will decide whether Orbix copied the design or not. | copy | questioned | | | decide
He will leave or not return. | return | possible | not | |
The tenant must not choose to sublet the flat. | sublet | possible | not | | choose
Lee will discuss the attack. | attack | asserted | | | discuss
Smith probably stole the car. | steal | possible | | |
"""

# Text | predicate | agent | stance | negated | reported_by
WHO_AND_WHETHER = """
Norrel said the claim that she took a bribe is untrue. | take | she | reported | not | Norrel
Norrel called the allegation that she took a bribe false. | take | she | reported | not | Norrel
Quell said it was a lie that he had forged the deed. | forge | he | reported | not | Quell
Orbix said there was no truth to rumours that it dumped waste. | dump | it | reported | not | Orbix
Orbix said the accusation that it fixed prices has no basis. | fix | it | reported | not | Orbix
Lee's claim that Kim stole the design is baseless. | steal | Kim | asserted | not |
Reports that the plant leaked gas turned out to be false. | leak | the plant | asserted | not |
Claims that Kim lied were denied by Lee. | lie | Kim | reported | not | Lee
The claim that Kim stole the design is true. | steal | Kim | reported | |
Kim did not deny reports that she had resigned. | resign | she | reported | |
Dario Quell is on trial for killing Wim Sarto. | kill | Dario Quell | reported | |
Quell faces charges of stealing the car. | steal | Quell | reported | |
Quell is under investigation for taking bribes. | take | Quell | reported | |
Police arrested Marn on suspicion of setting the fire. | set | Marn | reported | |
Marn faces two counts of defrauding investors. | defraud | Marn | reported | |
Orbix filed charges against Marn for stealing the funds. | steal | Marn | reported | | Orbix
Owen Pike was wrongfully convicted of robbing the bank. | rob | Owen Pike | asserted | not |
Pike was falsely accused of stealing the car. | steal | Pike | asserted | not |
Marn was wrongly found guilty of poisoning her husband. | poison | Marn | asserted | not |
The court overturned Pike's conviction for robbing the bank. | rob | Pike | asserted | not |
Marn was convicted of poisoning her husband. | poison | Marn | asserted | |
The swab was negative for infection. | infect | | asserted | not |
She tested negative for infection. | infect | | asserted | not |
The swab was positive for infection. | infect | | asserted | |
A lack of maintenance weakened the dam. | maintain | | asserted | not |
There was no evidence of infection or bleeding. | bleed | | asserted | not |
Inspectors did not find any evidence of contamination. | contaminate | | asserted | not |
The patient did not receive treatment. | treat | | asserted | not |
Police found no evidence that Kim leaked the file. | leak | Kim | possible | not |
What the mayor did was sell the park. | sell | the mayor | asserted | |
What the rebels have done is to burn the crops. | burn | the rebels | asserted | |
What they will do is close the mine. | close | they | possible | |
Tessa Quill was the first to sign. | sign | Tessa Quill | asserted | |
Quill became the first woman to win the prize. | win | Quill | asserted | |
Marn will be the first woman to lead the bank. | lead | Marn | possible | |
They could not close the gap. | close | They | asserted | not |
Lee said they could not find the gun. | find | they | reported | not | Lee
If it rained, we could not play. | play | we | possible | not |
She could not have known that. | know | She | possible | not |
She couldn't help laughing. | laugh | She | asserted | |
Use these rules to keep the peace. | keep | you | possible | |
She was angry. "The bank forged the deed." | forge | The bank | reported | | she
Come here. | come | | commanded | |
It began at noon, according to Lee, who called the police. | call | Lee | asserted | |
"""

# Text | predicate | agent_name | deontic
DUTIES = """
You are not allowed to sell the data. | sell | you | prohibition
You shall have the right to withdraw. | withdraw | you | permission
You have no right to sell the software. | sell | you | prohibition
You have to pay the fee. | pay | you | obligation
You do not have to pay the fee. | pay | you |
You need not pay the fee. | pay | you |
Under no circumstances may you sell the data. | sell | you | prohibition
Neither party may assign this Agreement. | assign | party | prohibition
You are prohibited from reselling it. | resell | you | prohibition
You agree that you will not resell the app. | resell | you |
We reserve the right to close your account. | close | we | permission
You agree to pay. | pay | you | obligation
Don't post links. | post | you | prohibition
Members must refrain from posting spam. | post | members | prohibition
You are responsible for keeping your key safe. | keep | you | obligation
You must not allow others to use it. | use | others | prohibition
You need a licence to fish. | fish | you |
You may choose not to renew it. | renew | you |
You may choose to renew it. | renew | you | permission
You must not attempt to copy it. | copy | you | prohibition
You may keep pets. | keep | you | permission
Tenants may keep pets. | keep | tenants |
Ministers should resign. | resign | ministers |
Add the salt. | add | you |
The president may visit China. | visit | president |
He must have forgotten the key. | forget | he |
This tool allows you to export data. | export | you |
The law allows tenants to withhold rent. | withhold | tenants | permission
The council allows drivers to park here. | park | drivers | permission
This clause shall survive the sale. | survive | clause |
The deposit shall be treated as rent. | treat | |
Tell us when you may leave. | leave | you |
We shall return in May. | return | |
Farmers need to sell more wheat. | sell | farmers |
She must know the answer. | know | she |
You may lose your deposit. | lose | you |
We warrant that we have the right to sell the goods. | sell | we |
These are your rights to appeal. | appeal | you |
If you must leave, call us. | leave | you |
In no event shall the Company be liable. | liable | |
"""


def cases(table):
    return [
        [cell.strip() or None for cell in line.split("|")] for line in table.strip().splitlines()
    ]


@pytest.mark.parametrize(
    ("text", "predicate", "stance", "negated", "source", "under"), cases(STANCES)
)
def test_stance(text, predicate, stance, negated, source, under):
    event = event_of(labelled(text), predicate)
    found = [event[key] for key in ("stance", "negated", "reported_by", "under")]
    assert found == [stance, bool(negated), source, under]


@pytest.mark.parametrize(
    ("text", "predicate", "agent", "stance", "negated", "source"), cases(WHO_AND_WHETHER)
)
def test_who_did_it_and_whether(text, predicate, agent, stance, negated, source):
    event = event_of(labelled(text), predicate)
    found = [event[key] for key in ("agent", "stance", "negated", "reported_by")]
    assert found == [agent, stance, bool(negated), source]


def test_the_provided_of_a_condition_is_no_event():
    sentences = labelled("You may park here; provided, however, that you pay.")
    assert [event["predicate"] for event in hf_srl.events(sentences)] == ["park", "pay"]


def test_a_turn_of_a_transcript_is_its_speakers_word():
    turns = labelled("Tessa Quill: I approved the loan.\nOwen Pike: The bank forged the deed.")
    event = event_of(turns, "forge")
    assert (event["stance"], event["reported_by"]) == ("reported", "Owen Pike")


@pytest.mark.parametrize(("text", "predicate", "agent", "deontic"), cases(DUTIES))
def test_duties(text, predicate, agent, deontic):
    event = event_of(labelled(text), predicate)
    assert (event["agent_name"], event["deontic"]) == (agent, deontic)
    assert deontic != "prohibition" or event["negated"]


@pytest.mark.parametrize(
    ("text", "predicate", "precondition"),
    [
        ("If Russia invades, prices will rise.", "rise", "If Russia invades"),
        ("If Russia invades, prices will rise.", "invade", None),
        ("They threatened to strike unless wages rise.", "strike", "unless wages rise"),
        ("You may use it provided that you credit us.", "use", "provided that you credit us"),
        ("Should you cancel, we will refund the fee.", "refund", "Should you cancel"),
        ("If you leave, you must:\n1. Return the key.", "return", "If you leave"),
        ("Crews will check if lightning has started fires.", "check", None),
    ],
)
def test_preconditions(text, predicate, precondition):
    event = event_of(labelled(text), predicate)
    assert (event["precondition"], event["stance"]) == (precondition, "possible")


@pytest.mark.parametrize(
    ("text", "agent", "deontic", "predicates"),
    [
        (
            "The firm shall at least:\n(a) inform users;\n(b) keep a record.",
            "The firm",
            "obligation",
            "inform keep",
        ),
        (
            "You may either:\n(a) pay the fee; or\n(b) return the goods.",
            "You",
            "permission",
            "pay return",
        ),
        (
            "You agree not to: (i) challenge it; (ii) register it.",
            "You",
            "prohibition",
            "challenge register",
        ),
        (
            "You agree not to:\n(i) challenge it;\n(ii) register it.",
            "You",
            "prohibition",
            "challenge register",
        ),
        ("You must not do any of the following:\n- share keys", "You", "prohibition", "do share"),
        ("Do not:\n- share keys", "you", "prohibition", "share"),
        ("No user may:\n- share keys", "No user", "prohibition", "share"),
        ("You must not:\n- share keys\n- spam people", "You", "prohibition", "share spam"),
        (
            "You are prohibited from:\n- selling data\n- sharing your key",
            "You",
            "prohibition",
            "sell share",
        ),
        (
            "We must:\n(a) ensure that staff:\n(i) keep it;\n(ii) guard it;\n(b) delete it.",
            "We",
            "obligation",
            "ensure delete",
        ),
    ],
)
def test_every_item_takes_the_duty_of_its_lead_in(text, agent, deontic, predicates):
    events = [event for event in hf_srl.events(labelled(text)) if event["deontic"]]
    assert [(e["agent"], e["predicate"], e["deontic"], e["negated"]) for e in events] == [
        (agent, predicate, deontic, deontic == "prohibition") for predicate in predicates.split()
    ]


def test_the_items_of_a_licence_are_its_holders_permissions():
    event = event_of(
        labelled("Acme grants you a limited licence to:\n1. Install the app."), "install"
    )
    assert (event["agent"], event["deontic"]) == ("you", "permission")


@pytest.mark.parametrize("ending", ["if you", "if you do one of the following"])
def test_the_items_after_if_are_conditions(ending):
    event = event_of(labelled(f"We may close it {ending}:\n- break the rules"), "break")
    assert (event["agent"], event["stance"], event["deontic"]) == ("you", "possible", None)


def test_the_items_after_then_have_its_condition():
    event = event_of(labelled("If you leave, then:\n- we keep the deposit"), "keep")
    assert (event["stance"], event["precondition"]) == ("possible", "If you leave")


def test_a_deadline_is_a_time():
    deadline = "without undue delay and, where feasible, not later than 72 hours after the breach"
    event = event_of(labelled(f"The controller shall notify the authority {deadline}."), "notify")
    assert event["manner"] is None
    assert "without undue delay" in event["time"]
    assert "not later than 72 hours" in event["time"]


def test_verbs_only_keeps_the_noun_of_a_light_verb():
    records = labelled("Her decision stands. You must make a payment by May.")
    events = list(hf_srl.events(records, verbs_only=True))
    assert [event["predicate"] for event in events] == ["stand", "pay"]
    assert [events[1][key] for key in ("agent", "modal", "time")] == ["You", "must", "by May"]


def test_the_command_obeys_verbs_only_on_labelled_input(cli, tmp_path):
    hf_srl.write(labelled("Her decision surprised us."), tmp_path / "frames.jsonl")
    out = cli("events", "--input", tmp_path / "frames.jsonl", "--verbs-only").out
    assert out == "Her decision | surprise | us\n"


def test_the_screen_does_not_show_an_accusation_as_a_fact(cli):
    out = cli("events", "Police accused Smith of stealing the car.").out
    assert out.splitlines()[1] == "Smith | steal | the car | reported by police"


def test_the_screen_denies_only_once(cli):
    assert cli("events", "Nobody signed it.").out == "Nobody | sign | it\n"


@pytest.mark.parametrize(
    ("text", "predicate", "expected"),
    [
        ("Mr Smith refused to sign the treaty.", "sign", ["Smith", "asserted", True, None]),
        ("Lee denied that Kim had leaked it.", "leak", ["Kim", "reported", True, None]),
        ("Dozens of men and two boys fled.", "flee", ["men; boys", "asserted", False, None]),
        ("If Russia invades, prices will rise.", "invade", ["Russia", "possible", False, None]),
        ("You must not sell the data.", "sell", ["you", "possible", True, "prohibition"]),
        ("You have to pay the fee.", "pay", ["you", "possible", False, "obligation"]),
        ("Did Smith steal the car?", "steal", ["Smith", "questioned", False, None]),
    ],
)
def test_frames_alone_are_enough(text, predicate, expected):
    (record,) = labelled(text)
    frames = [{**frame, "factuality": None} for frame in record["frames"]]
    event = event_of({"words": record["words"], "frames": frames}, predicate)
    assert [event[key] for key in ("agent_name", "stance", "negated", "deontic")] == expected


def test_any_wellformed_record_gives_rows():
    generator = random.Random(0)
    words = 'you I must not to if that said refused right of and no " : ? ( i ) - , Mr who'.split()
    tags = "VB VBD VBG VBN NN NNP PRP MD JJ IN CD , POS".split()
    relations = "nsubj obj ccomp xcomp advcl conj acl acl:relcl aux cop mark case nmod".split()
    roles = "ARG0 ARG1 ARG2 R-ARG0 C-ARG1 ARGM-MOD ARGM-NEG ARGM-LVB ARGM-PRR ARGM-ADV".split()
    records = []
    for number in range(3000):
        size = generator.randint(1, 9)
        frames = []
        for predicate in generator.sample(range(size), min(size, 3)):
            edges = sorted(generator.sample(range(size + 1), min(size + 1, 4)))
            spans = pairwise(edges)
            frames.append((predicate, *((generator.choice(roles), *span) for span in spans)))
        record = sentence(
            " ".join(generator.choices(words, k=size)), *frames, sentence_index=number % 5
        )
        if number % 100:
            record["tags"] = generator.choices(tags, k=size)
            record["relations"] = generator.choices(relations, k=size)
            record["heads"] = generator.choices(range(-1, size), k=size)
            record["names"] = [{"type": "person", "word_start": 0, "word_end": min(size, 2)}]
        records.append(record)
    stances = {event["stance"] for event in hf_srl.events([*records, {"words": [], "frames": []}])}
    assert stances == {"asserted", "reported", "possible", "questioned", "commanded"}


def test_a_deadline_that_the_frame_lacks_comes_from_the_syntax():
    deadline = (
        "without undue delay and, where feasible, not later than 72 hours after learning of it"
    )
    notifying, *_ = hf_srl.events(labelled(f"The Supplier shall notify the Customer {deadline}."))
    assert notifying["time"].startswith("without undue delay")
    assert notifying["time"].endswith("72 hours after learning of it")


def test_a_governor_takes_the_clause_of_its_preposition_where_the_frame_lacks_it():
    (record,) = labelled("They refrained from voting.")
    record["relations"][record["words"].index("voting")] = "advcl"
    refraining = record["frames"][0]
    refraining["arguments"] = [s for s in refraining["arguments"] if s["role"] in ("ARG0", "V")]
    event = event_of(record, "vote")
    assert (event["negated"], event["under"]) == (True, "refrain")
