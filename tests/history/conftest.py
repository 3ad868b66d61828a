from datetime import UTC, datetime, timedelta
from decimal import Decimal
from random import Random

import pytest

import badugi as bg
from badugi.bots import load, play_deal
from badugi.game.rules import LIMITS
from badugi.history import Record, Skip, read_text

# Written for these tests. Cy is all-in for the main pot, and Ann wins the side pot.
CASH = """\
PokerStars Hand #1001:  Badugi Limit ($0.25/$0.50 USD) - 2024/07/01 20:15:00 ET
Table 'Vega II' 8-max Seat #7 is the button
Seat 2: Ann ($10 in chips)
Seat 3: Zoë: [x] ($5 in chips)
Seat 5: Idle ($8 in chips) is sitting out
Seat 7: Cy ($0.60 in chips)
Ann: posts small blind $0.10
Zoë: [x]: posts big blind $0.25
*** DEALING HANDS ***
Dealt to Ann [As 2h 9d 9c]
Cy: raises $0.25 to $0.50
Zoë: [x] said, "Ann: folds"
Ann: calls $0.40
Zoë: [x]: calls $0.25
*** FIRST DRAW ***
Ann: discards 1 card [9c]
Dealt to Ann [As 2h 9d] [7c]
Zoë: [x]: discards 2 cards
Cy: stands pat
Ann: bets $0.25
Zoë: [x]: calls $0.25
Cy: calls $0.10 and is all-in
Visitor joins the table at seat #1
*** SECOND DRAW ***
Ann: stands pat on [As 2h 9d 7c]
Zoë: [x]: discards 1 card
Cy: stands pat
Ann: bets $0.50
Zoë: [x]: calls $0.50
*** THIRD DRAW ***
Ann: stands pat on [As 2h 9d 7c]
Zoë: [x]: stands pat
Cy: stands pat
Ann: checks
Zoë: [x]: checks
*** SHOW DOWN ***
Ann: shows [As 2h 9d 7c] (Badugi: 9,7,2,A)
Zoë: [x]: mucks hand
Ann collected $1.25 from side pot
Cy: shows [3s 4h 5d 6c] (Badugi: 6,5,4,3)
Cy collected $1.70 from main pot
*** SUMMARY ***
Total pot $3.10 Main pot $1.70. Side pot $1.25. | Rake $0.15
Seat 2: Ann (small blind) showed [As 2h 9d 7c] and won ($1.25) with a Badugi: 9,7,2,A
Seat 3: Zoë: [x] (big blind) mucked [Ac 2d 3h Kh]
Seat 7: Cy (button) showed [3s 4h 5d 6c] and won ($1.70) with a Badugi: 6,5,4,3
"""

PHH = """\
variant = "FB"
antes = [0, 0]
blinds_or_straddles = [1, 2]
small_bet = 2
big_bet = 4
starting_stacks = [100, 100]
actions = [
  "d dh p1 As2h3dKd", "d dh p2 ????????",
  "p2 cbr 4  # the button", "p1 cc",
  "p1 sd Kd", "p2 sd", "d dh p1 4c", "p1 cbr 2", "p2 cc",
  "p1 sd", "p2 sd", "p1 cc", "p2 cc",
  "p1 sd", "p2 sd", "p1 cbr 4", "p2 cc",
  "p1 sm As2h3d4c", "p2 sm 5s6h7d8c",
]
players = ["Ann", "Zoë"]
"""


@pytest.fixture(scope="session")
def cash():
    return CASH


@pytest.fixture(scope="session")
def phh():
    return PHH


@pytest.fixture(scope="session")
def one():
    """Read text with one deal in it: as a Record or, given a code, as that kind of Skip."""

    def read_one(text, code=None):
        (item,) = read_text(text)
        assert (item.code if isinstance(item, Skip) else None) == code, item
        return item

    return read_one


@pytest.fixture(scope="session")
def played():
    """Deals in every limit, with antes, short stacks and reshuffles, from every kind of view."""
    chance, records = Random(8), []
    bots = [load(name, seed=1) for name in ("random", "random", "caller", "book")]
    for number in range(2000):
        players, big = chance.randint(2, 8), chance.choice([2, 5, 10])
        rules = bg.Rules(
            limit=LIMITS[number % 4],
            small_blind=chance.choice([big // 2, big // 2, big]),
            big_blind=big,
            ante=chance.choice([0, 0, 3]),
            cap=chance.choice([4, 4, 6]),
        )
        stacks = [chance.randint(1, chance.choice([12, 60, 900])) for _ in range(players)]
        deal = play_deal(bg.Deal(rules, stacks, seed=number), chance.choices(bots, k=players))
        if number % 7 == 0 and 0 not in deal.view(None).shown:
            deal.show(0)
        events = chance.choice([deal, deal.view(None), deal.view(chance.randrange(players))]).events
        money = {"currency": "EUR", "chip": Decimal("0.01")}
        records.append(
            Record(
                events,
                [f"Player {seat}" for seat in range(players)],
                time=datetime(2024, 11, 3, tzinfo=UTC) + timedelta(minutes=number),
                table="Home",
                **chance.choice([{}, money, {"tournament": "#12, $1+$0.10 USD", "level": 14}]),
            )
        )
        assert records[-1].payoffs == deal.payoffs
    return records
