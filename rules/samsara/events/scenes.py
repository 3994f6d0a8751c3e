"""How scenes and rounds begin and end, and the table's own choices."""

from rules.dice import Pool, count_dice
from rules.events import Event, Part, Weight
from rules.samsara.characters import Aim
from rules.samsara.house import HouseRules


class SceneBegun(Event):
    """A scene begins, with the Director's trouble count."""

    scene: int
    trouble: int
    part = Part.OPENS_SCENE
    weight = Weight.DETAIL

    def words(self) -> str:
        return f"{self.heading()} begins. {self.retold()}"

    def heading(self) -> str:
        return f"Scene {self.scene}"

    def retold(self) -> str:
        return f"The Director has {count_dice(self.trouble, 'trouble')}."


class StakesNoted(Event):
    """The stakes are written, or cleared."""

    stakes: str
    part = Part.HEADS_SCENE
    weight = Weight.TURNING_POINT

    def words(self) -> str:
        return f"Stakes: {self.stakes or 'none noted'}"

    def retold(self) -> str:
        return self.words() if self.stakes else ""

    def topic(self) -> object:
        return "stakes"


class CastChosen(Event):
    """Only these players are in the scene or, with no names, everyone is."""

    names: tuple[str, ...]
    part = Part.SETS_SCENE

    def words(self) -> str:
        return f"In the scene: {', '.join(self.names) or 'everyone'}."

    def retold(self) -> str:
        return self.words() if self.names else ""

    def topic(self) -> object:
        return "cast"


class OutcomeNoted(Event):
    """What came of a scene is written, or cleared."""

    outcome: str
    part = Part.ENDS_SCENE
    weight = Weight.TURNING_POINT

    def words(self) -> str:
        return f"Outcome: {self.outcome or 'none noted'}"

    def retold(self) -> str:
        return self.words() if self.outcome else ""

    def topic(self) -> object:
        return "outcome"


class RoundEnded(Event):
    """A round is over, with each player's pool and the Director's count after it."""

    number: int
    pools: tuple[tuple[str, Pool], ...]
    trouble: int
    part = Part.ENDS_ROUND

    def words(self) -> str:
        pools = ", ".join(f"{name} {pool}" for name, pool in self.pools)
        return f"{self.heading()} ends: {pools}, Director {self.trouble}."

    def heading(self) -> str:
        return f"Round {self.number}"

    def retold(self) -> str:
        return ""


class RoundVoided(Event):
    """A round is thrown away, as if nobody had rolled."""

    number: int
    wording = "The Director voids round {number}."
    part = Part.VOIDS_ROUND


class SceneEnded(Event):
    """A scene is over."""

    scene: int
    wording = "Scene {scene} ends."
    part = Part.CLOSES_SCENE

    def retold(self) -> str:
        return ""


class Returned(Event):
    """A player who succumbed is back, now that the scene is over."""

    name: str
    wording = "{name} returns."


class HouseRulesAdopted(Event):
    """The rulings on ties have changed."""

    house: HouseRules
    wording = (
        "House rules: tied bids go to the {house.tied_bids}, "
        "and {house.tied_dice} ranks first in tied dice."
    )


class AdviceSwitched(Event):
    """Advice is turned on or off for the whole table."""

    on: bool

    def words(self) -> str:
        return f"Advice is {'on' if self.on else 'off'}."


class AimAgreed(Event):
    """The party agrees what its advice aims for."""

    aim: Aim

    def words(self) -> str:
        return f"The party aims for {self.aim}."
