import json
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

import badugi as bg
from badugi.room.refusals import Refused
from badugi.room.room import Room
from badugi.room.stored_form import VERSION, from_state, to_state
from badugi.room.timing import Clock
from badugi.store.database import Store

VERSION_1 = (Path(__file__).parents[1] / "store" / "version1.sql").read_text("utf-8")
VERSION_2 = Path(__file__).with_name("version2.json").read_text("utf-8")


def version_1_state():
    """Ann and Bøb in mid-deal, with 203 and 197. Bøb is to draw."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(VERSION_1)
        return json.loads(connection.execute("SELECT state FROM tables").fetchone()[0])


def through_json(state):
    return json.loads(json.dumps(state))


def test_a_table_of_version_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "badugi.sqlite3")) as connection:
        connection.executescript(VERSION_1)
    with Store(tmp_path) as store:
        game = Room(store, Clock()).stored("j7y8kbpggpne")
    nets = {player.name: game.ledger.net_of(player) for player in game.roster}
    assert nets == {"Ann": 3, "Bøb": -3}
    assert game.chat.lines[-1] == {"number": 2, "name": "Ann", "text": "good luck"}
    assert (game.host.player.name, game.actor.name, game.turn) == ("Ann", "Bøb", "2.5")
    deal = game.current.deal
    assert deal.rules == bg.Rules(limit="pot", ante=1)
    assert deal.view(0).hand == bg.parse_cards("Ah As 3c Ks")
    assert deal.view(0).discards == bg.parse_cards("9h Ts")
    assert deal.view(1).hand == bg.parse_cards("2c 8c 9d Jd")


@pytest.mark.parametrize(
    ("out", "away", "leaving", "topping_up"), list(product([False, True], repeat=4))
)
def test_each_set_of_old_flags_has_the_outcome_that_it_had(out, away, leaving, topping_up):
    state = version_1_state()
    state["players"][1] |= {"away": away, "leaving": leaving, "topping_up": topping_up}
    state["sitting_out"] = [1] if out else []
    game = from_state(through_json(to_state(from_state(state))))
    ann, bob = game.roster
    statuses = {"leaving": leaving, "away": away, "sitting_out": out, "playing": True}
    assert game.seating.status_of(bob) == next(name for name in statuses if statuses[name])
    assert game.seating.status_of(ann) == "playing"

    for action in (bg.Draw(), bg.Raise(2), bg.Fold()):  # Bøb loses his ante and 2 more
        game.act(action)
    assert game.ledger.net_of(bob) == -6
    assert game.seating.stack_of(bob) == (0 if leaving else 200 if topping_up else 194)
    assert game.can_deal == (not (out or away or leaving))


def test_earlier_versions_upgrade_to_4_which_is_written_as_it_is_read():
    old = version_1_state()
    old |= {"host": 1, "locked": True, "paused": True}
    old["settings"]["blinds_every"] = 5
    old["players"][0] |= {"pending": -7, "topping_up": True, "move_digest": "5e1f"}
    left = {"id": 2, "name": "Cy", "visitor": None, "level": "easy", "chair": None, "cashed": 200}
    old["players"].append(old["players"][1] | left)
    version_3 = json.loads(VERSION_2) | {"version": 3, "waiting_list": []}
    version_3["settings"]["title"] = ""
    del version_3["level_seconds"]
    version_4 = through_json(version_3) | {"version": 4, "is_closed": False}
    version_4 |= {"club": None, "members_of": None}
    version_4["settings"] |= {"listed": False, "guest_bots": False}
    version_4["players"] = [player | {"guest_bot": False} for player in version_3["players"]]
    for state in (old, json.loads(VERSION_2), version_3, version_4):
        assert through_json(to_state(from_state(state))) == version_4


def test_a_table_of_version_1_that_has_had_no_deal_can_begin():
    game = from_state(version_1_state() | {"played": None, "chairs": []})
    game.deal(0)
    assert (game.current.number, game.current.names) == (1, ["Bøb", "Ann"])


def test_blinds_of_version_1_that_rose_past_the_limit_come_back_to_it():
    state = version_1_state()
    state["settings"] |= {"small_blind": 750_000_000, "big_blind": 1_500_000_000, "blinds_every": 1}
    assert from_state(state).settings.big_blind == 10**9


def test_a_later_version_is_refused():
    with pytest.raises(Refused, match="newer version"):
        from_state({"version": VERSION + 1})
