"""Programs to play as `run:COMMAND`, and finding out whether they are gone."""

import shlex
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = f"run:node {shlex.quote(str(ROOT / 'examples' / 'bot.js'))}"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="the example needs Node")

# Checks, calls and stands pat. It starts a child, and notes both their ids.
_SCRIPT = """\
sleep 600 &
echo $$ $! >> "$0.pids"
while read -r line; do
  case $line in
    *'"type":"act"'*'"hand":['*'"As"'*'],"options"'*) %s ;;
  esac
  case $line in
    *'"type":"act"'*'"options":{"drawing":true'*) echo '{"type":"draw","cards":[]}' ;;
    *'"type":"act"'*'"call":0,'*) echo '{"type":"check"}' ;;
    *'"type":"act"'*) echo '{"type":"call"}' ;;
    *) echo '{"type":"ok"}' ;;
  esac
done
echo bye >> "$0.log"
"""


def behind_protocol(name):
    return f"run:{shlex.quote(sys.executable)} -m badugi bot {name}"


def shell_bot(folder, with_the_ace=":"):
    """The name of a bot that runs this shell code before it plays the ace of spades."""
    path = folder / "bot.sh"
    path.write_text(_SCRIPT % with_the_ace)
    return f"run:sh {shlex.quote(str(path))}"


def pids_in(folder):
    """Of every `shell_bot` that has started there, and of its child."""
    path = folder / "bot.sh.pids"
    return [int(pid) for pid in path.read_text().split()] if path.exists() else []


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def assert_all_gone(folder):
    assert pids_in(folder)
    wait_until(lambda: not any(map(is_running, pids_in(folder))))
