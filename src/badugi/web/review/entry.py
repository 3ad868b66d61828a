"""A deal that is entered by hand. The page keeps the steps, and the referee plays them afresh."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, StringConstraints

from badugi._strict import Strict
from badugi.cards import HAND_SIZE, parse_cards, parse_hand
from badugi.errors import BadugiError
from badugi.game.actions import Action, Call, Check, Fold, Raise
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import Limit, Rules
from badugi.history.record import Record, distinct
from badugi.web.review.replay import Moment, moves, picture
from badugi.web.untyped import Data
from badugi.words.grammar import count_of
from badugi.words.hands import card_texts
from badugi.words.money import money
from badugi.words.narrator import verdicts

Amount = Annotated[Decimal, Field(ge=0, le=10**9, decimal_places=2, strict=False)]
Typed = Annotated[str, StringConstraints(max_length=100, strip_whitespace=True)]
_PLAIN: dict[str, Action] = {"fold": Fold(), "check": Check(), "call": Call()}


class Player(Strict):
    name: Annotated[Typed, Field(min_length=1, max_length=40)]
    stack: Amount


class Step(Strict):
    action: Literal["fold", "check", "call", "raise", "draw", "show", "muck", "skip"]
    """To skip is to have the others give up, until it is the player's turn or the deal is over."""
    to: Amount = Decimal(0)
    count: int = 0
    thrown: Typed = ""
    cards: Typed = ""
    """Those taken in a draw, or shown."""


class Entry(Strict):
    limit: Limit
    currency: Literal["", "USD", "EUR", "GBP"]
    small_blind: Amount
    big_blind: Amount
    ante: Amount
    players: list[Player]
    """By seat: the button is last."""
    seat: int
    hand: Typed
    time: Annotated[AwareDatetime, Field(strict=False)]
    steps: Annotated[list[Step], Field(max_length=500)]


class Entering:
    """An entry, played as far as it goes."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        forced = entry.small_blind, entry.big_blind, entry.ante
        stacks = [player.stack for player in entry.players]
        has_cents = entry.currency or any(amount % 1 for amount in (*forced, *stacks))
        self._chip = Decimal("0.01" if has_cents else 1)
        self._names = distinct(player.name for player in entry.players)
        if not 0 < entry.small_blind <= entry.big_blind:
            raise BadugiError("the small blind must be more than 0, and at most the big blind")
        if not all(stacks):
            raise BadugiError(f"{self._names[stacks.index(Decimal(0))]} needs some chips")
        if entry.seat not in range(len(stacks)):
            raise BadugiError(f"there is no seat {entry.seat} among {len(stacks)} players")
        if not datetime(1971, 1, 1, tzinfo=UTC) <= entry.time < datetime(3000, 1, 1, tzinfo=UTC):
            raise BadugiError(f"a deal's year is from 1971 to 2999, not {entry.time.year}")
        small, big, ante = map(self._chips, forced)
        self._deal = RecordedDeal(
            Rules(limit=entry.limit, small_blind=small, big_blind=big, ante=ante),
            map(self._chips, stacks),
            hands=[parse_hand(entry.hand) if at == entry.seat else () for at in range(len(stacks))],
        )
        for step in entry.steps:
            self._take(step)

    def record(self) -> Record:
        entry = self._entry
        if not self._deal.over:
            raise BadugiError("the deal is not over: enter the rest of it first")
        return Record(
            self._deal.events, self._names, seat=entry.seat, time=entry.time, table="Live",
            currency=entry.currency, chip=self._chip,
        )  # fmt: skip

    def state(self) -> Data:
        """The table, the moves so far, and what the next step may be."""
        deal, view = self._deal, self._deal.view(None)
        hands = [deal.view(seat).hand for seat in range(len(self._names))]
        own = deal.view(self._entry.seat)
        return {
            "scene": picture(Moment(len(view.events), view, hands), self._names, self._worth),
            "moves": moves(deal.events, self._worth),
            "seen": card_texts(sum(hands, own.discards)),
            "verdicts": verdicts(view, self._names, self._worth) if view.over else [],
            "asks": "nothing" if view.over else "show",
        } | self._choices()

    def _choices(self) -> Data:
        options = self._deal.options
        if options is None:
            return {}
        if options.drawing:
            return {"asks": "draw"}
        data: Data = {"asks": "bet", "call": options.call and self._worth(options.call)}
        if amounts := options.raise_to:
            data["raise"] = {
                "verb": "Raise to" if any(self._deal.view(None).bets) else "Bet",
                "only": len(amounts) == 1 and self._worth(amounts[0]),
                "least": str(amounts[0] * self._chip),
                "most": str(amounts[-1] * self._chip),
                "step": str(self._chip),
            }
        return data

    def _take(self, step: Step) -> None:
        deal, seat = self._deal, self._deal.actor
        if seat is None:
            raise BadugiError("the deal is over: no more can happen in it")
        match step.action:
            case "fold" | "check" | "call":
                deal.apply(_PLAIN[step.action])
            case "raise":
                self._raise(self._chips(step.to))
            case "draw" if seat == self._entry.seat:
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
            case "skip":
                self._skip()

    def _raise(self, to: int) -> None:
        amounts = self._deal.options.raise_to if self._deal.options else range(0)
        if amounts and to not in amounts:  # the referee would say it in chips
            least, most = self._worth(amounts[0]), self._worth(amounts[-1])
            raise BadugiError(f"the bet may go to between {least} and {most}")
        self._deal.apply(Raise(to))

    def _skip(self) -> None:
        deal = self._deal
        while deal.actor is not None and deal.actor != self._entry.seat:
            if deal.options is None:
                deal.muck(deal.actor)
            elif deal.options.drawing:
                deal.draw(0)
            else:
                deal.apply(Fold())

    def _chips(self, amount: Decimal) -> int:
        if amount % self._chip:
            raise BadugiError(f"this game is played in whole chips, not {amount}")
        return int(amount / self._chip)

    def _worth(self, chips: int) -> str:
        return money(chips * self._chip, self._entry.currency)
