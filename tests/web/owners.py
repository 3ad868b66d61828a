"""Making an owner, as `badugi owner` and its link do."""

from concurrent.futures import ThreadPoolExecutor

from badugi.room.owner import owner_link
from tests.web.people import person


def secret_in(link):
    return {"secret": link.partition("#")[2]}


def new_owner_link(client):
    room = client.app.state.room
    return client.portal.call(owner_link, room.store, room.clock)


def first_link(server):
    """The one that `badugi serve` prints. Playwright has this thread's event loop."""
    with ThreadPoolExecutor() as elsewhere:
        return elsewhere.submit(server.offer_ownership).result()


def make_owner(client, name="Olive"):
    owner = person(client, name)
    answer = owner.post("/api/welcome", json=secret_in(new_owner_link(client)))
    assert answer.status_code == 200, answer.text
    return owner
