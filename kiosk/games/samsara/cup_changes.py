"""A cup that does not hold its pool tells what happened at the table. One answer puts it right."""

from collections.abc import Callable
from functools import partial

from kiosk.core import acts
from kiosk.games.samsara.viewer import SamsaraViewer
from kiosk.ui.view import Choice
from rules.campaign import DIRECTOR
from rules.dice import Role, count_dice
from rules.ids import Id
from rules.samsara.actions.from_the_cup import ChangeAsRolled, ConfirmAsExplained, HandOverAsRolled
from rules.samsara.characters import Deed
from rules.samsara.pool_changes import PoolChange, change_between
from rules.samsara.view import PublicView, SeatView, Stage


def misdeeds(who: SeatView) -> list[Deed]:
    """One of each that reads differently."""
    return list(dict.fromkeys(deed for deed in who.deeds if deed.role is Role.BAD))


def _change(who: SeatView) -> PoolChange | None:
    return change_between(who.pool, who.seen) if who.pool and who.seen else None


def _in_words(change: PoolChange) -> str:
    parts = (
        change.damage and f"took {change.damage} damage",
        change.healed and f"healed {change.healed} damage",
        change.good and f"earned {count_dice(change.good, 'good')}",
        change.bad and f"earned {count_dice(change.bad, 'bad')}",
        change.atoned and "atoned",
    )
    return " and ".join(part for part in parts if part)


def _short_by(public: PublicView) -> int:
    """How many of the Director's dice may have become damage. None has before the first round."""
    director = public.at(DIRECTOR)
    pool, seen = director.pool, director.seen
    if not (pool and seen) or seen.size != seen.trouble or public.round_number == 1:
        return 0
    return max(pool.size - seen.size, 0)


def question(viewer: SamsaraViewer, seat: int) -> str:
    """Nothing, unless the rules can explain the cup. It rests on counts alone."""
    who = viewer.public.at(seat)
    if seat != DIRECTOR:
        return f"{who.name} {_in_words(change)}?" if (change := _change(who)) else ""
    if short := _short_by(viewer.public):
        return f"The Director dealt {short} damage?"
    is_new_count = who.seen and who.seen != who.pool and who.seen.size == who.seen.trouble
    return f"The Director now has {count_dice(who.seen.size)}?" if is_new_count and who.seen else ""


def _players_answers(
    viewer: SamsaraViewer, who: SeatView, then: Callable[[], None]
) -> list[Choice]:
    if not (who.seen and (change := _change(who))):
        return []

    def do(action: ChangeAsRolled) -> None:
        if change.needs_approval:
            viewer.announce(action)
        else:
            viewer.notify(" ".join(viewer.do(action).told))
        then()

    def answer(action: ChangeAsRolled, deed: str = "") -> Choice:
        label, act = f"Yes: {_in_words(change)}", partial(do, action)
        if not change.needs_approval:
            return Choice(label, act, verb="Yes")
        note, id_ = "The Director must approve it.", action.misdeed.id if action.misdeed else ""
        return Choice(
            label, acts.approved(viewer, act), detail=deed, note=note, verb="Approved", id=id_
        )

    if not change.atoned:
        return [answer(ChangeAsRolled(who.seat, who.seen))]
    return [answer(ChangeAsRolled(who.seat, who.seen, Id(d.id)), d.text) for d in misdeeds(who)]


def _directors_answers(viewer: SamsaraViewer, then: Callable[[], None]) -> list[Choice]:
    public = viewer.public
    seen, short = public.at(DIRECTOR).seen, _short_by(public)
    if not (seen and short):
        return []

    def hand_over(taker: int | None) -> None:
        viewer.announce(HandOverAsRolled(seen.size, taker))
        then()

    def may_have_it(who: SeatView) -> bool:
        """A cup that has been read has shown whether it does."""
        change = _change(who)
        is_unread = who.stage in (Stage.TO_ROLL, Stage.SUCCUMBED, Stage.OUT)
        return bool(who.pool and (is_unread or (change and change.damage == short)))

    takers = [who for who in public.players if may_have_it(who)]
    named = [
        Choice(f"Yes: to {who.name}", partial(hand_over, who.seat), verb="Yes", seat=who.seat)
        for who in sorted(takers, key=lambda who: not who.seen)
    ]
    later = Choice("Yes: their cups will say to whom", partial(hand_over, None), verb="Yes")
    is_known = len(takers) == 1 or any(who.seen for who in takers)
    return [*named, later] if is_known else [later, *named]


def answers(viewer: SamsaraViewer, seat: int, is_sure: Callable[[int], bool]) -> list[Choice]:
    """The likeliest story first. `is_sure` says whose dice were read beyond doubt."""

    def confirm_the_others() -> None:
        for who in viewer.public.seats:
            if who.stage is Stage.TO_CONFIRM and who.seen == who.pool and is_sure(who.seat):
                viewer.do(ConfirmAsExplained(who.seat))

    if seat == DIRECTOR:
        return _directors_answers(viewer, confirm_the_others)
    return _players_answers(viewer, viewer.public.at(seat), confirm_the_others)
