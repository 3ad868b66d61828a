"""Clubs for tests. A browser is a `people.person`."""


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
