"""The words that place an event in time."""

from . import words

MONTHS = words(
    "january february march april may june july august september october november december"
)
"""The names of the months."""
SHORT_MONTHS = words("jan feb mar apr jun jul aug sep sept oct nov dec")
"""These name a month only beside a number."""
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
"""The names of the days."""
NEAR_DAYS = {
    "today": 0, "tonight": 0, "this morning": 0, "this afternoon": 0, "this evening": 0,
    "yesterday": -1, "last night": -1, "tomorrow": 1, "the day before yesterday": -2,
    "the day after tomorrow": 2,
}  # fmt: skip
"""How many days from the document's each wording points."""
SHIFTS = {"last": -1, "this": 0, "next": 1}
"""How many months or years from the document's each word points."""
COUNTS = {
    "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "eleven": 11, "twelve": 12,
}  # fmt: skip
"""The numbers that may be written out before "days ago" and the like."""
ANOTHER_TIME = words(
    "after ahead as before between beyond by each every following for from if once or over pending "
    "prior since than through throughout till to until unless while within"
)
"""Before a date, these say that the event is not, or not only, at that date."""
VAGUE = words("about almost around few hundred less more nearly roughly several some thousand")
"""Before a count of days, months or years, these make it too loose to give a date."""
SPANNING = words("the past")
"""Just before "last year" and the like, these mean a stretch of time that ends now."""
COMING = words("will shall 'll wo would may might could should must can")
"""The modal verbs, which put an event after the document's date."""
AWAITING = words("due expect hope intend plan schedule set slate want")
"""What depends on one of these lemmas is still to come, whatever the tense."""
