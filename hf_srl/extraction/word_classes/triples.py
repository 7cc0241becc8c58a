"""Words that show how a clause divides into triples."""

from . import words

JOINT_WORDS = words("among amongst between")
"""What follows these is true of the conjuncts together, and of none alone."""

DENYING_ITEM = words("not never rather instead")
"""These deny one item of a list, as in "the car but not the bike"."""

BEFORE_EXAMPLES = words("such including")
"""These bring in examples, which are no part of what a phrase names."""

PRO_FORMS = words("""
    anybody anyone anything everyone everything one ones somebody someone something those
""")
"""Without their modifiers these name nothing."""

FOCUSING = words("""
    all also both each especially even mainly mostly notably particularly perhaps then
""")
"""These stand beside a noun phrase and are no part of what it names."""

IN_PREPOSITIONS = words("""
    accordance addition behalf charge comparison conjunction connection contrast exchange favor
    favour front lieu light line place regard relation respect response return spite terms top
""")
"""These nouns are parts of prepositions such as "in front of", and name nothing."""

SET_PHRASES = words("""
    at_all at_first at_last at_least at_once for_example for_instance in_addition in_fact in_general
    in_part in_particular in_total in_turn of_course on_average
""")
"""Adverbs that have the form of a preposition and a noun."""

IDIOMS = words("make_sure make_use take_advantage take_care take_effect take_part take_place")
"""The noun in each of these is no object, as in "took place"."""

MUTUAL_VERBS = words("""
    agree clash collide combine compete differ disagree divorce marry meet merge unite
""")
"""With no complement, these verbs' subjects act on each other, so they are not split."""

MUTUAL_NOUNS = words("""
    allies brothers cousins enemies friends neighbors neighbours partners rivals sisters
""")
"""Listed subjects are these to each other, as in "Tom and Ann are friends"."""

TOGETHER = ("together", "each other", "one another")
"""After a verb, these say that its subjects act jointly."""

KEPT_MARKS = words("as if whether")
"""These stay in a clause that is a triple's object, and do not join the relation."""

IN_ORDER = "respectively"
"""This pairs the items of two lists in their order."""
