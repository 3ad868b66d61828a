"""Cards for a seat in a deal that has none, with which the strategy would have played as it did."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from badugi.cards import DECK, HAND_SIZE, Cards
from badugi.game.moves import Move, MoveKind
from badugi.game.replaying import RecordedDeal
from badugi.game.view import View
from badugi.hands.discards import discard_for
from badugi.hands.draws import Floats
from badugi.ranking import evaluate

_HANDS = 500


class HandStory(NamedTuple):
    """One seat's cards, from the deal on."""

    dealt: Cards
    hand: Cards
    draws: tuple[tuple[Cards, Cards], ...] = ()
    """What was thrown and what came, at each draw."""

    @property
    def row(self) -> int:
        """That of the hand's strength, in a strategy's arrays."""
        return evaluate(self.hand).place - 1

    def after_draw(self, count: int, random: Random) -> "HandStory":
        thrown = discard_for(self.hand, count) if count else ()
        seen = {*self.dealt, *(card for _, received in self.draws for card in received)}
        fresh = [card for card in random.sample(DECK, len(seen) + count) if card not in seen]
        received = tuple(fresh[:count])
        hand = tuple(sorted({*self.hand, *received} - {*thrown}))
        return HandStory(self.dealt, hand, (*self.draws, (thrown, received)))

    def told_in(self, turn: View) -> View:
        """The view of a turn that has no cards, with these as its seat's."""
        seat, started = turn.own_seat, turn.started
        hands = [self.dealt if each == seat else () for each in range(len(turn.live))]
        deal = RecordedDeal(started.rules, started.stacks, hands=hands, posts=started.posts)
        draws: Iterator[tuple[Cards, Cards]] = iter(self.draws)
        for move in turn.moves:
            if move.kind == MoveKind.DRAW and deal.actor == seat:
                deal.draw(move.amount, *next(draws))
            else:
                deal.make(move)
        return deal.view(seat)


def fitting_hands(moves: Iterable[tuple[Move, Floats]], random: Random) -> list[HandStory]:
    """A sample of the seat's range, given each of its moves and, by strength, the move's chance.

    Hands are dealt at random, and at each move replaced by those of them that would make it. The
    list is empty if none would.
    """
    hands = [tuple(sorted(random.sample(DECK, HAND_SIZE))) for _ in range(_HANDS)]
    stories = [HandStory(hand, hand) for hand in hands]
    for move, chances in moves:
        weights = chances[[story.row for story in stories]]
        if not weights.any():
            return []
        stories = random.choices(stories, weights.tolist(), k=_HANDS)
        if move.kind == MoveKind.DRAW:
            stories = [story.after_draw(move.amount, random) for story in stories]
    return stories
