"""Posting to Discord, against a stand-in on this computer."""

import re
import time
from contextlib import closing

import pytest

from kiosk.devices.discord import MOST_CONTENT, Discord
from kiosk.storage import chronicle, exchange
from kiosk.storage.settings_file import SettingsError, load_settings
from rules.events import ShownDie, ShownRoll
from tests.hidden import SECRETS
from tests.kit import example_kiosk
from tests.pico import until
from tests.sharing import DiscordStandIn, dead_webhook


def roll(value, who="Ranger"):
    return ShownRoll(who, 1, (ShownDie(20, value),), "camera")


def kiosk_for(address, path):
    return example_kiosk("dice", path, settings=f'[discord]\nwebhook = " {address} "')


def test_public_rolls_are_posted_and_the_address_goes_nowhere(tmp_path, dicecup):
    with DiscordStandIn() as discord:
        table = kiosk_for(discord.address, tmp_path).play(SECRETS["dice"].scripts[0])
        table.play("choose Choose a roll\nchoose Ranger\nchoose Longbow\nroll d20:7 d20:16")
        assert discord.lines(2) == [
            "**The table** rolls: **3** [d8 3]",
            "**Ranger** rolls Longbow `2d20kh1+5`: **21** [d20 16, ~~d20 7~~, +5]",
        ]
        journal = table.play("menu\nchoose Share rolls\nexpect Discord on").viewer.campaign.journal
        said = [exchange.export(journal, True), chronicle.markdown(journal, True), table.words]
        table.host.close()
    assert discord.SECRET not in repr([*said, table.host.kiosk.settings])
    holders = {f.name for f in tmp_path.rglob("*") if f.is_file() and b"s3cret" in f.read_bytes()}
    assert holders == {"settings.toml", ".settings-last-good.toml"}


@pytest.mark.parametrize(
    "address",
    [
        "s3cret",
        "http://example.invalid/s3cret",
        "http://example.invalid/api/webhooks/1/s3cret",
        "https://a/ s3cret",
        "https://example.invalid/channels/1/s3cret",
        "https://example.invalid/api/webhooks/1",
    ],
)
def test_a_wrong_address_is_refused_without_being_quoted(tmp_path, address):
    (tmp_path / "settings.toml").write_text(f'[discord]\nwebhook = "{address}"')
    with pytest.raises(SettingsError, match="line 2: webhook should be") as refusal:
        load_settings(tmp_path)
    assert "s3cret" not in str(refusal.value)


def test_no_name_mentions_anyone_or_overfills_a_message():
    limited = 429, {}, '{"retry_after": 0.05}'
    with DiscordStandIn(limited) as discord, closing(Discord(discord.address)) as sender:
        names = ["@everyone <@123> <@&4> <#5>", "[a](https://b) **", *["🎲" * 2000] * 40]
        for name in names:
            sender.post(roll(1, name))
        lines = discord.lines(len(names))
    assert not re.search(r"@[\w&]|<#|\]\(|https://", "".join(lines))
    for message in discord.accepted:
        assert message["allowed_mentions"] == {"parse": []}
        assert len(message["content"].encode("utf-16-le")) <= 2 * MOST_CONTENT
    assert len(discord.accepted) < 10


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"Retry-After": "60"}, '{"retry_after": 0.2, "global": false}'),
        (429, {"Retry-After": "0.2"}, "<html>"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.2"}, ""),
    ],
)
def test_it_waits_as_long_as_it_is_told_and_loses_no_roll(answer):
    with (
        DiscordStandIn(answer) as discord,
        closing(Discord(discord.address, first_retry_seconds=0.01)) as sender,
    ):
        sender.post(roll(1))
        until(lambda: discord.requests)
        sender.post(roll(2))
        assert [line[-2] for line in discord.lines(2)] == ["1", "2"]
    assert discord.requests[1] - discord.requests[0] >= 0.2


def test_it_tries_again_after_an_outage_but_never_after_the_webhook_has_gone():
    answers = (502, {}, ""), (200, {}, ""), (400, {}, ""), (404, {}, "")
    with (
        DiscordStandIn(*answers) as discord,
        closing(Discord(discord.address, first_retry_seconds=0.01)) as sender,
    ):
        sender.post(roll(1))
        discord.lines(1)
        sender.post(roll(2))
        until(lambda: "HTTP 400" in sender.fault)
        sender.post(roll(3))
        until(lambda: "does not know this webhook" in sender.fault)
        sender.post(roll(4))
        time.sleep(0.05)
    assert (len(discord.requests), len(discord.accepted)) == (4, 1)


def test_play_goes_on_while_a_request_hangs(tmp_path):
    listener, address = dead_webhook()
    table = kiosk_for(address, tmp_path).play("roll d20:1\nclear")
    with listener, listener.accept()[0]:
        table.play("roll d20:2\nexpect Total 2")
        assert not table.host.phones.sharing.discord.fault  # its first request is still unanswered
    until(lambda: "cannot be reached" in table.host.phones.sharing.discord.fault)
    table.host.close()


def test_a_passing_block_loses_no_roll():
    blocked = 403, {}, '{"code": 40333}'
    with (
        DiscordStandIn(blocked, blocked) as discord,
        closing(Discord(discord.address, first_retry_seconds=0.01)) as sender,
    ):
        sender.post(roll(1))
        assert len(discord.lines(1)) == 1


def test_rolls_wait_through_a_restart_for_a_forums_webhook_to_be_put_right(tmp_path):
    with DiscordStandIn((400, {}, '{"code": 220001}')) as discord:
        table = kiosk_for(discord.address, tmp_path).play("roll d20:2\nclear")
        until(lambda: "thread_id" in table.host.phones.sharing.discord.fault)
        table.play("roll d20:3").host.close()
        again = kiosk_for(f"{discord.address}?thread_id=1", tmp_path)
        assert [line[-2] for line in discord.lines(2)] == ["2", "3"]
        until(lambda: not (tmp_path / "discord-queue.json").exists())
        again.host.close()
