"""The cards of a recorded deal: as many as are known, checked against one deck."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from badugi.cards import DECK, HAND_SIZE, Card, Cards, format_cards, parse_cards
from badugi.errors import CardError, IllegalAction
from badugi.game.card_source import CardSource
from badugi.game.events import Drew


class ToldCards(CardSource):
    """Starts from each seat's known cards, sorted, or from none. A refusal changes nothing."""

    knows_every_card = False

    def __init__(self, hands: Sequence[Cards] = ()) -> None:
        self.hands = list(hands)
        self.stub_size = len(DECK)
        self._reshuffled = False

    def _first_hands(self, players: int) -> list[Cards]:
        hands = self.hands or [()] * players
        if len(hands) != players or max(map(len, hands)) > HAND_SIZE:
            raise CardError(f"give {players} hands, each with up to 4 known cards")
        dealt = sum(hands, ())
        if len(set(dealt)) < len(dealt):
            parse_cards(dealt)  # raises, naming the repeated card
        self.stub_size -= HAND_SIZE * players
        return hands

    def draw(self, seat: int, round: int, thrown: Cards, live: Sequence[bool]) -> Drew:
        return self.note_draw(Drew(seat, round, len(thrown), parse_cards(thrown), (), False), live)

    def note_draw(self, draw: Drew, live: Sequence[bool]) -> Drew:
        """Make a draw as it is told. Gives it back, with `reshuffled` if the stub was too short."""
        seat, count, thrown, received = draw.seat, draw.count, draw.discarded, draw.received
        if count not in range(HAND_SIZE + 1) or max(len(thrown), len(received)) > count:
            raise IllegalAction(f"a draw is of 0 to 4 cards, and as many come as go, not {count}")
        hand = self.hands[seat]
        if thrown:
            self._check_could_hold(seat, thrown, live)
        if hand and len({*hand, *thrown}) + count - len(thrown) > HAND_SIZE:
            raise IllegalAction(f"seat {seat} holds {format_cards(hand)}: name the cards it throws")
        if count > self.stub_size:
            draw = replace(draw, reshuffled=True)
        if received:
            is_reshuffled = self._reshuffled or draw.reshuffled
            fresh = [card for card in received if card not in thrown]
            self._check_unseen(fresh, is_reshuffled, live)
            if len(fresh) < len(received) and not is_reshuffled:
                raise CardError(f"seat {seat} is dealt a card that it has just thrown")

        if draw.reshuffled:
            self._reshuffled = True
            self.stub_size = len(DECK) - HAND_SIZE * sum(live) + count
        self.stub_size -= count
        if thrown or received:
            self._exchange(seat, thrown, received)
        return draw

    def note_held(self, seat: int, cards: Cards, live: Sequence[bool]) -> None:
        """Learn that a seat holds these cards now."""
        self._check_could_hold(seat, cards, live)
        self.hands[seat] = tuple(sorted({*self.hands[seat], *cards}))

    def _check_could_hold(self, seat: int, cards: Cards, live: Sequence[bool]) -> None:
        hand = self.hands[seat]
        news = [card for card in cards if card not in hand]
        if len(hand) + len(news) > HAND_SIZE:
            raise IllegalAction(
                f"seat {seat} cannot have {format_cards(cards)}: it holds {format_cards(hand)}"
            )
        if news and (live[seat] or not self._reshuffled):  # a folded hand is dealt out again
            self._check_unseen(news, self._reshuffled, live)

    def _check_unseen(self, cards: Iterable[Card], reshuffled: bool, live: Sequence[bool]) -> None:
        placed = set(self.held(live)) if reshuffled else set().union(*self.hands, *self.discards)
        for card in cards:
            if card in placed:
                raise CardError(f"{card} is in two places: the deck has one of each card")
