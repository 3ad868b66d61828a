"""Finding cards in a frame, and which of them its reader may know."""

import re

import badugi as bg

CARD = re.compile(r"(?<![A-Za-z0-9])[2-9ATJQK][cdhs](?![a-z])")


def may_know(events, seat):
    """From the whole record, without the help of `view`."""
    cards = set() if seat is None else set(events[1].hands[seat])
    for event in events:
        if isinstance(event, bg.Drew) and event.seat == seat:
            cards.update(event.received)
        elif isinstance(event, bg.Showed):
            cards.update(event.cards)
    return set(map(str, cards))
