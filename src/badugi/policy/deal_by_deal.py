"""A follower for any policy. It asks about one deal at a time, so it is slow."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE
from badugi.game.events import Started
from badugi.game.moves import Move, MoveKind
from badugi.game.rules import DRAWS
from badugi.game.view import View
from badugi.hands.draws import dealt_odds
from badugi.policy.batch import Deals
from badugi.policy.checking import checked
from badugi.policy.followers import DRAW_KINDS, ILLEGAL, MOST_MOVES, Flags, Ints, Menus
from badugi.policy.public_deal import at_start
from badugi.ranking import STRENGTHS

Mixer = Callable[[View], tuple[Sequence[Move], NDArray[np.floating]]]
"""From the actor's view of a deal without cards: legal moves, and the mix by bucket and move."""

_RAISES = MOST_MOVES - MoveKind.RAISE
_BETS = np.array([MoveKind.FOLD, MoveKind.CALL, *[MoveKind.RAISE] * _RAISES], np.int64)


class DealByDeal:
    """Its memory of a deal is the referee's own deal, without cards."""

    most_drawn: tuple[int, ...] = (HAND_SIZE,) * DRAWS

    def __init__(self, mixer: Mixer, bucket_of_strength: NDArray[np.intp]) -> None:
        self._mixer, self.bucket_of_strength = mixer, bucket_of_strength
        self._dealt = np.bincount(bucket_of_strength, dealt_odds())

    @classmethod
    def of_policy(cls, read: Callable[[View], object]) -> "DealByDeal":
        """Given a policy's `read`. Its menus raise `PolicyError` for an outlook that is unsound."""

        def mixer(view: View) -> tuple[Sequence[Move], NDArray[np.floating]]:
            outlook = checked(read(view), view)
            return outlook.moves, outlook.mix

        return cls(mixer, np.arange(len(STRENGTHS)))

    def begin(self, starts: Sequence[Started]) -> NDArray[Any]:
        return np.array([at_start(started) for started in starts], object)

    def menus(self, deals: Deals, memories: NDArray[Any], wanted: Flags | None = None) -> Menus:
        amounts = np.full((len(deals), MOST_MOVES), ILLEGAL)
        mix = np.zeros((*amounts.shape, len(self._dealt)), np.float32)
        for turn in range(len(deals)) if wanted is None else np.flatnonzero(wanted):
            deal = memories[turn]
            moves, chances = self._mixer(deal.view(deal.actor))
            sizes = self._raise_sizes(moves, chances)
            for move, by_bucket in zip(moves, chances.T, strict=True):
                column, amount = _place_of(move, sizes)
                amounts[turn, column] = amount
                mix[turn, column] += by_bucket

        def after(turns: Ints, kinds: Ints, made: Ints) -> NDArray[Any]:
            later = [deal.copy() for deal in memories[turns]]
            for deal, kind, amount in zip(later, kinds.tolist(), made.tolist(), strict=True):
                deal.make(Move(MoveKind(kind), amount))
            return np.array(later, object)

        kinds = DRAW_KINDS if deals["drawing"][0] else _BETS
        return Menus(kinds, amounts, mix.clip(0, out=mix), after)

    def _raise_sizes(self, moves: Sequence[Move], chances: NDArray[np.floating]) -> list[int]:
        """As many of the most used as a menu has room for, from the smallest."""
        uses: dict[int, float] = {}
        for move, by_bucket in zip(moves, chances.T, strict=True):
            if move.kind == MoveKind.RAISE:
                uses[move.amount] = uses.get(move.amount, 0) + float(self._dealt @ by_bucket)
        return sorted(sorted(uses, key=uses.__getitem__)[-_RAISES:])


def _place_of(move: Move, sizes: list[int]) -> tuple[int, int]:
    """A move's column and amount on a menu. A raise of another size counts as the nearest."""
    if move.kind == MoveKind.DRAW:
        return move.amount, move.amount
    if move.kind != MoveKind.RAISE:
        return move.kind, 0
    nearest = min(sizes, key=lambda size: abs(size - move.amount))
    return MoveKind.RAISE + sizes.index(nearest), nearest
