"""Where a deal's cards come from: a `Dealer` shuffles them, and `ToldCards` are a record's."""

from collections.abc import Sequence
from typing import ClassVar

from badugi.cards import Card, Cards
from badugi.game.copying import Copyable
from badugi.game.events import Dealt, Drew


class CardSource(Copyable):
    """The cards of one deal. `live` says, by seat, who has not folded."""

    knows_every_card: ClassVar[bool]
    hands: list[Cards]
    """By seat: the cards held that are known, sorted."""
    discards: list[Cards]
    """By seat: the cards thrown that are known."""

    def deal(self, players: int) -> Dealt:
        self.hands = self._first_hands(players)
        self.discards = [()] * players
        return Dealt(tuple(self.hands))

    def draw(self, seat: int, round: int, thrown: Cards, live: Sequence[bool]) -> Drew:
        """Replace these cards of a hand, or raise `BadugiError` and change nothing."""
        raise NotImplementedError

    def held(self, live: Sequence[bool]) -> list[Card]:
        return [card for seat, hand in enumerate(self.hands) if live[seat] for card in hand]

    def _first_hands(self, players: int) -> list[Cards]:
        raise NotImplementedError

    def _exchange(self, seat: int, thrown: Cards, received: Cards) -> None:
        kept = [card for card in self.hands[seat] if card not in thrown]
        self.hands[seat] = tuple(sorted([*kept, *received]))
        self.discards[seat] += thrown
