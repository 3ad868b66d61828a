"""For reinforcement learning: a view as numbers, and a number as an action."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from badugi.cards import DECK, HAND_SIZE, RANKS, SUITS
from badugi.errors import BadugiError, IllegalAction
from badugi.game.actions import Action, Draw, Fold, Options, Raise
from badugi.game.events import Called, Checked, Raised
from badugi.game.rules import DRAWS, LIMITS, PLAYERS, ROUNDS
from badugi.game.view import View
from badugi.ranking import STRENGTHS, best_subset

BETS = ("fold", "check or call", "least raise", "half-pot raise", "pot raise", "most raise")
THROWS = [[at for at in range(HAND_SIZE) if bits >> at & 1] for bits in range(2**HAND_SIZE)]
ACTIONS = (*BETS, *(f"throw {throw}" if throw else "stand pat" for throw in THROWS))
"""What each action does. A throw lists places in the sorted hand."""

_CARD = len(RANKS) + len(SUITS) + 1
SEAT = np.dtype([
    ("present", "f4"), ("live", "f4"), ("all_in", "f4"), ("button", "f4"), ("to_act", "f4"),
    ("chips", "f4", 3), ("draws", "f4", (DRAWS, HAND_SIZE + 1)), ("rounds", "f4", (ROUNDS, 4)),
])  # fmt: skip
LAYOUT = np.dtype([
    ("hand", "f4", (HAND_SIZE, _CARD)), ("size", "f4", HAND_SIZE), ("strength", "f4"),
    ("discards", "f4", len(DECK)), ("limit", "f4", len(LIMITS)), ("round", "f4", ROUNDS),
    ("drawing", "f4"), ("chips", "f4", 4), ("price", "f4"), ("seats", SEAT, PLAYERS[-1]),
])  # fmt: skip
OBSERVATION_SIZE = LAYOUT.itemsize // 4
CHECKED, CALLED, RAISES, LAST_RAISE = range(4)  # what is told of a seat in each round
MIDDLING = 20  # big blinds, which become one half


def encode(view: View) -> NDArray[np.float32]:
    """All that a seat knows, as `OBSERVATION_SIZE` numbers from 0 to 1.

    Raises `BadugiError` for a spectator's view.
    """
    if view.seat is None:
        raise BadugiError("an observation is made from a seat's view, not a spectator's")
    flat = np.zeros(OBSERVATION_SIZE, np.float32)
    fields = flat.view(LAYOUT)[0]

    plays, strength = best_subset(view.hand)
    for row, card in zip(fields["hand"], view.hand, strict=True):
        row[card.rank] = row[len(RANKS) + card.suit] = 1
        row[-1] = card in plays
    fields["size"][strength.size - 1] = 1
    fields["strength"] = 1 - (strength.place - 1) / (len(STRENGTHS) - 1)
    fields["discards"][list(view.discards)] = 1
    fields["limit"][LIMITS.index(view.rules.limit)] = 1
    fields["round"][view.round - 1] = 1
    fields["drawing"] = view.drawing

    call, allowed = (view.options.call, view.options.raise_to) if view.options else (0, range(0))
    least, most = (allowed[0], allowed[-1]) if allowed else (0, 0)
    fields["chips"] = [_squash(view, chips) for chips in (view.pot, call, least, most)]
    fields["price"] = call / (view.pot + call) if call else 0
    _encode_seats(view, view.seat, fields["seats"])
    return flat


def _squash(view: View, chips: int) -> float:
    """Any amount as a number from 0 to 1."""
    return chips / (chips + MIDDLING * view.rules.big_blind)


def _encode_seats(view: View, own: int, seats: NDArray[np.void]) -> None:
    players, rounds, draws = len(view.live), seats["rounds"], seats["draws"]
    for seat, start in enumerate(view.started.stacks):
        at, stack, live = (seat - own) % players, view.stacks[seat], view.live[seat]
        chips = [_squash(view, each) for each in (stack, view.bets[seat], max(0, start - stack))]
        flags = (1, live, live and not stack, seat == players - 1, seat == view.actor)
        seats[at] = (*flags, chips, 0, 0)
        for nth, count in enumerate(view.draws[seat]):
            draws[at, nth, count] = 1
    for event in view.events:
        if isinstance(event, (Checked, Called, Raised)):
            row = rounds[(event.seat - own) % players, event.round - 1]
            if isinstance(event, Raised):
                row[RAISES] = (row[RAISES] + 1) / 2  # once is 1/2, twice 3/4
                row[LAST_RAISE] = _squash(view, event.to)
            else:
                row[CALLED if isinstance(event, Called) else CHECKED] = 1


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each action that the seat may take. No two of those do the same."""
    mask = np.zeros(len(ACTIONS), np.int8)
    if view.options and view.drawing:
        mask[len(BETS) :] = 1
    elif view.options:
        bets = _bets(view.options)
        mask[[bets.index(bet) for bet in bets if bet]] = 1
    return mask


def decode(view: View, action: SupportsIndex) -> Action:
    """The action for a number. Of raises that come to the same amount, any is taken.

    Raises `IllegalAction` for anything else that the mask does not allow.
    """
    if view.options and (number := _number(action)) is not None:
        if view.drawing:
            if len(BETS) <= number < len(ACTIONS):
                return Draw(view.hand[at] for at in THROWS[number - len(BETS)])
        elif 0 <= number < len(BETS) and (bet := _bets(view.options)[number]):
            return bet
    allowed = np.flatnonzero(action_mask(view)).tolist()
    raise IllegalAction(f"action {action!r} is not allowed now: the mask allows {allowed}")


def _number(action: Any) -> int | None:
    """An integer of any type, or the one in an array of one, as a batch of one gives it."""
    try:
        return operator.index(action[0] if getattr(action, "shape", ()) == (1,) else action)
    except TypeError:
        return None


def _bets(options: Options) -> list[Action | None]:
    """What each of `BETS` does now, or None where it is not allowed."""
    bets: list[Action | None] = [Fold() if options.call else None, options.check_or_call]
    if not options.raise_to:
        return bets + [None] * (len(BETS) - len(bets))
    least, most = options.raise_to[0], options.raise_to[-1]
    return [*bets, *map(Raise, (least, options.pot_raise(0.5), options.pot_raise(), most))]
