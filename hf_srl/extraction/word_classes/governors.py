"""Classes of words, by what each says of a clause that it governs: `refuse` in "refused to sign".

An entry is a lemma, a roleset, or a lemma with the word that opens its clause, as in `stop+from`.
The most exact entry counts. A noun counts as its roleset's verb unless it has an entry of its own.
"""

from ..structure.governors import Force, Governor, Outcome

SHARED, REVERSED, PRESUPPOSED, OPEN, OPEN_NEGATED, RATED, COMMANDED = Outcome

# fmt: off
SAYING = Governor(SHARED, reports=True, entries="""
    acknowledge add admit affirm agree+that allege announce argue assert assure attest boast certify
    characterise+as characterize+as claim comment complain concede conclude confess confirm contend
    credit+with declare describe+as disclose emphasise emphasize estimate explain find+that
    hear+that inform insist maintain+that mention news note notify plead point_out portray+as
    proclaim quote recall reiterate remark reply report represent+that respond reveal rule+that
    rumor rumour say speculate state statement story stress suggestion+that swear+that tell testify
    theory tweet warn warrant word write
""")
"""The clause is the word of the governor's agent."""

ACCUSING = Governor(SHARED, reports=True, entries="""
    accusation accuse allegation arrest+for arrest+on blame charge+for charge+of charge+with
    charge.05 condemn+for count+of criticise+for criticize+for custody+for detain+for hold+for
    impeach indict investigate+for prosecute+for question+about question+over sue+for suspect
    suspicion trial+for trial+of try+for wanted+for warrant+for
""")
"""The clause is laid to someone's charge, who is its subject and not its speaker."""

EVIDENCING = Governor(SHARED, OPEN_NEGATED, reports=True, entries="""
    evidence hint imply indicate indication proof show+that sign+that suggest+that
""")
"""Something points to the clause. If a speaker cites that thing, the clause is the speaker's."""

BELIEVING = Governor(SHARED, REVERSED, reports=True, entries="""
    assume belief believe certain+that confident consider+to convinced deem feel+that figure guess
    idea+that impression know+to notion opinion perceive presume reckon regard+as think
    understand+to view
""")
"""The clause is a belief, and "does not believe" is the belief in its opposite."""

DENYING = Governor(REVERSED, OPEN, reports=True, entries="""
    contest+that denial deny disavow dismiss+that dispute rebut refute reject+that repudiate
""")
"""The governor's agent says that the clause is false."""

FORETELLING = Governor(OPEN, OPEN_NEGATED, reports=True, entries="""
    afraid+that anticipate bet concern+that concerned+that expect fear forecast foresee guarantee
    hope predict project promise+that worry
""")
"""The clause is what someone expects, hopes or fears."""

DOUBTING = Governor(OPEN_NEGATED, SHARED, reports=True, entries="doubt doubtful")
"""The governor's agent thinks the clause unlikely."""

KNOWING = Governor(PRESUPPOSED, PRESUPPOSED, entries="""
    amazed angry apologise apologize appreciate ashamed aware disappointed discover fact find_out
    forget+that forgive glad happy+that ignore know learn+that lucky matter mind+that notice
    pleased+that praise+for proud realise realize recognise recognize regret remember+that
    remind+that resent sad shocked sorry surprise surprised thank unaware understand
""")
"""The clause holds even if the governor is negated."""

CONVICTING = Governor(PRESUPPOSED, PRESUPPOSED, entries="""
    convict conviction execute+for fine+for hang+for imprison+for jail+for punish+for sentence+for
""")
"""The clause is what someone was found to have done, unless that finding is called wrong."""

MANAGING = Governor(SHARED, REVERSED, passes_duty=True, entries="""
    begin bother come+to commence continue dare end_up get+to go_on guilty happen keep manage
    proceed remember resume start succeed true turn_out use.03 wind_up
""")
"""The clause happens if the governor does, and otherwise does not."""

CAUSING = Governor(SHARED, entries="""
    catch cause clear+that compel enjoy find force get have.04 hear include involve lead leave make
    mean+that obvious prompt prove result see send show spend watch witness
""")
"""The clause happens if the governor does, and is otherwise open."""

ENDING = Governor(SHARED, SHARED, entries="cease complete finish give_up quit stop")
"""The clause has been happening, whether or not it ends."""

FAILING = Governor(REVERSED, SHARED, passes_duty=True, entries="""
    fail failure forget+to neglect omit
""")
"""The clause happens just if the governor does not."""

REFUSING = Governor(REVERSED, RATED, passes_duty=True, entries="""
    abstain avoid decline escape inability incapable refrain refusal refuse resist unable
""")
"""The governor's subject does not do it."""

CHOOSING = Governor(RATED, OPEN_NEGATED, passes_duty=True, entries="choose elect+to opt")
"""The governor's subject may or may not have gone on to do it."""

PREVENTING = Governor(REVERSED, RATED, entries="""
    absolve acquit avert block+from call_off cancel clear+of deter+from dissuade exonerate far+from
    foil frame+for help.02 impossible innocent instead+of keep+from preclude prevent protect+from
    save+from short+of spare stop+from thwart
""")
"""The clause does not happen, or is not so."""

FALSIFYING = Governor(REVERSED, SHARED, entries="""
    baseless bogus fabricated fabrication false falsehood fiction groundless hoax inaccurate
    incorrect lie+that myth nonsense rubbish unfounded unsubstantiated untrue wrong+that
""")
"""The clause is not so. Said of a claim, these words deny its content."""

LACKING = Governor(REVERSED, SHARED, entries="""
    absence absent devoid free+from free+of lack negative+for
""")
"""The event of the noun that follows does not occur."""

TRACING = Governor(SHARED, REVERSED, entries="""
    evidence+for evidence+of history+of indication+of proof+of record+of sign+of symptom+of trace+of
""")
"""Where there is none of this, the event of the noun that follows does not occur."""

ENABLING = Governor(RATED, REVERSED, entries="able afford enable help let")
"""The clause may happen if the governor does, and otherwise does not."""

WANTING = Governor(OPEN, OPEN_NEGATED, entries="""
    ability aim appear capable chance decide+to decision+to desire eager go.04 going intend intent
    intention keen like+to likely mean+to plan possible prefer prepare prepared ready schedule seem
    set+to suppose+to want willing wish
""")
"""The clause is wanted or likely, and a "not" on the governor belongs to it."""

TRYING = Governor(OPEN, OPEN_NEGATED, passes_duty=True, entries="""
    attempt endeavor endeavour seek strive try
""")
"""The clause is attempted, and a duty to attempt it is a duty to do it."""

SUPPOSING = Governor(OPEN, entries="""
    about+to advise appeal ask be+to beg bid call+for call+on call.03 consider contemplate design
    discuss dream due effort encourage ensure expectation imagine invite look+to look_forward offer
    pledge possibility pretend proposal propose prospect recommend request risk suggest suppose sure
    think+about think+of threat threaten urge vote vow warn+to
""")
"""The clause is only thought of."""

AVERSE = Governor(OPEN_NEGATED, entries="reluctant rule_out unlikely unwilling warn+against")
"""The clause is unwanted or unlikely."""

ORDERING = Governor(COMMANDED, force=Force.MUST, entries="""
    command demand direct+to instruct order tell+to
""")
"""The clause is an order."""

REQUIRING = Governor(RATED, OPEN_NEGATED, force=Force.NEED, entries="""
    bound+to duty have+to have.02 mandate mandatory need obligate obligated obligation oblige
    obliged require requirement responsibility responsible
""")
"""The clause is a duty, which negation lifts."""

UNDERTAKING = Governor(OPEN, force=Force.MUST, entries="agree commit+to covenant promise undertake")
"""The clause is a duty that its subject takes on."""

PERMITTING = Governor(RATED, OPEN_NEGATED, force=Force.MAY, entries="""
    allow authorise authority authorize discretion+to entitle entitled free+to licence license
    option+to permission permit right+to welcome+to
""")
"""The clause is allowed."""

FORBIDDING = Governor(OPEN_NEGATED, force=Force.MUST, entries="""
    ban bar disallow forbid illegal outlaw prohibit prohibition restrict+from unlawful
""")
"""The clause is forbidden."""

# fmt: on

UNLISTED = Governor(RATED)
"""The class of any other word."""

GOVERNORS = {
    entry: kind
    for kind in list(globals().values())
    if isinstance(kind, Governor)
    for entry in kind.entries.split()
}
"""The class of each entry above."""
