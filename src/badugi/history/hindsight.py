"""A record step by step, with the hands as they were known then, and as they are known later."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from badugi.cards import Cards
from badugi.game.deal import Deal
from badugi.game.events import Drew, Event
from badugi.game.replaying import follow, replay
from badugi.game.view import View


@dataclass(frozen=True)
class Moment:
    """The deal just before event `at`, which is a player's, or else at its end."""

    at: int
    view: View
    """A spectator's."""
    hands: Sequence[Cards]
    """What the record has told of each hand so far."""


def moment_of(deal: Deal) -> Moment:
    hands = [deal.view(seat).hand for seat in range(len(deal.stacks))]
    return Moment(len(deal.events), deal.view(None), hands)


def moments(events: Sequence[Event]) -> Iterator[Moment]:
    """From the dealing to the last event. Raises `BadugiError` at one that cannot have happened."""
    deal = replay(events[:2])
    while True:
        moment = moment_of(deal)
        yield moment
        if moment.at >= len(events):
            return
        follow(deal, events[moment.at])


def hindsight(steps: Sequence[Moment], events: Sequence[Event]) -> list[list[Cards]]:
    """Each moment's hands, given the end: a shown hand was held ever since its last draw."""
    known = [list(steps[-1].hands)]
    for step in reversed(steps[:-1]):
        hands, event = known[-1].copy(), events[step.at]
        if isinstance(event, Drew) and event.count:
            kept = set(hands[event.seat]) - set(event.received)
            is_told = len(event.received) == event.count
            before = {*step.hands[event.seat], *(kept if is_told else ()), *event.discarded}
            hands[event.seat] = tuple(sorted(before))
        known.append(hands)
    return known[::-1]
