"""Dependencies from a constituency tree, with content words as heads, as in UD.

The rules cover the labels of the English and Chinese treebanks. Forest features use them too, so
changing one changes what stored forest models predict.
"""

from collections.abc import Container, Iterable

from .trees import Node, parse_tree

PUNCTUATION = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "PU"})
FUNCTION_WORDS = frozenset(
    "IN TO P LC CC CONJP CS POS DEG DEC DEV AS SP MSP BA SB LB RP PRT MD ETC INTJ UH EDITED".split()
)
NOUNS = "NN NNS NNP NNPS NR NT NML NX PRP PN ADD"
VERBS = "VB VBD VBG VBN VBP VBZ AUX AUXG VV VA VE VC VCD VRD VSB VNV VPT VCP"
CLAUSES = "S SQ SINV SBARQ IP CP FRAG"
CHINESE_COPULA = "\u662f"
"""A model of Chinese trees may state no language, so this one does not come with the `copulas`."""
PREDICATIVE = "ADJP NP UCP PP"

# For each label, groups of children in order of preference; in a group, the leftmost wins.
CLAUSE_RULE = ("VP", CLAUSES, "ADJP", "SBAR", VERBS)
RULES = {
    **dict.fromkeys(("S", "SINV", "SQ", "IP"), CLAUSE_RULE),
    "SBAR": (CLAUSES, "SBAR"),
    "SBARQ": (CLAUSES,),
    "CP": (CLAUSES,),
    "VP": ("VP", VERBS, "MD", "ADJP JJ"),
    "PP": ("NP WHNP S SBAR LCP IP", "PP", "ADJP UCP"),
    "ADJP": ("JJ JJR JJS VBN VBG ADJP", "$", NOUNS),
    "QP": ("$", "CD QP"),
}
NOMINAL = frozenset({"NP", "NML", "NX", "WHNP", "NAC"})
HEAD_FINAL = frozenset({"ADVP", "WHADVP", "WHADJP"})


def heads_from_tree(tree: str, words: list[str], copulas: Container[str]) -> list[int]:
    """Each word's parent, or -1 for the root."""
    nodes = parse_tree(tree, len(words)).top_down()
    parents = [-1] * len(words)
    head_words: dict[int, int] = {}
    for node in reversed(nodes):
        head = head_words[id(head_child(node, words, copulas))] if node.children else node.start
        head_words[id(node)] = head
        for child in node.children:
            if head_words[id(child)] != head:
                parents[head_words[id(child)]] = head
    return parents


def _first(children: Iterable[Node], *groups: str) -> Node | None:
    children = list(children)
    return next((c for group in groups for c in children if c.label in group.split()), None)


def head_child(node: Node, words: list[str], copulas: Container[str]) -> Node:
    children = [c for c in node.children if c.label not in PUNCTUATION] or node.children
    content = [c for c in children if c.label not in FUNCTION_WORDS] or children
    if node.label in NOMINAL:
        return _nominal_head(node.children) or content[0]
    if node.label in HEAD_FINAL:
        return _first(content, "ADVP") or _first(reversed(content), "RB RBR RBS WRB") or content[0]
    head = _first(children, *RULES.get(node.label, ())) or content[0]
    word = "" if head.children else words[head.start].lower().replace("\u2019", "'")
    if word in copulas or word == CHINESE_COPULA:
        after = [child for child in children if child.start > head.start]
        # In a question, the subject also follows the verb.
        return _first(after[1:] if node.label == "SQ" else after, PREDICATIVE) or head
    return head


def _nominal_head(children: list[Node]) -> Node | None:
    """The last noun of the first conjunct."""
    conjunct: list[Node] = []
    for child in children:
        if child.label in ("CC", "CONJP", ",", ":", "-LRB-") and _first(conjunct, NOUNS, "NP"):
            break
        conjunct.append(child)
    backwards = conjunct[::-1]
    # Chinese puts modifiers first, so there the last of several noun phrases is the head.
    head_final = _first(conjunct, "DNP CP DP") is not None
    return (
        _first(conjunct, "$")
        or _first(backwards, NOUNS)
        or _first(backwards if head_final else conjunct, "NP WHNP")
        or _first(backwards, "CD QP", "JJ JJR JJS ADJP VBG VBN", "DT WP WDT RB")
    )
