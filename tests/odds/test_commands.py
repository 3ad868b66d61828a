import json

import numba
import pytest

from badugi.cards import format_cards
from badugi.terminal.odds import working
from tests.odds import plain


def answer(cli, *arguments):
    code, out, _ = cli(*arguments, "--json")
    assert code == 0
    return json.loads(out)


def test_odds(cli):
    report = answer(cli, "odds", "A♠", "2♥", "3♦", "K♠", "--draws", 2, "--dead", "4c, 10c")
    assert report["badugi_by_draw"] == pytest.approx([8 / 46, 1 - 38 * 37 / (46 * 45)])
    out = cli("odds", "As2h3dKs")[1]
    assert all(text in out for text in ("10 outs", "51.226%", "3.80 to 1", "Policy"))


def test_equity(cli):
    report = answer(cli, "equity", "As2h3dKs", "[9s, 8h, 7d, 6c]")
    assert (report["exact"], report["margin"], report["tips"]) == (True, 0, [])
    assert report["equity"] == pytest.approx([0.30995, 0.69005], abs=1e-5)
    report = answer(cli, "equity", "tri:7", "any", "--samples", 5000, "--seed", 1, "--threads", 1)
    assert (report["exact"], report["samples"]) == (False, 5000)
    assert report["margin"] == pytest.approx(0.013, abs=0.002)


def test_equity_says_when_keep_would_help(cli):
    out = " ".join(cli("equity", "As2hQdKd", "7c5d3sJs", "--seed", 1)[1].split())
    assert "As2hQdKd has about 43% if it throws cards above 8 early. Try --keep 8" in out
    report = answer(cli, "equity", "As2hQdKd", "7c5d3sJs", "--keep", 8, "--seed", 1)
    assert (round(report["equity"][0], 2), report["tips"]) == (0.43, [])
    assert "none above 8" in report["policy"]


def test_eight_hands_fit_in_80_columns(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    out = cli("equity", *["any"] * 7, "badugi:9-J", "--samples", 2000)[1]
    assert "…" not in out
    assert "Badugi, 8 or better" in out


@pytest.mark.parametrize(
    "arguments",
    [
        ["Js3h2dAc", "--vs", "9s8h7d6c", "KsQhJdTc"],
        ["Js", "3h", "2d", "Ac", "--vs", "9s8h7d6c", "--vs", "KsQhJdTc"],
    ],
)
def test_discard(cli, arguments):
    report = answer(cli, "discard", *arguments, "--draws", 1)
    assert len(report["hands"]) == 3
    assert report["choices"][0]["discard"] == ["Js"]
    assert report["choices"][0]["equity"] == pytest.approx(5 / 40)
    assert report["choices"][-1] | {"discard": [], "equity": 0} == report["choices"][-1]


def test_discard_says_when_it_is_close(cli):
    assert "within the margin" in cli("discard", "As2h3d3c", "--samples", 20000, "--seed", 0)[1]


def dead_but(live):
    return format_cards(plain.all_but(live))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("equity As2h3d As4c5d", "As is in two places: As2h3d and As4c5d"),
        ("equity As2h3d any --dead 2h", "2h is in two places: the dead cards and As2h3d"),
        ("equity AsAs3d any", "As is given twice"),
        ("equity As2h3x any", "'3x' is not a card"),
        ("equity As2h3d4c5s any", "not 5"),
        ("equity As2h3d any --draws 0", "no draw is left"),
        ("equity any", "2 to 8 hands"),
        ("equity" + " any" * 9, "2 to 8 hands"),
        ("equity any any --draws 4", "draws is a whole number from 0 to 3"),
        ("equity any badugi:3", "range empty"),
        ("equity any AA2", "range empty"),
        ("equity any tri!tri", "is empty: no hand fits it"),
        ("equity AsAhAdAc A23", "is empty: each of its hands needs a card"),
        ("equity any trips", "'trips' is neither cards nor a range"),
        ("equity any 120%", "up to 100%"),
        ("equity A23 A23 A23 A23 A23", "cannot be dealt together"),
        ("equity" + " badugi:7" * 8, "cannot be dealt together"),
        ("equity any any --samples 10000000001", "from 1 to 10,000,000,000"),
        ("equity any any --samples 0", "samples"),
        ("equity any any --threads 0", "threads"),
        ("equity any any --pat 3", "from 4 to K"),
        ("equity any any --keep x", "'x' is not a rank"),
        ("equity any any@fold", "not a policy"),
        (f"equity any any --dead {dead_but('As2h3d4c5s6h7d').replace(' ', '')}", "too few cards"),
        (f"equity any any --dead {dead_but('As2h3d4c5s6h7d8c').replace(' ', '')}", "too few cards"),
        ("odds tri:7", "not the range tri:7"),
        ("odds As2h --draws 0", "from 1 to 3"),
        ("discard As2h3d", "4 cards, not 3"),
        ("discard tri:7", "not the range tri:7"),
        ("discard As2h3d4c --draws 0", "from 1 to 3"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, arguments, cause):
    code, out, err = cli(*arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_compiling_is_announced_once(capsys):
    with working():
        add_one = numba.njit(lambda number: number + 1)
        assert (add_one(1), add_one(0.5)) == (2, 1.5)
    with working():
        add_one(2)
    assert capsys.readouterr().err.count("Compiling") == 1
