import io
import json
import os
import subprocess
import sys

import pytest

import badugi as bg
from badugi.game.rules import LIMITS
from badugi.history.stars_writer import to_stars
from badugi.store import deals
from badugi.store.database import Store, data_folder
from badugi.terminal.prompts import understand
from badugi.words.narrator import verdicts
from tests.game.play import check_down, deck_with, play

CALL_DOWN = "c\n\n" * 200


@pytest.fixture
def game(cli, monkeypatch):
    def run(typed, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        code, out, err = cli("play", "--seed", 1, *arguments)
        assert (code, err) == (0, "")
        return out

    return run


@pytest.mark.parametrize("limit", LIMITS)
def test_whole_deals_through_a_pipe(game, limit):
    out = game(CALL_DOWN, "--limit", limit, "--deals", 3, "--players", 8)
    assert "After 3 deals" in out
    assert " beats " in out
    assert max(map(len, out.splitlines())) <= 80
    assert out == game(CALL_DOWN, "--limit", limit, "--deals", 3, "--players", 8)


def test_a_typo_asks_again_and_the_end_of_input_leaves(game):
    out = game("zz\nr 999\n?\n")
    assert out.count("You may fold, call 2 or raise to 4.") >= 2
    assert "Badugi in brief" in out
    assert "After 0 deals" in out


def test_watching_reports_a_sum_of_zero(cli):
    arguments = ("play", "--watch", "--json", "--deals", 40, "--limit", "none", "--bot", "random")
    report = json.loads(cli(*arguments, "--seed", 1)[1])
    assert (report["deals"], len(report["net"]), sum(report["net"])) == (40, 4, 0)
    assert any(report["net"])


def test_a_terminal_without_unicode_or_colour():
    plain = {"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"}
    command = [sys.executable, "-m", "badugi", "play", "--deals", "1", "--seed", "1"]
    typed = "é♠\n".encode() + CALL_DOWN.encode()
    out = subprocess.run(command, input=typed, env=os.environ | plain, capture_output=True).stdout
    assert b"After 1 deal:" in out
    assert b"+----+" in out
    assert out.isascii()
    assert b"\x1b" not in out


@pytest.mark.parametrize(
    ("script", "typed", "action"),
    [
        ("c", "", bg.Check()),
        ("c", "r", bg.Raise(4)),
        ("c", "raise to 12", bg.Raise(12)),
        ("c", "r12", bg.Raise(12)),
        ("c", "1,000", bg.Raise(1000)),
        ("c", "a", bg.Raise(2000)),
        ("2000", "a", bg.Call()),
        ("c c", "", bg.Draw("Qd Kd")),
        ("c c", "p", bg.Draw()),
        ("c c", "1, 4", bg.Draw("As Kd")),
        ("c c", "2h", bg.Draw("2h")),
    ],
)
def test_what_typing_means(script, typed, action):
    deck = deck_with("As 2h Qd Kd", "3c 4c 5c 6c")
    deal = play(bg.Deal(bg.Rules(limit="none"), [2000, 2000], deck=deck), script)
    assert understand(typed, deal.view(0)) == action


def test_each_pot_gets_its_reason():
    deck = deck_with("5c6d7h8s", "4c6h7s8d", "Ac2d3h4s", "Ad2h3s4d")
    deal = check_down(
        play(bg.Deal(bg.Rules(limit="none"), [50, 50, 10, 10], deck=deck), "10 c 50 c")
    )
    assert verdicts(deal.view(None), ["A", "You", "C", "D"]) == [
        "C wins the main pot of 40. 4-3-2-A badugi beats 8-7-6-4 badugi: "
        "its top card is lower, 4 against 8.",
        "You win the side pot of 80. 8-7-6-4 badugi beats 8-7-6-5 badugi: "
        "its last card is lower, 4 against 5.",
    ]


def test_played_deals_are_kept_for_export(game, cli):
    assert "no deal has been played" in cli("history", "--played")[2]
    out = game(CALL_DOWN, "--deals", 2)
    deals = json.loads(cli("history", "--played", "--json")[1])["deals"]
    assert f"{sum(int(deal['net']['You']) for deal in deals):+} chips" in out
    assert cli("history", "--played", "--to", "stars")[1].count("Dealt to You") >= len(deals) == 2


def test_the_solver_says_when_its_strategy_does_not_apply(cli):
    assert "plays as master" in cli("play", "--watch", "--bot", "solver", "--deals", 1)[2]


@pytest.mark.parametrize("typo", ["/", ",", "5", "c", "zz"])
def test_a_typo_never_stands_pat(typo):
    with pytest.raises(bg.BadugiError, match="type the cards to throw"):
        understand(typo, play(bg.Deal(bg.Rules(), [200, 200]), "c c").view(0))


def test_a_watched_tournament_places_every_entrant(game):
    arguments = "--tournament", "--entrants", 13, "--players", 4, "--level", "medium", "--watch"
    report = json.loads(game("", *arguments, "--json"))
    assert len({each["name"] for each in report["places"]}) == 13
    assert [each["stack"] for each in report["places"]] == [130_000] + [0] * 12
    assert report == json.loads(game("", *arguments, "--json"))


def test_a_tournament_is_played_to_the_end_and_its_deals_are_kept_with_their_levels(game):
    out = game("f\n\n" * 500, "--tournament", "--players", 3, "--level", "easy")
    assert "You finish 3rd of 3." in out
    assert "skip to the result" in out
    assert max(map(len, out.splitlines())) <= 80
    with Store(data_folder()) as store:
        records = list(deals.owned_by(store, deals.TERMINAL))
    assert [record.level for record in records] == sorted(record.level for record in records)
    assert "Tournament #" in (text := "".join(map(to_stars, records)))
    assert "Level IV (" in text


def test_leaving_a_tournament_ends_it_early(game):
    assert "Ended early after 0 deals" in game("q\n", "--tournament", "--level", "easy")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--entrants 9", "add --tournament"),
        ("--tournament --entrants 501", "from 2 to 500"),
        ("--tournament --stack 50", "schedule sets"),
        ("--tournament --entrants 100 --minutes 2", "minutes or more"),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(cli, line, reason):
    code, _, err = cli("play", *line.split())
    assert code == 2
    assert reason in err
