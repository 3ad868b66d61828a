"""The game at one table: its parts, and the changes that touch several of them.

Nothing here waits or stores. A method either does what it says, or raises and changes nothing.
"""

from dataclasses import dataclass, field
from typing import Self

from badugi.game.actions import Action
from badugi.game.table import Table
from badugi.room.chat import Chat
from badugi.room.current_deal import CurrentDeal
from badugi.room.formats import Format, format_for
from badugi.room.host import Host
from badugi.room.ledger import Ledger
from badugi.room.players import Player, Roster
from badugi.room.refusals import Refused
from badugi.room.seating import Seating
from badugi.room.settings import Settings
from badugi.words.games import game_name


@dataclass
class TableGame:
    settings: Settings
    format: Format
    roster: Roster
    seating: Seating
    ledger: Ledger
    host: Host
    chat: Chat = field(default_factory=Chat)
    current: CurrentDeal | None = None
    started: bool = False
    paused: bool = False
    ended: bool = False
    ready: set[Player] = field(default_factory=set)
    """Who has asked for the next deal. It is not stored."""

    @classmethod
    def hosted_by(cls, visitor: str, name: str, settings: Settings) -> Self:
        """A new game, whose host has joined it but has no chair yet."""
        roster, seating = Roster(), Seating(Table(settings.rules))
        host = roster.add(Player(roster.checked_name(name, None), visitor))
        return cls(settings, format_for(settings), roster, seating, Ledger(seating), Host(host))

    @property
    def name(self) -> str:
        """Of the game that is being played, though the next deal may have other stakes."""
        table = self.seating.table
        return game_name(table.deal.rules if table.deal else table.rules)

    @property
    def seated(self) -> list[Player]:
        """In the order of their ids."""
        return [player for player in self.roster if player in self.seating.places]

    @property
    def actor(self) -> Player | None:
        """Whose turn it is. None between deals."""
        if self.current is None or (seat := self.current.deal.actor) is None:
            return None
        return self.current.players[seat]

    @property
    def turn(self) -> str:
        """Names this moment of play, so that an action meant for another can be refused."""
        return f"{self.current.number}.{len(self.current.deal.events)}" if self.current else ""

    # Coming and going

    def join(self, visitor: str, name: str, *, sit: bool, chair: int | None = None) -> None:
        """Join under a name, or change it, and perhaps take a chair."""
        player = self.roster.find(visitor)
        self._check_has_a_say(player)
        name = self.roster.checked_name(name, player)
        sits = sit and player not in self.seating.places
        chair = self.seating.free_chair(self.settings.seats, chair) if sits else None
        if player is None:
            player = self.roster.add(Player(name, visitor))
        elif player.name != name:
            self.chat.announce(f"{player.name} is now {name}")
            player.name = name
        if chair is not None:
            self._buy_in(player, chair)

    def move_to_device(self, code: str, visitor: str) -> None:
        """Hand the player who made this code to `visitor`, in place of a watcher they may be."""
        player, here_already = self.roster.offered_by(code), self.roster.find(visitor)
        if here_already and here_already is not player:
            self.host.check_not_removed(here_already)
            is_host = here_already is self.host.player
            if is_host or here_already in self.seating.places:
                advice = "make another player the host" if is_host else "leave that chair"
                raise Refused(
                    f"here you are {here_already.name}: {advice}, and open the link again"
                )
            here_already.visitor = None
        player.visitor = visitor
        player.drop_move_code()

    def say(self, player: Player, text: str) -> None:
        self._check_has_a_say(player)
        self.chat.say(player, text)

    def add_bot(self, level: str, chair: int | None = None) -> None:
        """Seat a bot. One of that level who has left comes back, so that the ledger stays short."""
        chair = self.seating.free_chair(self.settings.seats, chair)
        unseated = [player for player in self.roster if player not in self.seating.places]
        bot = next((player for player in unseated if player.level == level), None)
        self._buy_in(bot or self.roster.add(Player(self.roster.name_for_bot(), level=level)), chair)

    def leave(self, player: Player) -> None:
        """Give up the chair: at once or, from within a deal, when it ends."""
        if self.seating.is_in_deal(player):
            self.seating.place_of(player).status = "leaving"
        else:
            chips = self.ledger.cash_out(player)
            self.chat.announce(f"{player.name} leaves with {chips:,}")

    def remove(self, player: Player) -> None:
        """As the host, make a player leave. A person may then only watch, until readmitted."""
        host = self.host.player
        is_guest = not player.is_bot and player is not host
        if is_guest and player not in self.host.removed_by:
            self.host.removed_by[player] = host.name
            player.drop_move_code()
            self.chat.announce(f"{host.name} removes {player.name}")
        if not is_guest or player in self.seating.places:
            self.leave(player)

    def readmit(self, player: Player) -> None:
        if self.host.removed_by.pop(player, None):
            self.chat.announce(f"{self.host.player.name} lets {player.name} back")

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

    def make_host(self, player: Player) -> None:
        self.host.pass_to(player)
        self.chat.announce(f"{player.name} is now the host")

    def _check_has_a_say(self, player: Player | None) -> None:
        """A lock does not silence those who have a chair, but a removal does."""
        self.host.check_not_removed(player)
        if player not in self.seating.places:
            self.host.check_admits(player)

    def _buy_in(self, player: Player, chair: int) -> None:
        self.ledger.buy_in(player, chair, self.settings.stack)
        self.chat.announce(f"{player.name} sits down with {self.settings.stack:,}")

    # Chips and stakes

    def top_up(self, player: Player) -> None:
        """Go back up to the table's starting stack. Within a deal this waits for its end."""
        is_in_deal, full_stack = self.seating.is_in_deal(player), self.settings.stack
        if not self.format.may_top_up(player):
            raise Refused(f"{player.name} cannot buy chips in this game")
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
        """New stakes apply from the next deal, and begin a level afresh."""
        if settings.seats < len(self.seated):
            raise Refused(f"{len(self.seated)} players are seated: remove some first")
        has_new_stakes = settings.rules != self.settings.rules
        if has_new_stakes:
            self.chat.announce(f"From the next deal: {game_name(settings.rules)}")
        if has_new_stakes or settings.blinds_every != self.settings.blinds_every:
            self.format = format_for(settings)
        self._use(settings)

    def _use(self, settings: Settings) -> None:
        self.settings, self.seating.table.rules = settings, settings.rules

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

    @property
    def can_deal(self) -> bool:
        is_running = self.started and not (self.paused or self.ended)
        return is_running and self.actor is None and self.format.can_deal(self.seating)

    def deal(self, time: int) -> None:
        """Begin the next deal. `time` is now, in seconds since 1970."""
        if level := self.format.next_level(self.settings):
            self._use(level)
            self.chat.announce(f"The blinds rise to {level.small_blind:,}/{level.big_blind:,}")
        deal, players = self.seating.start_deal(self.format.willing(self.seating))
        number = self.current.number + 1 if self.current else 1
        names = [player.name for player in players]
        self.current = CurrentDeal(number, deal, players, names, self.seating.table.chairs, time)
        self.ready.clear()

    def act(self, action: Action) -> None:
        """Play the actor's action and, if it ends the deal, do what waited for that."""
        deal = self.seating.table.deal
        if deal is None:
            raise Refused("no deal is in play")
        deal.apply(action)
        if deal.over:
            self._finish_deal()

    def show(self, player: Player) -> None:
        """Turn the player's hand face up, after a deal."""
        current = self.current
        if not current or not current.deal.over or (seat := current.seat_of(player)) is None:
            raise Refused("you may show your cards after a deal, until the next begins")
        current.deal.show(seat)

    def ask_for_next_deal(self, player: Player) -> None:
        if self.actor:
            raise Refused("the next deal has begun")
        self.ready.add(player)

    def _finish_deal(self) -> None:
        self.seating.table.finish()
        for player in self.seated:
            self._settle(player)
            is_bust = not self.seating.stack_of(player)
            if self.seating.status_of(player) == "leaving":
                self.leave(player)
            elif player.is_bot and is_bust and self.format.may_top_up(player):
                self.top_up(player)
        if winner := self.format.winner(self.seating):
            self.ended = True
            self.chat.announce(f"{winner.name} has all the chips")
