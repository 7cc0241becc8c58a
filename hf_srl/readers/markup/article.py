"""The article of a saved web page, without what its site puts around every article.

A file that shows no sign of a site is kept whole. On a site's page, the article is found from the
element that holds the most prose, and grows outwards for as long as it gains more prose than links.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, groupby, islice, takewhile

from turbohtml import Element

from ...languages.english.reading import SECTION
from ...text.markup.elements import HEADINGS
from ...text.markup.paragraphs import ShownParagraph, ShownText
from ...text.markup.stamps import unstamped

SAYS_ARTICLE = (
    'meta[property="og:type"][content=article i], meta[property^="article:"], '
    "[itemprop~=articleBody], [itemtype$=Article], [itemtype$=BlogPosting]"
)
MAIN = "main, [role=main], [itemprop~=articleBody]"
LANDMARKS = (
    "nav, dialog, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], "
    "[role=search], [role=dialog], [role=alertdialog], [role=menu], "
    ":is(header:not(:has(h1)), footer, aside)"
    ":not(:is(article, main, section, blockquote, [role=main]) *)"
)
TOPICS = frozenset(
    "ad ads advert adverts advertisement comment comments promo recommended related".split()
)
"""These name a clause of a policy as often as they name furniture."""
FURNITURE_NAMES = TOPICS | frozenset(
    "breadcrumb breadcrumbs commentlist disqus footer masthead menu modal nav navbar navbox "
    "navigation outbrain pager pagination popular popup recirc relatedposts sharedaddy sidebar "
    "taboola teaser toolbar trending".split()
)
"""Words in a `class` or `id` that mark furniture: the parts that a site puts around an article."""
SMALL_FURNITURE_NAMES = frozenset(
    "author bio byline consent cookie cta editsection meta newsletter share sharing signup social "
    "sponsored subscribe tags".split()
)
"""These mark furniture only in an article's classes, since terms of service have such sections."""
NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
DESCRIBES = re.compile(r"(?<!\S)(?:has|with|no|tag|category)[-_]\S*")
"""A class such as `has-sidebar` or `tag-ads` does not say what its element is."""
NUMBERED_SECTION = re.compile(rf"(?:(?:{SECTION})\s+\d|\d{{1,2}}\.[\d.]*\s+[A-Z])")
IN_NO_CLAUSE = "article, button, form, h1, iframe, img, input, textarea, time"
MOST_LINKED_IN_CLAUSE = 0.2
LEAST_PEERS = 2
LEAST_MENU_LINKS = 3
LEAST_WORDS_IN_PROSE = 8
MOST_WORDS_IN_TEASER = 80
MOST_LINKED_SHARE = 0.7
FURNITURE_WEIGHT = 0.2
"""In the search for the core, prose is weighted by this for each piece of furniture around it."""


def article(page: ShownText) -> list[ShownParagraph]:
    root, paragraphs = page.root.parsed, page.paragraphs
    says_article = root.select_one(SAYS_ARTICLE) is not None
    if not (says_article or _has_menu(page)):
        return paragraphs
    elements = list(root.iter_elements(include_self=True))
    named = {element for element in elements if _has_furniture_name(element, says_article)}
    furniture = named - _clauses(named, elements, paragraphs, says_article)
    furniture.update(
        root.select(f"{LANDMARKS}, aside, footer, form" if says_article else LANDMARKS)
    )
    furniture -= {around for main in root.select(MAIN) for around in (main, *main.ancestors)}
    # A wrapper around the article may be named after its sidebar, so whatever holds the page's
    # title is not counted as furniture here.
    around_title = titles[0].ancestors if len(titles := root.find_all("h1")) == 1 else ()
    if (core := _core(paragraphs, _nesting(elements, furniture.difference(around_title)))) is None:
        return paragraphs
    if says_article:
        furniture |= _teasers(elements, paragraphs)
    around_core = [core, *(node for node in core.ancestors if isinstance(node, Element))]
    in_furniture = _nesting(elements, furniture.difference(around_core))
    candidates = [p for p in paragraphs if not in_furniture[p.block.parsed]]
    gains = _totals(elements, ((p, _gain(p)) for p in candidates))
    body = {max(reversed(around_core), key=gains.__getitem__)}
    if not says_article:  # Its prose may be spread over the page, as terms of service often are.
        beside = {part for around in around_core for part in around.children} - set(around_core)
        body |= {part for part in beside if isinstance(part, Element) and gains[part] > 0}
    found = _with_opening(candidates, _nesting(elements, body))
    return [paragraph for paragraph in found if paragraph.ends_a_clause or not _is_link(paragraph)]


def _has_menu(page: ShownText) -> bool:
    """Whether there is a menu of links to other pages, which a table of contents is not."""
    menu = page.root.parsed.select(":is(nav, [role=navigation]) a")
    if any(_leads_away(link.attr("href") or "") for link in menu):
        return True
    runs = (run for are_links, run in groupby(page.paragraphs, _is_link) if are_links)
    return any(len(_link_names(run)) >= LEAST_MENU_LINKS for run in runs)


def _link_names(paragraphs: Iterable[ShownParagraph]) -> set[str]:
    """The texts of the links, without written-out addresses, which belong to references."""
    pieces = (piece for paragraph in paragraphs for piece in paragraph.pieces)
    return {p.text for p in pieces if p.around.address and "://" not in p.text}


def _leads_away(address: str | None) -> bool:
    return address is not None and not re.match(r"#.|mailto:|tel:", address)


def _is_link(paragraph: ShownParagraph) -> bool:
    """Whether the paragraph is mainly a link to another page, and not a sentence that has one."""
    pieces = paragraph.pieces
    linked = sum(len(piece.text) for piece in pieces if _leads_away(piece.around.address))
    length = sum(len(piece.text) for piece in pieces)
    return linked == length or (linked > MOST_LINKED_SHARE * length and not paragraph.ends_a_clause)


def _is_heading(paragraph: ShownParagraph) -> bool:
    return paragraph.block.tag in HEADINGS


def _is_prose(paragraph: ShownParagraph) -> bool:
    is_sentence = paragraph.ends_a_clause or paragraph.words >= LEAST_WORDS_IN_PROSE
    return is_sentence and not _is_heading(paragraph) and not _is_link(paragraph)


def _has_furniture_name(element: Element, in_article: bool) -> bool:
    classes = _names(element.attr("class"))
    # The id of a section or a heading often comes from its topic, so it is no sign of furniture.
    has_subject = element.tag in HEADINGS or element.tag in ("section", "p", "li")
    names = classes if has_subject else classes | _names(element.attr("id"))
    is_named = names & FURNITURE_NAMES or (in_article and classes & SMALL_FURNITURE_NAMES)
    return bool(is_named) and not NUMBERED_SECTION.match(unstamped(element.text).strip())


def _clauses(
    named: set[Element], elements: list[Element], paragraphs: list[ShownParagraph], in_article: bool
) -> set[Element]:
    """Those that are named after their topic, as the clause of a policy on comments is.

    A clause is prose, without the links, forms and repeated entries that furniture has. Unless it
    is one of several like sections, it is trusted only on a page that claims no article.
    """
    words = _totals(elements, ((p, p.words) for p in paragraphs))
    prose = _totals(elements, ((p, p.words * _is_prose(p)) for p in paragraphs))
    links = _totals(elements, ((p, p.words * _is_link(p)) for p in paragraphs))
    openings: dict[object, str] = {}
    for paragraph in paragraphs:
        block = paragraph.block.parsed
        for element in takewhile(lambda e: e not in openings, chain([block], block.ancestors)):
            openings[element] = block.tag
    sections = Counter(
        (element.parent, openings[element])
        for element in elements
        if prose[element] and openings[element] in HEADINGS and element not in named
    )
    with_entries = {
        around for element in named if prose[element] for around in islice(element.ancestors, 3)
    }

    def is_clause(element: Element) -> bool:
        if not prose[element] or links[element] > MOST_LINKED_IN_CLAUSE * words[element]:
            return False
        if element.select_one(IN_NO_CLAUSE) is not None:
            return False
        peers = sections[element.parent, openings[element]]
        if in_article or element in with_entries:
            return peers >= LEAST_PEERS
        names = _names(element.attr("class")) | _names(element.attr("id"))
        return bool(peers or (names & TOPICS and prose[element] >= LEAST_WORDS_IN_PROSE))

    return set(filter(is_clause, named))


def _names(attribute: str | None) -> set[str]:
    return {name.lower() for name in NAME.findall(DESCRIBES.sub("", attribute or ""))}


def _nesting(elements: list[Element], chosen: set[Element]) -> dict[object, int]:
    """For each element, how many of the chosen ones it is or lies in."""
    counts: dict[object, int] = {}
    for element in elements:
        counts[element] = counts.get(element.parent, 0) + (element in chosen)
    return counts


def _totals(
    elements: list[Element], values: Iterable[tuple[ShownParagraph, float]]
) -> dict[object, float]:
    """For each element, the sum over the paragraphs that lie in it."""
    totals: dict[object, float] = defaultdict(float)
    for paragraph, value in values:
        totals[paragraph.block.parsed] += value
    for element in reversed(elements):
        totals[element.parent] += totals[element]
    return totals


def _core(paragraphs: list[ShownParagraph], furniture: dict[object, int]) -> Element | None:
    """The element with the most prose in itself, its children and its grandchildren."""
    scores: dict[Element, float] = defaultdict(float)
    for paragraph in filter(_is_prose, paragraphs):
        block = paragraph.block.parsed
        score = paragraph.words * FURNITURE_WEIGHT ** furniture[block]
        for element, share in zip((block, *islice(block.ancestors, 2)), (1, 1, 0.5), strict=False):
            if isinstance(element, Element):
                scores[element] += share * score
    return max(scores, key=scores.__getitem__, default=None)


def _gain(paragraph: ShownParagraph) -> float:
    if _is_link(paragraph):
        return -paragraph.words
    return paragraph.words if _is_prose(paragraph) else 0


def _teasers(elements: list[Element], paragraphs: list[ShownParagraph]) -> set[Element]:
    """A teaser is a few lines under a heading that leads to another article."""
    words = _totals(elements, ((paragraph, paragraph.words) for paragraph in paragraphs))
    headings = (p.block.parsed for p in paragraphs if _is_heading(p) and _is_link(p))
    boxes = (heading.parent for heading in headings if heading.tag != "h1")
    return {box for box in boxes if isinstance(box, Element) and words[box] <= MOST_WORDS_IN_TEASER}


def _with_opening(
    paragraphs: list[ShownParagraph], in_body: dict[object, int]
) -> list[ShownParagraph]:
    """The body, after the title and the sentences under it, which sites often set apart."""
    body = [paragraph for paragraph in paragraphs if in_body[paragraph.block.parsed]]
    before = list(takewhile(lambda paragraph: not in_body[paragraph.block.parsed], paragraphs))
    titles = [n for n, paragraph in enumerate(before) if paragraph.block.tag == "h1"]
    if not titles or any(paragraph.block.tag == "h1" for paragraph in body):
        return body
    title, *rest = before[titles[-1] :]
    return [title, *filter(_is_prose, rest), *body]
