"""Who sits in which chair, with what stack and status."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from badugi.game.deal import Deal
from badugi.game.table import CHAIRS, Table
from badugi.room.players import Player
from badugi.room.refusals import Refused

PlayerStatus = Literal[
    "unseated",  # watches, or has left
    "playing",
    "waiting",  # is dealt in once the big blind comes, and so posts no live one
    "sitting_out",  # by choice; still plays out a deal that has begun
    "away",  # ran out of time: sits out, and the table acts for them without waiting
    "leaving",  # gives up the chair when this deal ends; till then the table acts for them
]


@dataclass
class Place:
    chair: int
    status: PlayerStatus = "playing"


@dataclass
class Seating:
    """Puts players to the chairs of a `Table`, which holds the stacks and moves the button."""

    table: Table
    places: dict[Player, Place] = field(default_factory=dict)

    def place_of(self, player: Player) -> Place:
        """Raises `Refused` for a player without a chair."""
        if player not in self.places:
            raise Refused(f"{player.name} has no chair at this table")
        return self.places[player]

    def status_of(self, player: Player) -> PlayerStatus:
        place = self.places.get(player)
        return place.status if place else "unseated"

    def stack_of(self, player: Player) -> int:
        """As it stood after the last deal that ended. 0 for a player without a chair."""
        place = self.places.get(player)
        return self.table.stacks[place.chair] if place else 0

    def is_in_deal(self, player: Player) -> bool:
        """Whether a deal that includes this seated player is still going on."""
        return self.table.in_deal(self.place_of(player).chair)

    def chairs(self, seats: int) -> list[int]:
        """The chairs of a table of this size, clockwise. Those in use are always among them."""
        free = [chair for chair in CHAIRS if chair not in self.table.stacks]
        return sorted([*self.table.stacks, *free][:seats])

    def free_chair(self, seats: int, wanted: int | None) -> int:
        """The chair that is wanted, or else the one furthest from any player. May be `Refused`."""
        ring, taken = self.chairs(seats), self.table.stacks
        free = [chair for chair in ring if chair not in taken]
        if not free:
            raise Refused("the table is full")
        if wanted is not None and wanted not in free:
            raise Refused("that chair is not free")

        def elbow_room(chair: int) -> int:
            steps = [abs(ring.index(chair) - ring.index(other)) for other in taken]
            return min((min(step, len(ring) - step) for step in steps), default=0)

        return max(free, key=elbow_room) if wanted is None else wanted

    def sit(self, player: Player, place: Place, stack: int, *, owes_blind: bool) -> None:
        self.table.join(place.chair, stack)
        if owes_blind:
            self.table.owes_blind.add(place.chair)
        self.places[player] = place

    def stand(self, player: Player) -> int:
        """Free the player's chair, and give the chips that they take with them."""
        stack = self.table.leave(self.place_of(player).chair)
        del self.places[player]
        return stack

    def start_deal(self, players: Collection[Player]) -> tuple[Deal, list[Player]]:
        """Deal to these seated players, less those who wait for the big blind and can be spared.

        Gives the deal, and its players in seat order.
        """
        by_chair = {self.places[player].chair: player for player in players}
        waiting = {chair for chair in by_chair if self.status_of(by_chair[chair]) == "waiting"}
        chairs = by_chair.keys() - waiting | {self.table.next_big_blind(by_chair)}
        can_spare_them = len(chairs) > 1 and bool(self.table.chairs)
        self.table.sitting_out = self.table.stacks.keys() - (chairs if can_spare_them else by_chair)
        deal = self.table.start()
        dealt_in = [by_chair[chair] for chair in self.table.chairs]
        for player in dealt_in:
            self.places[player].status = "playing"
        return deal, dealt_in
