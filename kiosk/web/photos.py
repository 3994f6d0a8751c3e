"""Takes a phone's photo to the reader, and what was read to the call that it names."""

import hashlib
from collections import deque
from dataclasses import dataclass
from functools import partial
from math import dist
from typing import TYPE_CHECKING, Any

from kiosk.core.viewer import Viewer
from kiosk.devices.photo_job import PhotoJob, PhotoResult
from kiosk.devices.photo_reader import PhotoReader
from kiosk.rolls import late
from kiosk.signals import Sighted
from kiosk.web.messages import Answer, PhonePhoto, Refused, Reply
from vision.kinds import Kind
from vision.reading import Problem, Reading

if TYPE_CHECKING:
    from kiosk.web.guest import Guest
    from kiosk.web.guests import Guests

_REMEMBERED = 500  # photos, of which only a digest and the places of the dice are held
_UNWANTED = "No dice are wanted from this phone now, so the photo was not used."
_TOO_LATE = "That roll is over, so the photo was not counted."
_REPEATED = "That photo has been sent before. Roll, and take a new one."


@dataclass(frozen=True)
class _Waiting:
    photo: PhonePhoto
    guest: "Guest"
    call: str


def _is_a_copy(first: Reading, second: Reading) -> bool:
    """Of a photo that was saved again. A lone die often lies where another did."""
    if len(first.dice) < 2 or first.faces != second.faces:
        return False
    return all(
        any(dist((die.x, die.y), (other.x, other.y)) < 0.1 * die.size for other in second.dice)
        for die in first.dice
    )


class Photos:
    """The photos that are being read. Each seat may have one at a time."""

    def __init__(self, reader: PhotoReader) -> None:
        self._reader = reader
        self._waiting: deque[_Waiting] = deque()
        self._used: deque[tuple[bytes, Reading]] = deque(maxlen=_REMEMBERED)

    def receive(self, photo: PhonePhoto, guest: "Guest", usual: frozenset[Kind]) -> Reply | None:
        """A refusal at once, or none if the reply must wait for the reader.

        The `usual` dice are looked for if the call is from before a restart.
        """
        kiosk = guest.viewer.kiosk
        if not kiosk.phones_may_roll:
            return Refused("This table has switched off dice from phones.")
        call = photo.call or (guest.dice_prompt.call if guest.dice_prompt else "")
        if not call:
            return Refused(_UNWANTED)
        if any(each.guest is guest for each in self._waiting):
            return Refused("Your last photo is still being read.")
        colours = {role.value: word for role, word in kiosk.colours.items()}
        self._waiting.append(_Waiting(photo, guest, call))
        kinds = guest.kinds_for(call) or usual
        self._reader.read(PhotoJob(photo.content, kinds, colours, kiosk.tray.lessons))
        return None

    def poll(self, now: float, guests: "Guests", kiosk_viewer: Viewer[Any]) -> bool:
        """Whether any photo has been read."""
        results = self._reader.poll(now)
        for result in results:
            waiting = self._waiting.popleft()
            is_seated = waiting.guest in guests
            reply = self._use(waiting, result, kiosk_viewer) if is_seated else Answer.REVOKED
            waiting.photo.reply.set_result(reply)
        return bool(results)

    def _use(self, waiting: _Waiting, seen: PhotoResult, kiosk_viewer: Viewer[Any]) -> Reply:
        guest = waiting.guest
        if not guest.viewer.kiosk.phones_may_roll:
            return Refused(_UNWANTED)
        if not isinstance(seen, Sighted):
            return Refused(f"That photo could not be read: {seen}.")
        reading, digest = seen.sighting.reading, hashlib.sha256(waiting.photo.content).digest()
        for problem in (Problem.TOO_MANY, Problem.DARK):
            if problem in reading.problems:
                return Refused(problem.advice)
        if not reading.dice:
            return Refused("No dice were found. Photograph them from above, in good light.")
        if any(digest == used or _is_a_copy(read, reading) for used, read in self._used):
            kiosk_viewer.notify(
                f"{guest.viewer.seats[guest.seat]} sent a photo that was used before."
            )
            return Refused(_REPEATED)
        prompt = guest.viewer.navigator.make_way_for(waiting.call)
        take = prompt.take if prompt else partial(late.keep_late, guest.viewer, waiting.call)
        if refusal := guest.run(partial(take, seen)):
            guest.viewer.notify("")
            return Refused(refusal)
        self._used.append((digest, reading))
        return Answer.TAKEN if prompt else Refused(_TOO_LATE)
