import json
from itertools import permutations

import pytest

from badugi.errors import TournamentError
from badugi.game.rules import LIMITS, Rules
from badugi.tournament.prizes import check_prizes, icm, usual_prizes
from badugi.tournament.schedule import BlindLevel, Schedule
from badugi.tournament.suggestions import least_minutes, suggest_schedule
from badugi.words.tournaments import ordinal, stakes_name


@pytest.mark.parametrize(
    ("levels", "reason"),
    [
        ([], "1 to 100 levels"),
        ([(2, 4), (1, 2)], "falls in level 2"),
        ([(1, 2), (5, 4)], "small blind in level 2"),
        ([(1, 2, 0, 0)], "seconds in level 1"),
        ([(100, 200)], "cannot pay the first big blind"),
    ],
)
def test_a_schedule_that_cannot_work_is_refused(levels, reason):
    with pytest.raises(TournamentError, match=reason):
        Schedule("fixed", 100, [BlindLevel(*level) for level in levels])


@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize("entrants", [2, 9, 500])
def test_a_suggested_schedule_covers_the_time_asked_for(entrants, limit):
    for minutes in (least_minutes(entrants), 45, 200, 720):
        schedule = suggest_schedule(entrants, 6, limit, minutes)
        assert sum(level.length + level.break_seconds for level in schedule.levels) > 60 * minutes
        assert Schedule.from_data(json.loads(json.dumps(schedule.to_data()))) == schedule
    with pytest.raises(TournamentError, match="minutes or more"):
        suggest_schedule(entrants, 6, limit, least_minutes(entrants) - 1)


def test_the_usual_prizes_are_shares_of_100():
    for entries in range(2, 600, 7):
        prizes = check_prizes(usual_prizes(entries))
        assert len(prizes) < entries
        assert sum(prizes) == pytest.approx(100)


def test_prize_equity_agrees_with_going_through_every_order_of_finishing():
    stacks, prizes = [700, 40, 1300, 40, 250], [9, 5, 2.5]
    expected = [0] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = 1
        for place, player in enumerate(order):
            chance *= stacks[player] / sum(stacks[other] for other in order[place:])
        for player, prize in zip(order, prizes, strict=False):
            expected[player] += chance * prize
    assert icm(stacks, prizes) == pytest.approx(expected)


@pytest.mark.parametrize("prizes", [["50", "30", "20"], ["50,30,20"], ["50%,", "30%,", "20%"]])
def test_the_icm_command(cli, prizes):
    _, out, _ = cli("icm", "5,000", 3000, 2000, "--prizes", *prizes, "--json")
    assert json.loads(out)["equities"] == pytest.approx([38.39, 32.75, 28.86], abs=0.005)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("10 0 --prizes 1", "a stack must be"),
        ("10 ten --prizes 1", "not 'ten'"),
        ("10 20 --prizes 1 2", "from first place down"),
        ("10 " * 17 + "--prizes 1", "1 to 16 stacks"),
    ],
)
def test_the_icm_command_refuses_bad_input(cli, line, reason):
    code, _, err = cli("icm", *line.split())
    assert code == 2
    assert reason in err


def test_the_names_of_places_and_levels():
    assert " ".join(map(ordinal, [1, 2, 3, 11, 22, 113])) == "1st 2nd 3rd 11th 22nd 113th"
    assert stakes_name(Rules(small_blind=50, big_blind=100)) == "100/200"
    assert (
        stakes_name(Rules(limit="pot", small_blind=50, big_blind=100, ante=5)) == "50/100, ante 5"
    )
