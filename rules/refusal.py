"""How the rules say no."""

MOST_CHARACTERS = 2000
_JOINERS = "\u200c\u200d"  # unseen, but part of Persian spelling and of many emoji


class RuleError(ValueError):
    """The rules forbid something. The message is fit to show to the table."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RuleError(otherwise)


def printable(text: str) -> str:
    """One line, with no control codes."""
    kept = (each for each in text if each.isprintable() or each.isspace() or each in _JOINERS)
    return " ".join("".join(kept).split())


def tidy(text: str) -> str:
    """One line of printable text, within the limit."""
    require(len(text) <= MOST_CHARACTERS, f"A text holds at most {MOST_CHARACTERS:,} characters.")
    return printable(text)


def tidy_name(text: str) -> str:
    name = tidy(text)
    require(name, "A name cannot be blank.")
    return name
