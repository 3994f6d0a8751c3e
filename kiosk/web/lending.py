"""Lending the tray to a phone whose page wants dice."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from kiosk.core.viewer import Viewer
from kiosk.signals import Button, Lamp, Sighted
from kiosk.ui.view import Act, DicePrompt, Key, Page, View
from rules.refusal import RuleError


def _tray_prompt(phone: Viewer[Any]) -> DicePrompt | None:
    """An open secret roll keeps the tray, whichever page the phone shows meanwhile."""
    shown = phone.navigator.public_view().dice_prompt
    if shown and shown.borrows_tray:
        return shown
    waiting = phone.navigator.home_view().dice_prompt
    return waiting if waiting and waiting.borrows_tray and waiting.secret_to is not None else None


def tray_call(phone: Viewer[Any]) -> str:
    """The id of the call for which this phone wants the tray, if it does."""
    prompt = _tray_prompt(phone)
    return prompt.call if prompt and phone.kiosk.tray.has_camera else ""


def _lent_tray(phone: Viewer[Any], seat: int, take_back: Act) -> Page:
    name = phone.seats[seat]

    def take(roll: Sighted) -> None:
        if roll.cup is not None and roll.cup != seat and (owner := phone.seats.get(roll.cup)):
            raise RuleError(f"That is {owner}'s cup, so it was not read. Take it out.")
        with phone.refusals_shown():
            if dice_prompt := _tray_prompt(phone):
                dice_prompt.take(roll)

    def page() -> View:
        dice_prompt = _tray_prompt(phone)
        if_open = ", and are not secret" if dice_prompt and dice_prompt.secret_to is None else ""
        return View(
            "lent",
            "The tray",
            f"For {name} alone",
            f"The next dice go to that phone{if_open}. Others, keep yours out.",
            phone.kiosk.tray.fault,
            keys={Button.BACK: Key("Take it back", take_back)},
            camera=dice_prompt
            and replace(dice_prompt, take=take, early=None, secret_to=None, is_lent=True),
            lamps={seat: Lamp.TURN},
        )

    return page


class TrayLender:
    """While a phone's page wants dice, the kiosk says so and catches them for it."""

    def __init__(self, kiosk_viewer: Viewer[Any]) -> None:
        self._viewer, self._kiosk = kiosk_viewer, kiosk_viewer.navigator
        self._lent: tuple[Viewer[Any], Page] | None = None
        self._taken_back: dict[int, str] = {}  # by seat, the call that must do without the tray
        self._interrupted: dict[int, str] = {}  # and the one that waits for the kiosk's menu

    def in_words(self, seat: int) -> str:
        """For a phone whose page wants dice: whether they may go in the kiosk's tray."""
        tray, view = self._viewer.kiosk.tray, self._kiosk.public_view()
        holder = self._lent[0].phone if self._lent else None
        if holder is None and view.dice_prompt and self._kiosk.at_home:
            holder = view.dice_prompt.secret_to
        if not tray.has_camera:
            return ""
        if tray.fault:
            return "The kiosk's camera is not working."
        if holder == seat:
            return "The kiosk's tray is yours: the next dice in it come to this phone."
        if holder is not None:
            return f"{self._viewer.seats[holder]} has the kiosk's tray. Keep your dice out of it."
        if not (view.dice_prompt and self._kiosk.at_home):
            return "The kiosk is busy, so keep your dice out of its tray."
        if view.lamps.get(seat) is Lamp.TURN:
            return "Your turn at the tray, if you would rather use the kiosk."
        return ""

    def follow(self, phones: Mapping[int, Viewer[Any]]) -> None:
        """Only Back takes the tray from a phone. After the kiosk's menu, it is lent again."""
        if self._lent:
            phone, page = self._lent
            if tray_call(phone) and phone in phones.values() and self._kiosk.is_showing(page):
                return
            self._lent = None
            if self._kiosk.is_showing(page):
                self._kiosk.close()
            elif phone.phone is not None:
                self._interrupted[phone.phone] = tray_call(phone)
        if self._kiosk.at_home or self._kiosk.public_view().dice_prompt:
            self._interrupted = {}
        for seat, phone in phones.items():
            if tray_call(phone) not in (
                "",
                self._taken_back.get(seat),
                self._interrupted.get(seat),
            ):
                self._lent = phone, _lent_tray(phone, seat, partial(self._take_back, phone, seat))
                self._kiosk.open(self._lent[1])
                return
            if not tray_call(phone):
                self._taken_back.pop(seat, None)

    def _take_back(self, phone: Viewer[Any], seat: int) -> None:
        """The phone's call stays open, for a photo or by hand."""
        self._taken_back[seat] = tray_call(phone)
        self._kiosk.close()
        phone.notify("The kiosk has taken the tray back. Keep your dice out of it.")
