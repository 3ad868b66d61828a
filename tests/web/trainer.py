"""What the trainer's tests share: its clock, and right and wrong answers."""

from datetime import UTC, datetime
from urllib.parse import parse_qsl, urlsplit

import badugi as bg
from badugi import coach
from badugi.coach.drill_filters import SpotFilter
from badugi.coach.drills import drill
from badugi.web.pages import train

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def set_clock(monkeypatch, time):
    monkeypatch.setattr(train, "now", lambda: time)


def view_named(address):
    """That of a fresh spot."""
    query = {key: int(it) if it.isdigit() else it for key, it in parse_qsl(urlsplit(address).query)}
    seed, _ = query.pop("seed"), query.pop("zone", None)
    return drill(SpotFilter(**query), seed)


def an_action(view, *, right):
    """The strategy's favourite, or one that it never takes."""
    choices = sorted(coach.advise(view, effort="quick").choices, key=lambda it: it.chance)
    return choices[-1 if right else 0].action


def as_sent(action):
    to = action.to if isinstance(action, bg.Raise) else 0
    cards = [str(card) for card in action.cards] if isinstance(action, bg.Draw) else []
    return {"action": action.tag, "to": to, "cards": cards}
