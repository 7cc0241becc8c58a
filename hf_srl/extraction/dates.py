"""An event's date, from its phrases of time and its document's date. Today's is never used."""

import re
import warnings
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Any

from dateutil import parser
from dateutil.relativedelta import relativedelta

from ..text.days import whole_days
from .structure.sentence import Sentence
from .structure.tree import AUXILIARIES
from .word_classes import times

PAST, UNKNOWN, FUTURE = -1, 0, 1
ISO_LENGTHS = {"day": 10, "month": 7, "year": 4}
MOST_CHARACTERS = 80
"""A longer phrase of time is a clause, whose date is that of its own event."""


def _any_of(wordings: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(wordings, key=len, reverse=True))})"


MONTH, SHIFT = _any_of(times.MONTHS), _any_of(times.SHIFTS)
ANY_MONTH = rf"{_any_of(times.MONTHS | times.SHORT_MONTHS)}\b\.?"
DAY = r"[0-3]?\d(?:st|nd|rd|th)?(?!\w|[:.]\d|\ ?[ap]\.?m\b)"
YEAR = r"(?:1\d|20|21)\d\d(?!['\u2019]?s|\ ?(?:b\.?c|gmt|utc|hours))"
DATE = re.compile(
    rf"""
    (?<![\w/:$]) (?<!\d[.,\u2013-]) (?:
        (?P<numeric> \d{{4}}-\d\d-\d\d | \d\d?[./-]\d\d?[./-]\d{{4}} )
      | (?:(?P<month_shift>{SHIFT})\ )? (?:{_any_of(times.WEEKDAYS)},?\ (?:the\ )?)?
        (?P<of_year> {DAY}\ (?:of\ )?{ANY_MONTH} | {ANY_MONTH}\ (?:the\ )?{DAY} | {MONTH}
                   | {ANY_MONTH}(?=\ {YEAR}) )
        (?: ,?\ (?:of\ )? (?: (?P<its_year>{YEAR}) | (?P<year_shift>{SHIFT})\ year ) )?
      | (?P<year>{YEAR})
      | (?:(?P<day_shift>{SHIFT})\ )? (?P<weekday>{_any_of(times.WEEKDAYS)})
        (?:\ (?:of\ )?(?P<week_shift>{SHIFT})\ week)?
      | (?P<near>{_any_of(map(re.escape, times.NEAR_DAYS))})
      | (?P<shift>{SHIFT})\ (?P<unit>month|year)
      | (?P<ago> (?<!y-) (?:\d{{1,2}}|{_any_of(times.COUNTS)})\ (?:day|month|year)s?\ ago )
    ) (?!\w|[/\u2013-]\d)
    """,
    re.VERBOSE,
)
ASIDE = re.compile(r"(?<=\w) \(.*?(?:\)|$)")
RANGE_END = re.compile(r" ?(?:to|and|or|until|through|&|[\u2013-]) ?\d")


def event_date(
    sentence: Sentence, word: int, phrases: Iterable[str], written: date | None
) -> str | None:
    """The date that an event's phrases of time agree on, as exact as the most exact of them.

    `word` is the event's predicate, and `written` is its document's date.
    """
    expressions = filter(None, map(_expression, phrases))
    dates = {_resolved(match, written, _direction(sentence, word)) for match in expressions}
    found = sorted(filter(None, dates), key=len)
    return found[-1] if found and all(map(found[-1].startswith, found)) else None


def as_date(value: Any) -> date:
    """Read a date that a user gave, or raise `ValueError`."""
    if isinstance(value, date) and value == value:  # A missing date in pandas differs from itself.
        return date(value.year, value.month, value.day)
    readings = whole_days(str(value).strip())
    if len(readings) != 1:
        cause = "could be either of two days" if readings else "is not a whole date"
        raise ValueError(f"the date {value!r} {cause}; write it like 2021-03-05")
    return readings[0]


def document_date(meta: Mapping[str, Any] | None, column: str = "date") -> date | None:
    """The date in a record's `meta`, whose key may be in any letter case."""
    for key, value in (meta or {}).items():
        if str(key).casefold() == column.casefold() and value and value == value:
            try:
                return as_date(value)
            except ValueError as error:
                warnings.warn(f"{error}. Until then, no date counts from it", stacklevel=2)
    return None


@lru_cache(4096)
def _expression(phrase: str) -> re.Match[str] | None:
    """The one date in a phrase, if the phrase says that something happens then."""
    phrase = ASIDE.sub("", phrase.lower())
    matches = list(DATE.finditer(phrase)) if len(phrase) <= MOST_CHARACTERS else []
    if len(matches) != 1 or RANGE_END.match(phrase, matches[0].end()):
        return None
    (match,) = matches
    before = re.findall(r"\w+", phrase[: match.start()])
    is_loose = match["ago"] and not times.VAGUE.isdisjoint(before)
    is_stretch = match["shift"] and not times.SPANNING.isdisjoint(before[-1:])
    return None if is_loose or is_stretch or times.ANOTHER_TIME.intersection(before) else match


def _direction(sentence: Sentence, predicate: int) -> int:
    """Which way the nearest verb with a tense, at or above a word, points."""
    for word in sentence.upwards(predicate):
        if word != predicate and sentence.lemma(word) in times.AWAITING:
            return FUTURE
        helpers = sentence.dependents(word, *AUXILIARIES)
        tags = {sentence.tags[n] for n in (word, *helpers)}
        if any(sentence.lowered[n] in times.COMING for n in helpers):
            return PAST if len(helpers) > 1 and sentence.lemma(helpers[1]) == "have" else FUTURE
        if "VBD" in tags or ("VBN" in tags and sentence.child(word, "mark") is None):
            return PAST
        if tags & {"VBZ", "VBP"}:
            break
    return UNKNOWN


def _resolved(match: re.Match[str], written: date | None, direction: int) -> str | None:
    if match["year"]:
        return match["year"]
    if match["numeric"]:
        readings = whole_days(match["numeric"])
        return readings[0].isoformat() if len(readings) == 1 else None
    if match["its_year"]:
        return _in_year(match["of_year"], match["its_year"])
    if written is None:
        return None
    if match["year_shift"]:
        return _in_year(match["of_year"], written.year + times.SHIFTS[match["year_shift"]])
    if match["week_shift"]:
        monday = written + timedelta(7 * times.SHIFTS[match["week_shift"]] - written.weekday())
        return _weekday_from(match["weekday"], monday)
    if recurring := match["weekday"] or match["of_year"]:
        shift = times.SHIFTS.get(match["day_shift"] or match["month_shift"], 0)
        return _occurrence(recurring, written, shift or direction, may_be_now=not shift)
    if match["shift"]:
        return _shifted(written, times.SHIFTS[match["shift"]], match["unit"])
    if match["near"]:
        return _shifted(written, times.NEAR_DAYS[match["near"]], "day")
    count, unit, _ = match["ago"].split()
    return _shifted(written, -(times.COUNTS.get(count) or int(count)), unit.removesuffix("s"))


@lru_cache(4096)
def _occurrence(wording: str, written: date, direction: int, may_be_now: bool) -> str | None:
    """The nearest time in that direction at which a weekday, a month or a day of the year falls."""
    options: list[str | None]
    if wording in times.WEEKDAYS:
        options = [_weekday_from(wording, written + timedelta(n)) for n in (-7, 0, 7)]
    else:
        options = [_in_year(wording, written.year + n) for n in (-1, 0, 1)]
    days_away = {}
    for option in filter(None, options):
        is_now = written.isoformat().startswith(option)
        away = 0 if is_now else (date.fromisoformat(f"{option}-15"[:10]) - written).days
        if away * direction >= 0 and (may_be_now or not is_now):
            days_away[option] = abs(away)
    return min(days_away, key=days_away.__getitem__, default=None)


def _shifted(written: date, count: int, unit: str) -> str:
    step: dict[str, Any] = {f"{unit}s": count}
    return (written + relativedelta(**step)).isoformat()[: ISO_LENGTHS[unit]]


def _weekday_from(name: str, first: date) -> str:
    return parser.parse(name, default=datetime.combine(first, time())).date().isoformat()


@lru_cache(4096)
def _in_year(wording: str, year: int | str) -> str | None:
    """A day or a month of this year, unless the month has no such day."""
    day, month = re.findall(r"\d+", wording), re.findall(ANY_MONTH, wording)[0]
    days = whole_days(f"{day[0] if day else 1} {month} {year}")
    return days[0].isoformat()[: ISO_LENGTHS["day" if day else "month"]] if days else None
