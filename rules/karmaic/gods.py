"""The ten gods, the titles that they give, and how far an event reaches."""

from dataclasses import dataclass
from enum import StrEnum

LEVELS, STARTING_LEVEL = range(11), 3


class God(StrEnum):
    """One of the ten gods, each of whom affects one number of the d20 game."""

    THOUGHT = "thought"
    KINDNESS = "kindness"
    HONESTY = "honesty"
    DISCIPLINE = "discipline"
    RESPECT = "respect"
    VIOLENCE = "violence"
    AUTHORITY = "authority"
    CUNNING = "cunning"
    DESTRUCTION = "destruction"
    PRIDE = "pride"

    @property
    def guards(self) -> str:
        return _DOMAINS[self][0]

    @property
    def affects(self) -> str:
        return _DOMAINS[self][1]

    @property
    def affects_briefly(self) -> str:
        """As a d20 character sheet heads it."""
        return _DOMAINS[self][2]

    def change(self, effect: int) -> int:
        """To what it affects."""
        return -effect if self is God.HONESTY else effect


_DOMAINS = {
    God.THOUGHT: ("Fire", "Intelligence", "Int"),
    God.KINDNESS: ("Flora", "Armour class", "AC"),
    God.HONESTY: ("Fauna", "Difficulty class", "DC"),
    God.DISCIPLINE: ("Water", "Wisdom", "Wis"),
    God.RESPECT: ("Birth", "Constitution", "Con"),
    God.VIOLENCE: ("Seasons and Weather", "Strength", "Str"),
    God.AUTHORITY: ("Death", "Charisma", "Cha"),
    God.CUNNING: ("the Skies", "Saving throws", "Save"),
    God.DESTRUCTION: ("Healing and Time", "Damage dealt", "Dmg"),
    God.PRIDE: ("Earth and Rock", "Dexterity", "Dex"),
}
USUALLY_NEGATIVE = tuple(God)[5:]


@dataclass(frozen=True)
class Title:
    """What a mantra level makes a character, and its effect on them and on the party."""

    name: str
    own: int
    party: int  # for each of the other members


_TITLES = (
    Title("Heretic", -2, -1),
    *[Title("Unbeliever", -1, 0)] * 2,
    *[Title("Neutral", 0, 0)] * 3,
    *[Title("Follower", 1, 0)] * 4,
    Title("Dedicated", 2, 1),
)


def title_at(level: int) -> Title:
    return _TITLES[level]


class Reach(StrEnum):
    """How many people a karmaic event touches, and for how long."""

    STATIC = "static"
    DYNAMIC = "dynamic"
    SOCIAL = "social"
    REGIONAL = "regional"
    WORLD = "world"

    @property
    def extent(self) -> str:
        return _EXTENTS[self]


_EXTENTS = {
    Reach.STATIC: "Up to 10 people at one small site, for a few weeks at most",
    Reach.DYNAMIC: "Up to 100 people in a village or its like, for up to some months",
    Reach.SOCIAL: "Over 100 people of one society, in a town or its like, for up to a year",
    Reach.REGIONAL: "Several societies, in a realm or its capital, for over a year",
    Reach.WORLD: "Several regions, of a continent or more, for any time",
}
