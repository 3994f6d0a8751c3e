"""Plays one game at random on two kiosks, which get the same dice but for one seat's secrets.

Which dice are secret follows from what the players did, and is never asked of the kiosk.
"""

import shutil
from collections import Counter
from contextlib import suppress
from random import Random
from typing import NamedTuple

from kiosk.faults import FaultError
from kiosk.signals import Button, Claim, Press, Release, Tap
from kiosk.storage import chronicle, exchange
from kiosk.ui.faces import values_of
from kiosk.web.messages import Answer
from rules.campaign import DIRECTOR
from rules.dice import Role, highest_first, parse_dice
from tests.kit import Kiosk, example_kiosk
from tests.monkey import AVOIDED
from vision.kinds import Kind
from vision.reading import Problem

HOLDERS = {"samsara": [1, 2, DIRECTOR], "unistat": [1, 2], "dice": [DIRECTOR]}
OPENINGS = {
    "samsara": "choose Begin scene\nok",
    "unistat": "choose Begin a conflict\nchoose Diver\nchoose Archivist",
    "contest": "choose A full contest\nchoose Duellist\nchoose Guards\nchoose Physical",
    "karmaic": "choose Outlaw\nchoose A karmaic decision\nchoose A negative issue",
    "dice": "",
}
# Secret rolls begin and end only by `switch_secret_rolls`, and the rest would stall the game.
NEVER = {"Secret rolls", "End secret rolls", "Open the tray to everyone", "Leave the campaign"}
NEVER |= {*AVOIDED, "History with secret rolls"}
ONWARD = {"Lock bid", "Lock", "Confirm", "Reveal", "Swap", "Settle", "Done", "End the round"}
ONWARD |= {"Roll again", "Take the buff", "Take the die", "Narrates", "End the contest", "Roll"}
# These show a secret by the rules, or ask someone whether to show it.
DISCLOSURES = {"Reveal", "RevealWithTheTable", "Push", "Counter", "EndRound", "PassRoll"}
# The pages on which a phone gives its own seat's dice, in the games where it may give others.
WHOSE_OWN = {"phone-wait", "check", "dice-ready", "dice-total", "dice-called", "dice-more"}
QUESTIONS = {"whose-dice", "secret-or-not", "too-late"}


class Camera(NamedTuple):
    """A phone's camera that is open, and what its owner meant the photo for."""

    call: str
    sorts: tuple
    meant_for: object
    is_secret: bool


def words_of(sorts, values):
    return " ".join(
        f"{sort[0]}{value}" if isinstance(sort, Role) else f"{sort}:{value}"
        for sort, value in zip(sorts, values, strict=True)
    )


def values_in(action):
    dice = getattr(action, "dice", None) or getattr(action, "roll", None)
    return tuple(sorted(die.value for die in dice)) if dice else (action.die,)


def is_a_hand(kiosk, dice):
    """Dice that match a live hand one for one are taken for that cup, to keep it from others."""
    return highest_first(parse_dice(dice)) in (hand.dice for hand in kiosk.table.round.hands)


def kind_of(choice):
    """What a choice is, whichever dice it shows."""
    return choice.verb if choice.dice or choice.verb != "Choose" else choice.label


class Twins:
    def __init__(self, game, folder, seed):
        self.game, self.chance, self.trail = game, Random(seed), []
        self.holder = self.chance.choice(HOLDERS.get(game, [None]))
        names = "ab" if game in HOLDERS else "a"
        self.kiosks = [example_kiosk(game, folder / name).play(OPENINGS[game]) for name in names]
        self.rolls_in_secret, self.cameras, self.actions = False, {}, []
        self.thrown, self.counted, self.tally = Counter(), Counter(), Counter()
        for each in self.kiosks:
            each.host.phones.sharing.renew()
        self._watch()

    @property
    def first(self):
        return self.kiosks[0]

    def play(self, steps):
        moves = {
            self.press: 25,
            self.tap: 15,
            self.play_on: 20,
            self.throw: 16,
            self.open_camera: 12,
            self.send_photo: 6,
            self.menu: 4,
            self.claim: 2,
            self.restart: 1,
            self.switch_secret_rolls: 3 * (self.game == "dice"),
            self.ask_for_a_place: 2 * (self.game == "samsara"),
        }
        for step in range(steps):
            move, before = self.chance.choices(list(moves), moves.values())[0], len(self.actions)
            self.trail.append(move.__name__)
            may_show = move() is True
            names = {type(each).__name__ for each in self.actions[before:]}
            self._count(self.actions[before:])
            if may_show or names & DISCLOSURES or self._have_parted():
                self._make_alike()
            self._compare(with_records=step % 20 == 0)
        self._compare(with_records=True)
        return self

    def close(self):
        for each in self.kiosks:
            each.host.close()

    # The moves. One that gives True may have shown a secret with someone's consent.

    def press(self):
        screens = [each.host.screen() for each in self.kiosks]
        view, hints = screens[0].view, screens[0].hints
        if view.secret and self.chance.random() < 0.7:
            signals = [[Press(Button.PEEK)]] * 2
        elif screens[0].private_to and self.chance.random() < 0.2:
            signals = [[Release(Button.PEEK)]] * 2
        elif view.choices and self.chance.random() < 0.85:
            pairs = zip(self._choose([each.view for each in screens]), screens, strict=False)
            signals = [[Tap(at)] * (1 + (at != screen.selected)) for at, screen in pairs]
        else:
            button = self.chance.choice([Button.OK, Button.OK, Button.BACK, Button.RIGHT])
            if view.choices or hints.get(button) == "End":
                button = Button.BACK if hints[Button.BACK] != "End" else Button.RIGHT
            signals = [[Release(Button.PEEK), Press(button), Release(button)]] * 2
        for kiosk, sent in zip(self.kiosks, signals, strict=False):
            for signal in sent:
                kiosk.host.handle(signal)
            kiosk.play("wait 0.07")
        return view.name in QUESTIONS

    def tap(self):
        seat = self.chance.choice(list(self.first.viewer.seats))
        phones = [each.phone(seat) for each in self.kiosks]
        view = phones[0].view
        targets = [self.chance.choice([*view.keys, "now", "now", "back", "uncounted", "menu"])] * 2
        kinds = set(map(kind_of, view.choices))
        if self.game == "unistat":  # with three phones doing it, no conflict would reach its roll
            kinds -= {"Call it off"}
        if kinds and self.chance.random() < 0.8:
            targets = self._choose([each.view for each in phones], among=kinds)
        for phone, target in zip(phones, targets, strict=False):
            phone.tap(target)
        return view.name in QUESTIONS

    def play_on(self):
        """Takes the game's next step, which presses at random would seldom find."""
        table, records = self.first.table, self.first.host.game.records
        is_idle = not (getattr(table, "in_scene", False) or records.unfinished(table))
        if is_idle and OPENINGS[self.game]:
            for each in self.kiosks:
                with suppress(FaultError):  # the table is no longer as it began
                    each.play(f"release\nmenu\nback\n{OPENINGS[self.game]}")
            return
        seat = self.chance.choice(list(self.first.viewer.seats))
        phones = [each.phone(seat) for each in self.kiosks]
        for phone in phones:
            phone.tap("now")
        views = [each.view for each in phones]
        onward = self._choose(views, among=ONWARD) or ["ok"] * 2
        for phone, target in zip(phones, onward, strict=False):
            phone.tap(target)

    def throw(self):
        prompt, table = self.first.viewer.navigator.public_view().dice_prompt, self.first.table
        sorts, cup, is_secret = self._sorts_for(prompt), None, self.rolls_in_secret
        if self.game == "samsara" and self.holder in table.conflict and self.chance.random() < 0.5:
            # Its owner slides their cup in, whatever the screen asks for.
            sorts = table.pool_of(self.holder).roles
            cup, is_secret = self.holder, True
        doubt = self.chance.choice([None, None, None, Problem.VALUE])
        throws = list(zip(self.kiosks, self._dice(sorts, is_secret), strict=False))
        if self.game == "samsara" and any(is_a_hand(*each) for each in throws):
            return
        for kiosk, dice in throws:
            kiosk.rig.cup = cup
            kiosk.play("clear").see(kiosk.rig.reading(dice, doubt))

    def open_camera(self):
        asked = [
            seat for seat in self.first.viewer.seats if self.first.phone(seat).view.dice_prompt
        ]
        if not (free := [seat for seat in asked if seat not in self.cameras]):
            return
        seat = self.chance.choice(free)
        phones = [each.phone(seat) for each in self.kiosks]
        calls, view = {each.sent["roll"] for each in phones}, phones[0].view
        if len(calls) == 1 and all(calls) and view.name != "check-roll":
            is_hand = self.game == "samsara" and view.name != "karma-roll"
            is_secret = seat == self.holder and (is_hand or self.rolls_in_secret)
            sorts, meant_for = self._sorts_for(view.dice_prompt), self._wanted_of(seat)
            is_own = view.name in WHOSE_OWN and phones[0].sent["depth"] == 1
            if self.game in HOLDERS and not is_own:
                meant_for = None
            self.cameras[seat] = Camera(calls.pop(), sorts, meant_for, is_secret)

    def send_photo(self):
        """However late it is by now."""
        if self.cameras:
            seat = self.chance.choice(list(self.cameras))
            self._send_photo(seat, self.cameras.pop(seat))

    def menu(self):
        script = self.chance.choice(["release\nmenu", "release\nmenu\nback"])
        for each in self.kiosks:
            each.play(script)

    def claim(self):
        seat, name = self.chance.choice(list(self.first.viewer.seats)), self.first.page
        for each in self.kiosks:
            each.host.handle(Claim(seat))
        return name in QUESTIONS

    def restart(self):
        self.close()
        self._start()

    def switch_secret_rolls(self):
        label = "End secret rolls" if self.rolls_in_secret else "Secret rolls"
        by_phone = self.rolls_in_secret or self.chance.random() < 0.5
        for each in self.kiosks:
            if by_phone:
                phone = each.phone(DIRECTOR)
                while phone.tap("menu") and phone.view.name == "question":
                    phone.choose("Discard")
                phone.choose(label)
            else:
                each.play(f"release\nmenu\nchoose {label}")
        self.rolls_in_secret = not self.rolls_in_secret

    def ask_for_a_place(self):
        for each in self.kiosks:
            each.play("release\nmenu\nchoose Places\nchoose Quick roll")

    # What the moves share.

    def _choose(self, views, among=None):
        """The same choice on each, as near as there is one. A secret pick differs on purpose."""
        common = set.intersection(*({kind_of(c) for c in view.choices if c.act} for view in views))
        common &= among or common
        offered = [at for at, c in enumerate(views[0].choices) if kind_of(c) in common]
        offered = [at for at in offered if views[0].choices[at].label not in NEVER]
        if not offered:
            return []
        at = self.chance.choice([offered[0], *offered])
        if views[0].choices == views[-1].choices:
            is_pick = views[0].choices[at].verb == "Lock" and views[0].seat == self.holder
            return [at, (at == 0) * (views[0].choices[1].verb == "Lock") if is_pick else at]
        kind = kind_of(views[0].choices[at])
        return [[kind_of(c) for c in view.choices].index(kind) for view in views]

    def _sorts_for(self, prompt):
        usual = [Role.GOOD, Role.GOOD, Role.BAD] if self.game == "samsara" else [Kind.D20]
        return tuple(prompt.dice if prompt and prompt.dice else usual)

    def _dice(self, sorts, is_secret):
        """Secret dice land the other way up on the second kiosk."""
        faces = [self.chance.randrange(len(values_of(sort))) for sort in sorts]
        values = [values_of(sort)[face] for sort, face in zip(sorts, faces, strict=True)]
        others = [values_of(sort)[~face] for sort, face in zip(sorts, faces, strict=True)]
        self.thrown[tuple(sorted(values))] += 1
        self.tally["secret throws"] += is_secret
        return [words_of(sorts, values), words_of(sorts, others if is_secret else values)]

    def _wanted_of(self, seat):
        """The roll that the rules want of this seat, told from every earlier one."""
        table, done = self.first.table, Counter(type(each).__name__ for each in self.actions)
        match self.game:
            case "samsara":
                return table.scene, table.round_number, done["VoidRound"]
            case "contest":
                return table.contest and (
                    table.contests,
                    table.contest.actor.number,
                    done["Settle"],
                )
            case "karmaic":
                return done["CallFor"]
            case "unistat":
                return table.conflicts, done["RollAgain"]
        secret = seat == DIRECTOR and self.rolls_in_secret
        mine = [each for each in table.waiting(secret) if each.seat == seat]
        return secret, [(each.id, len(each.throws)) for each in mine[:1]]

    def _send_photo(self, seat, camera):
        if seat not in self.first.viewer.seats:
            return
        is_on_time, before = camera.meant_for == self._wanted_of(seat), len(self.actions)
        photos = zip(self.kiosks, self._dice(camera.sorts, camera.is_secret), strict=False)
        replies = [kiosk.photograph(seat, dice, camera.call) for kiosk, dice in photos]
        counted = [each for each in self.actions[before:] if hasattr(each, "source")]
        self.tally["late photos" if not is_on_time else "photos"] += camera.meant_for is not None
        assert len(counted) <= 1, self.story
        if camera.meant_for is not None:
            assert all(getattr(each, "seat", seat) == seat for each in counted), self.story
            assert is_on_time or not counted, f"a late photo counted. {self.story}"
            if self.game == "dice" and is_on_time:
                assert (replies[0], len(counted)) == (Answer.TAKEN, 1), f"it is lost. {self.story}"

    def _count(self, actions):
        """A hand may be read again and again, but is then still one hand."""
        for action in actions:
            is_as_read = getattr(action, "source", "") in ("camera", "photo")
            if is_as_read and type(action).__name__ != "Roll":
                self.counted[values := values_in(action)] += 1
                assert self.counted[values] <= self.thrown[values], f"counted twice. {self.story}"

    def _watch(self):
        journal = self.first.viewer.campaign.journal
        record = journal.record

        def recorded(action):
            outcome = record(action)
            self.actions.append(action)
            return outcome

        journal.record = recorded

    def _start(self):
        rigs = [each.rig for each in self.kiosks]
        self.kiosks = [Kiosk(each.folder.path) for each in self.kiosks]
        for kiosk, rig in zip(self.kiosks, rigs, strict=True):
            kiosk.rig._chance = rig._chance  # so that no later dice lie just as earlier ones did
        self._watch()

    def _have_parted(self):
        """The holder has acted on what they saw, so one press would now do different things."""

        def shape(kiosk):
            if self.holder not in kiosk.viewer.seats:
                return None
            own = kiosk.host.screen().private_to == kiosk.viewer.seats[self.holder]
            viewers = kiosk.viewer, kiosk.host.phones.guests.at(self.holder).viewer
            names = kiosk.phone(self.holder).view.name, own and kiosk.page
            return names, [each.navigator.depth for each in viewers]

        if self.trail[-1] not in ("press", "tap", "play_on"):
            return False
        return shape(self.kiosks[0]) != shape(self.kiosks[-1])

    def _make_alike(self):
        if len(self.kiosks) > 1:
            self.close()
            first, second = (each.folder.path for each in self.kiosks)
            shutil.rmtree(second)
            shutil.copytree(first, second)
            self.cameras.pop(self.holder, None)
            self._start()

    @property
    def story(self):
        return f"After {len(self.trail)} moves, ending {self.trail[-8:]}: {self.first.words}"

    def _seen_by_others(self, kiosk, with_records):
        viewer, screen = kiosk.viewer, kiosk.host.screen()
        others = [seat for seat in viewer.seats if seat != self.holder]
        seen = {
            "screen": None if screen.private_to == viewer.seats.get(self.holder) else screen,
            "lamps": viewer.navigator.lamps(),
            "table view": viewer.pages.board(viewer),
            "transcript": kiosk.told,
            "feed": kiosk.host.phones.sharing.log.after(0),
            **{f"phone {seat}": kiosk.phone(seat).sent | {"edition": ""} for seat in others},
        }
        if with_records:
            journal = viewer.campaign.journal
            seen["export"] = exchange.export(journal, False), chronicle.markdown(journal, False)
        return seen

    def _compare(self, with_records):
        if len(self.kiosks) > 1:
            first, second = (self._seen_by_others(each, with_records) for each in self.kiosks)
            self.tally["moves with a secret"] += self.first.table != self.kiosks[1].table
            leaks = [name for name in first if first[name] != second[name]]
            assert not leaks, f"A secret shows on: {leaks}. {self.story}"
