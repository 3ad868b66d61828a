import json
from dataclasses import replace

import numpy as np
import pytest

import badugi as bg
from badugi.board.address import BoardAddress, address_of, address_since
from badugi.board.analysis import analyse
from badugi.board.held_cards import held_cards
from badugi.board.line import follow_line
from badugi.board.playing_on import deal_from, play_on
from badugi.board.presets import presets
from badugi.board.solving import preview
from badugi.bots import load
from badugi.game.rules import PLAYERS
from badugi.solver import look_up
from badugi.words.hand_classes import CELLS, CHART_BANDS
from tests.board.test_address import random_deal, reopened

# The big blind acts after the last draw, against the button's pat hand.
LAST_ROUND = "raise fold call draw2 draw1 check bet call draw1 pat check bet call draw1 pat"


def test_any_point_of_any_deal_opens_as_it_was():
    for seed in range(8):
        deal = random_deal(seed)
        view = deal.view(0)
        address = reopened(address_of(view))
        here = follow_line(address).here
        assert (here.moves, here.live, here.pot) == (view.moves, view.live, view.pot) or deal.over
        spot = analyse(address, is_hurried=True)
        assert (spot["seat"], spot["address"]) == (deal.actor, address.query)
        assert spot["hand"]["cards"] == [str(card) for card in view.hand]
        assert spot["all"]["shares"] == pytest.approx([1] * len(view.live))


def test_the_figures_are_those_of_the_bot_that_plays_there():
    address = BoardAddress(players=4, limit="none", stacks="30", line="raise 3, fold")
    spot, outlook = analyse(address), load("master").policy.read(follow_line(address).here)
    rows, held = CELLS["3:76"], outlook.ranges[spot["seat"]]
    assert (spot["source"], spot["heading"]) == ("learned", "The small blind acts before the draw")
    assert spot["cells"]["3:76"]["mix"] == pytest.approx(
        np.average(outlook.mix[rows], 0, held[rows]), abs=1e-4
    )
    assert spot["kinds"][0]["shares"] == pytest.approx(
        outlook.ranges[:, CHART_BANDS[0].rows].sum(axis=1), rel=1e-3
    )
    assert (spot["actions"][-1], spot["labels"][-1]) == ("raise30", "All-in 30")

    spot, solved = analyse(BoardAddress(players=2, line="raise")), look_up("raise")
    assert spot["source"] == "solved"
    assert spot["hands"]["4:43"][0]["values"] == solved.values[0].round(3).tolist()


def test_a_line_that_the_solver_never_takes_is_a_guess_and_is_learned():
    spot = analyse(BoardAddress(players=2, line="raise raise raise call draw4"))
    assert spot["source"] == "learned"
    assert "as the big blind, so that range is a guess" in spot["notes"][0]
    assert "NaN" not in json.dumps(spot)


@pytest.mark.parametrize("players", PLAYERS)
def test_each_preset_leads_to_its_seat_facing_what_it_says(players):
    for preset in presets(players):
        view = follow_line(BoardAddress(players=players, line=" ".join(preset["line"]))).here
        raisers = [event.seat for event in view.events if event.tag == "raise"]
        assert view.actor == preset["seat"]
        if preset["kind"] in ("break", "snow"):
            assert view.drawing
            continue
        before = [preset["seat"]] if preset["kind"] == "reraised" else []
        assert raisers == ([] if preset["kind"] == "open" else [*before, preset["against"]])
        assert (preset["kind"] == "defend") == (len(raisers) == 1 and view.bets[view.actor] > 0)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"line": "check"}, "'check' cannot come at the start: the button may fold, call or raise"),
        ({"line": "raise 9", "limit": "pot"}, "raise to between 2 and 3.5"),
        ({"line": "fold fold call"}, "after 'fold fold': the deal is over"),
        ({"line": "call call check draw5"}, "the small blind may pat, draw1"),
        ({"hand": "AsAs2h3d"}, "given twice"),
        ({"hand": "KsQs"}, "give all four cards"),
        ({"hand": "As2h3d4c", "seat": 3}, "no seat 3"),
        ({"solve": 0}, "two players are left, and 3 are"),
        ({"line": LAST_ROUND, "solve": 15, "first_range": "nuts"}, "neither cards nor a range"),
        ({"line": LAST_ROUND, "solve": 15, "second_range": "!any"}, "no hand in the button's"),
    ],
)
def test_what_cannot_be_is_refused(fields, reason):
    with pytest.raises(bg.BadugiError, match=reason):
        analyse(BoardAddress(players=3, **fields))


def test_actions_to_come_are_kept_as_far_as_they_can_happen():
    address = BoardAddress(
        players=3, limit="none", line="raises to 3, call, re-raise 40, call", at=1
    )
    assert follow_line(address).words == ("raise3", "call", "raise40", "call")
    assert follow_line(replace(address, stacks="20")).words == ("raise3", "call")
    assert follow_line(replace(address, stacks="20", line="all-in all in")).words == (
        "raise20",
        "call",
    )


def test_a_hand_that_draws_keeps_its_lowest_cards_and_gets_none_back():
    address = BoardAddress(players=2, line="call check draw2 pat check check draw1", seat=0)
    dealt, second, third = held_cards(replace(address, hand="As2hKdKc"), follow_line(address).here)
    assert {*dealt} & {*second} == {*bg.parse_cards("As2h")}
    assert len({*dealt, *second, *third}) == 7
    for ranks in ("K", "Q", "J", "KQ", "KQJ", "72A"):
        [hand] = held_cards(BoardAddress(hand=ranks), follow_line(address).here)
        assert (len(set(hand)), bg.evaluate(hand).size) == (4, len(ranks))


def test_a_pot_is_solved_from_the_ranges_that_are_typed():
    """The button holds nothing but the nuts or air, so its bets are bluffs at the pot odds."""
    address = BoardAddress(
        players=3,
        line=f"{LAST_ROUND} check bet",
        solve=15,
        first_range="badugi:9-K",
        second_range="badugi:8, tri:5",
    )
    spot = analyse(address)
    assert (spot["source"], spot["pot"]) == ("solved", 12.5)
    assert spot["solving"]["share_of_pot"] <= spot["solving"]["goal"] < 0.01
    assert spot["kinds"][3]["shares"][2] == pytest.approx(2 / 14.5, abs=0.03)


def test_a_played_range_is_narrowed_and_keeps_its_proportions():
    address = BoardAddress(players=3, line=LAST_ROUND)

    def bands(text):
        return preview(replace(address, first_range=text), follow_line(address), 0)["bands"]

    whole = bands("")
    shares = np.array([band["share"] for band in whole])
    assert shares == pytest.approx([it["shares"][1] for it in analyse(address)["kinds"]], abs=1e-3)
    for at in (0, 4, 6):
        rest = shares * (np.arange(7) != at)
        narrowed = [band["share"] for band in bands(f"played {whole[at]['without']}")]
        assert narrowed == pytest.approx(rest / rest.sum())


def test_playing_on_deals_from_the_ranges_and_ends_on_the_board():
    address = BoardAddress(players=3, line=LAST_ROUND, at=10, seat=1, hand="As2hKdKc_As2h9d9c")
    deals = [deal_from(address, seed) for seed in range(12)]
    badugis = sum(bg.evaluate(deal.view(2).hand).size == 4 for deal, _ in deals)
    assert badugis >= 6, "the button stood pat, and only 6% of hands are dealt as badugis"

    deal, seat = deals[0]
    start, actions = deal.view(seat), []
    assert (seat, start.moves) == (1, follow_line(address).here.moves)
    assert {*bg.parse_cards("As2h")} < {*start.hand}
    while not deal.over:
        options, hand = deal.options, deal.view(seat).hand
        actions.append(bg.Draw(hand[-2:]) if options.drawing else options.check_or_call)
        deal, _ = deal_from(address, 0)
        list(play_on(deal, seat, 0, actions))
    played = address_since(start, deal.view(seat))
    assert analyse(played)["hand"]["cards"] == [str(card) for card in start.hand]
    end = analyse(replace(played, at=None))
    assert (end["seat"], end["hand"]["cards"]) == (None, list(map(str, deal.view(seat).hand)))


@pytest.mark.parametrize(
    "arguments",
    [
        "--players 8 --limit none",
        "defend --against co --seat big-blind --stack 12 --ante 0.1",
        "fold raise 2.5 call --limit pot --hand 752",
        "snow --players 3",
        "fold fold --players 3",
    ],
)
def test_the_terminals_charts_fit_80_columns_and_name_their_source(cli, arguments):
    code, out, _ = cli("chart", *arguments.split())
    assert (code, "Learned" in out, "…" in out) == (0, True, False)
    assert max(map(len, out.splitlines())) <= 80


def test_the_terminal_has_the_boards_figures_and_refusals(cli):
    spot = json.loads(cli("chart", "reraised", "--seat=HJ", "--against=BTN", "--json")[1])
    assert spot == analyse(BoardAddress(line="fold raise fold raise fold fold"))
    assert "Solved for this pot" in cli("chart", LAST_ROUND, "--players=3", "--solve")[1]
    for arguments, reason in [
        ("open --seat BB", "is for LJ, HJ, CO, BTN and SB, not BB"),
        ("raised --seat HJ --against CO", "against LJ"),
        ("open --seat UTG", "no seat 'UTG' among 6"),
        ("raised --players 2", "try defend"),
        ("fold --seat CO", "go with a preset"),
    ]:
        code, _, error = cli("chart", *arguments.split())
        assert (code, reason in error) == (2, True), error
