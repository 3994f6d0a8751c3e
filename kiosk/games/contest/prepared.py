"""A SAMSARA d12 campaign, as a game master prepares it in a text file."""

from collections.abc import Mapping
from typing import Annotated, TypeVar

from pydantic import Field

from kiosk.storage.prepared import Builder, Prepared
from kiosk.tomlfile import AnyCase, Section, TomlFile
from rules.contest.actions import characters, options
from rules.contest.attributes import ATTRIBUTES, SCORES, Detail
from rules.contest.characters import Bonus, Grade, Squad
from rules.contest.table import Mode, Table
from rules.refusal import as_seen, require

Whole = Annotated[int, Field(strict=True)]
T = TypeVar("T")
_NAMES = {name.lower(): name for names in SCORES.values() for name in names} | {
    word.lower(): name for name, word in ATTRIBUTES.items()
}


class _Severe(Section):
    physical: Whole = 0
    mental: Whole = 0
    social: Whole = 0


class _Character(Section):
    name: str
    scores: dict[str, Whole] = Field({})
    abilities: dict[str, Whole] = Field({})
    motives: dict[str, Whole] = Field({})
    descriptors: dict[str, tuple[str, ...]] = Field({})
    severe: _Severe = _Severe()
    goons: Whole | None = None
    grade: AnyCase[Grade] = Grade.ORDINARY


class _Campaign(Prepared):
    mode: AnyCase[Mode] = Mode.CLASSICAL
    pair_cap: Whole = 0
    dueling: bool = False
    player: list[_Character] = Field([])
    opponent: list[_Character] = Field([])


def _by_score(given: Mapping[str, T]) -> dict[str, T]:
    found: dict[str, T] = {}
    for key, value in given.items():
        name = _NAMES.get(as_seen(key).lower(), "")
        require(name, f"'{key[:20]}' is no score: write one such as STR, Attack, Mental or Rating.")
        require(name not in found, f"{name} is given twice.")
        found[name] = value
    return found


class _Builder(Builder[Table, _Campaign]):
    shape = _Campaign

    def character(self, given: _Character, is_player: bool) -> None:
        require(
            bool(given.scores) != (given.goons is not None),
            "Give scores, such as { Rating = 0 }, or else goons.",
        )
        self.at("scores" if given.scores else "goons")
        scores = _by_score(given.scores)
        squad = None if given.goons is None else Squad(given.goons, given.grade)
        details = [each for each in Detail if set(scores) <= set(SCORES[each])]
        require(details, "These scores are from different levels of detail.")
        before = self.table.characters
        self.do(characters.AddCharacter(given.name, details[-1], is_player, squad), "name")
        number = next(each.number for each in self.table.characters if each not in before)
        if scores:
            filled = tuple(scores.get(name, 0) for name in SCORES[details[-1]])
            self.do(characters.SetScores(number, filled), "scores")
        self.traits(given, number)

    def traits(self, given: _Character, number: int) -> None:
        for key, listed in (("abilities", given.abilities), ("motives", given.motives)):
            self.at(key)
            for name, value in listed.items():
                self.do(characters.AddBonus(number, Bonus(name, value, key == "motives")))
        self.at("descriptors")
        for attribute, texts in _by_score(given.descriptors).items():
            for text in texts:
                self.do(characters.WriteDescriptor(number, attribute, "", text))
        severe = given.severe.physical, given.severe.mental, given.severe.social
        self.do(characters.SetSevere(number, severe), "severe")

    def build(self, given: _Campaign) -> None:
        for player in self.each("player", given.player):
            self.character(player, True)
        for opponent in self.each("opponent", given.opponent):
            self.character(opponent, False)
        self.do(options.SetMode(given.mode), "mode")
        self.do(options.CapPairs(given.pair_cap), "pair_cap")
        self.do(options.SwitchDueling(given.dueling))


def prepared(file: TomlFile) -> Table:
    return _Builder(Table()).read(file)
