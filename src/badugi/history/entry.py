"""A deal that is entered by hand. Its author keeps the steps, and the referee plays them afresh."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, StringConstraints

from badugi._strict import Strict
from badugi.cards import HAND_SIZE, parse_cards, parse_hand
from badugi.errors import BadugiError
from badugi.game.actions import Action, Call, Check, Fold, Raise
from badugi.game.events import Mucked, Showed
from badugi.game.replaying import RecordedDeal, replay
from badugi.game.rules import Limit, Rules
from badugi.history.record import Record, distinct
from badugi.ranking import evaluate
from badugi.words.grammar import count_of
from badugi.words.money import in_money

_Amount = Annotated[Decimal, Field(ge=0, le=10**9, decimal_places=2, strict=False)]
_Text = Annotated[str, StringConstraints(max_length=100, strip_whitespace=True)]
_PLAIN: dict[str, Action] = {"fold": Fold(), "check": Check(), "call": Call()}


class EntrySeat(Strict):
    name: Annotated[_Text, Field(min_length=1, max_length=40)]
    stack: _Amount


class EntryStep(Strict):
    action: Literal["fold", "check", "call", "raise", "draw", "show", "muck", "win", "skip"]
    """To win is to beat all the others at the showdown, with cards that are not recalled. To skip
    is to have the others give up, until it is the player's turn or the deal is over."""
    to: _Amount = Decimal(0)
    count: int = 0
    thrown: _Text = ""
    cards: _Text = ""
    """Those taken in a draw, or shown."""


class DealEntry(Strict):
    limit: Limit
    currency: Literal["", "USD", "EUR", "GBP"]
    small_blind: _Amount
    big_blind: _Amount
    ante: _Amount
    players: Annotated[list[EntrySeat], Field(max_length=20)]
    """By seat: the button is last."""
    seat: int
    hand: _Text
    time: Annotated[AwareDatetime, Field(strict=False)]
    steps: Annotated[list[EntryStep], Field(max_length=500)]


class EnteredDeal:
    """An entry, played as far as it goes. Raises `BadugiError` at what cannot have happened."""

    def __init__(self, entry: DealEntry) -> None:
        self._entry = entry
        forced = entry.small_blind, entry.big_blind, entry.ante
        stacks = [player.stack for player in entry.players]
        has_cents = entry.currency or any(amount % 1 for amount in (*forced, *stacks))
        self.chip = Decimal("0.01" if has_cents else 1)
        self.worth = in_money(self.chip, entry.currency)
        self.seat = entry.seat
        self.names = distinct(player.name for player in entry.players)
        if not 0 < entry.small_blind <= entry.big_blind:
            raise BadugiError("the small blind must be more than 0, and at most the big blind")
        if not all(stacks):
            raise BadugiError(f"{self.names[stacks.index(Decimal(0))]} needs some chips")
        if entry.seat not in range(len(stacks)):
            raise BadugiError(f"there is no seat {entry.seat} among {len(stacks)} players")
        if not datetime(1971, 1, 1, tzinfo=UTC) <= entry.time < datetime(3000, 1, 1, tzinfo=UTC):
            raise BadugiError(f"a deal's year is from 1971 to 2999, not {entry.time.year}")
        small, big, ante = map(self._chips, forced)
        self.deal = RecordedDeal(
            Rules(limit=entry.limit, small_blind=small, big_blind=big, ante=ante),
            map(self._chips, stacks),
            hands=[parse_hand(entry.hand) if at == entry.seat else () for at in range(len(stacks))],
        )
        self.unseen_winners: list[int] = []
        for step in entry.steps:
            self._take(step)
        if self.unseen_winners and self.deal.over:
            self.deal = _won_unseen(self.deal, self.unseen_winners)

    def record(self) -> Record:
        """Raises `BadugiError` unless the deal is over."""
        entry = self._entry
        if not self.deal.over:
            raise BadugiError("the deal is not over: enter the rest of it first")
        return Record(
            self.deal.events, self.names, seat=entry.seat, time=entry.time, table="Live",
            currency=entry.currency, chip=self.chip,
        )  # fmt: skip

    def _take(self, step: EntryStep) -> None:
        deal, seat = self.deal, self.deal.actor
        if seat is None:
            raise BadugiError("the deal is over: no more can happen in it")
        match step.action:
            case "fold" | "check" | "call":
                deal.apply(_PLAIN[step.action])
            case "raise":
                self._raise(self._chips(step.to))
            case "draw" if seat == self.seat:
                thrown, taken = parse_cards(step.thrown), parse_cards(step.cards)
                if len(taken) != len(thrown):
                    needed = count_of(len(thrown), "new card")
                    raise BadugiError(f"this draw needs {needed}, not {len(taken)}")
                deal.draw(len(thrown), thrown, taken)
            case "draw":
                deal.draw(step.count)
            case "show":
                is_known = len(deal.view(seat).hand) == HAND_SIZE
                deal.show(seat, None if is_known else step.cards)
            case "muck":
                deal.muck(seat)
            case "win":
                if seat == self.seat:
                    raise BadugiError("your own cards are known: show them, or muck")
                deal.muck(seat)
                self.unseen_winners.append(seat)
            case "skip":
                self._skip()

    def _raise(self, to: int) -> None:
        amounts = self.deal.options.raise_to if self.deal.options else range(0)
        if amounts and to not in amounts:  # the referee would say it in chips
            least, most = self.worth(amounts[0]), self.worth(amounts[-1])
            raise BadugiError(f"the bet may go to between {least} and {most}")
        self.deal.apply(Raise(to))

    def _skip(self) -> None:
        deal = self.deal
        while deal.actor is not None and deal.actor != self.seat:
            if deal.phase == "showdown":
                deal.muck(deal.actor)
            elif deal.phase == "drawing":
                deal.draw(0)
            else:
                deal.apply(Fold())

    def _chips(self, amount: Decimal) -> int:
        if amount % self.chip:
            raise BadugiError(f"this game is played in whole chips, not {amount}")
        return int(amount / self.chip)


def _won_unseen(ended: RecordedDeal, winners: list[int]) -> RecordedDeal:
    """The same deal, with a showdown that these seats win though their cards are not known.

    Any shown hand beats an unknown one, but with none shown each pot goes to the last who had a
    claim on it. So the hands are given up from the worst to the best, each with its known cards.
    """
    events, stacks = ended.events, ended.view(None).started.stacks
    hands = [event for event in events if isinstance(event, (Showed, Mucked))]
    places = {hand.seat: evaluate(hand.cards).place for hand in hands if isinstance(hand, Showed)}

    def standing(hand: Showed | Mucked) -> tuple[int, int]:
        if hand.seat in winners:
            return 2, -stacks[hand.seat]  # the shorter stack can have won only the earlier pot
        return (1, -places[hand.seat]) if hand.seat in places else (0, 0)

    deal = replay(events[: events.index(hands[0])])
    for hand in sorted(hands, key=standing):
        deal.muck(hand.seat, hand.cards)
    for pot in deal.view(None).pots:
        shown = sorted(places[seat] for seat in pot.seats if seat in places)
        if shown[1:] and shown[0] == shown[1] and not set(pot.seats) & set(winners):
            raise BadugiError("a side pot is split here, which needs the winner's cards too")
    return deal
