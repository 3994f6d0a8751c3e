"""A contest of more than two: targets, the order of turns, and joining midway."""

from functools import partial

from kiosk.core import acts
from kiosk.core.viewer import Viewer
from kiosk.games.contest.facts import checks_held, need_in_words, seat_of, short_name
from kiosk.ui.view import Act, Choice, View
from kiosk.ui.widgets import listing
from rules.chance import percent
from rules.contest.actions import sides as actions
from rules.contest.actions.approaches import before_the_roll
from rules.contest.contestants import Contestant
from rules.contest.events.contests import in_a_list
from rules.contest.table import Table
from rules.contest.targets import Attack, attack, best_targets
from rules.refusal import require


def average_checks(roll: Attack) -> str:
    return f"deals {float(roll.dealt):.1f}, takes {float(roll.taken):.1f}"


def target_choices(viewer: Viewer[Table], chooser: Contestant) -> list[Choice]:
    """If there is a choice of targets: the list, and the best one unless it is theirs already."""
    table, contest, number = viewer.table, viewer.table.current(), chooser.number
    if len(contest.opponents_of(chooser)) < 2:
        return []
    best, present = best_targets(table, chooser), contest.with_turn(number).opponent
    detail = short_name(table, present) + (", the best" if present in best else "")
    listed = Choice("Target", acts.opens(viewer, _targets, number), detail=detail)
    if not best or present in best:
        return [listed]
    turn = Choice(
        f"Attack {short_name(table, best[0])} instead",
        partial(viewer.do, actions.ChooseTarget(number, best[0].number)),
        detail=f"best, {need_in_words(table.margin(chooser, best[0]))}",
        starred=True,
    )
    return [listed, turn]


def _targets(viewer: Viewer[Table], number: int) -> View:
    table, contest = viewer.table, before_the_roll(viewer.table)
    chooser = contest.contestant(number)
    require(not chooser.out, "They are out of the contest.")
    best = best_targets(table, chooser)

    def line(target: Contestant) -> Choice:
        roll, needed = attack(table, chooser, target), need_in_words(table.margin(chooser, target))
        beats = percent(roll.deals_at_least(table.endurance(target)))
        return Choice(
            table.name_of(target),
            acts.begins(viewer, actions.ChooseTarget(number, target.number)),
            detail=f"{needed}, succeeds {percent(roll.succeeds)}",
            note=f"Holds {checks_held(table, target)}. On average a roll {average_checks(roll)}. "
            f"Its chance to put them out is {beats}.",
            starred=target in best,
            seat=seat_of(table, target),
        )

    targets = sorted(contest.opponents_of(chooser), key=lambda each: each not in best)
    prompt = "The star is on the most dangerous. The weak hurt themselves when they fail."
    return listing("targets", f"{table.name_of(chooser)} attacks", map(line, targets), prompt)


def _turn_order(viewer: Viewer[Table], *chosen: int) -> View:
    table, contest = viewer.table, before_the_roll(viewer.table)
    rest = [each for each in contest.from_now if each.number not in chosen]

    def sets(*first: int) -> Act:
        later = (each.number for each in rest if each.number not in first)
        return acts.begins(viewer, actions.SetTurnOrder((*first, *later)))

    def goes_next(number: int) -> Act:
        if len(rest) <= 2:
            return sets(*chosen, number)
        return acts.opens(viewer, _turn_order, *chosen, number)

    choices = [
        Choice(table.name_of(each), goes_next(each.number), seat=seat_of(table, each))
        for each in rest
    ]
    if not chosen:
        return listing("turn-order", "The order of turns", choices, "Who acts now?")
    so_far = ", ".join(table.character(number).name for number in chosen)
    choices.insert(0, Choice("The rest as they are", sets(*chosen)))
    return listing("turn-order", "The order of turns", choices, f"{so_far}, and then who?")


def joining(viewer: Viewer[Table], number: int) -> View:
    table, contest = viewer.table, before_the_roll(viewer.table)
    require(number not in contest.numbers, "They are already in this contest.")
    sides: dict[int, list[Contestant]] = {}
    for each in contest.still_in:
        sides.setdefault(each.side, []).append(each)
    choices = [
        Choice(
            f"With {in_a_list([table.name_of(each) for each in side])}",
            acts.begins(viewer, actions.JoinContest(number, side[0].number)),
            seat=seat_of(table, side[0]),
        )
        for side in sides.values()
    ]
    choices.append(
        Choice("Against everyone", acts.begins(viewer, actions.JoinContest(number, None)))
    )
    title = f"{table.character(number).name} joins"
    return listing("joining-side", title, choices, "On which side? They go last in the order.")


def may_join(table: Table, number: int) -> bool:
    contest = table.contest
    if contest is None or not contest.full or contest.die or contest.beaten:
        return False
    return number not in contest.numbers and table.character(number).can_contest


def _who_joins(viewer: Viewer[Table]) -> View:
    before_the_roll(viewer.table)
    choices = (
        Choice(who.name, acts.opens(viewer, joining, who.number), seat=who.seat)
        for who in viewer.table.characters
        if may_join(viewer.table, who.number)
    )
    prompt = "Everyone keeps their checks. For someone new, use Characters in the menu."
    return listing("who-joins", "Who joins?", choices, prompt)


def standings(table: Table) -> tuple[Choice, ...]:
    """Everyone's checks, in the order of their turns."""
    contest = table.current()
    return tuple(
        Choice(
            table.name_of(each),
            detail=checks_held(table, each),
            note=f"Effect {each.effect}" if each.effect > 1 else "",
            starred=each == contest.actor and not contest.beaten,
            seat=seat_of(table, each),
        )
        for each in contest.contestants
    )


def _everyone(viewer: Viewer[Table]) -> View:
    return listing("standings", "Everyone's checks", standings(viewer.table))


def game_masters_choices(viewer: Viewer[Table]) -> list[Choice]:
    table, contest = viewer.table, viewer.table.current()
    choices = [Choice("Someone joins", acts.opens(viewer, _who_joins))] if contest.full else []
    if contest.others:
        choices += [
            Choice("The order of turns", acts.guarded(viewer, acts.opens(viewer, _turn_order))),
            Choice("Everyone's checks", acts.opens(viewer, _everyone)),
        ]
    choices += [
        Choice(
            f"{table.name_of(each)} plays on",
            acts.guarded(viewer, acts.does(viewer, actions.BringBack(each.number))),
        )
        for each in contest.contestants
        if each.out and not table.is_wiped_out(each)
    ]
    return choices
