"""The wording of PHH's actions, taken apart but not yet judged."""

import re
import reprlib
from functools import lru_cache
from typing import NamedTuple

from badugi.cards import DECK, HAND_SIZE, Cards, parse_cards
from badugi.errors import CardError
from badugi.game.rules import PLAYERS
from badugi.history.amounts import Amount
from badugi.history.phh_parser import as_amount
from badugi.history.skips import SkipError

_ACTION = re.compile(r"(?:d (dh) p([1-9])|p([1-9]) (f|cc|cbr|sd|sm))(?: (.+))?")
_UP_TO_ONE_CARD: dict[str, Cards] = {"": ()} | {str(card): (card,) for card in DECK}
_UP_TO_TWO_CARDS = {
    a + b: _UP_TO_ONE_CARD[a] + _UP_TO_ONE_CARD[b] for a in _UP_TO_ONE_CARD for b in _UP_TO_ONE_CARD
}
_BEFORE_CARDS = {
    form.format(seat + 1): (seat, verb)
    for verb, form in (("dh", "d dh p{}"), ("sd", "p{} sd"), ("sm", "p{} sm"))
    for seat in range(PLAYERS[-1])
}
_LONGEST_ACTION = 100


class PhhAction(NamedTuple):
    """One action. The verbs are PHH's: dh deals, f folds, cc checks or calls, cbr raises,
    sd stands pat or discards, and sm shows or mucks."""

    text: str
    seat: int
    verb: str
    to: Amount = 0
    cards: Cards = ()
    size: int = 0
    """How many cards, the unknown ones included."""


def parse_actions(actions: list[str], players: int) -> list[PhhAction]:
    """Comments are left out. Raises `SkipError` at what is not an action of Badugi."""
    if max(map(len, actions), default=0) > _LONGEST_ACTION:  # keep long comments out of the cache
        actions = [action.partition("#")[0].strip() for action in actions]
        if len(longest := max(actions, key=len)) > _LONGEST_ACTION:
            raise SkipError("malformed", f"{reprlib.repr(longest)} is not an action of Badugi")
    return [step for action in actions if (step := _parsed(action, players))]


@lru_cache(maxsize=4096)
def _parsed(action: str, players: int) -> PhhAction | None:
    head, _, last = action.rpartition(" ")
    if head in _BEFORE_CARDS and (cards := _plain_cards(last)):  # the cache holds few of these
        seat, verb = _BEFORE_CARDS[head]
        if seat < players:
            return PhhAction(action, seat, verb, 0, cards, len(cards))

    text = " ".join(action.partition("#")[0].split())
    if not text:
        return None
    match = _ACTION.fullmatch(text)
    if match is None or (match[4] in ("f", "cc") and match[5]):
        raise SkipError("malformed", f"{text!r} is not an action of Badugi")
    verb, seat, rest = match[1] or match[4], int(match[2] or match[3]) - 1, match[5] or ""
    if seat >= players:
        raise SkipError("malformed", f"{text!r} names nobody among {players} players")
    if verb == "cbr":
        return PhhAction(text, seat, verb, as_amount(rest, repr(text)))
    if (verb, rest) == ("sm", "-"):  # shows the cards that were dealt
        return PhhAction(text, seat, verb, size=HAND_SIZE)
    known, unknown = re.subn(r"\?[?cdhs]|[2-9TJQKA]\?", "", rest)
    try:
        cards = _plain_cards(known) or parse_cards(known)
    except CardError as error:
        raise SkipError("malformed", f"in {text!r}, {error}") from None
    return PhhAction(text, seat, verb, 0, cards, len(cards) + unknown)


def _plain_cards(text: str) -> Cards:
    """Up to four known cards as programs write them, by look-up. Anything else gives none."""
    try:
        return _UP_TO_TWO_CARDS[text[:4]] + _UP_TO_TWO_CARDS[text[4:]]
    except KeyError:
        return ()
