"""What the table has chosen for its phones, and which link opens whose seat."""

import hashlib
import secrets
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from kiosk.storage.notes import Note
from kiosk.storage.small_file import DamagedFileError, SmallFile

Switch = Literal["serving", "joining", "photos"]
BySeat = dict[int, str]
_BY_SEAT = TypeAdapter(BySeat)


def new_token() -> str:
    return secrets.token_urlsafe(16)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class CharacterKeys:
    """A random key for each seated character, kept in the campaign's own file.

    Campaigns' numbers and seats are used again. A key never is, so a link is bound to one.
    """

    def __init__(self, campaign_file: Path) -> None:
        self._note = Note(campaign_file, "characters", _BY_SEAT, {})

    @property
    def by_seat(self) -> Mapping[int, str]:
        return self._note.value

    def keep_only(self, seats: Collection[int]) -> None:
        self._note.hold({seat: key for seat, key in self.by_seat.items() if seat in seats})

    def give(self, seats: Collection[int]) -> None:
        self._note.keep({seat: self.by_seat.get(seat) or new_token() for seat in seats})


class _Stored(BaseModel):
    format: Literal[1] = 1
    serving: bool = False
    joining: bool = True
    photos: bool = True
    campaigns: dict[int, BySeat] = {}  # the digest of each link's token
    characters: dict[int, BySeat] = {}  # the key of its character, which the first release lacked


class Links:
    """The file `phones.json`. It keeps a digest of each link, and never the link."""

    def __init__(self, folder: Path) -> None:
        """A damaged file opens no seat, and lets nobody join."""
        path, self.fault = folder / "phones.json", ""
        self._file = SmallFile(path, _Stored.model_validate_json, _Stored.model_dump_json)
        try:
            self._stored = self._file.read() or _Stored()
        except DamagedFileError as damage:
            self._stored = _Stored(joining=False)
            self.fault = f"{damage}, so no link works and joining is closed. See Phones."
        if "joining" not in self._stored.model_fields_set and any(self._stored.campaigns.values()):
            self._stored.joining = False  # this table chose phones when only a link gave a seat

    def is_on(self, switch: Switch) -> bool:
        return bool(getattr(self._stored, switch))

    def switch(self, switch: Switch, on: bool) -> None:
        self._keep({switch: on}, gives_access=on)

    def digests(self, campaign: int) -> BySeat:
        return self._stored.campaigns.get(campaign, {})

    def opening(self, campaign: int, keys: Mapping[int, str]) -> BySeat:
        """The links to these characters. One that has no key yet is bound to its seat's."""
        bound = self._stored.characters.get(campaign, keys)
        return {
            seat: digest
            for seat, digest in self.digests(campaign).items()
            if seat in keys and bound.get(seat) == keys[seat]
        }

    def add(self, campaign: int, seat: int, digest: str, keys: Mapping[int, str]) -> None:
        """In place of any link that the seat had."""
        self._set(campaign, self.opening(campaign, keys) | {seat: digest}, keys, gives_access=True)

    def keep_only(self, campaign: int, keys: Mapping[int, str]) -> None:
        kept = self.opening(campaign, keys)
        if kept != self.digests(campaign) or (kept and campaign not in self._stored.characters):
            self._set(campaign, kept, keys)

    @property
    def campaigns(self) -> list[int]:
        return list(self._stored.campaigns)

    def forget_unbound(self, campaign: int) -> None:
        """Before its file is replaced: links with no key cannot tell whether it is the same."""
        if self.digests(campaign) and campaign not in self._stored.characters:
            self._set(campaign, {}, {})

    def _set(
        self, campaign: int, digests: BySeat, keys: Mapping[int, str], *, gives_access: bool = False
    ) -> None:
        bound = {seat: keys[seat] for seat in digests}
        changes = {
            "campaigns": self._stored.campaigns | {campaign: digests},
            "characters": self._stored.characters | {campaign: bound},
        }
        self._keep(changes, gives_access=gives_access)

    def _keep(self, changes: Mapping[str, object], *, gives_access: bool) -> None:
        stored = self._stored.model_copy(update=changes)
        (self._file.write if gives_access else self._file.write_even_if_full)(stored)
        self._stored, self.fault = stored, ""
