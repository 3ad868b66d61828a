from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest
from pydantic import TypeAdapter

import badugi as bg
from badugi.board.address import BoardAddress, address_of
from badugi.game.events import Post
from badugi.game.rules import LIMITS
from tests.game.play import any_action, deck_with, play


def reopened(address):
    query = dict(parse_qsl(urlsplit(address.url).query))
    return TypeAdapter(BoardAddress).validate_python(query)


def random_deal(seed):
    random = Random(seed)
    players, big = random.randint(2, 8), random.choice([2, 3, 7, 100, 1500])
    rules = bg.Rules(
        limit=random.choice(LIMITS), small_blind=big // 2, big_blind=big, ante=seed % 2 * big // 7
    )
    posts = None
    if seed % 3 == 0 and players > 3:
        antes = [Post(seat, "ante", rules.ante) for seat in range(players) if rules.ante]
        posts = [*antes, Post(0, "big", big), Post(2, "live", big), Post(2, "dead", big // 2)]
    stacks = [random.randint(1, 40 * big) for _ in range(players)]
    deal = bg.Deal(rules, stacks, seed=seed, posts=posts)
    for _ in range(random.randrange(25)):
        if deal.options:
            deal.apply(any_action(deal, random))
    return deal


def test_an_address_gives_back_any_table_to_the_chip():
    for seed in range(60):
        view = random_deal(seed).view(0)
        assert reopened(address_of(view)).new_deal().view(None).started == view.started


def test_an_address_reads_as_a_player_would_write_it():
    deck = deck_with("As2h7dKd", "3c4c5c6c", "3d4d5d6d", then="9c")
    deal = play(bg.Deal(bg.Rules(limit="pot"), [200, 200, 45], deck=deck), "5 c f d1")
    assert address_of(deal.view(0)).url == (
        "/board?players=3&limit=pot&stacks=100,100,22.5&blinds=1-2"
        "&line=raise2.5-call-fold-draw1&seat=0&hand=As2h7dKd_As2h7d9c"
    )
    assert "hand" not in address_of(deal.view(None)).query


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"players": 9}, "2 to 8 players"),
        ({"stacks": "0"}, "at least 0.01"),
        ({"stacks": "-5"}, "not a stack"),
        ({"stacks": "nan"}, "not a stack"),
        ({"stacks": "10 20"}, "each of the 6 players, not 2"),
        ({"stacks": "1" * 9}, "at most 100,000"),
        ({"ante": "lots"}, "not an ante"),
        ({"blinds": "0-0"}, "1 or more"),
        ({"blinds": "two"}, "not two blinds"),
        ({"posts": "small0"}, "one big blind"),
        ({"posts": "big9"}, "seat 9"),
    ],
)
def test_an_impossible_table_is_refused(fields, reason):
    with pytest.raises(bg.BadugiError, match=reason):
        BoardAddress(**fields).new_deal()
