"""Keeping the board off a deal that the visitor is playing against people.

It reads only the visitor's own view, so a refusal tells them nothing that they cannot see.
"""

from collections.abc import Iterator
from contextlib import suppress

from badugi.board.address import BETWEEN_HANDS, BoardAddress
from badugi.cards import as_cards
from badugi.errors import CardError
from badugi.game.view import View
from badugi.room.room import Room
from badugi.solver.lines import line_of

_RAISES = ("bet", "raise", "allin")
_FITS = {"bet": _RAISES, "raise": _RAISES, "call": ("call", "allin")}
"""By the word of an action: how a typed word for it may begin, whatever its amount."""


def is_in_play(address: BoardAddress, room: Room, visitor: str) -> bool:
    """Whether the address has the present line of such a deal, or the visitor's cards in one."""
    views = _deals_against_people(room, visitor)
    return any(_has_line_of(view, address) or _has_hand_of(view, address) for view in views)


def _deals_against_people(room: Room, visitor: str) -> Iterator[View]:
    """The visitor's view of each deal in which they hold cards, and may have no hint."""
    for live in room.awake.values():
        player = live.game.roster.find(visitor)
        table = live.game.table_of(player) if player and not live.game.may_hint else None
        if table and table.current and not table.current.deal.over:
            seat = table.current.seat_of(player)
            view = table.current.deal.view(seat)
            if seat is not None and view.live[seat]:
                yield view


def _has_line_of(view: View, address: BoardAddress) -> bool:
    """At a table of its size, whatever the limit, the stacks and the amounts."""
    typed, real = address.played, line_of(view)
    if (address.players, len(typed)) != (len(view.live), len(real)):
        return False
    return all(word.startswith(_FITS.get(it, it)) for word, it in zip(typed, real, strict=True))


def _has_hand_of(view: View, address: BoardAddress) -> bool:
    for text in address.hand.split(BETWEEN_HANDS):
        with suppress(CardError):  # ranks alone, or a mistake that the board itself will name
            if set(as_cards(text)) == set(view.hand):
                return True
    return False
