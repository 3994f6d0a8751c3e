"""A player's character: deeds, what they explain, and damage."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.dice import Pool, Role
from rules.ids import Id, Identified, find
from rules.refusal import require

READY_MADE = (Pool(4, 1), Pool(3, 2), Pool(2, 3), Pool(1, 4))
MOST_WOUND = 100
CAUTIONS = {0.1: "bold", 0.25: "steady", 0.5: "careful", 1.0: "very careful"}  # by `Aim.wound`


class Intent(StrEnum):
    """The kind of bid that a player wants to narrate with."""

    ANY = "any"
    GOOD = "good"
    MIXED = "mixed"
    BAD = "bad"


class PlayFor(StrEnum):
    """Whose narration a player seeks, beside allies."""

    ME = "me"
    PARTY = "party"


def usual_intent(pool: Pool | None) -> Intent:
    """A character who leans clearly one way wants that kind of story."""
    lean = pool.good - pool.bad if pool else 0
    if abs(lean) < 2:
        return Intent.ANY
    return Intent.GOOD if lean > 0 else Intent.BAD


@dataclass(frozen=True)
class Aim:
    """What a seat, in private, or the party, in public, wants from advice."""

    intent: Intent = Intent.ANY
    wound: float = 0.25  # one damage, where winning a round is 1
    play_for: PlayFor = PlayFor.ME

    @property
    def wanted(self) -> str:
        return "any bid" if self.intent is Intent.ANY else f"a {self.intent} bid"

    @property
    def caution(self) -> str:
        return CAUTIONS.get(self.wound, f"{self.wound:g}")

    def __str__(self) -> str:
        together = ", as a team" if self.play_for is PlayFor.PARTY else ""
        return f"{self.wanted}, {self.caution}{together}"


@dataclass(frozen=True)
class Deed(Identified):
    """One karma die: what was done, and the powers and traits that it explains."""

    role: Role
    text: str = ""
    powers: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()  # training, connections or wealth


@dataclass(frozen=True)
class Player:
    """A seat's character. Its pool follows from its deeds and its damage."""

    seat: int
    name: str
    concept: str = ""
    deeds: tuple[Deed, ...] = ()  # none until the first roll, if that is to set the pool
    damage: int = 0
    away: bool = False
    succumbed: bool = False
    aim: Aim = Aim()  # the default stands for `usual_aim`
    keeps_default_aim: bool = False  # unless it was chosen in place of that
    elsewhere: bool = False  # not in this scene or, between scenes, in the next

    @property
    def pool(self) -> Pool | None:
        if not self.deeds:
            return None
        good = sum(deed.role is Role.GOOD for deed in self.deeds)
        return Pool(good, len(self.deeds) - good, self.damage)

    @property
    def is_present(self) -> bool:
        return not (self.away or self.succumbed or self.elsewhere)

    def deed(self, which: Id | int) -> Deed:
        if isinstance(which, Id):
            return find(self.deeds, which, "deed")
        require(0 <= which < len(self.deeds), f"{self.name} has no such deed.")
        return self.deeds[which]

    def usual_aim(self, party_aim: Aim) -> Aim:
        """The party's if it has agreed one, and otherwise what the pool suggests."""
        return Aim(usual_intent(self.pool)) if party_aim == Aim() else party_aim

    def aim_beside(self, party_aim: Aim) -> Aim:
        is_own = self.aim != Aim() or self.keeps_default_aim
        return self.aim if is_own else self.usual_aim(party_aim)

    def with_aim(self, aim: Aim, party_aim: Aim) -> "Player":
        """A player who chooses their usual aim follows it from then on."""
        if aim == self.usual_aim(party_aim):
            return replace(self, aim=Aim(), keeps_default_aim=False)
        return replace(self, aim=aim, keeps_default_aim=aim == Aim())

    def with_pool(self, pool: Pool) -> "Player":
        """Blank deeds come and go to fit; a written one is never dropped."""
        require(pool.good + pool.bad >= 2, "A character needs at least two karma dice.")
        deeds: list[Deed] = []
        for role in (Role.GOOD, Role.BAD):
            written = [deed for deed in self.deeds if deed.role is role and deed != Deed(role)]
            require(len(written) <= pool[role], f"That would lose a written {role} deed.")
            blank = [deed for deed in self.deeds if deed == Deed(role)]
            deeds += (written + blank + [Deed(role)] * pool[role])[: pool[role]]
        return replace(self, deeds=tuple(deeds), damage=pool.trouble)
