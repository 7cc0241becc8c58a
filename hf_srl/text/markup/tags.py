"""Tells true tags from the angle brackets of addresses, of sums and of tags that are mentioned."""

import re

import regex

from .elements import BLOCKS, INLINE, VOID

BRACKET = "\ufdd1"
"""Hides a `<` from the parser."""
TAG = regex.compile(
    r"""<(?P<closing>/?)(?P<name>[a-z][^\s/<>]*+)
        (?P<rest> (?: =\s*+ (?: "[^"<]*+" | '[^'<]*+' ) | [^<>] )*+ > )?""",
    regex.IGNORECASE | regex.VERBOSE,
)
ADDRESS = regex.compile(r"<(?=[a-z][\w.+-]*+(?:@|://)[^\s<>]*+>)", regex.IGNORECASE)
ATTRIBUTE = regex.compile(r"""\s(?:[\w-]++=["']|href=|src=)""", regex.IGNORECASE)
COMMENT = re.compile(r"<!--[^<]*?-->")
COMPARISON = re.compile(r"(?:\s+\w+){2,}\s*>")
"""The rest of what only looks like a tag, in `a<b and c>d`."""
KNOWN = INLINE | BLOCKS | VOID | {"script", "style"}
HARMLESS = KNOWN - {"del", "dialog", "nav", "pre", "s", "script", "strike", "style"}
"""Left open, these take none of the text that follows them out of sight."""


def has_html(text: str) -> bool:
    """Whether a text is sure to have HTML. A lone, bare tag may only be mentioned."""
    opened = set()
    for closing, name, rest in TAG.findall(text):
        if rest and (name := name.lower()) in KNOWN:
            if name == "br" or (name in opened if closing else ATTRIBUTE.search(rest)):
                return True
            opened.add(name)
    return bool(COMMENT.search(text))


def only_true_tags(source: str, in_plain_text: bool) -> str:
    """The source with a stand-in for each `<` that the parser would wrongly take for a tag's."""
    source = ADDRESS.sub(BRACKET, source)
    if not in_plain_text:
        return source
    true_names = HARMLESS | {name.lower() for closing, name, _ in TAG.findall(source) if closing}

    def unless_true(tag: regex.Match) -> str:
        is_true = tag["rest"] and (tag["name"].lower() in true_names or tag[0].endswith("/>"))
        return tag[0] if is_true and not COMPARISON.fullmatch(tag["rest"]) else BRACKET + tag[0][1:]

    return TAG.sub(unless_true, source)
