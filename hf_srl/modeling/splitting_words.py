"""Splits raw text into words as the English Web Treebank does.

Every pattern that can fail after reading ahead is bounded, so time is linear in the text.
"""

from collections.abc import Iterator

import regex

Offsets = tuple[int, int]

TITLES = "mr mrs ms messrs dr drs prof rev fr gen sen rep gov pres lt col capt sgt maj adm hon mt"
LEAD_INS = "vs v cf viz e.g i.e eg ie approx attn"
NEVER_FINAL = frozenset(f"{TITLES} {LEAD_INS}".split())
"""Abbreviations that something always follows."""

MAYBE_FINAL = frozenset(
    "etc ect inc corp co ltd llc bros jr sr esq st ste ave blvd rd ln hwy apt ft dept univ assn "
    "jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri calif fla conn "
    "govt ph.d al ed eds lb lbs oz pt yr yrs hr hrs misc tel ps sq tbsp tsp qt gal pkg "
    "wk wks mo mos cm mm km kg mg ml dist div prov sp spp var resp incl esp".split()
)
BEFORE_NUMBERS = frozenset(
    "no nos fig figs vol p pp ch sec art eq ext mar sat sun wed est ca rs".split()
)
"""Abbreviations only when a number follows: otherwise they may be plain words."""

BOUND_PREFIXES = (
    "e|a|u|anti|bi|co|counter|cross|de|eco|ex|extra|inter|intra|macro|mega|micro|mid|mini|mis"
    "|multi|neo|non|over|pan|para|post|pre|pro|pseudo|quasi|re|semi|sub|super|tri|ultra|un|uni|vice"
)
DOMAINS = "com|org|net|edu|gov|mil|info|biz|io|ai|dev|co|uk|ca|de|fr|au|nz|eu|ru|in(?=/)|us(?=/)"
EXTENSIONS = "docx?|xlsx?|pptx?|pdf|txt|csv|html?|jpe?g|gif|png|zip|exe|json|py|js|mp[34]"
UNITS = (
    "am|pm|[kcm]?m|k|kg|lbs?|oz|ft|mins?|hrs?|yrs?|[kmgt]b|mph|mw|bn|days?|years?|months?|weeks?"
)
LETTER = r"[\p{L}\p{M}\p{N}\u00ad\u200c\u200d]"
END = rf"(?!{LETTER})"
APOSTROPHE = "['\u2019\u00b4\u02bc\u2032\uff07`]"

CHUNK = regex.compile(r"[^\s\u200b\u2060\ufeff]+")
TOKEN = regex.compile(
    rf"""
      (?P<link> (?:(?:https?|ftp)://|www\.) [^<>"\u201c\u201d]+ )
    | (?:mailto:)? \w[\w.+%-]{{0,63}} @ [\w-]{{1,63}} (?:\.[\w-]{{1,63}}){{0,8}}
    | (?P<link> (?:\w[\w-]{{0,62}}\.){{1,6}} (?-i:{DOMAINS}) {END} (?:/[^<>"]*)? )
    | \w[\w-]{{0,62}} \. (?:{EXTENSIONS}) {END}
    | [@\#] \p{{L}} \w+
    | (?: (?:\p{{L}}\.){{1,8}} \p{{L}} | ph\.d ) {END}
    | (?: \d{{1,4}} (?:/\d{{1,4}}){{1,2}} | (?:\d-)? (?:\d{{3}}[-/])? \d{{1,3}}-\d{{4}}
        | \d{{1,4}}-\d\d?-\d{{1,4}} | \d{{5}}-\d{{4}} ) {END}
    | (?: \d++ (?:[.,:]\d++)++ | (?<![\w.])\.\d++ ) (?:(?:st|nd|rd|th|s){END})?
    | \d++ (?=(?:{UNITS}){END} | [ap]\.m)
    | (?<!\w) (?!`) {APOSTROPHE}
        (?: \d\ds? | em | til | tis | cause | s | m | d | re | ve | ll ) {END}
        (?!{APOSTROPHE})
    | (?: b/c | w/o | n/a | c/o | a/c ) {END} | w/ | c\+\+
    | (?-i: [A-Z]{{1,3}} & [A-Z]{{1,3}} ) {END}
    | (?P<word> (?:(?:{BOUND_PREFIXES})-(?=\p{{L}})){{0,2}} {LETTER}++
        (?: (?:{APOSTROPHE}|_) {LETTER}++ )*+ )
    | (?<![:;=]) [:;=] -? (?:\)++|\(++|(?-i:[DPp]){END}|/(?!/|\w)) | <3(?!\d) | \^_*\^
    | [.!?\u2026]++ | [-=]{{2,}} | (?P<repeated>[*_~<>+\#$/,`]) (?P=repeated)*
    | ['\u2018\u2019]{{2}}
    | \p{{Regional_Indicator}}{{1,2}} [\p{{M}}\u200d]*+  # \X would count all the flags before it.
    | \X
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
CLITIC = regex.compile(
    rf"""
      (?<=\w) (?: n{APOSTROPHE}t | {APOSTROPHE} (?:s|m|d|re|ve|ll) ) $
    | (?<=^(?:do|does|did|ca|wo|is|are|was|were|has|have|had|could|would|should|ai)) nt $
    | (?<=^can) not $ | (?<=^(?:gon|wan)) na $ | (?<=^(?:got|out)) ta $ | (?<=^a) lot $
    | (?<=^(?:that|what|there)) s $ | (?<=^(?:you|they)) (?:re|ve) $ | (?<=^i) (?-i:m|ve) $
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
LONGEST_CONTRACTION = 64


def split_words(text: str) -> Iterator[Offsets]:
    """Each word's offsets. An abbreviation's period is a word until sentences are known."""
    for chunk in CHUNK.finditer(text):
        position, limit = chunk.span()
        while position < limit:
            token = TOKEN.match(text, position, limit)
            assert token is not None
            end = token.end()
            if token["word"]:
                yield from _without_clitics(text, position, end)
            else:
                end = position + _link_length(token[0]) if token["link"] else end
                yield position, end
            position = end


def _without_clitics(text: str, start: int, end: int) -> list[Offsets]:
    clitic = CLITIC.search(text[start:end]) if end - start <= LONGEST_CONTRACTION else None
    if clitic is None:
        return [(start, end)]
    cut = start + clitic.start()
    return [*_without_clitics(text, start, cut), (cut, end)]


def _link_length(link: str) -> int:
    """Leave out closing punctuation, but not a bracket that the link itself opened."""
    length = len(link.rstrip(".,;:!?)]'\u2019"))
    return length + (link[length : length + 1] == ")" and "(" in link)
