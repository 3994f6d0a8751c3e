"""The events that every game shares."""

from rules.events import Event, Part, Weight


class CampaignNamed(Event):
    """The campaign has a new name."""

    name: str
    wording = "The campaign is now called {name}."


class Joined(Event):
    """Someone takes a seat."""

    name: str
    wording = "{name} joins."
    part = Part.ASIDE
    weight = Weight.TURNING_POINT


class Left(Event):
    """Someone gives up their seat, and their character goes with them."""

    name: str
    wording = "{name} leaves the campaign."
    part = Part.ASIDE
    weight = Weight.TURNING_POINT


class Renamed(Event):
    """A character has a new name."""

    old: str
    name: str
    wording = "{old} is now {name}."
    part = Part.ASIDE
