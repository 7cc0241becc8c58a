"""The day on which a web page or a Markdown file says that it was published."""

import re
from collections.abc import Iterable, Iterator

from turbohtml import Element

from ...text.days import whole_days
from ...text.markup.stamps import unstamped

IN_METADATA = (
    'meta[property="article:published_time" i], meta[name="article:published_time" i]',
    "[itemprop~=datePublished]",
)
IN_OTHER_METADATA = (
    *(
        f'meta[name="{name}" i]'
        for name in "citation_publication_date citation_date dcterms.issued dc.date.issued "
        "pubdate publishdate publish-date parsely-pub-date sailthru.date dcterms.date dc.date "
        "date".split()
    ),
    "time[pubdate], :is(time, abbr):is(.published, .dt-published, .entry-date)",
    ":is(article header, header:has(h1)) time",
)
"""Selectors, the surest first. A `<time>` in the running text may be that of any event."""
IN_LINKED_DATA = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
IN_FRONT_MATTER = re.compile(
    r"""^["']?(?:date|pub(?:lish(?:ed)?)?[-_]?date|published)["']?[ \t]*[:=][ \t]*["']?"""
    r"""([^"'#\r\n]+)""",
    re.IGNORECASE | re.MULTILINE,
)


def page_date(root: Element) -> str | None:
    scripts = root.select('script[type="application/ld+json"]')
    linked = (date for script in scripts for date in IN_LINKED_DATA.findall(script.text))
    return _first_day([*_values(root, IN_METADATA), *linked, *_values(root, IN_OTHER_METADATA)])


def front_matter_date(front_matter: str) -> str | None:
    return _first_day(IN_FRONT_MATTER.findall(front_matter))


def _values(root: Element, selectors: Iterable[str]) -> Iterator[str]:
    for selector in selectors:
        if (element := root.select_one(selector)) is not None:
            values = (element.attr(name) for name in ("content", "datetime", "title"))
            yield next(filter(None, values), None) or unstamped(element.text)


def _first_day(values: Iterable[str]) -> str | None:
    readings = (whole_days(value.strip()) for value in values)
    return next((days[0].isoformat() for days in readings if len(days) == 1), None)
