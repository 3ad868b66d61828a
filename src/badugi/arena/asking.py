"""The mixes of a bot that has only `act`, estimated by asking it what it would do."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from badugi.bots.playing import Bot, ask, play_action
from badugi.cards import DECK, HAND_SIZE, RANKS, Cards
from badugi.game.actions import Draw, Fold
from badugi.game.events import Dealt, Drew, Started
from badugi.game.moves import Move, move_of
from badugi.game.replaying import replay
from badugi.game.view import View
from badugi.hands.buckets import Buckets
from badugi.hands.discards import discard_for
from badugi.hands.table import all_hands
from badugi.ranking import Strength

_ENOUGH = 12  # answers for each bucket at one turn
_TURNS_KEPT = 20_000
_HANDS_OF_A_BUCKET = 50
_TOP_RANKS = {4: "6789TJQK", 3: "456789TK", 2: "3458K", 1: "K"}


def _label(strength: Strength) -> str:
    """The first of _TOP_RANKS that the hand's highest card is no worse than."""
    return next(top for top in _TOP_RANKS[strength.size] if RANKS.index(top) >= strength.ranks[0])


BUCKETS = Buckets(_label)


class Asker:
    """A `Mixer` in BUCKETS. Each time that a turn comes up, the bot gets a hand of every bucket.

    So the estimate is best at the commonest turns. The bot is never told how a deal ended.
    """

    def __init__(self, bot: Bot, seed: int) -> None:
        self._bot, self._random = bot, Random(seed)
        self._hands = [self._some_hands(bucket) for bucket in range(len(BUCKETS))]
        self._answers = lru_cache(_TURNS_KEPT)(_no_answers)

    def __call__(self, view: View) -> tuple[list[Move], NDArray[np.float64]]:
        """Raises `BotError` if the bot raises or acts illegally."""
        answers = self._answers(view.started, tuple(view.moves))
        if answers.total() < _ENOUGH * len(BUCKETS):
            answers.update(enumerate(self._ask(view)))
        moves = sorted({move for _, move in answers})
        counts = np.zeros((len(BUCKETS), len(moves)))
        for (bucket, move), count in answers.items():
            counts[bucket, moves.index(move)] = count
        return moves, counts / counts.sum(axis=1, keepdims=True)

    def _ask(self, public: View) -> list[Move]:
        moves, options = [], public.own_options
        for hands in self._hands:
            view = holding(public, self._random.choice(hands))
            action = ask(self._bot, view)
            if options.drawing:
                is_plain = type(action) is Draw and len({*action.cards, *view.hand}) == HAND_SIZE
            else:
                is_plain = type(action) in (type(options.check_or_call), Fold)
            if not is_plain:  # the referee's word takes longer, but only it can refuse
                play_action(replay(view.events), self._bot, action)
            moves.append(move_of(action))
        return moves

    def _some_hands(self, bucket: int) -> list[Cards]:
        indexes = self._random.choices(
            np.flatnonzero(BUCKETS.of_hand == bucket), k=_HANDS_OF_A_BUCKET
        )
        return [tuple(DECK[card] for card in all_hands().cards[:, index]) for index in indexes]


def _no_answers(started: Started, moves: tuple[Move, ...]) -> Counter[tuple[int, Move]]:
    return Counter()


def holding(public: View, hand: Cards) -> View:
    """A seat's view of a deal without cards, as it would be had the seat come to hold this hand.

    In each of its draws it took the cards that it now needs least, and threw high ones.
    """
    events, held = list(public.events), hand
    spare = [card for card in DECK if card not in hand]  # the highest last
    for at, event in reversed(list(enumerate(events))):
        if type(event) is Drew and event.seat == public.seat and event.count:
            received = discard_for(held, event.count)
            spare, thrown = spare[: -event.count], tuple(spare[-event.count :])
            events[at] = Drew(
                event.seat, event.round, event.count, thrown, received, event.reshuffled
            )
            held = tuple(sorted({*held, *thrown} - {*received}))
    events[1] = Dealt(
        tuple(held if seat == public.seat else () for seat in range(len(public.live)))
    )
    return replace(public, hand=hand, events=tuple(events))
