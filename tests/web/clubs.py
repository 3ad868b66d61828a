"""Clubs for tests. A browser is a `people.person`."""

import time

from badugi.store.clubs import joining
from badugi.store.profiles import Profile, saving


def post(browser, path, **body):
    answer = browser.post(f"/api/{path}", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def make_club(organiser, name="Friday Club", time_zone="Europe/London"):
    """Gives its id."""
    return post(organiser, "clubs", name=name, time_zone=time_zone)["id"]


def invitation(organiser, club):
    """The secret of a new link."""
    return post(organiser, f"clubs/{club}/invitation")["path"].removeprefix("/join#")


def join(organiser, member, club):
    post(member, "join", secret=invitation(organiser, club))


def add_members(store, club, count):
    """Straight into the store, so a running server does not know their profiles."""
    changes = []
    for number in range(count):
        profile = Profile(f"visitor{number}", f"id{number}", f"Member {number}", 0)
        changes += [saving(profile), joining(club, profile.visitor, int(time.time()))]
    store.write(changes).result()
