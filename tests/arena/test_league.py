import json
import statistics
import subprocess
import sys
import time
from dataclasses import asdict
from pathlib import Path

import pytest

import badugi as bg
from badugi.arena import league
from badugi.arena.fingerprints import fingerprint
from badugi.arena.league_file import LeagueFile, Settings
from benchmarks.arena import result_of

THREE = ("book", "maniac", "snower")
SHY = "from badugi.bots.caller import CallerBot as Shy\n"


@pytest.fixture
def here(folder, monkeypatch):
    """Leagues play in this process, which spares starting one for each."""

    def play_parts(parts, *_):
        return ([rotation] for part in parts for rotation in part.play(lambda *_: None))

    monkeypatch.setattr(league, "play_parts", play_parts)
    monkeypatch.setattr(sys, "path", [*sys.path])  # `load` adds the folder
    yield
    for module in ("rogues", "shy_bot"):
        sys.modules.pop(module, None)


@pytest.fixture
def play(cli, folder):
    def play(*arguments):
        code, out, err = cli("league", "--limit", "pot", "--json", *arguments)
        assert (code, err) == (0, "")
        return json.loads(out)

    return play


def test_each_pair_is_a_match_and_the_ranking_is_their_mean(play):
    report = play(*THREE, "--deals", 60, "--seed", 1, "--workers", 1)
    assert len({pair["seed"] for pair in report["pairs"]}) == 3
    for pair in report["pairs"]:
        names = [score["name"] for score in pair["bots"]]
        match = asdict(result_of(names, bg.Rules(limit="pot"), 60, pair["seed"]))
        assert pair == json.loads(json.dumps(match)) | {"seed": pair["seed"]}

    for standing in report["ranking"]:
        own = [s for p in report["pairs"] for s in p["adjusted"] if s["name"] == standing["name"]]
        rates, margins = ([score[key] for score in own] for key in ("bb_per_100", "margin"))
        assert standing["bb_per_100"] == pytest.approx(statistics.mean(rates))
        assert standing["margin"] == pytest.approx(sum(m * m for m in margins) ** 0.5 / 2)
        assert standing["beats"] == sum(r > m for r, m in zip(rates, margins, strict=True))
    rates = [standing["bb_per_100"] for standing in report["ranking"]]
    assert rates == sorted(rates, reverse=True)


def test_a_new_bot_and_more_deals_play_only_what_is_missing(play, here):
    seed = play("book", "snower", "--deals", 30)["seed"]
    assert play(*THREE, "--deals", 30)["played"] == 60
    assert play("snower", "book", "--deals", 210)["played"] == 180
    grown = play(*THREE[::-1], "--deals", 10)
    assert (grown["played"], [pair["deals"] for pair in grown["pairs"]]) == (0, [30, 210, 30])
    at_once = play("book", "snower", "--deals", 210, "--seed", seed, "--file", "other")
    assert at_once["pairs"] == grown["pairs"][1:2]


def test_a_bot_whose_code_has_changed_plays_again_and_its_old_games_are_kept(play, here):
    bots = ("book", "maniac", "shy_bot:Shy", "--deals", 2, "--stack", 5, "--seed", 1)
    Path("shy_bot.py").write_text(SHY)
    assert play(*bots)["played"] == 6
    Path("shy_bot.py").write_text(f"{SHY}# improved\n")
    report = play(*bots)
    assert (report["played"], report["changed"]) == (4, ["shy_bot:Shy"])
    Path("shy_bot.py").write_text(SHY)
    assert play(*bots)["played"] == 0
    assert play(*bots, "--again", "book")["played"] == 4


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("one:Bot", "one.py"),
        ("one:Bot", "helper.py"),
        ("pack.main:Bot", "pack/deep/part.py"),
        ("run:node 'my bot.js' --fast", "my bot.js"),
        ("run:python one.py", "helper.py"),
        ("run:python -m one", "one.py"),
        ("new.networks", "new.networks"),
    ],
)
def test_a_fingerprint_follows_the_bots_own_files(folder, name, source):
    Path("pack/deep").mkdir(parents=True)
    Path("one.py").write_text("import os, helper\nraise SystemExit\n")
    Path(source).touch()
    before = fingerprint(name)
    Path("unrelated.py").write_text("x = 1\n")
    assert fingerprint(name) == before
    with Path(source).open("a") as file:
        file.write("# changed\n")
    assert fingerprint(name) != before


def test_the_report(cli, here):
    code, out, _ = cli("league", *THREE, "--deals", 20, "--seed", 1, "--limit", "pot")
    assert code == 0
    assert "Pot limit, 100 big blinds, 20 deals a pair, seed 1" in out
    assert [out.count(name) for name in THREE] == [3, 3, 3]
    assert out.count("±") == 3 + 6
    assert "Some margins may be too narrow" in out


def test_a_long_name_stays_whole_at_80_columns(cli, here, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    out = cli("league", "book", "badugi.bots.maniac:ManiacBot", "--deals", 4)[1]
    assert " badugi.bots.maniac:ManiacBot " in out
    assert "too narrow" not in out


def test_a_failing_bot_is_named_with_its_match_and_the_other_games_are_kept(cli, here):
    command = ("league", "book", "maniac", "rogues:Raises", "--deals", 200, "--no-adjust")
    code, out, err = cli(*command, "--seed", 1, "--timeout", 2.5)
    assert (code, err.count("\n")) == (2, 1)
    assert "`badugi match book rogues:Raises --limit fixed --stack 100 --timeout 2.5`, the" in err
    assert "the bot rogues:Raises" in err
    assert "Stopped with" in out
    assert "Played 0 new" in cli(*command[:3], *command[4:])[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("book", "2 to 64 bots"),
        ("book book", "twice"),
        ("book nobody", "there is no bot 'nobody'"),
        ("book maniac --again snower", "not in this league"),
        ("book maniac --deals 0", "number of deals"),
        ("book maniac --stack 0 --file new", "the stack"),
        ("book maniac --stack 9 --seed 2", "was played with --stack 100 --seed 1:"),
        ("book maniac --limit pot --file fixed.league", "was played with --limit fixed:"),
        ("book maniac --no-adjust", "was played with --adjust:"),
        ("book maniac --file rogues.py", "is not a league"),
        ("book maniac --file .", "cannot read"),
        ("book maniac --file no/such.league", "cannot write"),
    ],
)
def test_bad_input_is_one_line_and_changes_no_file(cli, here, folder, arguments, message):
    LeagueFile(Path("fixed.league")).write(Settings("fixed", 100, 1, True))
    before = {path: path.read_bytes() for path in folder.glob("*.*")}
    code, out, err = cli("league", *arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert {path: path.read_bytes() for path in folder.glob("*.*")} == before


def test_a_damaged_file_is_refused_whichever_byte_is_wrong(play, here):
    play("book", "maniac", "--deals", 2)
    path = Path("pot.league")
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            with pytest.raises(bg.BadugiError, match=r"pot\.league"):
                LeagueFile(path)


def test_two_leagues_do_not_write_over_each_other(folder):
    first, second = LeagueFile(Path("one.league")), LeagueFile(Path("one.league"))
    first.write(Settings("fixed", 100, 1, True))
    with pytest.raises(bg.BadugiError, match="another league"):
        second.write(Settings("fixed", 100, 2, True))
    assert LeagueFile(Path("one.league")).settings.seed == 1


@pytest.mark.slow
def test_it_resumes_after_a_kill_and_ends_as_if_it_had_not_been(play):
    """One bot plays slowly until the league has saved and been killed."""
    Path("gated.py").write_text(
        "import os, time\nfrom badugi.bots.book import BookBot\n"
        "class Gated(BookBot):\n"
        "    def finish(self, view):\n"
        "        time.sleep(0 if os.path.exists('open') else 0.2)\n"
    )
    arguments = ["gated:Gated", "maniac", "snower", "--deals", "300", "--seed", "1"]
    command = [sys.executable, "-m", "badugi", "league", "--limit", "pot", "--workers", "1"]
    with subprocess.Popen([*command, *arguments]) as process:
        while not Path("pot.league").exists():
            assert process.poll() is None
            time.sleep(0.05)
        process.kill()
    Path("open").touch()
    resumed = play(*arguments)
    assert 0 < resumed["played"] < 900
    assert resumed["pairs"] == play(*arguments, "--file", "whole", "--workers", 1)["pairs"]
