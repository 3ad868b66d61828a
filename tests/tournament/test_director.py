import pytest

from badugi.errors import TournamentError
from badugi.tournament.director import Director
from badugi.tournament.news import BreakBegan, CalledOff, EntriesClosed, LevelBegan, Seated
from badugi.tournament.plan import TournamentPlan
from badugi.tournament.schedule import BlindLevel, Schedule
from badugi.tournament.stored_form import from_state, to_state

SCHEDULE = Schedule("fixed", 100, (BlindLevel(1, 2, 0, 60, 30), BlindLevel(2, 4, 0, 60)))


def started(entrants, table_size=6, **options):
    director = Director(TournamentPlan(SCHEDULE, table_size, **options), seed=1)
    for number in range(entrants):
        director.enter(f"p{number}")
    director.start()
    return director


def deal(director, table, *stacks):
    """Play a deal that leaves these stacks, from the shortest to the longest before it."""
    lineup = director.start_deal(table)
    seats = sorted(range(len(stacks)), key=lineup.stacks.__getitem__)
    news = director.end_deal(table, [stacks[seats.index(seat)] for seat in range(len(stacks))])
    return [lineup.players[seat] for seat in seats], news


def results(director, players):
    return [(each.place, each.prize) for each in map(director.standing_of, players)]


def test_of_several_out_in_a_deal_the_longer_stack_is_higher_and_equal_ones_share():
    director = started(4, prizes=(50, 30, 20))
    deal(director, 1, 50, 50, 120, 180)
    players, _ = deal(director, 1, 0, 0, 0, 400)
    assert results(director, players) == [(3, 10), (3, 10), (2, 30), (1, 50)]


def test_hand_for_hand_tables_wait_and_all_who_go_out_in_a_round_are_ranked_by_stack():
    director = started(6, 3, prizes=(5, 4, 3, 2, 1))
    deal(director, 1, 80, 100, 120)
    assert director.why_wait(1) == "hand_for_hand"
    deal(director, 2, 10, 100, 190)
    (first_out, *_), _ = deal(director, 1, 0, 100, 200)
    assert results(director, [first_out]) == [(None, None)]
    (last_out, *_), _ = deal(director, 2, 0, 100, 200)
    assert results(director, [first_out, last_out]) == [(5, 1), (6, 0)]
    assert not director.hand_for_hand


def test_the_next_big_blind_moves_to_the_free_chair_that_the_big_blind_reaches_first():
    director = started(12)
    fuller = director.start_deal(2)
    director.end_deal(2, fuller.stacks)
    shorter = director.start_deal(1)
    news = director.end_deal(1, [0, 100, 300, 100, 0, 100])  # seat 1 has the big blind
    assert news[-1] == Seated(fuller.players[2], 1, shorter.chairs[4], from_table=2)


def test_nobody_posts_the_big_blind_twice_when_play_goes_heads_up():
    director = started(3)
    three = director.start_deal(1)
    director.end_deal(1, [150, 150, 0])
    assert director.start_deal(1).players == (three.players[0], three.players[1])


def test_levels_breaks_pauses_and_added_time():
    director = started(2, late_entry=True, entries_close_after=1)
    lineup = director.start_deal(1)
    director.pause()
    assert director.pass_time(999) == []
    director.resume()
    director.add_time(10)
    assert director.pass_time(69) == []
    assert director.pass_time(2) == [BreakBegan(30), EntriesClosed()]
    director.end_deal(1, lineup.stacks)
    assert (director.why_wait(1), director.clock.left) == ("break", 29)
    assert director.pass_time(90) == [LevelBegan(2), LevelBegan(3)]
    assert director.start_deal(1).rules.big_blind == 6


def test_a_place_is_settled_only_when_entries_close():
    director = started(3, reentries=1, entries_close_after=1)
    (out, *_), _ = deal(director, 1, 0, 100, 200)
    director.enter(out)
    assert director.standings()[-1].place is None
    director.pass_time(60)
    assert (director.standings()[-1].place, director.standing_of(out).stack) == (4, 100)


def test_ending_early_waits_for_the_deal_in_play_and_places_by_chips():
    director = started(3, prizes=(60, 40))
    lineup = director.start_deal(1)
    assert director.end_early() == []
    director.end_deal(1, [140, 20, 140])
    assert results(director, lineup.players) == [(1, 50), (3, 0), (1, 50)]


def test_removing_the_last_rival_ends_it():
    director = started(2)
    (short, long), _ = deal(director, 1, 10, 190)
    director.remove(long)
    assert results(director, [short, long]) == [(1, 100), (2, 0)]


def test_too_few_entrants_call_it_off():
    director = Director(TournamentPlan(SCHEDULE), seed=1)
    director.enter("Ann")
    assert director.start() == [CalledOff()]
    assert director.standing_of("Ann").place is None


@pytest.mark.parametrize(
    ("options", "change", "reason"),
    [
        ({}, lambda it: it.enter("p0"), "already"),
        ({}, lambda it: it.enter("new"), "no late entry"),
        ({"late_entry": True}, lambda it: it.enter("new"), "closed at the end of level 1"),
        ({}, lambda it: it.withdraw("p0"), "started already"),
        ({}, lambda it: it.remove("nobody"), "not in this tournament"),
        ({}, lambda it: it.start_deal(1), "cannot deal now"),
        ({}, lambda it: it.end_deal(1, [100, 100, 101]), "cannot leave"),
        ({}, lambda it: it.end_deal(2, [100]), "no deal in play"),
        ({}, lambda it: it.pass_time(float("nan")), "0 seconds or more"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(options, change, reason):
    director = started(3, entries_close_after=1, **options)
    director.start_deal(1)
    director.pass_time(60)
    before = to_state(director)
    with pytest.raises(TournamentError, match=reason):
        change(director)
    assert to_state(director) == before


@pytest.mark.parametrize(
    ("damage", "reason"),
    [({"version": 99}, "newer version"), ({"tables": []}, "damaged"), ({"entries": 1}, "damaged")],
)
def test_a_stored_form_that_cannot_be_read_is_refused(damage, reason):
    with pytest.raises(TournamentError, match=reason):
        from_state(to_state(started(3)) | damage)
