"""A site on the data that version 1 wrote gives the answers that version 1 gave."""

import pytest

from badugi.web.visitors import COOKIE
from tests.store.test_migrations import RELEASED, write_version1
from tests.web.test_review import rounded


@pytest.fixture
def tmp_path(tmp_path):
    """The `client` fixture opens its store here."""
    write_version1(tmp_path / "site")
    return tmp_path


def test_the_lists_and_statistics_are_the_same(client):
    for secret, answers in RELEASED["answers"].items():
        client.cookies = {COOKIE: secret}
        for path, before in answers.items():
            now = client.get(f"/api/review/{path}").raise_for_status().json()
            if path.startswith("stats"):
                assert before["deals"] > 0
                now["by_day"] = {}  # version 1 left it empty
            for line in now["deals"] if path == "deals" else ():
                line["ending"] = line["ending"].replace("after the last draw", "at the end")
            assert rounded(now) == rounded(before), path


def test_the_deal_in_play_is_where_it_stood(client):
    for secret, before in RELEASED["seats"].items():
        address = f"ws://localhost/api/tables/{RELEASED['table']}/socket"
        with client.websocket_connect(address, headers={"Cookie": f"{COOKIE}={secret}"}) as socket:
            frame = socket.receive_json()
        for part, values in before.items():
            assert {key: frame[part][key] for key in values} == values
