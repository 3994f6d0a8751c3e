"""Turns any view into HTML. Every text is escaped."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from io import BytesIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from kiosk.signals import Button
from kiosk.ui import dice_shapes
from kiosk.ui.figures import Photo
from kiosk.ui.ring import ring
from kiosk.ui.view import Facts, Layout, View
from rules.campaign import signed
from rules.chance import percent
from rules.dice import Role
from rules.refusal import MOST_CHARACTERS

Colours = Mapping[Role, str]


def _jpeg_url(photo: Photo) -> str:
    from PIL import Image

    picture, saved = photo.picture, BytesIO()
    Image.frombytes("RGB", picture.size, picture.bgr, "raw", "BGR").save(saved, "JPEG")
    return f"data:image/jpeg;base64,{b64encode(saved.getvalue()).decode()}"


_TEMPLATES = Environment(
    loader=PackageLoader("kiosk.web"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {
    "shapes": dice_shapes,
    "ring": ring,
    "TILES": Layout.TILES,
    "MOST_CHARACTERS": MOST_CHARACTERS,
}
_TEMPLATES.filters |= {
    "percent": percent,
    "signed": signed,
    "template": lambda figure: f"figures/{type(figure).__name__.lower()}.html",
    "jpeg_url": _jpeg_url,
    "rgb": lambda colour: f"#{bytes(colour).hex()}",
    "points": lambda points: " ".join(f"{x:.0f},{y:.0f}" for x, y in points),
}


def _render(template: str, **given: object) -> str:
    return _TEMPLATES.get_template(template).render(given)


def document(template: str, board: str = "") -> str:
    return _render(template, board=board)


def page(view: View, keys: Mapping[Button, str], colours: Colours) -> str:
    return _render("page.html", view=view, keys=keys, colours=colours)


def board(campaign: str, view: Facts, lately: Sequence[str], colours: Colours) -> str:
    return _render("board.html", campaign=campaign, view=view, lately=lately, colours=colours)


def header(name: str, tabs: Mapping[str, str], at_home: bool) -> str:
    return _render("header.html", name=name, tabs=tabs, at_home=at_home)


def message(**parts: object) -> bytes:
    return f"data: {json.dumps(parts)}\n\n".encode()
