"""Random tournaments, with tables ending their deals in any order, checked after every change."""

import json
from collections import Counter
from random import Random

import pytest

import badugi as bg
from badugi.errors import TournamentError
from badugi.game.rules import LIMITS, PLAYERS
from badugi.tournament.director import Director
from badugi.tournament.news import LastTable, Seated, TableBroke, WentOut
from badugi.tournament.plan import TournamentPlan
from badugi.tournament.schedule import BlindLevel, Schedule
from badugi.tournament.stored_form import from_state, to_state

STACK = 30


def random_plan(luck, entrants, table_size, limit):
    unit = luck.choice(["seconds", "deals"])
    length = 2 if unit == "deals" else 60
    levels = [
        BlindLevel(big // 2, big, luck.choice([0, 1]), length, luck.choice([0, 0, 30]))
        for big in (10, 20, 60)
    ]
    paid = luck.choice([1, 2, table_size - 1, table_size, entrants // 2, entrants])
    return TournamentPlan(
        Schedule(limit, STACK, levels, unit),
        table_size,
        prizes=luck.choice([None, tuple(range(paid, 0, -1))]),
        late_entry=luck.random() < 0.5,
        reentries=luck.choice([0, 1, 2]),
        entries_close_after=luck.choice([1, 2]),
    )


def played(lineup, absent, luck):
    deal = bg.Deal(lineup.rules, lineup.stacks, seed=luck.getrandbits(32))
    while not deal.over:
        options = deal.options
        if options.drawing:
            deal.apply(bg.Draw())
        elif lineup.players[deal.actor] in absent or luck.random() < 0.2:
            deal.apply(options.check_or_fold)
        elif options.raise_to and luck.random() < 0.4:
            deal.apply(bg.Raise(options.raise_to[-1]))
        else:
            deal.apply(options.check_or_call)
    return deal.stacks


class Witness:
    """Follows a tournament by its news and its deals alone, and holds the director to the rules."""

    def __init__(self, director):
        self.director, self.chairs, self.stacks, self.playing = director, {}, {}, {}
        self.settled = {}

    def hear(self, news):
        director = self.director
        for item in news:
            if isinstance(item, Seated):
                assert item.from_table == self.chairs.get(item.player, (None,))[0]
                assert item.from_table not in self.playing, "moved in mid-deal"
                assert item.chair in range(director.plan.table_size)
                self.chairs[item.player] = item.table, item.chair
                self.stacks.setdefault(item.player, STACK)
            elif isinstance(item, WentOut):
                assert self.stacks.pop(item.player) == 0
                del self.chairs[item.player]
            elif isinstance(item, TableBroke | LastTable):
                assert item.table not in self.playing
        assert all(self.stacks.values())
        assert sum(self.stacks.values()) == STACK * len(director.entries)
        if director.status == "running":
            self.check_tables()
        if news:
            places = {each.entry: each.place for each in director.standings() if each.place}
            assert self.settled.items() <= places.items(), "a settled place changed"
            self.settled = places

    def check_tables(self):
        director, size = self.director, self.director.plan.table_size
        seated = [
            (entrant.player, (number, chair))
            for number, table in director.tables.items()
            for chair, entrant in table.entrants.items()
        ]
        assert len(seated) == len(self.chairs)
        assert dict(seated) == self.chairs
        counts = Counter(table for table, _ in self.chairs.values())
        if director.is_ending:
            return
        is_bubble = not director.entries_open and len(seated) == len(director.prizes) + 1
        assert director.hand_for_hand or not (is_bubble and len(counts) > 1)
        if director.hand_for_hand and self.playing:
            return
        for table in director.ready_tables():
            if not director.hand_for_hand or self.round_is_fresh():
                assert len(seated) > size * (len(counts) - 1), "a table should have broken"
                assert counts[table] - min(counts.values()) < 2, "a player should have moved"

    def round_is_fresh(self):
        return self.director.round.out_in > self.director.deals

    def begin(self, table):
        lineup = self.playing[table] = self.director.start_deal(table)
        here = {name: at[1] for name, at in self.chairs.items() if at[0] == table}
        assert dict(zip(lineup.players, lineup.chairs, strict=True)) == here
        assert list(lineup.stacks) == [self.stacks[name] for name in lineup.players]

    def end(self, table, absent, luck):
        lineup = self.playing.pop(table)
        stacks = played(lineup, absent, luck)
        self.stacks.update(zip(lineup.players, stacks, strict=True))
        self.hear(self.director.end_deal(table, stacks))


def run(seed, entrants, table_size, limit, *, restarts=0.02):
    luck = Random(seed)
    director = Director(random_plan(luck, entrants, table_size, limit), seed)
    names = [f"p{number}" for number in range(entrants)]
    for name in names:
        director.enter(name)
    share_absent = luck.choice([0, 0.3, 0.3, 1])
    absent = {name for name in names if luck.random() < share_absent}
    witness, crashes = Witness(director), Random(seed)
    witness.hear(director.start())
    for _ in range(300 * entrants):
        if crashes.random() < restarts:
            director = witness.director = from_state(json.loads(json.dumps(to_state(director))))
        if director.status != "running":
            return director
        ready, chance = director.ready_tables(), luck.random()
        assert ready or witness.playing or director.clock.on_break, "every table waits"
        if chance < 0.08:
            try:
                witness.hear(director.enter(luck.choice([*names, "late", "later"])))
            except TournamentError:
                witness.hear([])
        elif chance < 0.083:
            absent.add(name := luck.choice(names))
            witness.hear(director.remove(name))
        elif chance < 0.6 and ready:
            witness.begin(luck.choice(ready))
        elif witness.playing:
            witness.end(luck.choice(sorted(witness.playing)), absent, luck)
        witness.hear(director.pass_time(15 / max(1, len(director.tables))))
    pytest.fail("the tournament does not end")


def check_places(director):
    standings = director.standings()
    assert sorted(each.entry for each in standings) == list(range(len(director.entries)))
    places = [each.place for each in standings]
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert sum(each.prize for each in standings) == pytest.approx(sum(director.prizes))


@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize("table_size", PLAYERS)
def test_small_fields(table_size, limit):
    for entrants in (2, table_size + 1, 2 * table_size + 3):
        check_places(run(f"{table_size}{limit}{entrants}", entrants, table_size, limit))


def test_a_large_field():
    check_places(run(1, 200, 6, "none"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(28))
def test_fields_of_any_size(seed):
    entrants = Random(seed).randint(2, 200)
    check_places(run(seed, entrants, PLAYERS[seed % 7], LIMITS[seed % 4]))


@pytest.mark.parametrize("seed", range(3))
def test_being_stored_and_read_back_at_every_step_changes_nothing(seed):
    never, always = (run(seed, 11, 3, "pot", restarts=chance) for chance in (0, 1))
    assert to_state(never) == to_state(always)
