import sqlite3
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

import badugi as bg
from badugi.bots import load, play_deal
from badugi.game.rules import LIMITS
from badugi.history import Record, statistics
from badugi.store import deals
from badugi.store.database import Store
from badugi.store.deals import Filter
from badugi.words.positions import positions

START = datetime(2024, 3, 1, tzinfo=UTC)
NAMES = ["Ann", 'Bo "$.x"', "Zoë", "'; DROP", "%", "Flo", "Gus", "Hal"]


def played(count):
    """Deals of every kind, in no order. Some share a time, some have none, some are nobody's."""
    chance = Random(8)
    for number in range(count):
        players = chance.randint(2, 8)
        stacks = [chance.choice([9, 60, 200]) for _ in range(players)]
        bots = [load(chance.choice(["book", "random", "caller"]), seed=number) for _ in stacks]
        deal = play_deal(bg.Deal(bg.Rules(limit=chance.choice(LIMITS)), stacks, seed=number), bots)
        yield Record(
            deal.events,
            chance.sample(NAMES, players),
            id=str(number),
            seat=chance.randrange(players) if number % 9 else None,
            time=START + timedelta(hours=chance.randrange(60)) if number % 7 else None,
            **chance.choice(
                [{}, {"tournament": "Sunday", "level": 9}, {"currency": "USD", "chip": "0.05"}]
            ),
        )


@pytest.fixture(scope="module")
def records():
    """In the order in which the store keeps them: by time, and then as they came."""
    return sorted(played(130), key=lambda record: record.time.timestamp() if record.time else 0)


@pytest.fixture
def store(tmp_path, records):
    with Store(tmp_path) as store:
        saves = [deals.insertion("ann", record, "import") for record in records]
        store.write(saves + [deals.insertion("bob", it, "import") for it in records[:5]]).result()
        yield store


def did(record, seat, *kinds):
    return [event for event in record.events if isinstance(event, kinds) and event.seat == seat]


def dealt(record, seat):
    hand = record.events[1].hands[seat]
    return bg.evaluate(hand).size if hand else None


NOON = START + timedelta(hours=12)
OF_A_SEAT = {
    ("position", "button"): lambda record, seat: (
        positions(len(record.names))[seat].group == "button"
    ),
    ("dealt", "badugi"): lambda record, seat: dealt(record, seat) == 4,
    ("dealt", "three"): lambda record, seat: dealt(record, seat) == 3,
    ("dealt", "fewer"): lambda record, seat: dealt(record, seat) in (1, 2),
    ("played", "drew"): lambda record, seat: did(record, seat, bg.Drew),
    ("played", "showdown"): lambda record, seat: did(record, seat, bg.Showed),
    ("played", "entered"): lambda record, seat: any(
        event.round == 1 for event in did(record, seat, bg.Called, bg.Raised)
    ),
    ("result", "won"): lambda record, seat: record.payoffs[seat] > 0,
    ("result", "lost"): lambda record, seat: record.payoffs[seat] < 0,
}
OF_A_DEAL = {
    ("players", "2"): lambda record: len(record.names) == 2,
    ("players", "3-6"): lambda record: len(record.names) in (3, 4, 5, 6),
    ("players", "7-8"): lambda record: len(record.names) > 6,
    ("since", NOON.timestamp()): lambda record: record.time and record.time >= NOON,
    ("until", NOON.timestamp()): lambda record: record.time and record.time < NOON,
    ("game", "pot 0.05/0.1 USD"): lambda record: record.rules.limit == "pot" and record.currency,
}


def test_filters_choose_what_a_search_of_the_records_does(store, records):
    for (name, value), holds in OF_A_DEAL.items():
        found = list(deals.records(store, "ann", Filter(**{name: value})))
        assert found == [record for record in records if holds(record)] != []
    for (name, value), holds in OF_A_SEAT.items():
        found = list(deals.records(store, "ann", Filter(**{name: value})))
        assert found == [it for it in records if it.seat is not None and holds(it, it.seat)] != []


@pytest.mark.parametrize("player", NAMES[1:5])
def test_any_name_can_be_the_player(store, records, player):
    theirs = [(it, it.names.index(player)) for it in records if player in it.names]
    won = [(record, seat) for record, seat in theirs if record.payoffs[seat] > 0]
    chosen = Filter(player=player, result="won")
    assert list(deals.records(store, "ann", chosen)) == [record for record, _ in won]
    bb = sum(record.payoffs[seat] / 2 for record, seat in won)
    assert deals.total(store, "ann", chosen) == (len(won), len(won), bb)
    bb = sum(record.payoffs[seat] / 2 for record, seat in theirs)
    assert (player, len(theirs), bb) in deals.busiest(store, "ann", Filter(), 8)


@pytest.mark.parametrize("order", ["latest", "oldest", "best", "worst"])
def test_pages_hold_every_deal_once_and_in_order(store, records, order):
    by_result = sorted(records, key=lambda it: 0 if it.seat is None else it.payoffs[it.seat])
    expected = records if order in ("latest", "oldest") else by_result
    expected = expected[::-1] if order in ("latest", "best") else expected
    chosen, found = Filter(order=order), []
    while page := deals.page(store, "ann", chosen, 17, after=found[-1].key if found else ""):
        found += deals.load(store, "ann", page)
    assert found == expected
    (above,) = deals.page(store, "ann", chosen, 1, after=found[40].key, back=True)
    assert above.key == found[39].key


def test_saving_twice_adds_nothing_but_the_room_adds_a_shown_hand(store, records):
    assert store.write([deals.insertion("ann", it, "import") for it in records]).result() == 0
    deal = bg.Deal(bg.Rules(), [200, 200], seed=1)
    deal.apply(bg.Fold())
    hidden = Record(deal.view(1).events, ["Ann", "Bob"], id="1", time=START)
    deal.show(0)
    shown = replace(hidden, events=deal.view(1).events)
    for record, source, kept in [
        (hidden, "room", hidden),
        (shown, "import", hidden),
        (shown, "room", shown),
    ]:
        store.write([deals.insertion("cy", record, source, "table", 1)]).result()
        assert list(deals.owned_by(store, "cy")) == [kept]


def test_a_snow_that_is_shown_later_reaches_the_statistics(store):
    deal = bg.Deal(bg.Rules(), [200, 200], seed=1)
    for action in (bg.Call(), bg.Check(), bg.Draw(), bg.Draw(), bg.Raise(2), bg.Fold()):
        deal.apply(action)
    assert bg.evaluate(deal.view(0).hand).size < 4
    for snows in (0, 1):
        record = Record(deal.view(1).events, ["Ann", "Bob"], id="1", time=START)
        store.write([deals.insertion("cy", record, "room", "table", 1)]).result()
        assert deals.statistics(store, "cy", Filter(player="Ann")).snowed.count == snows
        assert deals.total(store, "cy", Filter(player="Ann", played="snowed")).deals == snows
        if not snows:
            deal.show(0)


def test_the_statistics_are_those_of_the_records(store, records):
    for name, expected in statistics(records).items():
        assert deals.statistics(store, "ann", Filter(player=name)) == replace(expected, own_deals=0)


def test_deleting_takes_only_the_chosen_deals_of_one_owner(store, records):
    assert deals.delete(store, "bob", Filter(key=records[50].key)) == 0
    assert deals.delete(store, "ann", Filter(key=records[0].key)) == 1
    heads_up = [record for record in records[1:] if len(record.names) == 2]
    assert deals.delete(store, "ann", Filter(players="2", order="best")) == len(heads_up)
    assert list(deals.owned_by(store, "ann")) == [it for it in records[1:] if it not in heads_up]
    assert deals.delete(store, "ann", Filter()) == len(records) - 1 - len(heads_up)
    assert list(deals.owned_by(store, "bob")) == records[:5]
    assert list(store.read("SELECT count(*) FROM seats")) == [
        (sum(len(it.names) for it in records[:5]),)
    ]


def test_the_list_and_the_statistics_read_only_the_index(store, monkeypatch):
    read, plans = store.read, []

    def explained(sql, values):
        plans.append(" ".join(row[-1] for row in read(f"EXPLAIN QUERY PLAN {sql}", values)))
        return read(sql, values)

    monkeypatch.setattr(store, "read", explained)
    chosen = Filter(source="import", game="x", players="2", dealt="three", played="drew", since=1)
    deals.total(store, "ann", chosen)
    deals.statistics(store, "ann", chosen)
    deals.page(store, "ann", chosen, 30)
    for plan in plans[:3]:
        assert "COVERING INDEX" in plan
        assert "TEMP B-TREE" not in plan


@pytest.mark.parametrize(
    ("time", "chosen"), [("0", Filter()), ("7", Filter(since=1)), ("id", Filter(since=1))]
)
def test_the_last_batch_costs_what_the_first_does(store, monkeypatch, time, chosen):
    """Counted in steps of SQLite's machine. Deals with no time all tie in the order."""
    many = """
        WITH RECURSIVE numbers(id) AS (SELECT 1000 UNION SELECT id + 1 FROM numbers LIMIT 3000)
        INSERT INTO deals (id, owner, key, source, time, game, players, unit, record)
        SELECT id, 'cy', id, 'room', {}, '', 2, '', '' FROM numbers
    """
    store.write([(many.format(time), ())]).result()
    connect, steps = sqlite3.connect, []

    def counted(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: steps.append(1), 100)
        return connection

    monkeypatch.setattr(sqlite3, "connect", counted)
    steps_so_far = [len(steps) for _ in deals.records(store, "cy", chosen)]
    assert len(steps_so_far) == 3000
    assert steps_so_far[2950] - steps_so_far[2850] < 2 * (steps_so_far[150] - steps_so_far[50])


def test_damaged_figures_cost_the_statistics_only_their_own_deals(store, records):
    own = [record for record in records if record.seat is not None]
    harms = ["net = 'x'", "bb = 'x'", "first_draw = 77", "time = 1e18"]
    sql = "UPDATE deals SET {} WHERE owner = 'ann' AND key = ?"
    harmed = zip(harms, own[::9], strict=False)
    store.write([(sql.format(harm), [it.key]) for harm, it in harmed]).result()
    left = [record for record in own if record not in own[::9][:4]]
    found = deals.statistics(store, "ann", Filter()).result
    assert (found.deals, found.bb) == (len(left), sum(it.payoffs[it.seat] / 2 for it in left))
