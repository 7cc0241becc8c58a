"""The wordings of rules. Each pattern is matched against words in lower case, parted by spaces."""

from typing import NamedTuple

from . import words
from .times import MONTHS, WEEKDAYS

OBLIGATION, PROHIBITION, PERMISSION = "obligation", "prohibition", "permission"
RESTRICTION, EXEMPTION = "restriction", "exemption"


class Formula(NamedTuple):
    """A wording that lays down a duty, with the duty's kind when it is plain and when denied."""

    pattern: str
    plain: str | None
    denied: str | None
    after_be: bool = False
    """Whether it follows a form of "be"."""
    is_given: bool = False
    """Whether its subject gives the duty to someone else."""
    of_things: bool = False
    """Whether its subject may be a thing, as it always may after "be"."""
    takes_to: bool = False
    """Whether "to" and a verb must follow, though perhaps not at once."""


_SOME = r"(?:\S+ ){0,9}?"
_RIGHT = r"(?:rights?|option|licen[cs]e|authority|permission|power|privilege)"
_DUTY = r"(?:obligations?|duty|liability|responsibility)"
_AMOUNT = r"(?:\S+ ){1,6}?(?:hour|day|week|month|year)s?"
_ONE = r"(?:the|an?|no|any|full|sole) (?:\S+ )?"
_BINDS, _ALLOWS = (OBLIGATION, EXEMPTION), (PERMISSION, PROHIBITION)
FORMULAS = (
    Formula("(?:required|obliged|obligated|expected) to", *_BINDS, after_be=True),
    Formula(f"under {_ONE}{_DUTY} to", *_BINDS, after_be=True),
    Formula("(?:entitled|permitted|allowed|authori[sz]ed|free) to", *_ALLOWS, after_be=True),
    Formula("(?:permitted|allowed)", *_ALLOWS, after_be=True),
    Formula("(?:prohibited|forbidden|barred)(?: from| to)?", PROHIBITION, PERMISSION, True),
    Formula("(?=(?:responsible|liable|accountable|due(?! to (?!the|be))|payable|required) )",
            *_BINDS, after_be=True),
    Formula(rf"(?=(?:the|at) {_SOME}(?:responsibility|obligation|duty|expense) |"
            r"\S+ 's (?:\S+ )?responsibility )", *_BINDS, after_be=True),
    Formula(f"(?:ha(?:s|ve)|assumes?|accepts?|bears?) {_ONE}(?={_DUTY} )", *_BINDS),
    Formula(f"(?:ha(?:s|ve)|reserves?|retains?) {_ONE}{_RIGHT} to", *_ALLOWS),
    Formula(rf"(?:ha(?:s|ve)|reserves?) (?={_SOME}(?:{_RIGHT}|access) (?:\S+ ){{0,12}}?to )",
            *_ALLOWS),
    Formula(rf"ha(?:s|ve) (?={_AMOUNT} (?:\S+ ){{0,20}}?to )", PERMISSION, None),
    Formula("(?:ha(?:s|ve)|needs?|ought) to", *_BINDS, of_things=True),
    Formula("need not", None, EXEMPTION, of_things=True),
    Formula("(?:agree|undertake|covenant|promise|commit)s?", OBLIGATION, PROHIBITION,
            takes_to=True),
    Formula("(?=(?:falls?|becomes?) due )", *_BINDS, of_things=True),
    Formula(rf"(?:grants?|gives?)(?= (?:\S+ ){{1,60}}?{_RIGHT} )", PERMISSION, None, is_given=True),
    Formula("(?:authori[sz]e|permit|allow)s?", *_ALLOWS, is_given=True),
    Formula("(?:prohibit|forbid)s?", PROHIBITION, PERMISSION, is_given=True),
    Formula("(?:prevent|preclude)s?", None, PERMISSION, is_given=True),
    Formula("(?:require|oblige|obligate)s?(?= (?:\\S+ ){1,4}?to )", *_BINDS, is_given=True),
)  # fmt: skip
"""The first that fits counts. What a pattern only looks ahead at belongs to the action."""

MODAL_KINDS = {
    **dict.fromkeys(words("shall sha must will wo 'll should to"), (OBLIGATION, PROHIBITION)),
    **dict.fromkeys(words("may can ca cannot"), (PERMISSION, PROHIBITION)),
}
"""The kind of duty that each modal, or "is to", lays down when it is plain and when denied."""
BINDING = "shall"
"""Even a verb that nobody chooses is forbidden by this modal, as in "shall not incur"."""
INFINITIVE = "to"
"""After a form of "be" it acts as a modal, and after "agree" it leads to the action."""
THEN_INFINITIVE = "(?:not |never )?to"
"""Before this, a word such as "covenants" is a verb."""
SURE_MODALS = words("must should")
"""These bind someone even when their subject is a thing."""
BE = words("be is are am 're remain remains become held")
"""The verbs that link a subject to a word of duty."""
DO = words("do does")
"""These only carry a "not", or open a command."""
BETWEEN = words("""
    also always expressly further furthermore hereby however itself specifically strictly then
    thereafter therefore
""")
"""Like adverbs in "-ly", these may stand between a subject, its modal and its verb."""
DENYING = words("no not n't never neither nor none nobody nothing cannot")
"""Any of these turns a duty round, when it is in the wording or opens the subject."""
NEVER = "(?:in no (?:event|case|way)|under no circumstances?|at no time|no longer)(?! later| more)"
"""These deny a duty from before its subject, or from after its modal."""
INVERTING = f"{NEVER}|nor"
"""After these, the modal comes before its subject."""
DENYING_SUBJECT = r"(?:no|neither|none|nobody|nothing)(?! \S+ than)"
"""A subject that opens so turns its duty round."""
DENYING_OBJECT = r"no(?! \S+ than)"
"""So does an object, as in "shall make no changes"."""
NOT_ONLY = "not only"
"""This denies nothing."""
REFRAINING = "(?:refrain|abstain) from"
"""To be bound to this is to be forbidden."""
EXCUSING = (
    r"(?:violate|breach|be (?:deemed |considered )?(?:to be )?in (?:breach|default|violation))"
    r" (?:\S+ )*?(?:if|where|when|for|by)"
)
"""Someone who "will not" do this under a condition is excused, and not forbidden."""
ONLY = "(?<!not )(?:only|solely|exclusively)(?! if | when | upon | after | responsible| liable)"
"""These narrow what may be done."""
AT_MOST = "(?:no|not) (?:more|longer|greater) (?:frequently |often )?than"
"""These put a cap on what may be done."""
AT_MOST_SO_OFTEN = f"(?:{AT_MOST}|only) (?:once|twice)"
"""This is a cap, although it is also a limit in time."""
CONSENT = "(?:consent|approval|permission|authori[sz]ation)"
"""What one party may need of another."""
WITHOUT_CONSENT = rf"(?<!or )without (?:[^\s,;]+ ){{0,8}}?{CONSENT}"
"""This is an exception to a ban."""
NOT_WITHHELD = r"(?:shall|will|may|must) not be (?:unreasonably (?:withheld|\S+ed)|withheld)"
"""This binds whoever gives a consent, although it only describes the consent."""
EXCEEDING = "(?:exceed|be (?:more|greater|longer) than)"
"""A thing that shall not do this has a cap."""

DECLARING = words("""
    adjusted affected amended based bound calculated combined computed considered construed deemed
    defined determined effected enforced entitled extended governed implied increased interpreted
    limited measured prorated read reduced regarded relieved renewed severed superseded terminated
    treated understood waived
""")
"""In the passive, these say how the contract works, and bind nobody."""
HAPPENING = words("""
    contain differ encounter experience find incur lose need occur receive
    result see suffer supported understand vary want wish
""")
"""Nobody chooses these, so with them "may" and "will" only predict."""
PROVIDING = words("""
    be constitute expire govern have include inure mean prevail remain supersede survive
""")
"""With these, a modal declares something unless it is denied of a party."""

CONFORMING = words("comply conform meet satisfy")
"""A thing that shall do one of these binds its owner."""

ROLES = words("""
    affiliate agency agent applicant bank borrower buyer carrier client company consultant
    contractor controller customer developer distributor employee employer firm franchisee
    franchisor guarantor guest holder insurer landlord lender lessee lessor licensee licensor
    management manager manufacturer member occupant operator owner participant parties party
    processor provider purchaser recipient resident seller subscriber supplier tenant trustee user
    vendor
""")
"""Nouns for those whom rules address."""
THINGS = words("""
    addendum agreement article clause content contract data date deposit fee guarantee information
    law lease license licence notice order payment period policy premises price product property
    rent section service software term work
""")
"""Nouns that a contract gives capitals, though they stand for no party."""
PRONOUNS = {
    "you": "you", "your": "you", "we": "we", "our": "we", "i": "I", "my": "I",
}  # fmt: skip
"""The party that each of these addresses."""
REFERRING = words("it he she they")
"""These stand for the party that was named last."""
ALL_PARTIES = words("party parties")
"""With no more than a word such as "either" before them, these stand for every party."""
EVERY_PARTY = "each party"
"""What those are called where the contract does not define two parties."""
FRAMING = words("""
    a accordingly acknowledge acknowledges addition additionally agree agreed agrees also an and any
    both but case covenant covenants each either except expressly further furthermore hereby hereto
    however in is it likewise moreover of or otherwise provided represents such that the
    understand understands understood warrants which
""") | DENYING  # fmt: skip
"""Before a duty's verb, these only introduce it."""
INTRODUCING = words("""
    acknowledge acknowledges agree agreed agrees covenant covenants except further however provide
    provided represents such understand understands understood warrant warrants
""")
"""After these, "that" opens a clause that may state a duty."""
WARRANTING = words("represent represents warrant warrants")
"""After these, only a modal states a duty."""
NOTHING = "nothing"
"""As the subject of "requires", this stands for the contract."""
LINKING = "to|from"
"""These lead from the one who is allowed or forbidden to the action."""
THAT = "that"
"""This opens a clause of either sort."""
SEQUENCING = words("after before once")
"""Just before a subject, these open a clause of time."""
SUBORDINATING = words("""
    as because how if that unless until what whatever when where whether which while who whom whose
""")
"""A clause that one of these opens describes or supposes, and states no duty."""
ITEM_LABEL = r"\( (?:\d\d?|[a-z]|[ivx]+) \)"
"""An item's number within a sentence."""
JOINER = (
    "(?:(?:[;,] )?(?:provided(?: ,)?(?: however| further)?(?: ,)?(?: that)?|except that"
    f"|in which (?:case|event)|at which time|and|but|or|nor)|;|,(?= which | {ITEM_LABEL}))"
    f"(?: {ITEM_LABEL})?"
)
"""What may join two duties in a sentence."""

CONDITION_CLAUSE = (
    "(?:but )?(?:only |even )?(?:if(?! any (?:[,.)]))|^should|when|whenever|where"
    "|in (?:the )?(?:event|case)|provided (?:, )?(?:however , )?that|(?<=, )provided"
    r"|(?:so|as) long as|to the (?:\S+ )?extent|on condition)"
)
"""These open a condition that runs on to the end of its clause."""
CONDITION_PHRASE = (
    "(?:only )?(?:(?<!binding )(?<!based )(?<!agreed )upon(?! which)"
    "|(?<!be )(?<!is )(?<!are )subject to"
    r"|notwithstanding|(?:at|on) (?:\S+ ){0,3}?(?:request|demand))"
)
"""These open a condition that is a phrase."""
EXCEPTION_CLAUSE = "unless|except|save (?:as|for|that)"
"""These open an exception that runs on to the end of its clause."""
EXCEPTION_PHRASE = f"other than|with the exception|{WITHOUT_CONSENT}"
"""These open an exception that is a phrase."""

UNITS = "(?:minute|hour|day|night|week|month|quarter|year|anniversary|period|term|time)s?"
"""The nouns of time."""
_SPAN = rf"(?:[^\s,;]+ ){{0,8}}?(?:\S+-)?{UNITS}"
_NAMED_DAY = f"(?:{'|'.join(sorted((MONTHS - {'may'}) | WEEKDAYS))})s?"
_HOUR = r"noon|midnight|\d[\d:.]* ?(?:[ap]\.?m\.?|o'clock)"
_DAY = (
    rf"(?:the )?(?:\S+ (?:of )?)?(?:{_NAMED_DAY}|{_HOUR}|may \d+|\d+ may|dates?|day(?! -)|night"
    r"|weekends?|weekdays|holidays|\d+(?:st|nd|rd|th)|end|expiration|first)"
)
_OCCASION = (
    "(?:the )?(?:arrival|completion|delivery|departure|execution|expiration|expiry|receipt"
    "|signature|signing|termination)"
)
_COUNT = (
    r"(?:\d\S*|\[ \S+ \]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\S+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\S+| - \S+)?)"
)
_ABOUT = (
    "(?:an?|the|period|term|of|not|no|to|exceed|up|more|than|maximum|minimum|continuous|further)"
)
_KINDS_OF_DAY = "(?:-|business|calendar|working|banking|clear|consecutive|full|additional|contract)"
_LENGTH = (
    rf"(?:at least |not? less than )?(?:{_COUNT} (?:hundred )?|\( (?:\S+ ){{1,3}}\) ){{1,4}}"
    rf"(?:{_KINDS_OF_DAY} )*(?:hour|day|week|month|year)s?"
)
SURE_DEADLINE = (
    rf"(?:but )?(?:in (?:no|any) (?:event|case) )?(?:(?:no|not) )?(?:later|earlier|sooner) than"
    rf"|within {_SPAN}|on or before|as soon as|without (?:\S+ )?delay"
    rf"|(?:(?:upon|on|with|after|by giving|for|in) (?:\S+ )?)?{_LENGTH}(?= (?:\S+ ){{0,4}}notice )"
    rf"|(?:upon|with) \[ \S+ \] notice"
    rf"|(?:(?:for|after|in) (?:{_ABOUT} )*|(?!\S+ - )){_LENGTH}(?! old)"
    rf"|(?:by|on|from|at) {_DAY}|upon {_OCCASION}|for an? (?:\S+ )?period"
)
"""These open a limit in time wherever they stand in a duty."""
DEADLINE = (
    rf"promptly|immediately|forthwith|timely|on time|in advance|(?:in|on) a timely \S+"
    rf"|daily|nightly|weekly|monthly|quarterly|annually|yearly"
    rf"|(?:{AT_MOST} |at least |only )?(?:once|twice)(?! (?:the|it|you|they) )"
    rf"|(?:in |on |for |during )?(?:each|every|per) (?:\S+ ){{0,2}}?{UNITS}|in any {_SPAN}"
    rf"|(?:(?:before|during|on) (?:and|or) )?(?:before|prior to|after|until|during)"
    rf"|throughout {_SPAN}|between \d\S*|beginning|commencing|on {_OCCASION}"
    rf"|for (?:an?|the|such) (?:\S+ )?(?:period|term|duration|remainder)|at all times"
)
"""These open a limit in time, or say how often, unless they only describe a noun."""
GOING_ON = "after|before|following|from|of|prior to|in advance|thereafter|'s?|(?:\\S+ ){0,2}notice"
"""A limit in time goes on with these."""
BY_WHOM = (
    "by|at|(?:responsibility|obligation|duty|expense) of|(?=\\S+ 's (?:\\S+ )?responsibility )"
)
"""The party of a duty whose subject is a thing may follow one of these."""
COMMANDING = "(?:please )?(?:do (?:not|n't)|never|always)|please"
"""These may open a command."""
GUIDING = words("""
    check click consider contact enjoy feel find go hesitate imagine learn let look note read refer
    remember see thank think try visit worry
""")
"""As commands, these only guide the reader."""
READER = "you"
"""The party of a command."""
OR = "or"
"""An item that ends with this is one of several to choose from."""
BEFORE_ITEMS = words(": shall will must may not to either")
"""A list within a sentence that follows one of these has an action in each item."""
BETWEEN_ITEMS = words("; , and or")
"""These part the items of a list."""
DEFINING = words(
    "the hereinafter hereafter referred to as called collectively together each a an ,"
)
"""These may stand before a defined term within its brackets."""
BEFORE_A_NAME = words("between among by and whereas")
"""Where the parties are introduced, each one's name follows one of these."""
AFTER_A_NAME = words(", of whose having with")
"""These open a party's description, between its name and its defined term."""
WITHIN_A_NAME = words("& of de van von")
"""These have no capital, but may stand within a name."""
NUMBERED = words("section clause article paragraph §")
"""These may stand before a clause's number."""
