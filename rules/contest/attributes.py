"""The spheres, and the scores that a character has at each level of detail."""

from enum import StrEnum


class Sphere(StrEnum):
    """The field in which a contest is fought."""

    PHYSICAL = "physical"
    MENTAL = "mental"
    SOCIAL = "social"


class Detail(StrEnum):
    """How many scores a character has: twelve, six, three or one."""

    FULL = "full"
    SIMPLIFIED = "simplified"
    SPHERES = "spheres"
    RATING = "rating"


# Sphere by sphere, the active ones before the reactive.
ATTRIBUTES = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "STA": "Stamina",
    "QWK": "Quickness",
    "INT": "Intelligence",
    "PER": "Perception",
    "WIL": "Willpower",
    "ACU": "Acuteness",
    "PRE": "Presence",
    "MAN": "Manipulation",
    "RES": "Resolve",
    "WIT": "Wit",
}
SCORES = {
    Detail.FULL: tuple(ATTRIBUTES),
    Detail.SIMPLIFIED: ("Attack", "Defend", "Savvy", "Stubborn", "Influence", "Wily"),
    Detail.SPHERES: tuple(sphere.title() for sphere in Sphere),
    Detail.RATING: ("Rating",),
}
SCORE_RANGE = range(-10, 11)


def scores_in(detail: Detail, sphere: Sphere) -> tuple[str, ...]:
    each, at = len(SCORES[detail]) // len(Sphere), list(Sphere).index(sphere)
    return SCORES[detail][at * each : (at + 1) * each] or SCORES[detail]


def classical(detail: Detail, sphere: Sphere, acting: bool) -> tuple[str, ...]:
    names = scores_in(detail, sphere)
    half = len(names) // 2
    return (names[:half] if acting else names[half:]) or names


def sphere_of(attribute: str) -> Sphere:
    return next(sphere for sphere in Sphere if attribute in scores_in(Detail.FULL, sphere))
