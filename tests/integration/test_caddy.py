"""The manual's recipes for a TLS proxy, as they are written, on Debian's Caddy."""

import os
import re
import socket
from pathlib import Path

import httpx2
import pytest

from badugi.web.pages.room import NEW_TABLES_AT_ONCE
from tests.integration.deals import play_a_deal
from tests.integration.machines import wait_for

pytestmark = pytest.mark.slow
MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
NAME, PROXY, ROOM = "cards.example.org", "10.0.0.2", "10.0.0.5"
URL = f"https://{NAME}"
OWN_AUTHORITY = "{\n\tlocal_certs\n\tskip_install_trust\n\tadmin off\n}\n"


def recipe(heading):
    """The Caddyfile and the flags of `badugi serve` under a heading of the manual."""
    section = MANUAL.read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    caddyfile, command = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)
    return caddyfile, command.removeprefix("badugi serve").split()


def start_caddy(machine, caddyfile, folder):
    """Gives the file of its authority's certificate, once the site has one of its own."""
    (folder / "Caddyfile").write_text(OWN_AUTHORITY + caddyfile)
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    environment = {"PATH": os.environ["PATH"], **homes}
    with (log := folder / "log").open("w") as file:
        caddy = machine.start("caddy", "run", cwd=folder, env=environment, stderr=file)
    wait_for(lambda: caddy.poll() is not None or "releasing lock" in log.read_text())
    assert caddy.poll() is None, log.read_text()
    return folder / "caddy/pki/authorities/local/root.crt"


def create_table(browser, **headers):
    return browser.post("/api/tables", json={"name": "Ann"}, headers=headers).status_code


@pytest.mark.parametrize("heading", ["Behind a TLS proxy", "A proxy on another machine"])
def test_the_manuals_recipe(home, tmp_path, monkeypatch, heading):
    caddyfile, flags = recipe(heading)
    proxy, ann, bob = map(home.add, [PROXY, "10.0.0.8", "10.0.0.9"])
    room = home.add(ROOM) if ROOM in caddyfile else proxy
    assert room.serve(*flags)[1] == URL
    monkeypatch.setenv("SSL_CERT_FILE", str(start_caddy(proxy, caddyfile, tmp_path)))
    look_up = socket.getaddrinfo
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda name, *rest, **more: look_up({NAME: PROXY}[name], *rest, **more),
    )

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
