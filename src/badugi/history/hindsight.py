"""A record step by step, with the hands as they were known then, and as they are known later."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from badugi.cards import Cards
from badugi.game.deal import Deal
from badugi.game.events import Called, Checked, Drew, Event, Raised
from badugi.game.replaying import follow, replay
from badugi.game.view import View

_BETS = (Checked, Called, Raised)


@dataclass(frozen=True)
class Moment:
    """The deal just before event `at`, which is a player's, or else at its end."""

    at: int
    view: View
    """A spectator's, except that of a seat's bets in one round its events have only the latest."""
    hands: Sequence[Cards]
    """What the record has told of each hand so far."""


def moment_of(deal: Deal) -> Moment:
    hands = [deal.view(seat).hand for seat in range(len(deal.stacks))]
    view = deal.view(None)
    return Moment(len(view.events), replace(view, events=_abridged(view.events)), hands)


def moments(events: Sequence[Event]) -> Iterator[Moment]:
    """From the dealing to the last event. Raises `BadugiError` at one that cannot have happened.

    A view costs as much as the deal is long, and a round of betting has no limit to its length.
    So within a round each moment is made from the one before, and the whole takes linear time.
    """
    deal = replay(events[:2])
    moment = moment_of(deal)
    yield moment
    while moment.at < len(events):
        event, following = events[moment.at], events[moment.at + 1 : moment.at + 2]
        follow(deal, event)
        if isinstance(event, _BETS) and following and isinstance(following[0], _BETS):
            moment = _after_bet(moment, event, deal)
        else:
            moment = moment_of(deal)
        yield moment


def _after_bet(before: Moment, bet: Checked | Called | Raised, deal: Deal) -> Moment:
    """The moment after a bet that does not end its round, and that the deal has just been told."""
    view, stacks = before.view, deal.stacks
    paid = view.stacks[bet.seat] - stacks[bet.seat]
    bets = list(view.bets)
    bets[bet.seat] += paid
    view = replace(
        view,
        actor=deal.actor,
        stacks=stacks,
        bets=tuple(bets),
        pot=view.pot + paid,
        events=_abridged([*view.events, bet]),
    )
    return Moment(before.at + 1, view, before.hands)


def _abridged(events: Sequence[Event]) -> tuple[Event, ...]:
    latest = {(it.round, it.seat): at for at, it in enumerate(events) if isinstance(it, _BETS)}
    kept = set(latest.values())
    return tuple(it for at, it in enumerate(events) if at in kept or not isinstance(it, _BETS))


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
