import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import badugi as bg
from badugi.arena import Match
from badugi.bots import BotError, load, play_deal
from badugi.bots.levels import load_level
from badugi.bots.loading import short_name
from tests.bots.programs import (
    assert_all_gone,
    behind_protocol,
    is_running,
    pids_in,
    shell_bot,
    wait_until,
)
from tests.game.play import deck_with


def play_with_the_ace(bot):
    deck = deck_with("2c3d4h5s", "As2h3c4d")
    return play_deal(bg.Deal(bg.Rules(), [200, 200], deck=deck), [load("caller"), bot])


def saved_match(folder, bots, deals):
    """The scores, and each deal's history without the bots' names."""
    file = folder / f"{len(list(folder.iterdir()))}.phhs"
    result = Match(bots, deals=deals, seed=3, adjust=False).play(workers=1, save=file)
    scores = [(score.bb_per_100, score.margin) for score in result.bots]
    return scores, re.sub(r"(?ms)^players = \[.*?\]$", "", file.read_text())


def test_a_bot_with_a_seed_plays_the_same_deals_behind_the_protocol():
    inside, rules = load("random", 8), bg.Rules(limit="pot")
    with load(behind_protocol("random"), 8) as outside:
        for seed in range(30):
            here, there = (
                play_deal(bg.Deal(rules, [50] * 3, seed=seed), [bot] * 3).events
                for bot in (inside, outside)
            )
            assert here == there


@pytest.mark.slow
def test_a_bot_with_a_memory_gives_the_same_match_behind_the_protocol(tmp_path, monkeypatch):
    inside = saved_match(tmp_path, ["expert", "maniac"], 80)
    assert inside == saved_match(tmp_path, [behind_protocol("expert"), "maniac"], 80)
    # Its memory matters here, so `finish` must have reached it.
    (tmp_path / "forgetful.py").write_text(
        "from badugi.bots.expert import ExpertBot\nclass Bot(ExpertBot):\n    finish = None\n"
    )
    monkeypatch.chdir(tmp_path)
    assert inside != saved_match(tmp_path, ["forgetful:Bot", "maniac"], 80)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "has no command"),
        ("no-such-program-here", "does not start: there is no program no-such-program-here"),
        ("sh 'open", "does not start: no closing quotation"),
        ("/", "does not start: Permission denied"),
        ("python3", 'has no script: quote the whole name, as in "run:python3 FILE"'),
        ("cat 2> log", "`>` needs a shell"),
        ("cd bots && cat", "`&&` needs a shell"),
        ("DEPTH=3 cat", "`DEPTH=` needs a shell"),
        ("""false 'a>b' "it's;" c=d""", "ended with exit code 1"),
        ("false", "was sent hello, and ended with exit code 1"),
        ("cat", 'must answer hello with .* It sent `{"type":"hello","protocol":1,"seed":4}`'),
        ("yes", "not JSON.* It sent `y`"),
    ],
)
def test_a_program_that_is_no_bot_is_named(command, cause):
    with pytest.raises(BotError, match=f"^the bot run:{command} .*{cause}"):
        load(f"run:{command}", 4)


@pytest.mark.parametrize(
    ("command", "start", "mode", "cause"),
    [
        ("bot", "#!/bin/sh", 0o755, r"bot is not on the PATH: write \./bot, or name its interp"),
        ("./bot", "#!/bin/sh", 0o644, r"\./bot is not executable: use chmod \+x"),
        ("./bot", "", 0o755, "give it a #! line"),
        ("./bot", "#!/bin/sh\r", 0o755, "has Windows line ends"),
        ("./bot", "#!/no/such/shell", 0o755, "the interpreter that ./bot asks for is missing"),
        ("../My Bots/bot", "#!/bin/sh", 0o755, r"no program \.\./My\. A path with spaces needs"),
        ("'../My Bots/bot'", "#!/bin/sh", 0o755, "ended with exit code 9"),
    ],
)
def test_a_file_that_does_not_start_gets_advice(tmp_path, monkeypatch, command, start, mode, cause):
    file = tmp_path / "My Bots" / "bot"
    file.parent.mkdir()
    file.write_text(f"{start}\nexit 9\n")
    file.chmod(mode)
    monkeypatch.chdir(file.parent)
    with pytest.raises(BotError, match=cause):
        load(f"run:{command}")


@pytest.mark.parametrize(
    ("misdeed", "cause"),
    [
        ("printf '{\"type\"'; sleep 600", 'no answer within 1 s.* It sent `{"type"`$'),
        (r"printf 'hm\033[2J\377\n'", r"not UTF-8.* It sent `hm\\x1b\[2J\ufffd`$"),
        ("echo", "the line is empty.* It sent ``$"),
        ("echo {", 'not JSON. Answer with one line such as {"type":"fold"}.* It sent `{`$'),
        ("yes | tr -d '\\n'", r"floods its output.* It sent `y{200}\.\.\.`$"),
        ("yes thinking >&2", "floods its standard error.* such as `thinking`$"),
        ("""echo '{"type":"raise","to":9}'""", 'cannot raise to 9: it may .* It sent `.*"to":9}`$'),
        ("""echo '{"type":"ok"}'""", "gave no action"),
        ("""echo '{"type":"fold"}'""", 'each request once. It sent `{"type":"call"}`$'),
        ("exit 7", "ended with exit code 7$"),  # while its child holds its output open
        ("kill -s KILL $$", "killed by signal 9"),
    ],
    ids=[
        "late",
        "junk",
        "blank",
        "spread",
        "flood",
        "log",
        "illegal",
        "no-action",
        "twice",
        "exits",
        "killed",
    ],
)
def test_a_failing_program_is_named_with_its_line_and_leaves_nothing(tmp_path, misdeed, cause):
    name = shell_bot(tmp_path, misdeed)
    with (
        load(name, timeout=1 if "sleep" in misdeed else 60) as bot,
        pytest.raises(BotError, match=f"^the bot {re.escape(name)} .*{cause}"),
    ):
        play_with_the_ace(bot)
    assert_all_gone(tmp_path)


def test_a_program_that_never_reads_is_late_once_its_input_is_full():
    view = bg.Deal(bg.Rules(), [200, 200]).view(0)
    with load("""run:yes '{"type":"ok"}'""", timeout=1) as bot:

        def tell_without_end():
            while True:
                bot.finish(view)

        with pytest.raises(BotError, match="was sent finish, and gave no answer within 1 s"):
            tell_without_end()


def test_a_program_may_log_and_has_time_to_exit(tmp_path, capsys):
    with load(shell_bot(tmp_path, "echo the ace >&2")) as bot:
        assert play_with_the_ace(bot).over
    assert "the ace\n" in capsys.readouterr().err
    assert (tmp_path / "bot.sh.log").read_text() == "bye\n"
    assert_all_gone(tmp_path)
    with pytest.raises(BotError, match="has been closed"):
        play_with_the_ace(bot)


def test_a_dropped_bot_takes_with_it_even_a_child_in_another_session(tmp_path):
    child = "import os, time; os.setsid(); print(os.getpid(), flush=True); time.sleep(600)"
    start = (
        f'{shlex.join([sys.executable, "-Sc", child])} >> "$0.pids" & echo \'{{"type":"fold"}}\''
    )
    bot = load(shell_bot(tmp_path, f"{start}; continue"))
    play_with_the_ace(bot)
    wait_until(lambda: len(pids_in(tmp_path)) == 3)
    del bot
    assert_all_gone(tmp_path)


def test_a_match_ends_each_blocks_programs_and_lets_them_exit(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "the-users-own")
    monkeypatch.setattr("badugi.arena.match.ROTATIONS_IN_A_PART", 10)
    name = shell_bot(tmp_path, 'echo "$PYTHONPATH" > "$0.path"')
    for _ in Match([name, "caller"], deals=50, seed=1, adjust=False).results(workers=1):
        newest_first = pids_in(tmp_path)[::2][::-1]
        assert sum(map(is_running, newest_first)) <= 2
    assert (tmp_path / "bot.sh.log").read_text() == "bye\n" * 3 * 2  # blocks, and seatings
    assert (tmp_path / "bot.sh.path").read_text() == "the-users-own\n"
    assert_all_gone(tmp_path)


@pytest.mark.slow
def test_a_match_says_how_to_repeat_a_programs_failure(cli, tmp_path):
    command = ("match", shell_bot(tmp_path, "echo oops"), "caller", "--workers", 1, "--seed", 4)
    command += ("--no-adjust",)
    code, _, err = cli(*command)
    assert (code, err.count("\n")) == (2, 1)
    deal = re.search(r"bot.sh.* It sent `oops`, in deal .* --seed 4 --deals (\d+)$", err)[1]
    assert cli(*command, "--deals", deal)[2] == err
    assert_all_gone(tmp_path)


def test_the_terminal_keeps_the_lines_that_repeat_a_failure(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    name = shell_bot(tmp_path, "echo oops")
    code, out, err = cli("play", "--watch", "--bot", name, "--deals", 50, "--seed", 1)
    assert (code, "bot 1" in out) == (2, True)
    again = re.search("It sent `oops`. To repeat it: (.*)", err)[1]
    subprocess.run(f"{again} > said", shell=True, cwd=tmp_path, check=True)
    subprocess.run(["kill", str(pids_in(tmp_path)[-1])], check=True)  # that run's child
    assert (tmp_path / "said").read_text().split()[:2] == ['{"type":"ok"}', "oops"]


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "killed"])
@pytest.mark.parametrize(
    "command", ["match caller --workers 2 --no-adjust", "play --watch --deals 99 --bot"]
)
def test_nothing_outlives_a_command_that_is_stopped(tmp_path, command, stop):
    name = shell_bot(tmp_path, 'trap "" INT TERM HUP; touch "$0.stuck"; sleep 600')
    with subprocess.Popen(
        [sys.executable, "-m", "badugi", *command.split(), name, "--seed", "1"],
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_until((tmp_path / "bot.sh.stuck").exists)
        process.send_signal(stop)
    assert_all_gone(tmp_path)


def test_the_terminal_refuses_a_crowd_of_programs(cli, tmp_path):
    code, _, err = cli("play", "--tournament", "--entrants", 66, "--bot", shell_bot(tmp_path))
    assert (code, pids_in(tmp_path)) == (2, [])
    assert "at most 64" in err


def test_no_level_names_a_program(tmp_path):
    with pytest.raises(bg.BadugiError, match="there is no level"):
        load_level(shell_bot(tmp_path))
    assert not pids_in(tmp_path)


def test_a_class_in_a_module_called_run_is_still_found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "run", raising=False)
    Path("run.py").write_text("from badugi.bots.caller import CallerBot as Mine\n")
    assert type(load("run:Mine")).__name__ == "CallerBot"
    del sys.modules["run"]
    with pytest.raises(BotError, match="ended with exit code 1"):
        load("run:false")


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("book", "book"),
        ("my_bot:MyBot", "MyBot"),
        ("run:node bots/shark.js --depth 3", "shark"),
        ("run:./target/release/shark --depth 3", "shark"),
        ("run:badugi bot my_bot:MyBot", "MyBot"),
    ],
)
def test_a_bots_name_at_a_table(name, short):
    assert short_name(name) == short
