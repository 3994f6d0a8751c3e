"""Plays any game at random, on the kiosk's buttons and on every phone."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

import pygame

from kiosk.signals import Button, Claim, Press, Release
from kiosk.sim.throws import simulated_throw
from kiosk.ui.painter import paint
from kiosk.web import markup
from kiosk.web.controls import forms_in
from rules.refusal import RuleError
from vision.reading import Problem

# These lead out of the game, or lock it.
AVOIDED = {"Campaigns", "Play another game", "Kiosk", "Calibrate the camera", "Director's code"}
AVOIDED |= {"Phones", "Share rolls", "Are my dice fair?", "Game master's code"}
TEXTS = ["", "Ash", " <b>&amp; ", "Émile", "x" * 300, "Director"]
NUMBERS = ["0", "1", "2", "3", "-1", "99", "9" * 5000]
WEIGHTS = {Button.LEFT: 2, Button.RIGHT: 5, Button.OK: 8, Button.BACK: 3}


class Move(NamedTuple):
    before: object
    action: object
    after: object


class Monkey:
    def __init__(self, kiosk, seed, avoided=AVOIDED):
        self.avoided = avoided
        self.kiosk, self.chance, self.moves, self.pages = kiosk, Random(seed), [], set()
        journal, record = kiosk.viewer.campaign.journal, kiosk.viewer.campaign.journal.record

        def recorded(action):
            before, outcome = journal.state, record(action)
            self.moves.append(Move(before, action, outcome.state))
            return outcome

        journal.record = recorded

    def play(self, steps):
        for _ in range(steps):
            moves = self.press, self.tap, self.claim, self.hold, self.interject
            self.chance.choices(moves, [60, 25, 5, 1.5, 1])[0]()
        return self

    def press(self):
        host, chance = self.kiosk.host, self.chance
        screen = host.screen()
        view = screen.view
        if view.name not in self.pages:
            self.pages.add(view.name)
            paint(pygame.Surface((480, 320)), screen)
            markup.board("", host.viewer.pages.board(host.viewer), [], screen.colours)
        assert Button.BACK in screen.hints
        if host.viewer.navigator.public_view().dice_prompt and chance.random() < 0.3:
            return self.roll()
        if (view.secret or screen.private_to) and chance.random() < (0.7 if view.secret else 0.05):
            return host.handle((Press if view.secret else Release)(Button.PEEK))
        button = chance.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]
        if view.choices and view.choices[screen.selected].label in self.avoided:
            button = Button.BACK
        host.handle(Press(button, doubled=chance.random() < 0.1))
        return host.handle(Release(button))

    def claim(self):
        self.kiosk.host.handle(Claim(self.chance.choice([*self.kiosk.viewer.seats, 8])))

    def hold(self):
        held = self.kiosk.viewer.navigator.keys(self.kiosk.host.screen().view).get(Button.OK)
        self.kiosk.play("hold ok" if held and held.held else "menu")

    def roll(self):
        kiosk, chance = self.kiosk, self.chance
        if throw := simulated_throw(kiosk.viewer, chance.choice("rrrrm"), chance):
            kiosk.rig.cup = chance.choice([None, None, None, *kiosk.viewer.seats])
            kiosk.rig.throw(throw.faces, chance.choice([None, None, None, Problem.VALUE]))
            kiosk.play("wait 0.1")

    def tap(self):
        if not self.kiosk.viewer.seats:
            return
        phone = self.kiosk.phone(self.chance.choice(list(self.kiosk.viewer.seats)))
        view = phone.view
        if (forms := forms_in(view)) and self.chance.random() < 0.3:
            target, form = self.chance.choice(list(forms.items()))
            typed = (
                self.chance.choice([*TEXTS, *[str(each.value)] * 9, *NUMBERS])
                for each in form.fields
            )
            phone.tap(target, fields=tuple(typed))
            return
        if view.picks and self.chance.random() < 0.3:
            phone.tap(f"pick{self.chance.randrange(len(view.picks))}")
            return
        targets = (
            [*range(len(view.choices))] * 2 + [*view.keys] * 2 + ["entry"] * 99 * view.is_writing
        )
        phone.tap(
            self.chance.choice([*targets, "now", "back", "sheet", "menu", "approvals"]),
            self.chance.choice(TEXTS),
        )

    def interject(self):
        """As if someone else had acted while these pages were open."""
        if self.moves:
            with suppress(RuleError):
                self.kiosk.viewer.do(self.chance.choice(self.moves).action)
