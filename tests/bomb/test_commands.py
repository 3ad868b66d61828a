import io
import json
import os
import signal

import pytest

from tests.bomb.reference import REAL_TABLES


@pytest.mark.parametrize(
    "cards",
    [
        ["6dQh", "8s7h"],
        ["6d", "Qh", "8s", "7h"],
        ["6d Qh 8s 7h"],
        ["six of diamonds, queen of hearts", "8♠ 7♥"],
        ["six", "of", "diamonds", "Qh", "8s", "seven", "hearts"],
    ],
)
def test_solve_reports_both_hands_and_the_answer(cli, cards):
    report = json.loads(cli("bomb", "solve", *cards, "--json")[1])
    assert report["left"] == ["6d", "Qh", "Tc", "6h"]
    assert report["right"] == ["8s", "7h", "2h", "Qs"]
    assert (report["answer"], report["rule_seed"]) == ("left", 1)
    assert report["plays"]["right"] == ["2h", "8s"]


def test_solve_marks_both_lines_without_colour(cli):
    out = cli("bomb", "solve", "6c2c", "9c7s", "--rule-seed", 2)[1]
    assert "Choose RIGHT   rule seed 2" in out
    assert "<9♣><7♠><9♠><Q♦>" in out
    assert "[6♣][2♣][3♦][6♦]" in out


def test_table_gives_the_rows(cli):
    report = json.loads(cli("bomb", "table", "--rule-seed", 2, "--json")[1])
    assert report["rows"] == [row.split() for row in REAL_TABLES[2]]
    assert "10 7♣  K♠  5♠" in cli("bomb", "table", "--rule-seed", 2)[1]


def test_the_manual_has_steps_a_table_a_primer_and_the_credit(cli):
    out = cli("bomb", "manual", "--rule-seed", 2)[1]
    for part in ("rule seed 2", "1. Ask", "10 7♣  K♠  5♠", "More cards beat fewer", "Sinclaire"):
        assert part in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "6dKs", "8s7h"], "nowhere neighbours"),
        (["solve", "6dQhTc", "8s"], "left hand shows 2 cards, not 3"),
        (["solve", "6d", "Qh", "8s"], "4 cards, not 3"),
        (["table", "--rule-seed", -1], "rule seed -1 is out of range"),
        (["manual", "--rule-seed", 2**31], "out of range"),
        (["manual", "--out", "manual.pdf"], "must end in .html"),
        (["manual", "--out", "no/such/folder.html"], "cannot write"),
        (["play", "--strikes", 0], "strike limit"),
        (["play", "--timer", 0], "--timer"),
    ],
)
def test_bad_input_is_one_line(cli, arguments, message):
    code, out, err = cli("bomb", *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.fixture
def play(cli, monkeypatch):
    def run(replies, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(replies.split())))
        code, out, _ = cli("bomb", "play", "--seed", 1, *options)
        assert code == 0
        return out

    return run


def test_a_disarm_with_a_strike_on_the_way(play):
    out = play("l left both R right")  # with this seed, left wins once and then right
    assert (out.count(": correct."), out.count(": STRIKE."), out.count("Type l")) == (3, 1, 1)
    assert "Ah is out: same rank as Ac" in out
    assert "DISARMED" in out
    assert out.endswith("with 3 of 3 correct and 1 strike.\n")


def test_play_reports_as_json(play):
    report = json.loads(play("r", "--strikes", 1, "--json"))
    assert (report["state"], report["correct"], report["strikes"]) == ("exploded", 0, 1)
    assert report["rows"] == [row.split() for row in REAL_TABLES[1]]


@pytest.mark.parametrize("leaving", ["q", ""])
def test_the_defuser_sees_four_cards_and_no_table(play, leaving):
    out = play(leaving, "--defuser")
    assert sum(map(out.count, "♣♦♥♠")) == 4
    assert "Still armed" in out


@pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="no alarm can interrupt a prompt")
def test_the_timer_goes_off_while_the_prompt_waits(cli, monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as silence, os.fdopen(writing, "w"):
        monkeypatch.setattr("sys.stdin", silence)
        out = cli("bomb", "play", "--timer", 1)[1]
    assert "Time is up." in out
    assert "BOOM" in out
