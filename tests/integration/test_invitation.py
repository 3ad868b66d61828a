"""A friend on another machine opens what the host's screen shows."""

import pytest

from tests.integration.deals import play_a_deal
from tests.integration.machines import is_listening
from tests.web.serving import ask

pytestmark = pytest.mark.slow
WIFI = "10.0.0.5"
DECOYS = {"VirtualBox": "192.168.56.1", "VMnet8": "192.168.80.1", "bridge100": "192.168.64.1"}


@pytest.fixture
def host(home):
    return home.add(WIFI, DECOYS)


@pytest.fixture
def friend(home):
    return home.add("10.0.0.9")


def test_the_invitation_leads_past_the_decoys(host, friend):
    (own,) = host.serve()
    with friend.inside():
        assert not is_listening(WIFI, 4321)
    with host.inside():
        invitation = ask("POST", f"{own}/api/invitation").json()
    assert invitation["base"] == f"http://{WIFI}:4321"
    assert {choice["adapter"] for choice in invitation["choices"]} == {"Wi-Fi", *DECOYS}
    play_a_deal((host, own), (friend, invitation["base"]))


@pytest.mark.parametrize("every_address", ["0.0.0.0", "::"])
def test_the_room_listens_at_the_addresses_that_it_prints(host, friend, every_address):
    own, friends = host.serve("--host", every_address)
    with friend.inside():
        assert ask("GET", friends).status_code == 200
    with host.inside():
        assert ask("GET", f"{own}/api/invitation").json()["base"] == friends
        assert is_listening("::1", 4321) == (every_address == "::")


def test_a_host_on_a_vpn_names_the_address(host, friend, tmp_path):
    host.ip("route replace default dev VMnet8")
    assert host.serve("--host", "0.0.0.0", "--port", "4000")[1] == "http://192.168.80.1:4000"
    _, friends = host.serve("--invite-at", WIFI, "--data", tmp_path / "second")
    with friend.inside():
        assert ask("GET", friends).status_code == 200
