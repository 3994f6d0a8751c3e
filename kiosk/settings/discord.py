"""The setting that sends rolls to Discord."""

import re

from pydantic import Field, field_validator

from kiosk.tomlfile import Section

# Plain HTTP would show the address to the network, so it is for a stand-in on this computer alone.
_ORIGIN = r"https://[a-z0-9.-]+|http://(127\.0\.0\.1|localhost)"
# A link to a channel, or an invitation, is easily copied in its place.
_PATH = r"/api/(v[0-9]+/)?webhooks/[0-9]+/[!-~]{1,300}"
_WEBHOOK = re.compile(rf"({_ORIGIN})(:[0-9]{{1,5}})?{_PATH}", re.IGNORECASE)


class Discord(Section):
    """Every public roll can be posted to a Discord channel. Keep its address to yourself."""

    webhook: str = Field("", repr=False, description="A channel's webhook URL, or nothing.")

    @field_validator("webhook")
    @classmethod
    def _is_a_webhook(cls, given: str) -> str:
        address = given.strip()
        if address and not _WEBHOOK.fullmatch(address):
            raise ValueError("should be the whole https address that Copy Webhook URL gives")
        return address
