"""The address that friends are given. tests/integration tries it on real networks."""

import socket
import sys
from types import SimpleNamespace

import httpx2
import pytest
from playwright.sync_api import expect

from badugi.web import network
from tests.web.browser import DESKTOP, check_page
from tests.web.serving import ask, running

needs_loopbacks = pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2 and up")
VPN, WIFI = "127.0.0.2", "127.0.0.3"


def pretend(monkeypatch, adapters, routed):
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in adapters.items()
    }
    status = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: status)
    monkeypatch.setattr(network, "_default_route_address", lambda: routed)


@pytest.fixture
def two_networks(monkeypatch):
    """Further loopback addresses stand in for them."""
    pretend(monkeypatch, {"Wi-Fi": WIFI, "Office VPN": VPN}, routed=VPN)
    is_local = network.is_local
    monkeypatch.setattr(network, "is_local", lambda it: it not in (VPN, WIFI) and is_local(it))


@pytest.mark.parametrize(
    ("routed", "first"), [("10.0.0.7", "10.0.0.7"), (None, "192.168.56.1")], ids=str
)
def test_the_default_route_decides_and_not_an_adapters_name(monkeypatch, routed, first):
    usable = {
        "vEthernet (WSL)": "172.20.0.1",
        "VirtualBox Host-Only": "192.168.56.1",
        "VMware VMnet8": "192.168.80.1",
        "bridge100": "192.168.64.1",
        "Wi-Fi": "10.0.0.7",
    }
    useless = {"lo": "127.0.0.1", "unplugged": "192.168.1.2", "Bluetooth": "169.254.3.4"}
    pretend(monkeypatch, useless | usable, routed)
    found = network.home_addresses()
    assert next(iter(found)) == first
    assert found == {address: name for name, address in usable.items()}


@needs_loopbacks
def test_the_network_joins_with_no_restart(tmp_path, monkeypatch, two_networks):
    with running(tmp_path) as server:
        url = f"{server.url}/api/invitation"
        vpn, wifi = (server.url.replace("127.0.0.1", address) for address in (VPN, WIFI))
        closed = ask("GET", url).json()
        assert (closed["base"], closed["may_open"]) == (None, True)
        with pytest.raises(httpx2.ConnectError):
            ask("GET", vpn)
        assert ask("POST", url, headers={"Forwarded": "for=unknown"}).status_code == 400
        assert ask("POST", url).json() == closed | {"base": vpn, "may_open": False}
        refusal = ask("POST", url, json={"address": "127.0.0.9"}).json()["error"]
        assert f"choose from {VPN}, {WIFI}" in refusal
        assert ask("POST", url, json={"address": WIFI}).json()["base"] == wifi
        assert [ask("GET", each).status_code for each in (server.url, vpn, wifi)] == [200] * 3

        guests = f"{wifi}/api/invitation"
        assert ask("GET", guests, WIFI).json() == {"base": wifi, "may_open": False, "choices": []}
        assert ask("POST", guests, WIFI, json={"address": VPN}).status_code == 400

        pretend(monkeypatch, {"Wi-Fi": "10.0.0.7"}, routed="10.0.0.7")  # the laptop has moved
        moved = ask("GET", url).json()
        assert (moved["base"], moved["may_open"]) == (None, True)


@needs_loopbacks
def test_the_host_picks_another_address_on_the_page(new_page, tmp_path, two_networks):
    with running(tmp_path) as server:
        page = new_page({"width": 320, "height": 640})
        page.goto(server.url)
        page.evaluate("import('/static/share.js').then((it) => it.share('Invite', 'Come.', '/x'))")
        page.get_by_role("button", name="Let this network join").click()
        link, port = page.get_by_label("Link", exact=True), server.network.port
        expect(link).to_have_value(f"http://{VPN}:{port}/x")
        page.get_by_label("try another address").select_option(label=f"{WIFI} (Wi-Fi)")
        expect(link).to_have_value(f"http://{WIFI}:{port}/x")
        expect(page.locator(".share")).to_have_css("opacity", "1")
        check_page(page, "addresses")
        page.set_viewport_size(DESKTOP)
        check_page(page, "addresses")


@needs_loopbacks
def test_only_a_trusted_proxy_tells_who_is_asking_and_how(tmp_path, monkeypatch):
    monkeypatch.setattr("badugi.web.app.NEW_TABLES_AT_ONCE", 1)

    def create(proxy, visitor):
        headers = {"X-Forwarded-For": visitor, "X-Forwarded-Proto": "https"}
        sent = ask("POST", f"{server.url}/api/tables", proxy, json={"name": "A"}, headers=headers)
        return sent.status_code, "; Secure" in sent.headers["Set-Cookie"]

    with running(tmp_path, proxies=["127.0.1.0/24"]) as server:
        visitors = ["10.0.0.1", "10.0.0.2", "10.0.0.2"]
        assert [create("127.0.1.5", it) for it in visitors] == [(200, True)] * 2 + [(429, True)]
        assert [create("127.0.2.5", it) for it in visitors] == [(200, False)] + [(429, False)] * 2


@pytest.mark.parametrize(
    ("flag", "value", "reason"),
    [
        ("--public-url", "cards.test", "--public-url is the address"),
        ("--public-url", "http://localhost:1", "--public-url is the address"),
        ("--public-url", "https://cards.test/badugi", "--public-url is the address"),
        ("--trusted-proxy", "*", "--trusted-proxy is the proxy's address"),
        ("--invite-at", "127.0.0.1", f"choose from {VPN}, {WIFI}"),
    ],
)
def test_a_flag_that_would_not_let_friends_in_is_refused(cli, two_networks, flag, value, reason):
    code, _, err = cli("serve", "--port", 0, flag, value)
    assert (code, reason in err) == (2, True)
