"""How the rules say no."""

MOST_CHARACTERS = 2000


class RuleError(ValueError):
    """Its message is fit to show to the table."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RuleError(otherwise)


def tidy(text: str) -> str:
    """One line of printable text, within the limit."""
    require(len(text) <= MOST_CHARACTERS, f"A text holds at most {MOST_CHARACTERS:,} characters.")
    return "".join(filter(str.isprintable, " ".join(text.split())))


def tidy_name(text: str) -> str:
    name = tidy(text)
    require(name, "A name cannot be blank.")
    return name
