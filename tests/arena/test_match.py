import json
import re
import signal
import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import badugi as bg
from badugi.arena import Match, Result, Score
from badugi.arena.results import Scoreboard, student_95
from badugi.history import read_text
from badugi.terminal.match import print_result, progress
from benchmarks.arena import coverage


def test_a_seed_gives_one_result_on_any_number_of_workers(folder):
    match = Match(["rogues:Chatty", "random", "book"], deals=700, seed=1)
    result = match.play(workers=1)
    assert result == match.play(workers=3)
    assert result.deals == 702
    assert sum(score.bb_per_100 for score in result.bots) == pytest.approx(0, abs=1e-9)


def test_the_same_cards_cancel_but_no_bot_sees_them_twice(folder):
    result = Match(["rogues:Remembers"] * 3, deals=150, seed=2).play()
    scores = result.bots + result.adjusted
    assert {(s.bb_per_100, s.margin, s.significant) for s in scores} == {(0, 0, False)}


def test_saved_deals_are_rotations_and_add_up_to_the_result(folder):
    rules = bg.Rules(limit="pot", small_blind=5, big_blind=10)
    match = Match(["book", "random", "book"], rules=rules, stack=70, deals=150, seed=3)
    score = match.play(save="deals.phhs").bots[1]
    records = list(read_text(Path("deals.phhs").read_text()))
    assert [record.id for record in records] == [str(n) for n in range(1, 151)]
    rates = []
    for at in range(0, 150, 3):
        rotation = records[at : at + 3]
        assert len({record.events[1] for record in rotation}) == 1
        assert {record.started.stacks for record in rotation} == {(70, 70, 70)}
        seats = [record.names.index("random") for record in rotation]
        assert sorted(seats) == [0, 1, 2]
        chips = sum(record.payoffs[seat] for record, seat in zip(rotation, seats, strict=True))
        rates.append(chips / 10 / 3 * 100)
    assert score.bb_per_100 == pytest.approx(statistics.mean(rates))
    assert score.margin == pytest.approx(2.0096 * statistics.stdev(rates) / 50**0.5, rel=1e-4)


@pytest.mark.parametrize(
    ("freedom", "printed"), [(1, 12.706), (5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)]
)
def test_students_t_agrees_with_the_tables(freedom, printed):
    assert student_95(freedom) == pytest.approx(printed, rel=0.002)


def test_a_few_lucky_rotations_are_not_significant():
    scoreboard = Scoreboard(["a", "b"], 2)
    scoreboard.add([4, -4])
    assert scoreboard.result().bots[0].margin is None
    scoreboard.add([4, -4])
    assert not scoreboard.result().bots[0].significant


def test_a_mixing_bot_is_within_its_margin_of_itself_95_times_in_100():
    assert 0.91 <= coverage("random", matches=200, deals=60) <= 0.985


def test_the_report(cli):
    code, out, _ = cli("match", "book", "random", "--deals", 400, "--seed", 1)
    assert code == 0
    assert "Fixed limit, 100 big blinds, 400 deals, seed 1" in out
    assert "book beats random, and the result is significant" in out
    _, out, _ = cli("match", "book", "book", "--deals", 60, "--seed", 1)
    assert "The result is not significant" in out


@pytest.mark.parametrize(
    ("limit", "margin", "warns"),
    [("none", 29, True), ("pot", 29, True), ("none", 31, False), ("fixed", 29, False)],
)
def test_a_margin_that_three_stacks_would_cross_has_a_warning(capsys, limit, margin, warns):
    match = Match(["book", "maniac"], rules=bg.Rules(limit=limit), deals=1000)
    scores = Score("book", 50, margin, True), Score("maniac", -50, margin, True)
    print_result(match, Result(1000, scores))
    assert ("may be too narrow" in capsys.readouterr().out) == warns


def test_long_names_leave_room_for_the_figures(capsys, monkeypatch):
    for name, value in {"COLUMNS": "80", "FORCE_COLOR": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    names = f"run:node bot.js --weights {'w' * 60}", "my_tricksters:Trapper"
    match, scores = Match(names, deals=1000), tuple(Score(it, -12.5, 24.3, False) for it in names)
    with progress(match) as show:
        show(Result(500, scores))
    print_result(match, Result(1000, scores, scores))
    out, bar = capsys.readouterr()
    assert "my_tricksters:Trapper" in out
    assert "500 of 1,000" in bar
    assert "bot -12.5 ± 24.3" in bar


def test_json_stays_clean_when_a_bot_prints(cli, folder):
    _, out, _ = cli("match", "rogues:Chatty", "book", "--players", 4, "--deals", 8, "--json")
    report = json.loads(out)
    assert [bot["name"] for bot in report["bots"]] == ["rogues:Chatty", "book", "book", "book"]
    assert report["bots"][0].keys() >= {"bb_per_100", "margin"}
    assert report["complete"]


def test_it_says_when_the_solver_is_out_of_its_game():
    assert Match(["solver", "book"]).note is None
    assert "master" in Match(["solver", "book"], rules=bg.Rules(limit="pot")).note


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("Raises", r"raised ZeroDivisionError.*rogues.py, line \d+"),
        ("Cheats", "acted illegally"),
        ("Asks", "raised EOFError"),
        ("Hangs", "gave no answer within 1 s"),
        ("Crashes", r"ended its process \(exit code 7\)"),
    ],
)
def test_a_failing_bot_is_named_with_its_deal_and_the_results_so_far(cli, folder, bot, cause):
    timeout = 1 if bot == "Hangs" else 10
    command = ("match", "caller", f"rogues:{bot}", "--timeout", timeout, "--workers", 1, "--json")
    code, out, err = cli(*command, "--seed", 4)
    assert (code, err.count("\n")) == (2, 1)
    assert re.search(f"rogues:{bot} {cause}", err)
    deal = int(re.search(r"--seed 4 --deals (\d+)", err)[1])
    report = json.loads(out)
    assert 80 <= report["deals"] == (deal - 1) // 2 * 2
    assert not report["complete"]
    if bot == "Raises":
        assert cli(*command, "--seed", 4, "--deals", deal)[2] == err


def test_a_lost_worker_loses_no_deal_and_counts_none_twice(folder):
    match = Match(["rogues:KilledOnce", "random"], deals=500, seed=5)
    wounded = match.play(workers=2, save="wounded.phhs")
    assert Path("killed").exists()
    assert wounded == match.play(workers=1, save="whole.phhs")
    assert Path("wounded.phhs").read_text() == Path("whole.phhs").read_text()


def test_ctrl_c_prints_the_results_so_far_and_leaves_no_worker(folder):
    arguments = "-m badugi match rogues:Signals random --deals 99999999 --workers 1"
    process = subprocess.Popen(
        [sys.executable, *arguments.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    blocks = folder / "blocks"
    while not blocks.exists() or len(blocks.read_text().split()) < 8:
        assert process.poll() is None
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=30)
    assert (process.returncode, err) == (130, "")
    assert re.search(r"Stopped after [\d,]+ deals", out)
    assert not psutil.pid_exists(int(blocks.read_text().split()[0]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("book", "2 to 8 players"),
        ("book nobody", "there is no bot 'nobody'"),
        ("book absent:Bot --save new.phhs", "no absent.py"),
        ("book book --deals 0", "number of deals"),
        ("book book --stack 0", "the stack"),
        ("book book --workers 0", "number of workers"),
        ("book book --workers 9999", "at most 256"),
        ("book book --timeout nan", "timeout"),
        ("book book book --players 2", "do not fit"),
        ("book book --save deals.txt", ".phhs"),
        ("book book --save no/deals.phhs", "cannot write"),
        ("book book --save old.phhs", "exists already"),
        ("book book --workers 2 --scheduler tcp://127.0.0.1:1", "not both"),
    ],
)
def test_bad_input_is_one_line(cli, folder, arguments, message):
    Path("old.phhs").write_text("kept")
    code, out, err = cli("match", *arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert [path.read_text() for path in folder.glob("*.phhs")] == ["kept"]


def test_the_bot_in_the_manual_is_the_example_and_wins(folder):
    code = Path("my_bot.py").read_text().partition("\n\n")[2]
    assert code in (Path(__file__).parents[2] / "docs/bots.md").read_text()
    assert len(code.splitlines()) <= 20
    score = Match(["my_bot:MyBot", "caller"], deals=600, seed=6).play(workers=1).bots[0]
    assert score.significant
    assert score.bb_per_100 > 0
