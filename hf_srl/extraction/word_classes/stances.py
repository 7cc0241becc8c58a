"""Words that show whether an event happens, and under what duty."""

import re

from . import words

CONDITION = re.compile(
    r"((only|but only|except) )?(if|unless|provided|providing that|(as|so) long as|in case"
    r"|on (the )?condition|in the event|to the extent|assuming|supposing)\b"
)
"""The ways in which a condition opens."""

OPENINGS = words("only but except if unless provided providing as so in on to assuming supposing")
"""The first words of those openings."""

CONDITION_SIGNS = words("""
    assuming case condition event extent had if long provided providing should supposing unless were
""")
"""Every condition has one of these words, so a sentence without them need not be searched."""

INVERTED = words("should had were")
"""These verbs open a condition without "if", as in "should you leave"."""

ASKING_AUXILIARIES = words("am are can could did do does has have is was will would")
"""Before their subject, these open a question and never a condition or a wish."""

INSTRUMENTS = words("""
    act agreement clause contract court directive law licence license policy regulation rule section
    statute term
""")
"""When one of these "allows" or "requires" something, it lays down a rule."""

PROVISIONS = words("""
    affect apply.02 become bind constitute construe deem entitle expire govern have interpret inure
    liable mean prevail refer remain supersede survive
""")
"""With these verbs, "shall" declares something about the document and binds nobody."""

TIME_MARKS = words("after before because how once so until when where while")
"""These open a clause that gives a circumstance, and so lays down no duty."""

SUPPOSING_MARKS = words("if lest unless whether")
"""These open a clause that is only supposed."""

EXCLUDING_MARKS = words("instead rather without")
"""These open a clause that does not happen."""

ASSERTING_MARKS = words("although as because despite since though whereas while")
"""These open a clause that holds even if its main clause is in doubt."""

REMINDERS = words("note notice remember")
"""As commands, these verbs only draw attention to something that the text asserts."""

DEFINITE = words("that the these this those")
"""These take the event of their noun for granted."""

OPEN_ENDS = words("to from for")
"""A lead-in that ends in one of these leaves its verb to the list's items."""

STAND_INS = words("do engage")
"""These verbs only stand in for the list's items, as in "do any of the following"."""

FUTURE_TIMES = words("next soon tomorrow tonight")
"""With these times, a present tense speaks of the future."""

DENIALS = words("not n't nt never nor neither nowhere cannot")
"""These negate the verb that they modify."""

NEGATIVE_WORDS = words("no neither nobody noone no-one none nothing")
"""In an agent or a patient, these negate the event."""

NO_DENIAL_AFTER = words("doubt just least matter merely only")
"""Before these, a negative word denies nothing, as in "not only"."""

NEGATIVE_ADVERBIALS = words("""
    account case circumstance circumstances condition event instance longer means point sense
    situation stage time way
""")
"""After "no", these words deny the event, as in "in no case". "At no cost" does not deny it."""

NEAR_MISSES = words("almost nearly")
"""These say that a past event did not quite happen."""

BY_DEGREES = words("complete destroy double empty fill finish halve quadruple triple")
"""With these verbs, "nearly" means that most of it happened, unlike in "nearly died"."""

HEARSAY = words("""
    alleged allegedly apparently purported purportedly reported reportedly supposed supposedly
    suspected
""")
"""These make an event the word of someone who is not named."""

HEDGES = words("""
    expected future hopefully likely maybe perhaps planned possible possibly potential potentially
    presumably probable probably proposed seemingly upcoming
""")
"""These make an event only possible."""

NO_FUTURE_AFTER = words("as the")
"""After these, a time need not lie ahead, as in "the next day" and "as soon as"."""

SINGLE = words("a one")
"""After "not", these mean "no", as in "not one firm paid"."""

CONTRASTS = words("but yet")
"""The negation of a first conjunct stops at these."""

WARRANTED = words("authority permission right")
"""Whoever says that they have one of these is granted nothing by saying so."""

PRESUPPOSING_MARKS = words("how why")
"""These open a question that takes its event for granted."""

GOVERNED_PREPOSITIONS = words("for from of with")
"""After these, a noun is governed as a clause would be, as in "accused of theft"."""

BEFORE_VERBS = words("from to")
"""If a lead-in ends in one of these, each of its items opens with a verb."""

FIRST_PERSONS = words("i we")
"""With these subjects, "shall" may only foretell."""

DEEMING = words("consider regard treat")
"""In the passive, these only declare something, as in "shall be treated as"."""

MAKING_POSSIBLE = words("allow permit require")
"""With a thing as their agent, these tell of a means, as in "the tool allows you to"."""

LISTING_SUBJECTS = words("these those")
"""These only point at rights, as in "these are your rights"."""

BINDING_MODALS = words("must shall")
"""These modals lay down a duty in any text."""

PERMITTING_MODAL = "may"
"""This gives leave where it is no guess."""

READER = "you"
"""Rules address this pronoun, so wordings that only predict of others bind it."""

BINDING_THE_READER = words("free need responsible responsibility welcome")
"""Said of anyone but the reader, these tell of a need, blame or a chance, and lay down no duty."""

PERFECT_AUXILIARIES = words("have 've")
"""After a modal, these make it a guess about the past."""

STATES = words("""
    appear be believe exist feel know like look love mean seem sound think understand want wish
    wonder
""")
"""With these verbs, "must" is a guess."""

NOT_ACTS = STATES | words("""
    become benefit come die encounter end expect experience fail fall find forget get have hear
    hesitate hope imagine incur lose miss need notice prefer realize recall receive remember require
    see suffer worry
""")
"""These name no deliberate act, so "you may" only predicts them and "do not" forbids nothing."""

WRONGLY = words("""
    baseless bogus erroneous erroneously fabricated false falsely groundless inaccurately incorrect
    incorrectly mistaken mistakenly unfounded untrue wrongful wrongfully wrongly
""")
"""These call a claim, a belief or a conviction false."""

REFUTING = words("annul debunk disprove overturn quash retract vacate")
"""After these, a claim or a conviction no longer stands."""

GROUNDS = words("basis foundation merit substance truth")
"""A claim that has none of these is false."""

MEETING_WITH = words("be detect experience find get have observe receive report see show undergo")
"""If one of these is negated, so is the event of its noun, as in "did not receive treatment"."""

ANY = "any"
"""This determiner takes nothing for granted."""

PAST_ABILITY = "could"
"""When it is negated, this modal tells of something that did not happen."""

WITHOUT = "without"
"""This preposition denies the event of its noun."""
