"""Making an owner, as `badugi owner` and its link do."""

from badugi.room.owner import owner_link
from tests.web.people import person


def secret_in(link):
    return {"secret": link.partition("#")[2]}


def new_owner_link(client):
    room = client.app.state.room
    return client.portal.call(owner_link, room.store, room.clock)


def make_owner(client, name="Olive"):
    owner = person(client, name)
    answer = owner.post("/api/welcome", json=secret_in(new_owner_link(client)))
    assert answer.status_code == 200, answer.text
    return owner
