"""Reads each wording to its end, for the kind of duty that it lays down and for its party."""

from ..word_classes import duties as classes
from ..word_classes.duties import EXEMPTION, OBLIGATION, PROHIBITION, RESTRICTION, Formula
from ..word_classes.stances import INSTRUMENTS
from .parties import Parties
from .passage import ClauseText
from .subjects import NO_SUBJECT, parties_of, party_after, party_by_whom
from .wordings import Rule, main_clauses

LONGEST_SIGN = 8
"""The most words of a ban without a verb, such as "No pets on the premises"."""


def rules_in(text: ClauseText, parties: Parties) -> list[Rule]:
    found = []
    for rule in main_clauses(text):
        rule.kind = _kind(rule, parties)
        if rule.kind:
            found.append(rule)
    return found or _command(text)


def _kind(rule: Rule, parties: Parties) -> str | None:
    text, modal = rule.text, _read_modal(rule)
    rule.parties, is_party = parties_of(text, rule.subject.head, parties)
    fitting = (f for f in classes.FORMULAS if f.after_be == (rule.be is not None))
    formula = next((f for f in fitting if text.match(f.pattern, rule.verb) is not None), None)
    # "Shall grant" and "shall agree on" are duties to do just that.
    if formula and not (modal and (formula.takes_to or (formula.is_given and not _is_text(rule)))):
        return _by_formula(rule, formula, is_party, parties)
    return _by_modal(rule, modal, is_party, parties) if modal else None


def _is_text(rule: Rule) -> bool:
    """Whether its subject is the contract, or a part of it."""
    words = rule.text.lowered
    return words[rule.subject.head] in INSTRUMENTS or words[rule.subject.start] == classes.NOTHING


def _read_modal(rule: Rule) -> str | None:
    """Read up to the first word with content. "Is to" counts as a modal."""
    text, word = rule.text, rule.text.lowered[rule.anchor]
    modal = word if word in classes.MODAL_KINDS else None
    if rule.verb == rule.anchor and (modal or word in classes.DO):
        rule.take(rule.anchor + 1)
    rule.pass_over_asides()
    if not modal and rule.be is not None and text.lowered[rule.verb] == classes.INFINITIVE:
        rule.wording.add(rule.be)
        rule.take(rule.verb + 1)
        modal, rule.be = classes.INFINITIVE, None
        rule.pass_over_asides()
    return modal


def _by_formula(rule: Rule, formula: Formula, is_party: bool, parties: Parties) -> str | None:
    text = rule.text
    may_give = formula.is_given and _is_text(rule)
    if not (is_party or may_give or formula.after_be or formula.of_things):
        return None
    end = text.match(formula.pattern, rule.verb)
    if rule.be is not None and end != rule.verb:
        rule.wording.add(rule.be)
    rule.take(end)
    if formula.takes_to and not _reach_infinitive(rule):
        return None
    if is_party or may_give:
        rule.wording.update(range(rule.subject.start, rule.subject.end))
    else:
        rule.parties = party_by_whom(text, rule.verb, parties) or rule.parties
    if formula.is_given:
        rule.parties, end = party_after(text, rule.verb, parties)
        if rule.take(end):
            rule.take(text.match(classes.LINKING, rule.verb))
    return formula.denied if _is_denied(rule) else formula.plain


def _reach_infinitive(rule: Rule) -> bool:
    text = rule.text
    rule.pass_over_asides()
    if text.lowered[rule.verb] != classes.INFINITIVE or text.tags[rule.verb + 1][:1] in "DP":
        return False
    rule.take(rule.verb + 1)
    rule.pass_over_asides()
    return True


def _is_denied(rule: Rule) -> bool:
    """The "no" of "shall make no changes" and a "refrain from" join the wording, and deny it."""
    text = rule.text
    if rule.take(text.match(classes.REFRAINING, rule.verb)):
        return not rule.is_denied
    if text.tags[rule.verb] == "VB" and text.match(classes.DENYING_OBJECT, rule.verb + 1):
        rule.wording.add(rule.verb + 1)
    return rule.is_denied


def _by_modal(rule: Rule, modal: str, is_party: bool, parties: Parties) -> str | None:
    text = rule.text
    is_denied = _is_denied(rule)
    kind, is_sure = classes.MODAL_KINDS[modal][is_denied], modal in classes.SURE_MODALS
    verb, first = text.lowered[rule.verb], rule.verb if rule.be is None else rule.be
    if is_denied and not is_party and text.match(classes.EXCEEDING, first):
        rule.wording.clear()  # Without its denial, a cap's action would say the opposite.
        return RESTRICTION
    if is_party and is_denied and not is_sure and text.match(classes.EXCUSING, first):
        kind, is_sure = EXEMPTION, True
    elif verb in classes.HAPPENING and not (is_sure or (is_denied and modal == classes.BINDING)):
        return None
    elif rule.be is not None and (text.tags[rule.verb] == "VBN" or verb.endswith("ed")):
        owners = [] if is_party else rule.parties
        rule.parties = party_by_whom(text, rule.verb, parties) or owners
        is_ban = is_denied and classes.MODAL_KINDS[modal][0] != OBLIGATION
        return kind if is_sure or is_ban or verb not in classes.DECLARING else None
    if is_party:
        rule.wording.update(range(rule.subject.start, rule.subject.end))
    if is_sure:
        return kind
    if rule.be is not None:
        is_quality = text.tags[rule.verb] == "JJ" and text.relations[rule.verb] != "amod"
        return kind if is_party and kind == OBLIGATION and is_quality else None
    if is_party:
        return kind if is_denied or verb not in classes.PROVIDING else None
    return kind if verb in classes.CONFORMING else None


def _command(text: ClauseText) -> list[Rule]:
    """A command such as "Do not smoke.", or a bare ban such as "No pets."."""
    rule = Rule(text, 0, 0, NO_SUBJECT)
    is_sign = text.size <= LONGEST_SIGN and not text.has_tense(0, text.size)
    if is_sign and rule.take(text.match(classes.DENYING_OBJECT, 0)):
        rule.kind = PROHIBITION
        return [rule]
    rule.take(text.match(classes.COMMANDING, 0))
    is_whole = text.size > 3 and text.words[text.size - 1] in ".!"
    is_command = rule.is_denied or (is_whole and text.relations[rule.verb] == "root")
    is_act = text.tags[rule.verb] == "VB" and text.lowered[rule.verb] not in classes.GUIDING
    if is_command and is_act:
        rule.kind, rule.parties = PROHIBITION if rule.is_denied else OBLIGATION, [classes.READER]
    return [rule] if rule.kind else []
