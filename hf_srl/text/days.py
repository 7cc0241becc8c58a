"""Reads a date that names its year, its month and its day."""

from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from dateutil import parser

LONGEST_DATE = 60
FIRST_YEAR = 1000
"""An earlier year, as in `0001-01-01`, is a program's way to say that it has no date."""
FILLINGS = (datetime(2000, 1, 1), datetime(2004, 3, 28))
"""The parser fills in what a date leaves out, so a date is whole if both of these give one day."""


@lru_cache(4096)
def whole_days(text: str) -> list[date]:
    """Each day that a text could mean in its writer's time zone, since `03/05/2021` has two."""
    if len(text) > LONGEST_DATE:
        return []
    with suppress(ValueError):
        day = datetime.fromisoformat(text).date()
        return [day] if day.year >= FIRST_YEAR else []
    days = set()
    for day_first in {False, not text[:4].isdecimal()}:
        try:
            first, second = (
                parser.parse(text, default=filling, dayfirst=day_first, ignoretz=True).date()
                for filling in FILLINGS
            )
        except (ValueError, OverflowError):
            continue
        if first == second and first.year >= FIRST_YEAR:
            days.add(first)
    return sorted(days)
