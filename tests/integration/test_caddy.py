"""The manual's recipe for a proxy on another machine, as it is written, on Debian's Caddy."""

import re
from pathlib import Path

import httpx2
import pytest

from badugi.web.pages.room import NEW_TABLES_AT_ONCE
from tests.integration.caddy import URL, point_name_at, start_caddy
from tests.integration.deals import play_a_deal

pytestmark = pytest.mark.slow
MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
PROXY, ROOM = "10.0.0.2", "10.0.0.5"


def recipe(heading):
    """The Caddyfile and the flags of `badugi serve` under a heading of the manual."""
    section = MANUAL.read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    caddyfile, command = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)
    return caddyfile, command.removeprefix("badugi serve").split()


def create_table(browser, **headers):
    return browser.post("/api/tables", json={"name": "Ann"}, headers=headers).status_code


def test_a_proxy_on_another_machine(home, tmp_path, monkeypatch):
    caddyfile, flags = recipe("A proxy on another machine")
    proxy, room, ann, bob = map(home.add, [PROXY, ROOM, "10.0.0.8", "10.0.0.9"])
    assert room.serve(*flags)[1] == URL
    monkeypatch.setenv("SSL_CERT_FILE", str(start_caddy(proxy, caddyfile, tmp_path)))
    point_name_at(PROXY, monkeypatch)

    play_a_deal((ann, URL), (bob, URL))

    with ann.inside(), httpx2.Client(base_url=URL, transport=httpx2.HTTPTransport()) as browser:
        assert browser.get("/").headers["Set-Cookie"].endswith("; Secure")
        invitation = browser.get("/api/invitation").json()
        assert invitation == {"base": URL, "may_open": False, "choices": []}
        assert 429 in (create_table(browser) for _ in range(2 * NEW_TABLES_AT_ONCE))
        claims = [{"X-Forwarded-For": f"10.0.0.{n}"} for n in (20, 21)]
        assert 429 in [create_table(browser, **claim) for claim in claims]
    with bob.inside(), httpx2.Client(base_url=URL, transport=httpx2.HTTPTransport()) as browser:
        assert [create_table(browser) for _ in range(3)] == [200] * 3
