"""Reads dice notation as people type and paste it, and as campaigns have stored it."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from rules.notation import limits
from rules.notation.expression import Comparison, Expression, Keep, Node, Sum, Term
from rules.notation.grammar import Parsed, built, parser
from rules.notation.odds import chances
from rules.refusal import RuleError, as_seen, require, tidy

MOST_LENGTH = 120
_MOST_STORED = 2 * MOST_LENGTH  # the standard spelling may be the longer
_MOST_COMMENT = 60
# What phones and word processors type in place of the plain signs.
_DASHES = "\u2010\u2012\u2013\u2014\u2212"
_SIGNS = {"≥": ">=", "≤": "<=", "\u00d7": "*", "÷": "/", " ": ""}
_PLAIN = str.maketrans(dict.fromkeys(_DASHES, "-") | _SIGNS)
_OTHER_SPELLINGS = {"=>": ">=", "=<": "<=", "==": "="}
_COMMAND = re.compile(r"^[/!.](roll|r)(?![a-ce-z])", re.IGNORECASE)
# Without their spaces, "d6 2d8" would read as a d62, and "8d6 d4" would drop four dice.
_UNJOINED = re.compile(r"[0-9] [0-9]|d[0-9][\w!<>=]* d(4|6|8|10|12|20|100)\b", re.IGNORECASE)
_LABEL = re.compile(r"(\[[^][]*\])")
# Version 0.1 stored every roll like this, and each comparison in it counted successes.
_FIRST_PART = r"([0-9]*d([0-9]+|%)!?([kd][hl]?[0-9]*)?([<>=]+[0-9]+)?|[0-9]+)"
_FIRST_FORM = re.compile(rf"-?{_FIRST_PART}([+-]{_FIRST_PART})*")


def _unlabelled(text: str) -> str:
    require(not _UNJOINED.search(text), "Put + or - between the parts of a roll.")
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN).lower()
    for other, usual in _OTHER_SPELLINGS.items():
        text = text.replace(other, usual)
    return text


def _split(text: str) -> tuple[str, str]:
    """The roll in plain signs, and its comment. Labels and the comment stay as they were typed."""
    roll, comment = re.findall(r"((?:\[[^][]*\]|[^#])*)#?(.*)", tidy(text))[0]
    pieces = _LABEL.split(_COMMAND.sub("", as_seen(roll).strip("`")))
    pieces[::2] = map(_unlabelled, pieces[::2])
    require(
        len(comment.strip()) <= _MOST_COMMENT, f"A comment has at most {_MOST_COMMENT} letters."
    )
    return "".join(pieces), comment.strip()


def _tree(plain: str, most_length: int) -> Parsed:
    from lark import UnexpectedInput

    require(plain, "Write a roll, such as 2d20kh1+5.")
    require(len(plain) <= most_length, f"A roll has at most {MOST_LENGTH} characters.")
    try:
        return parser().parse(plain)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise RuleError(f"Something is missing after '{plain[-20:]}'.") from None
        rest = plain[error.pos_in_stream :][:20]
        raise RuleError(f"'{rest}' is not dice notation: write a roll as in 2d20kh1+5.") from None


def _with_advantage(node: Node, word: str) -> Node:
    """The roll's first d20 becomes two."""
    if isinstance(node, Term) and (node.count, node.sides, node.keep) == (1, 20, None):
        return replace(node, count=2, keep=Keep("kh" if word.startswith("adv") else "kl", 1))
    if isinstance(node, Sum) and node.parts:
        (sign, first), *rest = node.parts
        return replace(node, parts=((sign, _with_advantage(first, word)), *rest))
    if isinstance(node, Comparison):
        return replace(node, left=_with_advantage(node.left, word))
    raise RuleError(f"'{word}' is for a roll that begins with one d20, as in d20+5 {word}.")


def _expression(tree: Parsed, comment: str) -> Expression:
    roll, advantage = tree.children
    root = _with_advantage(built(roll), advantage) if advantage else built(roll)
    return Expression(root, comment)


def _either(one: str, other: str) -> RuleError:
    return RuleError(f"That has two meanings. Write {one}, or {other}.")


def _require_one_meaning(plain: str, tree: Parsed, expression: Expression) -> None:
    """Other dice rollers disagree about these."""

    def respelled(start: int, end: int, new: str) -> str:
        return plain[:start] + new + plain[end:]

    for option in tree.find_data("reroll"):
        if (word := option.children[0]) == "r":
            once, ever = (respelled(word.start_pos, word.end_pos, new) for new in ("ro", "rr"))
            raise _either(f"{once} to throw again once", f"{ever} to go on until it is none")
    for option in tree.find_data("explode"):
        word, rule = option.children
        if word.startswith("!") and rule and rule.children[0]:
            explodes = respelled(word.start_pos, word.end_pos, "x" * len(word))
            counts = respelled(word.end_pos, word.end_pos, "cs")
            raise _either(f"{explodes} to explode on those", f"{counts} to count them")
    starts = sorted(option.meta.start_pos for option in tree.find_data("bare"))
    if starts and not expression.needs_no_cs:
        counts = plain
        for start in reversed(starts):
            counts = f"{counts[:start]}cs{counts[start:]}"
        total = f"({plain[: starts[-1]]}){plain[starts[-1] :]}"
        raise _either(f"{total} to test the total", f"{counts} to count successes")


def parse(text: str) -> Expression:
    """For what someone typed. Raises RuleError, with the cause, if it cannot be thrown."""
    plain, comment = _split(text)
    expression = _expression(tree := _tree(plain, MOST_LENGTH), comment)
    limits.require_dice(expression)
    _require_one_meaning(plain, tree, expression)
    limits.require_sound(expression)
    limits.require_quick_odds(expression)
    return expression


@lru_cache(maxsize=1024)
def stored(text: str) -> Expression:
    """For a roll in a campaign, which keeps the meaning that it was saved with."""
    plain, comment = _split(text)
    if is_of_first_form := _FIRST_FORM.fullmatch(plain):
        plain = re.sub(r"[<>=]+", r"cs\g<0>", plain)
    expression = _expression(_tree(plain, _MOST_STORED), comment)
    limits.require_dice(expression)
    limits.require_sound(expression)
    if not is_of_first_form:  # its limits were those on the dice alone
        limits.require_quick_odds(expression)
    return expression


def number(text: str) -> int:
    """Works out arithmetic with no dice in it, such as `45/2`."""
    expression = _expression(_tree(_split(text)[0], MOST_LENGTH), "")
    require(not expression.terms, f"'{text[:20]}' should be a number.")
    limits.require_sound(expression)
    return next(iter(chances(expression)))
