"""Dealing spots to order, and what is remembered of the answers."""

from datetime import UTC, date, datetime, time, timedelta
from random import Random

import fsrs
import numpy as np
import pytest

import badugi as bg
from badugi import coach
from badugi.coach.drill_cards import LeakCard, SpotCard, decode_card
from badugi.coach.drill_filters import LEAKS, TOPICS, SpotFilter
from badugi.coach.drill_progress import Progress, spot_rating
from badugi.coach.drills import REAL, chance_to_err, drill
from badugi.coach.fitting_hands import fitting_hands
from badugi.coach.guidance import guidance
from badugi.coach.spot_kinds import spot_kind
from badugi.game.events import Acted, action_of
from badugi.game.moves import Move, MoveKind
from badugi.game.replaying import replay
from badugi.hands.draws import dealt_odds
from badugi.policy.protocol import action_for
from badugi.words.positions import position_names
from tests.coach.spots import OTHERS, turn

DAY, FIRST = timedelta(days=1), date(2026, 3, 1)


def mix_of(view):
    """The actions that the strategy has with the hand, and their chances."""
    outlook = guidance(view).outlook
    chances = outlook.mix[bg.evaluate(view.hand).place - 1]
    return {action_for(view, move): it for move, it in zip(outlook.moves, chances, strict=True)}


def check_spot(view):
    """The strategy would have played these cards so, and answers can be right and wrong."""
    for at, event in enumerate(view.events):
        if isinstance(event, Acted) and event.seat == view.seat:
            assert mix_of(replay(view.events[:at]).view(view.seat))[action_of(event)] > 0
    verdicts = {coach.grade(view, action, effort="quick").verdict for action in mix_of(view)}
    assert verdicts & {"best", "fine"}
    assert verdicts - {"best", "fine"}


@pytest.mark.parametrize("topic", TOPICS)
def test_a_spot_is_a_real_decision_of_its_topic_and_its_history_fits_its_cards(topic):
    view = drill(SpotFilter(topic=topic, players=3), 1)
    kind = spot_kind(view, guidance(view).outlook)
    assert kind == topic or (kind, topic) == ("drawing", "snowing")
    check_spot(view)


def test_every_filter_holds_and_a_seed_gives_one_spot():
    wanted = SpotFilter(topic="middle", players=8, limit="pot", stack=40, position="utg", in_pot=3)
    view = drill(wanted, 1)
    assert (position_names(8)[view.seat], sum(view.live)) == ("UTG", 3)
    assert (view.started.stacks, view.rules.limit) == ((80,) * 8, "pot")
    assert view.round in (2, 3)
    assert not view.drawing
    assert drill.__wrapped__(wanted, 1) == view


@pytest.mark.parametrize("limit", ["half-pot", "none"])
def test_there_is_an_opening_spot_heads_up_where_the_borders_are_all_mixed(limit):
    check_spot(drill(SpotFilter(topic="opening", players=2, limit=limit), 1))


def test_nobody_is_asked_whether_to_break_a_five():
    assert chance_to_err(turn(["5s 4h 3d 2c", *OTHERS[:2]], "f r c", stacks=[200] * 3)) < REAL
    hands = [drill(SpotFilter(topic="breaking", players=3), seed).hand for seed in range(4)]
    assert all(bg.evaluate(hand) < bg.evaluate("6s 5h 4d 3c") for hand in hands)


def test_a_leaks_deed_is_always_open_and_mostly_wrong():
    views = [drill(SpotFilter(leak="opening-call"), seed) for seed in range(12)]
    limps = [mix_of(view)[bg.Call()] for view in views]
    assert sum(chance == 0 for chance in limps) >= 7


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ({"position": "UTG"}, "no position called 'UTG'"),
        ({"topic": "defending", "position": "Cutoff"}, "only the blinds"),
        ({"players": 3, "in_pot": 4}, "2 to 3 players"),
        ({"stack": 0}, "3 to 500"),
        ({"leak": "unseen-bet-bet"}, "no drill for a leak"),
        ({"topic": "opening", "position": "Lojack", "in_pot": 2}, "loosen the filters"),
    ],
)
def test_a_filter_that_nothing_fits_is_refused(wanted, reason):
    with pytest.raises(bg.BadugiError, match=reason):
        drill(SpotFilter(**wanted), 1)


def test_hands_are_sampled_as_often_as_they_would_have_played_so():
    """Badugis raise ten times as often as the rest do, and then everything stands pat."""
    is_badugi = np.arange(1092) < 715
    chances = np.where(is_badugi, 1, 0.1)
    moves = [(Move(MoveKind.RAISE, 4), chances), (Move(MoveKind.DRAW, 0), np.ones(1092))]
    random = Random(1)
    rows = [story.row for _ in range(8) for story in fitting_hands(moves, random)]
    exact = (dealt_odds() * chances)[is_badugi].sum() / (dealt_odds() @ chances)
    assert is_badugi[rows].mean() == pytest.approx(exact, abs=0.06)


@pytest.mark.slow
def test_every_leak_has_a_drill():
    for leak in LEAKS:
        check_spot(drill(SpotFilter(leak=leak), 1))


def test_a_stored_card_is_scheduled_as_the_library_does_in_one_sitting():
    view = drill(SpotFilter(topic="opening"), 1)
    card, plain, gaps = SpotCard.of(view, FIRST), fsrs.Card(), []
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    for is_right in (False, True, True, True, False, True):
        today = card.due
        card.answer(is_right, today)
        card = decode_card(card.model_dump_json().encode())
        rating = fsrs.Rating.Good if is_right else fsrs.Rating.Again
        plain, _ = scheduler.review_card(plain, rating, datetime.combine(today, time(), UTC))
        assert card.due == plain.due.date()
        gaps.append((card.due - today).days)
    assert 1 == gaps[0] < gaps[1] < gaps[2] < gaps[3] > gaps[4]
    assert card.view() == view


def test_a_leak_is_reviewed_by_a_whole_set():
    def after(answers):
        card = LeakCard(due=FIRST, key="opening-call", players=6, limit="fixed", stack=100)
        for is_right in answers:
            card.answer(is_right, max(card.due, FIRST))
        return (card.due - FIRST).days

    assert after([True] * 4) == 0
    assert after([False] * 5) == 1 < after([True] * 5) == after([True] * 9) < after([True] * 10)


def test_a_streak_counts_days():
    progress = Progress()
    for days, streak in [(0, 1), (0, 1), (1, 2), (0, 2), (2, 3), (4, 1)]:
        progress.count("opening", True, FIRST + days * DAY)
        assert progress.streak == streak
    assert [progress.streak_on(FIRST + days * DAY) for days in (5, 6)] == [1, 0]
    assert progress.best_streak == 3


@pytest.mark.parametrize(("care", "rating"), [(0.25, 1259), (1, 1500), (10, 1900)])
def test_a_rating_finds_its_level(care, rating):
    """The player's odds of being right are `care` times those of the rough strategy."""
    random, progress, seen = Random(1), Progress(), []
    for _ in range(2000):
        errs = random.uniform(0.15, 0.8)
        odds = care * (1 - errs) / errs
        progress.rate(spot_rating(errs), random.random() < odds / (1 + odds))
        seen.append(progress.rating)
    assert np.mean(seen[200:]) == pytest.approx(rating, abs=30)


@pytest.mark.parametrize(
    "days", [[(1, 2, 3), (4, 5)], [(1, 2), (4, 5)], [(1, 2, 3, 4), (3,)], [(2,), ()]]
)
def test_progress_on_two_devices_joins_as_if_it_were_on_one(days):
    def answered(*numbers):
        progress = Progress()
        for number in sorted(numbers):
            progress.rate(1500, True)
            progress.count("opening", True, date(2026, 3, number))
        return progress

    first, second, whole = answered(*days[0]), answered(*days[1]), answered(*days[0], *days[1])
    for joined in (first.joined_with(second), second.joined_with(first)):
        assert (joined.streak, joined.best_streak) == (whole.streak, whole.best_streak)
        assert (joined.topics, joined.rated) == (whole.topics, whole.rated)
        assert [*joined.days] == [*whole.days]
        assert min(first.rating, second.rating) <= joined.rating <= max(first.rating, second.rating)
