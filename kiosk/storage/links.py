"""Whether the phones are served, and which link opens which seat. Only digests are kept."""

import hashlib
import secrets
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from kiosk.storage.files import write_whole


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class _Stored(BaseModel):
    format: Literal[1] = 1
    serving: bool = False
    campaigns: dict[int, dict[int, str]] = {}


class Links:
    """The phones' links, as they are kept between runs."""

    def __init__(self, path: Path) -> None:
        """A damaged file opens no seat."""
        self._path, self._stored = path, _Stored()
        with suppress(OSError, ValidationError):
            self._stored = _Stored.model_validate_json(path.read_bytes())

    @property
    def serving(self) -> bool:
        return self._stored.serving

    def switch(self, serving: bool) -> None:
        self._keep(serving=serving)

    def digests(self, campaign: int) -> dict[int, str]:
        return self._stored.campaigns.get(campaign, {})

    def issue(self, campaign: int, seat: int) -> str:
        """A token, in place of any that the seat had."""
        token = secrets.token_urlsafe(16)
        self._set(campaign, self.digests(campaign) | {seat: digest_of(token)})
        return token

    def keep_only(self, campaign: int, seats: Container[int]) -> None:
        held = self.digests(campaign)
        if (kept := {seat: held[seat] for seat in held if seat in seats}) != held:
            self._set(campaign, kept)

    def _set(self, campaign: int, digests: dict[int, str]) -> None:
        self._keep(campaigns=self._stored.campaigns | {campaign: digests})

    def _keep(self, **changes: object) -> None:
        """Even on a full disk, a revoked link stops working at once."""
        self._stored = self._stored.model_copy(update=changes)
        write_whole(self._path, self._stored.model_dump_json().encode())
