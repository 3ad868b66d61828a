"""The chips that each player has brought to a table and taken from it."""

from collections import defaultdict
from dataclasses import dataclass

from badugi.room.players import Player
from badugi.room.refusals import Refused
from badugi.room.seating import Place, Seating
from badugi.room.settings import MAX_CHIPS


@dataclass
class LedgerLine:
    bought: int = 0
    cashed: int = 0
    pending: int = 0
    """Chips ordered for the stack or, if negative, from it."""
    wants_top_up: bool = False


class Ledger:
    """Chips reach and leave the stacks only through here, so the nets sum to zero.

    A stack cannot change within a deal. So a change is first ordered, and then settled.
    """

    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self.lines: defaultdict[Player, LedgerLine] = defaultdict(LedgerLine)

    def net_of(self, player: Player) -> int:
        line = self.lines[player]
        return self._seating.stack_of(player) + line.cashed - line.bought

    def buy_in(self, player: Player, chair: int, chips: int) -> None:
        self._seating.sit(player, Place(chair), chips)
        self.lines[player].bought += chips

    def cash_out(self, player: Player) -> int:
        """Unseat the player, drop their orders, and give the chips that they leave with."""
        line, chips = self.lines[player], self._seating.stand(player)
        line.cashed += chips
        line.pending, line.wants_top_up = 0, False
        return chips

    def order_chips(self, player: Player, chips: int) -> None:
        """Raises `Refused` if the stack would be out of bounds."""
        line = self.lines[player]
        stack = self._seating.stack_of(player) + line.pending + chips
        if chips and not 0 <= stack <= MAX_CHIPS:
            raise Refused(f"a stack must stay between 0 and {MAX_CHIPS:,}")
        line.pending += chips

    def order_top_up(self, player: Player) -> None:
        self.lines[player].wants_top_up = True

    def settle(self, player: Player, full_stack: int) -> int:
        """Carry out a seated player's orders, and give the change to their stack.

        A top-up brings the stack to at least `full_stack`. No order takes it below zero.
        """
        line, seating = self.lines[player], self._seating
        least = full_stack if line.wants_top_up else 0
        chips = max(line.pending, least - seating.stack_of(player))
        seating.table.add_chips(seating.place_of(player).chair, chips)
        line.pending, line.wants_top_up = 0, False
        line.bought += max(chips, 0)
        line.cashed += max(-chips, 0)
        return chips
