"""The chips that each player has brought to a table and taken from it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from badugi.room.players import Player
from badugi.room.refusals import Refused
from badugi.room.seating import Place, Seating
from badugi.room.settings import MAX_CHIPS

MAX_ORDERS = 20
Order = int | Literal["top_up"]
"""Chips that the host adds to a stack or, if negative, takes from it; or the player's top-up."""


@dataclass
class LedgerLine:
    bought: int = 0
    cashed: int = 0
    orders: tuple[Order, ...] = ()
    """Those that wait for the end of the deal, the earliest first."""

    @property
    def pending(self) -> int:
        """The sum of the host's orders."""
        return sum(order for order in self.orders if order != "top_up") if self.orders else 0

    def net(self, stack: int) -> int:
        """What its player has won, if they hold this stack."""
        return stack + self.cashed - self.bought


class Ledger:
    """Chips reach and leave the stacks only through here, so the nets sum to zero.

    A stack cannot change within a deal. So a change is first ordered, and then settled.
    """

    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self.lines: defaultdict[Player, LedgerLine] = defaultdict(LedgerLine)

    def net_of(self, player: Player) -> int:
        return self.lines[player].net(self._seating.stack_of(player))

    def buy_in(self, player: Player, chair: int, chips: int) -> None:
        """Once play has begun a newcomer owes a blind, or leaving would be a way round it."""
        seating = self._seating
        seating.sit(player, Place(chair), chips, owes_blind=bool(seating.table.chairs))
        self.lines[player].bought += chips

    def cash_out(self, player: Player) -> int:
        """Unseat the player, and give the chips that they leave with."""
        chips = self._seating.stand(player)
        self.lines[player].cashed += chips
        return chips

    def order(self, player: Player, order: Order) -> None:
        """Raises `Refused` if the stack would be out of bounds, or too many orders wait."""
        line = self.lines[player]
        if order == "top_up":
            if line.orders[-1:] == (order,):
                return
        elif order and not 0 <= self._seating.stack_of(player) + line.pending + order <= MAX_CHIPS:
            raise Refused(f"a stack must stay between 0 and {MAX_CHIPS:,}")
        if len(line.orders) >= MAX_ORDERS:
            raise Refused(f"{MAX_ORDERS} changes to that stack are waiting for this deal to end")
        line.orders += (order,)

    def settle(self, player: Player, full_stack: int) -> list[int]:
        """Carry out a seated player's orders, and give the change that each made to their stack.

        A top-up brings the stack to at least `full_stack`. No order takes it below zero.
        """
        line, seating, changes = self.lines[player], self._seating, []
        for order in line.orders:
            stack = seating.stack_of(player)
            chips = max(full_stack - stack, 0) if order == "top_up" else max(order, -stack)
            seating.table.add_chips(seating.place_of(player).chair, chips)
            line.bought += max(chips, 0)
            line.cashed += max(-chips, 0)
            changes.append(chips)
        line.orders = ()
        return changes
