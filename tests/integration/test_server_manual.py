"""docs/server.md, run as it is written. The page's last section tells what is left out."""

import asyncio
import re
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx2
import pytest

from tests.integration.caddy import URL, point_name_at
from tests.integration.deals import call_down
from tests.integration.debian import Debian
from tests.web.owners import secret_in
from tests.web.sockets import Player, new_table

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "server.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", PAGE, re.MULTILINE | re.DOTALL))
BLOCK = re.compile(r"(?:Put this in `(\S+)`[^\n]*\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
HEALTHY = '{"ok":true}'


class Reader:
    """Does what a section says. `unread` are the sections with something still to do."""

    def __init__(self, server, repository):
        self.server, self._repository = server, repository
        self.unread = {heading for heading, text in SECTIONS.items() if "```" in text}

    def follow(self, heading):
        """Gives what the last command printed."""
        self.unread.discard(heading)
        for path, language, text in BLOCK.findall(SECTIONS[heading]):
            if language == "sh":
                for line in text.replace("REPOSITORY", str(self._repository)).splitlines():
                    printed = self.server.run(line)
            else:
                self.server.write(path, text)
        return printed


@pytest.fixture
def reader(tmp_path):
    """With a repository of the files as they are now, committed or not."""
    repository = tmp_path / "repository"
    for name in ("deploy", "docs", "src"):
        shutil.copytree(ROOT / name, repository / name, ignore=shutil.ignore_patterns("__py*"))
    for name in (".gitignore", "LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, repository)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=", "-c", "core.compression=0"]
    for words in ("init", "add .", "commit --no-gpg-sign -m All"):
        subprocess.run([*git, *words.split()], cwd=repository, check=True, capture_output=True)
    with ExitStack() as cleanup:
        yield Reader(Debian(tmp_path / "server", cleanup), repository)


def analyze(*words):
    done = subprocess.run(["systemd-analyze", *words], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def check_units(server, folder):
    """A misspelt setting is only a warning, so there must be none."""
    folder.mkdir()
    for unit in (server.root / "etc/systemd/system").iterdir():
        (folder / unit.name).write_text(server.here(unit.read_text()))
    assert analyze("verify", "--recursive-errors=no", *folder.iterdir()) == (0, "")
    code, report = analyze("security", "--offline=yes", "--threshold=20", folder / "badugi.service")
    assert code == 0, report


def new_browser():
    return httpx2.Client(base_url=URL, transport=httpx2.HTTPTransport(), timeout=60)


def visit(path):
    with new_browser() as browser:
        return browser.get(path)


def claim(link):
    with new_browser() as browser:
        browser.post("/api/profile", json={"name": "Olive"})
        browser.post("/api/welcome", json=secret_in(link))
        assert browser.get("/owner").status_code == 200


async def sit_down(table_id):
    return [await Player.connect(URL, table_id, name) for name in ("Ann", "Bob")]


async def play_out(players):
    """Gives the deal as it ended."""
    await asyncio.gather(*map(call_down, players))
    await asyncio.gather(*(player.socket.close() for player in players))
    return players[0].state["deal"]


def position(players):
    return [(it.state["own"]["hand"], it.state["deal"]["turn"]) for it in players]


async def back_up_in_mid_deal_and_restore(reader):
    table_id = new_table(URL, "Ann", settings={"clock": 0})
    ann, bob = players = await sit_down(table_id)
    await bob.ask("join", name="Bob")
    await ann.ask("start")
    for player in players:
        while not player.state["deal"]:
            await player.receive()
    backed_up = position(players)
    assert re.fullmatch(r"badugi-[\d-]+\.sqlite3\n", reader.follow("Nightly backups"))
    await play_out(players)
    later_table = new_table(URL, "Cy")
    assert visit(f"/t/{later_table}").status_code == 200

    assert reader.follow("Restore") == HEALTHY
    assert visit(f"/t/{later_table}").status_code == 404
    players = await sit_down(table_id)
    assert position(players) == backed_up
    assert (await play_out(players))["actor"] is None


def test_from_a_bare_server_to_a_restored_backup(reader, tmp_path, monkeypatch):
    server = reader.server
    reader.follow("Install")
    check_units(server, tmp_path / "units")
    assert reader.follow("Start") == HEALTHY
    assert server.enabled == {"badugi.service", "badugi-backup.timer"}

    monkeypatch.setenv("SSL_CERT_FILE", str(server.authority))
    point_name_at("127.0.0.1", monkeypatch)

    with server.machine.inside():
        assert visit("/").headers["Set-Cookie"].endswith("; Secure")
        assert "A server of your own" in visit("/learn/server").text
        claim(re.search(rf"{URL}/welcome#\S+", reader.follow("Become the owner"))[0])
        asyncio.run(asyncio.wait_for(back_up_in_mid_deal_and_restore(reader), 600))
    assert (server.root / "var/lib/badugi/badugi.sqlite3.~1~").exists()
    assert reader.follow("Upgrade") == HEALTHY
    assert not reader.unread
