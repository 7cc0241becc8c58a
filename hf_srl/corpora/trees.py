"""Constituency trees: Penn brackets, and the parse bits of CoNLL columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from .files import FormatError, Place

PARSE_BIT = re.compile(r"((?:\([^()*]*)*)\*(\)*)")
LEAF = re.compile(r"\(([^\s()]+)\s+[^\s()]+\s*\)")
TOKEN = re.compile(LEAF.pattern + r"|\(\s*([^\s()]*)|\)")


@dataclass
class Node:
    """A constituent over words `[start, end)`. One without children is a word's tag."""

    label: str
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)


def _escape(text: str) -> str:
    return re.sub(r"\s", "_", text.replace("(", "-LRB-").replace(")", "-RRB-")) or "_"


def join_parse_bits(
    bits: Sequence[str], tags: Sequence[str], words: Sequence[str], places: Sequence[Place]
) -> str | None:
    """The tree that a column of parse bits spells, or None where the column is blank."""
    if all(bit in ("*", "-") for bit in bits):
        return None
    depth, parts = 0, []
    for bit, tag, word, place in zip(bits, tags, words, places, strict=True):
        match = PARSE_BIT.fullmatch(bit)
        if not match:
            raise FormatError(f"{place}: {bit!r} is not a parse bit such as (NP* or *))")
        depth += bit.count("(") - len(match[2])
        if depth < 0:
            break
        parts.append(f"{match[1]}({_escape(tag)} {_escape(word)}){match[2]}")
    if depth:
        raise FormatError(f"{place}: unbalanced brackets in the parse column")
    return "".join(parts).replace("(", " (")[1:]


def split_parse_bits(tree: str, length: int) -> list[str]:
    bits = re.findall(r"[^*]*\*\)*", re.sub(r"\s", "", LEAF.sub("*", tree)))
    if len(bits) != length:
        raise ValueError(f'"tree" has {len(bits)} leaves for {length} words')
    return bits


def parse_tree(tree: str) -> Node:
    """Read Penn brackets, under one nameless root."""
    stack = [Node("", 0, 0)]
    position = 0
    for match in TOKEN.finditer(tree):
        if match[1] is not None:
            stack[-1].children.append(Node(match[1], position, position + 1))
            position += 1
        elif match[2] is not None:
            stack.append(Node(match[2], position, position))
        elif len(stack) > 1 and stack[-1].children:
            node = stack.pop()
            node.end = position
            stack[-1].children.append(node)
        else:
            raise ValueError('"tree" has unbalanced or empty brackets')
    if len(stack) > 1:
        raise ValueError('"tree" has unbalanced or empty brackets')
    stack[0].end = position
    return stack[0]
