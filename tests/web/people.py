"""Several people on one site, as guests or with profiles."""

from fastapi.testclient import TestClient


def guest(client):
    """Another browser on the site of the `client` fixture, and on its event loop."""
    other = TestClient(client.app, base_url="http://localhost")
    other.portal = client.portal
    return other


def person(client, name):
    """Another browser, with a new profile. It has `id`, `visitor` and `recovery_code`."""
    other = guest(client)
    answer = other.post("/api/profile", json={"name": name})
    assert answer.status_code == 200, answer.text
    other.id, other.recovery_code = answer.json()["id"], answer.json()["recovery_code"]
    other.visitor = client.app.state.profiles.with_id(other.id).visitor
    return other


def socket_of(browser, path):
    """A WebSocket with that browser's cookies."""
    return browser.websocket_connect(f"ws://localhost{path}")


def keep_games(page, name):
    """Give a page in Chromium a profile, and tell its id."""
    answer = page.request.post("/api/profile", data={"name": name})
    assert answer.ok, answer.text()
    return answer.json()["id"]


def another_device(browser, other=None):
    """A new browser, or else `other`, signed in to that one's profile by a link."""
    other = other or guest(browser)
    secret = browser.post("/api/profile/link").json()["path"].partition("#")[2]
    other.post("/api/sign-in", json={"secret": secret}).raise_for_status()
    return other
