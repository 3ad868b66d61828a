"""A cash game: the parts of its one table, and the changes that touch several of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from badugi.game.deal import Deal
from badugi.game.table import Table
from badugi.room.current_deal import CurrentDeal
from badugi.room.host import Host
from badugi.room.hosted_game import CLOSING_NOTICE, HostedGame
from badugi.room.ledger import Ledger, LedgerLine
from badugi.room.players import Player, Roster
from badugi.room.refusals import Refused
from badugi.room.seating import PlayerStatus, Seating
from badugi.room.settings import DEFAULT_CLOCK, Settings
from badugi.room.table_play import TablePlay
from badugi.words.games import game_name


@dataclass(kw_only=True, eq=False)
class TableGame(HostedGame, TablePlay):
    """With rising blinds it only gathers the players, and then gives way to a tournament."""

    seating: Seating
    ledger: Ledger
    started: bool = False
    paused: bool = False
    ended: bool = False
    waiting_list: list[Player] = field(default_factory=list)
    """Who gets the next free chair, the earliest first."""

    @classmethod
    def hosted_by(cls, visitor: str | None, name: str, settings: Settings) -> Self:
        """A new game, whose host has joined it but has no chair yet."""
        roster, seating = Roster(), Seating(Table(settings.rules))
        host = Host(roster.add(Player(roster.checked_name(name, None), visitor)))
        return cls(
            settings=settings, roster=roster, host=host, seating=seating, ledger=Ledger(seating)
        )

    @property
    def tables(self) -> Mapping[int, Self]:
        return {self.number: self}

    @property
    def name(self) -> str:
        """Of the game that is being played, though the next deal may have other stakes."""
        table = self.seating.table
        return game_name(table.deal.rules if table.deal else table.rules)

    @property
    def title(self) -> str:
        return self.settings.title or self.name

    @property
    def is_halted(self) -> bool:
        """Whether no clock runs, and nobody is acted for."""
        return self.paused

    @property
    def is_over(self) -> bool:
        """Its host may still play on."""
        return self.ended

    @property
    def needs_host(self) -> bool:
        """A club's table has its organisers, unless play waits for them."""
        return not self.club or self.paused or not self.started

    @property
    def chairs(self) -> dict[Player, int]:
        return {player: place.chair for player, place in self.seating.places.items()}

    @property
    def seated(self) -> list[Player]:
        """In the order of their ids."""
        return [player for player in self.roster if player in self.seating.places]

    def takes_part(self, player: Player | None) -> bool:
        return player in self.seating.places

    def status_of(self, player: Player) -> PlayerStatus:
        return self.seating.status_of(player)

    def is_absent(self, player: Player) -> bool:
        """Whether the table acts for them without waiting."""
        return self.status_of(player) in ("away", "leaving")

    def stack_of(self, player: Player) -> int:
        return self.seating.stack_of(player)

    def line_of(self, player: Player) -> LedgerLine:
        return self.ledger.lines[player]

    def table_of(self, player: Player | None) -> Self | None:
        return self if self.takes_part(player) else None

    def announce(self, text: str, about: Player) -> None:
        self.chat.announce(text)

    # Coming and going

    def join(
        self,
        visitor: str,
        name: str,
        *,
        sit: bool,
        chair: int | None = None,
        wait: bool = False,
        as_bot: bool = False,
    ) -> None:
        """Join under a name, or change it, and perhaps take a chair or `wait` for one."""
        player = self.roster.find(visitor)
        self.check_has_a_say(player)
        self._check_kind(player, as_bot)
        name = self.roster.checked_name(name, player)
        wants_chair = sit and not self.takes_part(player)
        if wants_chair and wait and self._is_full:
            self._wait_for_chair(self._known_as(visitor, name, as_bot))
        elif wants_chair:
            chair = self.seating.free_chair(self.settings.seats, chair)
            self._buy_in(self._known_as(visitor, name, as_bot), chair)
        else:
            self._known_as(visitor, name, as_bot)

    def move_to_device(self, code: str, visitor: str) -> None:
        super().move_to_device(code, visitor)
        self.waiting_list = [player for player in self.waiting_list if player.visitor]

    def add_bot(self, level: str, chair: int | None = None) -> None:
        """Seat a bot. One of that level who has left comes back, so that the ledger stays short."""
        chair = self.seating.free_chair(self.settings.seats, chair)
        unseated = [player for player in self.roster if player not in self.seating.places]
        bot = next((player for player in unseated if player.level == level), None)
        self._buy_in(
            bot or self.roster.add(Player(next(self.roster.names_for_bots()), level=level)), chair
        )

    def leave(self, player: Player) -> None:
        """Give up a place on the waiting list, or the chair: from within a deal, when it ends."""
        if player in self.waiting_list:
            self.waiting_list.remove(player)
        elif self.seating.is_in_deal(player):
            self.seating.place_of(player).status = "leaving"
        else:
            chips = self.ledger.cash_out(player)
            self.chat.announce(f"{player.name} leaves with {chips:,}")
            self._seat_those_waiting()

    def unseat(self, player: Player) -> None:
        super().unseat(player)
        self.waiting_list = [other for other in self.waiting_list if other is not player]

    def _put_out(self, player: Player) -> None:
        self.leave(player)

    def set_lock(self, is_locked: bool) -> None:
        super().set_lock(is_locked)
        self._seat_those_waiting()

    def sit_out(self, player: Player) -> None:
        place = self.seating.place_of(player)
        if place.status in ("playing", "waiting"):
            place.status = "sitting_out"

    def time_out(self, player: Player) -> None:
        place = self.seating.place_of(player)
        if place.status != "leaving":
            place.status = "away"
            self.chat.announce(f"{player.name} ran out of time, and sits out")

    def come_back(self, player: Player, *, at_big_blind: bool = False) -> None:
        """Play on, from the next deal or once the big blind comes. This also calls off leaving."""
        place = self.seating.place_of(player)
        if place.status == "leaving":
            self.host.check_admits(player)
        place.status = "waiting" if at_big_blind else "playing"

    @property
    def _is_full(self) -> bool:
        return len(self.seating.places) >= self.settings.seats

    def _wait_for_chair(self, player: Player) -> None:
        if player not in self.waiting_list:
            self.waiting_list.append(player)
            self.chat.announce(f"{player.name} waits for a chair")

    def _seat_those_waiting(self) -> None:
        """While the table is locked the list stands still."""
        while self.waiting_list and not (self._is_full or self.host.has_locked):
            self._buy_in(self.waiting_list[0], self.seating.free_chair(self.settings.seats, None))

    def _buy_in(self, player: Player, chair: int) -> None:
        if player in self.waiting_list:
            self.waiting_list.remove(player)
        self.ledger.buy_in(player, chair, self.settings.stack)
        self.chat.announce(f"{player.name} sits down with {self.settings.stack:,}")

    # Chips and stakes

    def top_up(self, player: Player) -> None:
        """Go back up to the table's starting stack. Within a deal this waits for its end."""
        is_in_deal, full_stack = self.seating.is_in_deal(player), self.settings.stack
        if self._chips_in_hand(player) + self.ledger.lines[player].pending >= full_stack:
            raise Refused(f"a top-up goes to {full_stack:,}, and you have that already")
        self.ledger.order(player, "top_up")
        if not is_in_deal:
            self._settle(player)

    def adjust(self, player: Player, chips: int) -> None:
        """Buy in or, with a negative number, cash out. Within a deal this waits for its end."""
        is_in_deal = self.seating.is_in_deal(player)
        self.ledger.order(player, chips)
        if not is_in_deal:
            self._settle(player)
        elif chips:
            self.chat.announce(f"{player.name} gets {chips:+,} after this deal")

    def configure(self, settings: Settings) -> None:
        """New stakes apply from the next deal. Guest bots that have a chair keep it."""
        self._check_may_have(settings)
        if settings.seats < len(self.seated):
            raise Refused(f"{len(self.seated)} players are seated: remove some first")
        if settings.rules != self.settings.rules:
            self.chat.announce(f"From the next deal: {game_name(settings.rules)}")
        self.settings, self.seating.table.rules = settings, settings.rules
        if not settings.guest_bots:
            self.waiting_list = [each for each in self.waiting_list if not each.is_guest_bot]
        self._seat_those_waiting()

    def _chips_in_hand(self, player: Player) -> int:
        """A seated player's stack, less what they have put into the deal in play."""
        current = self.current
        if current and self.seating.is_in_deal(player):
            return current.deal.stacks[current.players.index(player)]
        return self.seating.stack_of(player)

    def _settle(self, player: Player) -> None:
        for chips in filter(None, self.ledger.settle(player, self.settings.stack)):
            verb = "buys" if chips > 0 else "cashes out"
            self.chat.announce(f"{player.name} {verb} {abs(chips):,}")

    # Play

    def start(self) -> None:
        """Begin, or go on after a pause or an end."""
        self.started, self.paused, self.ended = True, False, False

    def pause(self) -> None:
        self.paused = True

    def end(self) -> None:
        """A deal in play is finished first."""
        self.paused, self.ended = False, True

    def close(self) -> None:
        """End it at once, and for good. A deal in play is void, so its bets go back."""
        if self.actor:
            self.current = self.seating.table.deal = None
            self._settle_all()
        self.end()
        self.is_closed, self.waiting_list = True, []
        self.chat.announce(CLOSING_NOTICE)

    def turn_seconds(self, *, is_online: bool) -> int | None:
        """How long a person has to act, or None for no clock."""
        if self.settings.clock is not None:
            return self.settings.clock or None
        people = [player for player in self.seating.places if not player.is_bot]
        return DEFAULT_CLOCK if len(people) > 1 else None

    @property
    def willing(self) -> list[Player]:
        return [
            player
            for player, place in self.seating.places.items()
            if place.status in ("playing", "waiting") and self.seating.stack_of(player)
        ]

    @property
    def can_deal(self) -> bool:
        """Built-in bots never play on by themselves."""
        if not self.started or self.paused or self.ended or self.actor:
            return False
        players = self.willing
        return len(players) > 1 and not all(player.is_bot for player in players)

    def may_deal(self, table: TablePlay) -> bool:
        return self.can_deal

    def deal(self, time: int) -> None:
        deal, players = self.seating.start_deal(self.willing)
        number = self.current.number + 1 if self.current else 1
        names = [player.name for player in players]
        self.current = CurrentDeal(number, deal, players, names, self.seating.table.chairs, time)
        self.ready.clear()

    def _finish_deal(self, deal: Deal) -> None:
        self.seating.table.finish()
        self._settle_all()

    def _settle_all(self) -> None:
        for player in self.seated:
            self._settle(player)
            is_bust = not self.seating.stack_of(player)
            if self.seating.status_of(player) == "leaving":
                self.leave(player)
            elif player.is_bot and is_bust and not self.settings.blinds_every:
                self.top_up(player)
