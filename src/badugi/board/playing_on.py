"""Playing on from a spot against the bots. A seed and the player's actions are its whole state."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from badugi.board.address import BoardAddress
from badugi.board.analysis import read
from badugi.board.held_cards import held_cards
from badugi.board.line import follow_line
from badugi.bots.levels import load_level
from badugi.bots.playing import take_turn
from badugi.cards import DECK, Card, Cards
from badugi.errors import BadugiError
from badugi.game.actions import Action
from badugi.game.deal import Deal
from badugi.game.replaying import resume
from badugi.hands.draws import Floats, dealt_odds
from badugi.hands.masks import mask_of
from badugi.hands.table import all_hands

_TRACE = 1e-12  # so that a range of which every hand is blocked still gives one


def deal_from(address: BoardAddress, seed: int) -> tuple[Deal, int]:
    """A real deal at the spot, and the player's seat: the hand's holder if live, or else the actor.

    Everyone else is dealt a hand from their range, and so is a player who has none. Raises
    `BadugiError` if the address is impossible, or the deal is over.
    """
    line = follow_line(address)
    view = line.here
    if view.seat is None:
        raise BadugiError("the deal is over: step back, to play on from there")
    holder = view.seat if address.seat is None else address.seat
    held = held_cards(address, view)
    held = held if address.seat is None else held[: len(view.draws[holder]) + 1]
    seat = holder if view.live[holder] else view.seat
    hands = {seat: held[-1]} if seat == holder and held[-1] else {}
    seen = {card for hand in held for card in hand}

    random, ranges = Random(seed), read(address, line, is_hurried=True).figures.ranges
    for other in random.sample(range(len(ranges)), len(ranges)):
        if view.live[other] and other not in hands:
            hands[other] = _hand_from(ranges[other], seen.union(*hands.values()), random)
    deck = sorted(random.sample(DECK, len(DECK)), key=seen.__contains__)  # discards go last
    return resume(view.events, hands=hands, seed=seed, deck=deck), seat


def play_on(deal: Deal, seat: int, seed: int, actions: Sequence[Action]) -> Iterator[None]:
    """Play the seat's actions, and the best bots' between, up to its next turn or the end.

    Yields after its last action and after each of the bots' since. Raises `IllegalAction`.
    """
    bots = [load_level("best", seed + other) for other in range(len(deal.stacks))]
    for done in range(len(actions) + 1):
        if done:
            deal.apply(actions[done - 1])
        while True:
            if done == len(actions):
                yield
            if deal.actor is None or deal.actor == seat:
                break
            take_turn(deal, bots[deal.actor])


def _hand_from(shares: Floats, gone: set[Card], random: Random) -> Cards:
    table = all_hands()
    weights = (shares / dealt_odds() + _TRACE)[table.places - 1] * (
        table.masks & mask_of(gone) == 0
    )
    so_far = weights.cumsum()
    picked = np.searchsorted(so_far, random.random() * so_far[-1], side="right")
    return tuple(sorted(DECK[card] for card in table.cards[:, picked]))
