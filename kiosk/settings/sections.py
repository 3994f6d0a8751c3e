"""The kiosk's settings, declared once: the defaults, the checks and the commented file."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from kiosk.faults import FaultError
from kiosk.settings.address import parse_address
from kiosk.settings.discord import Discord
from kiosk.tomlfile import AnyCase, Section

Colour = AnyCase[
    Literal["white", "black", "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown"]
]
Pin = Annotated[int, Field(ge=0, le=27, strict=True)]


class _AllDifferent(Section):
    @model_validator(mode="after")
    def _no_repeats(self) -> Self:
        values = list(self.model_dump().values())
        for value in values:
            if values.count(value) > 1:
                raise ValueError(f"must all differ, but {value} is there twice")
        return self


class Colours(_AllDifferent):
    """The dice: white, black, red, orange, yellow, green, blue, purple, pink or brown.
    Calibration, in the menu, learns the exact shades and then takes the place of these."""

    good: Colour = "white"
    bad: Colour = "black"
    trouble: Colour = "red"


class Pins(_AllDifferent):
    """GPIO (BCM) numbers. Each button joins its pin to ground."""

    left: Pin = 5
    right: Pin = 6
    ok: Pin = 13
    back: Pin = 16
    peek: Pin = 26


class Display(Section):
    """The screen, and its sound."""

    rotation: Literal[0, 90, 180, 270] = Field(0, description="Clockwise: 0, 90, 180 or 270.")
    width: int = Field(800, ge=480, le=1920, description="Of a window or a screenshot, upright.")
    height: int = Field(480, ge=320, le=1080, description="A Pi's own display needs neither.")
    peek: AnyCase[Literal["hold", "tap"]] = Field(
        "hold", description='"hold" shows secrets while Peek is down; "tap" until a time-out.'
    )
    peek_seconds: float = Field(8, ge=1, le=120, description="That time-out, from the last press.")
    sound: bool = Field(True, description="Each private view sounds its seat's tone.")


class Camera(Section):
    """What reads the dice."""

    source: str | int = Field(
        "pi", description='"pi", the number of a USB camera, a video file, or "none".'
    )
    mirrored: bool = Field(
        False, description="Flip the picture back, for a camera that shows it as a mirror would."
    )
    keep_corrections: bool = Field(
        False, description="Save each corrected roll as a labelled photo. It stays on the kiosk."
    )


class Pico(Section):
    """The Pico, which runs the tray light and the seats' buttons and lamps."""

    port: Annotated[str, StringConstraints(strip_whitespace=True)] = Field(
        "auto", min_length=1, description='"auto" looks for it on USB; or "off"; or a serial port.'
    )


class Phones(Section):
    """The pages for phones and the table view. They are turned on in the kiosk's menu."""

    address: str = Field("0.0.0.0:8080", description="HOST:PORT. 0.0.0.0 means every network.")

    @field_validator("address")
    @classmethod
    def _is_an_address(cls, address: str) -> str:
        try:
            parse_address(address)
        except FaultError:
            raise ValueError('should be HOST:PORT, as in "0.0.0.0:8080"') from None
        return address


class House(Section):
    """Samsara's house rules. A change takes effect from the next round."""

    tied_bids: AnyCase[Literal["players", "director"]] = Field(
        "players", description='Who wins equal totals: "players" or "director".'
    )
    tied_dice: AnyCase[Literal["trouble", "karma"]] = Field(
        "trouble", description='Which equal die ranks first for succumbing: "trouble" or "karma".'
    )


class Settings(Section):
    """Every section of the settings file."""

    colours: Colours = Colours()
    pins: Pins = Pins()
    display: Display = Display.model_validate({})
    camera: Camera = Camera.model_validate({})
    pico: Pico = Pico.model_validate({})
    phones: Phones = Phones.model_validate({})
    discord: Discord = Discord.model_validate({})
    house: House = House.model_validate({})
