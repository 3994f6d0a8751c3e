"""Everything that the game knows. None of it is secret."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.campaign import DIRECTOR, GAME_MASTER, require_named, require_seated, require_tidy
from rules.ids import GivesIds, Identified, Numbering, fill_in, lack_ids
from rules.karmaic.gods import LEVELS, STARTING_LEVEL, USUALLY_NEGATIVE, God, Reach, title_at
from rules.polyhedra import Roll
from rules.refusal import GoneError, RuleError, require

KSV_REACH, LARGEST_BUFF = 20, 2
_PLACES = {god: place for place, god in enumerate(God)}


def _on_the_scale(total: int) -> int:
    return min(max(total, -KSV_REACH), KSV_REACH)


class NegativeTarget(StrEnum):
    """The two readings of a negative issue's target: 20 - KSV, or KSV - 20."""

    MIRRORED = "mirrored"
    LITERAL = "literal"


@dataclass(frozen=True)
class Devotion:
    """Where a character stands with one god."""

    level: int = STARTING_LEVEL
    buff: int = 0
    note: str = ""  # the game master's further bonus

    def __post_init__(self) -> None:
        require(self.level in LEVELS, f"A mantra level runs from 0 to {LEVELS[-1]}.")
        require(abs(self.buff) <= LARGEST_BUFF, f"A buff is at most {LARGEST_BUFF} either way.")


@dataclass(frozen=True)
class Character:
    """A seat's character, with a devotion to each god."""

    seat: int
    name: str
    devotions: tuple[Devotion, ...] = (Devotion(),) * len(God)

    def __post_init__(self) -> None:
        require(len(self.devotions) == len(God), f"A character has {len(God)} mantra levels.")

    def devotion(self, god: God) -> Devotion:
        return self.devotions[_PLACES[god]]

    def with_devotion(self, god: God, changed: Devotion) -> "Character":
        devotions = (changed if each is god else self.devotion(each) for each in God)
        return replace(self, devotions=tuple(devotions))


@dataclass(frozen=True)
class Trial:
    """A karmaic action with a god or, with none, a karmaic decision."""

    seat: int
    god: God | None
    enhanced: bool = False
    positive: bool = True  # a decision's issue
    roll: Roll = ()
    called_by: int | None = None  # a seat, where the kiosk can tell

    @property
    def is_voluntary(self) -> bool:
        return self.called_by == self.seat


@dataclass(frozen=True)
class KarmaicEvent(Identified):
    """Something that the party brought about, as the game master recorded it."""

    text: str
    reach: Reach


@dataclass(frozen=True)
class Effect:
    """One god's effect on a character: from their title, the party's titles and a buff."""

    own: int
    party: int
    buff: int

    @property
    def level(self) -> int:
        return self.own + self.party + self.buff


@dataclass(frozen=True)
class Table(GivesIds):
    """The whole state of a Karmaic Influences campaign."""

    name: str = "Campaign 1"
    negative: tuple[God, ...] = USUALLY_NEGATIVE
    negative_target: NegativeTarget = NegativeTarget.MIRRORED
    characters: tuple[Character, ...] = ()
    events: tuple[KarmaicEvent, ...] = ()
    trial: Trial | None = None
    trial_id: int = field(default=0, compare=False)

    def __post_init__(self) -> None:
        if lack_ids(ids := [each.id for each in self.events], self.last_id):
            numbering = Numbering(self.last_id, ids)
            fill_in(self, events=numbering.of(self.events), last_id=numbering.last_id)

    @property
    def seats(self) -> dict[int, str]:
        return {each.seat: each.name for each in self.characters} | {DIRECTOR: GAME_MASTER}

    def character(self, seat: int) -> Character:
        for each in self.characters:
            if each.seat == seat:
                return each
        raise GoneError("Nobody has that seat.")

    def current(self) -> Trial:
        if self.trial is None:
            raise RuleError("No roll has been called for.")
        return self.trial

    def party_effect(self, god: God) -> int:
        return sum(title_at(each.devotion(god).level).party for each in self.characters)

    def effect(self, seat: int, god: God) -> Effect:
        devotion = self.character(seat).devotion(god)
        title = title_at(devotion.level)
        return Effect(title.own, self.party_effect(god) - title.party, devotion.buff)

    def ksv_shares(self, seat: int) -> dict[God, int]:
        """What each god adds to the KSV, or takes from it."""
        levels = {god: self.character(seat).devotion(god).level for god in God}
        return {god: -level if god in self.negative else level for god, level in levels.items()}

    def ksv(self, seat: int) -> int:
        return _on_the_scale(sum(self.ksv_shares(seat).values()))

    def ksv_by_level(self, seat: int, god: God) -> list[int]:
        """What the KSV would be at each mantra level with that god."""
        rest = sum(share for each, share in self.ksv_shares(seat).items() if each is not god)
        step = -1 if god in self.negative else 1
        return [_on_the_scale(rest + step * level) for level in LEVELS]

    def with_character(self, changed: Character) -> "Table":
        others = (each for each in self.characters if each.seat != changed.seat)
        return replace(self, characters=tuple(sorted((*others, changed), key=lambda c: c.seat)))

    def require_sound(self) -> None:
        require(self.trial is None, "A roll is in progress.")
        require_tidy(self, least=-LARGEST_BUFF)
        require_seated([each.seat for each in self.characters])
        require_named([each.name for each in self.characters])
