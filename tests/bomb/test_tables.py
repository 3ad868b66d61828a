import json
from collections import Counter

import pytest

from badugi import BadugiError
from badugi.bomb import solve, table, table_layout
from badugi.cards import DECK, format_cards
from tests.bomb.reference import REAL_TABLES, walk


def rows(rule_seed):
    return [format_cards(row) for row in table(rule_seed)]


@pytest.mark.parametrize("rule_seed", REAL_TABLES)
def test_a_real_table_is_reproduced(rule_seed):
    assert rows(rule_seed) == REAL_TABLES[rule_seed]


def test_every_shared_table_is_reproduced(shared):
    real = json.loads((shared / "bomb" / "tables.json").read_text())
    assert real
    assert {rule_seed: rows(int(rule_seed)) for rule_seed in real} == real


def test_kings_stand_once_other_cards_twice_and_every_pair_is_unique():
    copies = {str(card): 1 if str(card)[0] == "K" else 2 for card in DECK}
    for rule_seed in [*range(200), *range(2**31 - 1, 0, -21_474_837)]:
        hands = walk(rows(rule_seed))
        assert Counter(" ".join(rows(rule_seed)).split()) == copies
        assert len({hand[:2] for hand in hands}) == 800
        assert all(len(set(hand)) == 4 for hand in hands)


def test_ten_failures_give_the_modules_fixed_table():
    assert solve("8d Tc", "2c Jc", rule_seed=54718).answer == "left"
    assert rows(2450) != REAL_TABLES[54718]  # it fails nine times


def test_a_table_with_gaps_is_refused(monkeypatch):
    monkeypatch.setattr(
        table_layout, "_LOW", table_layout._LOW[:-1]
    )  # as if the last card found no room
    with pytest.raises(BadugiError, match="rule seed 1 leaves gaps"):
        table_layout.lay_out(1)


@pytest.mark.parametrize("rule_seed", [-1, 2**31, 10**400, 1.5, "1", None])
def test_a_bad_rule_seed_is_refused(rule_seed):
    with pytest.raises(BadugiError, match="whole number from 0 to 2,147,483,647"):
        table(rule_seed)
