import time
from itertools import combinations_with_replacement

from kiosk.devices.solver import BackgroundSolver, ImmediateSolver
from rules.dice import Pool, spell
from rules.samsara.actions.characters import SetAim
from rules.samsara.actions.pushing import Push, TakeDamage
from rules.samsara.actions.scenes import AgreeAim
from rules.samsara.advice import questions
from rules.samsara.advice.bid_question import BidQuestion
from rules.samsara.advice.seen import Seen
from rules.samsara.advice.situation import Situation
from rules.samsara.characters import Aim, Intent
from rules.samsara.view import private_view, public_view
from tests.games import die, play, revealed, scene
from tests.kit import BID, FIRST_HAND, TWO_PLAYERS

ALONE = "ok\nchoose 3 good\nchoose Everyone\nchoose Begin\nright 4\nok\n"


def starred(table):
    return next(choice for choice in table.viewer.screen().view.choices if choice.starred)


def note(table):
    screen = table.viewer.screen()
    return screen.view.choices[screen.selected].note


def after_the_reveal(ally="g6 g4 g2 g1 b4 t3 t1", director="t6 t5 t5 t3 t2 t1"):
    own = "g6 g4 g2 b4 b1: g4 b4"
    return revealed(scene(["3/2", "4/1/2"], 6), own, f"{ally}: g6 g4", f"{director}: t6 t5")


class SlowSolver(ImmediateSolver):
    ready = False

    def answer(self, problem):
        return super().answer(problem) if self.ready else None


def test_intent_is_private_and_remembered(kiosk):
    table = kiosk(TWO_PLAYERS + "roll g5 g5 g1 b6 b2\npeek")
    assert starred(table).label == "Mixed 11"
    told = list(table.told)
    table.play("choose My aim\nchoose Win with\nexpect a good bid\nchoose Done")
    assert (starred(table).label, table.told) == ("Good 10", told)
    assert starred(kiosk("peek")).label == "Good 10"


def test_a_draw_from_a_mix_survives_a_restart(kiosk):
    table = kiosk(
        ALONE + "menu\nchoose Players\nok\nchoose Aim\npeek\nchoose Caution\nrelease\nmenu\nback"
    )
    viewer = table.viewer

    def is_mixed(hand):
        table.play(f"menu\nback\nroll {hand}\npeek")
        if viewer.adviser.on_bids(viewer.public, 1, viewer.private(1)).suggested.play < 0.99:
            return True
        table.play("release\nmenu\nchoose Void\nchoose Void")
        return False

    values = combinations_with_replacement(range(6, 0, -1), 3)
    assert any(is_mixed(f"g{a} g{b} g{c} b1 b1") for a, b, c in values)
    assert starred(kiosk("peek")) == starred(table)


def test_the_private_screen_is_a_choice_of_three_stories(at):
    view = at(scene(["3/2"] * 4, 6), "roll g6 g3 g3 b4 b2\npeek").viewer.screen().view
    cards = [choice for choice in view.choices if choice.chance is not None]
    assert [card.label for card in cards] == ["Good 9", "Mixed 10", "Bad 6"]
    assert [card.starred for card in cards] == [False, True, False]
    assert cards[1].chance > cards[0].chance > cards[2].chance
    assert all(card.detail and len(card.spare) == 3 and "%" not in card.note for card in cards)


def test_a_starred_bad_bid_is_said_to_mean_harm(at):
    assert "harm" in note(at(scene(["1/4", "3/2"], 4), "roll g1 b6 b6 b2 b1\npeek"))


def test_the_screen_never_waits_and_a_late_optimum_leaves_the_selection_alone(kiosk):
    solver = SlowSolver()
    table = kiosk(TWO_PLAYERS + FIRST_HAND + "peek\nexpect to narrate\nright", solver=solver)
    solver.ready = True
    table.host.kiosk.revision.advance()
    assert spell(table.play("ok").table.hand_of(1).bid) == "b4 b2"


def test_advice_can_be_switched_off(kiosk):
    table = kiosk(TWO_PLAYERS + "menu\nchoose Advice\nback\n" + FIRST_HAND + "peek")
    assert "%" not in table.words
    assert spell(table.play("choose g3 g1").table.hand_of(1).bid) == "g3 g1"


def test_the_director_sees_what_a_pool_does_to_each_player(kiosk):
    table = kiosk(
        "ok\nchoose 3 good\nchoose Everyone\nchoose Begin\nexpect 2 trouble dice\n"
        "expect Player 1 wins 87%"
    )
    assert "wins 87%" not in table.play("right 3").words


def test_the_solver_process_solves_what_is_prepared():
    solver, problem = BackgroundSolver(), BidQuestion(Situation(Pool(4, 1), 3))
    try:
        solver.prepare([problem])
        assert solver.answer(problem) is None
        deadline = time.monotonic() + 60
        while not solver.poll(time.monotonic()) and time.monotonic() < deadline:
            time.sleep(0.02)
        assert round(solver.answer(problem).value, 5) == 0.64178
    finally:
        solver.stop()


def test_a_player_who_plays_for_the_party_may_be_told_to_keep_a_die_to_block(at):
    table = at(scene(["3/2", "4/1/2", "2/3"], 7), "menu\nchoose The party's aim\nchoose Play for")
    table.play("choose Done\nback\nroll g6 g4 g2 b3 b1\npeek")
    assert starred(table).spare[0].value == 6 and "keep your 6" in note(table)
    on_the_phone = next(choice for choice in table.phone(1).view.choices if choice.starred)
    assert on_the_phone.note == note(table)
    assert spell(table.play("choose Good 10").table.hand_of(1).bid) == "g6 g4"


def test_the_party_agrees_an_aim_in_public_and_a_player_may_keep_their_own(kiosk):
    table = kiosk(TWO_PLAYERS + "menu\nchoose The party's aim\nchoose Win with\nchoose Done\nback")
    assert table.told[-1] == "The party aims for a good bid, steady."
    assert starred(table.play("roll g5 g5 g1 b6 b2\npeek")).label == "Good 10"
    table.play("choose My aim" + "\nchoose Win with" * 3 + "\nexpect any bid\nchoose Done")
    assert starred(kiosk("peek")).label == starred(table).label == "Mixed 11"
    assert table.told[-1] != "The party aims for any bid, steady."
    table.play("choose My aim\nchoose Follow the party\nchoose Done")
    assert starred(table).label == "Good 10"


def test_no_seats_question_depends_on_anothers_private_aim():
    table = play(scene(["3/2", "4/1"], 5), AgreeAim(Aim(Intent.GOOD)))
    changed = play(table, SetAim(2, Aim(Intent.BAD, 1.0)))
    differ = [
        seat for seat in (0, 1, 2) if private_view(table, seat) != private_view(changed, seat)
    ]
    assert differ == [2]


def test_no_push_question_depends_on_anothers_spare_dice():
    def asked(table):
        public = public_view(table := play(table, Push(0, die("t3"), 2)))
        own = questions.of_player(public, 1, private_view(table, 1))
        return own, questions.of_director(public, private_view(table, 0))

    other_ally = asked(after_the_reveal(ally="g6 g4 g6 g6 b6 t1 t1"))
    assert asked(after_the_reveal()) == other_ally
    assert asked(after_the_reveal(director="t6 t5 t3 t1 t1 t1"))[0] == other_ally[0]


def test_a_question_counts_what_was_pushed_and_what_was_handed_over():
    table = play(after_the_reveal(), TakeDamage(2), Push(0, die("t3"), 1))
    question = questions.of_player(public_view(table), 1, private_view(table, 1))
    assert question.director == Seen(6, (5, 6), pushed=(3,), handed_over=1)
    assert (question.next_round.director, dict(question.next_round.pools)[2]) == (5, Pool(4, 1, 3))


def test_pushes_and_counters_are_advised(at):
    table = at(after_the_reveal())
    table.play("wait 3\nok\nchoose Director pushes")
    assert starred(table).label == "At Player 2"
    assert "succumb next round goes from 9% to 19%" in starred(table).note
    table.play("choose At Player 2\npeek\nexpect The 5 is your surest\nexpect the pool falls to 5")
    assert starred(table).note.startswith("It wounds 55% of the time.")
    table.play("choose t3\nrelease\nchoose Player 1 counters\npeek\nexpect Counter it")
    assert starred(table).dice[0].value == 6
    assert "The risk of a later wound rises from 46% to 78%" in note(table)
    assert "An ally can counter 70% of the time" in note(table.play("right"))


def test_the_pool_page_shows_the_partys_prospects_and_exact_odds_meanwhile(at):
    solver = SlowSolver()
    party = scene(["3/2/3", "4/1/2", "2/3", "1/4"], 10)
    table = at(party, "menu\nchoose Director's dice\nexpect The party wins 85%", solver=solver)
    assert ("succumbs 19%" in table.words, "damage" in table.words) == (True, False)
    solver.ready = True
    table.play("right\nleft\nexpect 2.0 damage a round\nexpect even 11")
    assert "2.0 damage a round" in table.phone(0).choose("Menu", "Director's dice").sent["page"]


def test_pushes_are_advised_when_others_bid_at_the_table(kiosk):
    table = kiosk(
        TWO_PLAYERS + "roll t6 t6 t5 t2\n" + BID + "hold ok\nseat 0\nseat 0\nseat 1\npeek"
    )
    question = questions.of_director(table.viewer.public, table.viewer.private(0))
    assert question.players == (Seen(5), Seen(5))
    assert starred(table).note.startswith("It wounds")


def test_a_phone_stars_taking_the_die_when_a_frailer_ally_needs_the_counter(at):
    hands = "g5 g5 g6: g5 g5", "g2 g2 t1 t1: g2 g2", "t6 t5 t4 t3: t6 t5"
    frail = revealed(scene(["3/0", "2/0/2"], 4), *hands)
    phone = at(play(frail, Push(0, die("t3"), 1))).phone(1)
    assert "save it for a worse wound" in phone.words
    assert [choice.label for choice in phone.view.choices if choice.starred] == ["Take the die"]
