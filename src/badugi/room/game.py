"""A home game: who sits where, what they have paid, and the deal in play.

Nothing here waits or stores. A method either does what it says, or raises and changes nothing.
"""

from dataclasses import dataclass, field
from typing import Any

from badugi.bots.levels import NAMES
from badugi.game.actions import Action
from badugi.game.deal import Deal
from badugi.game.table import CHAIRS, Table
from badugi.room.players import MAX_NAME, Player, Refused, tidy
from badugi.room.settings import MAX_CHIPS, Settings
from badugi.words.games import game_name

MAX_PLAYERS = 100
CHAT_LINES = 60


@dataclass
class Played:
    """The deal on the table. It stays there after it ends, until the next is dealt."""

    number: int
    deal: Deal
    players: list[int]
    """Ids by seat."""
    names: list[str]
    time: int
    """When it was dealt, in seconds since 1970."""
    encoded: list[list[Any]] = field(default_factory=list)
    """Its events as far as they have been stored, so that each is encoded once."""


@dataclass
class Game:
    settings: Settings
    table: Table
    players: list[Player] = field(default_factory=list)
    host: int = 0
    started: bool = False
    paused: bool = False
    locked: bool = False
    ended: bool = False
    played: Played | None = None
    level_seconds: float = 0
    """How long these blinds have been played."""
    chat: list[dict[str, Any]] = field(default_factory=list)
    # The rest is not stored.
    ready: set[int] = field(default_factory=set)
    """Who has asked for the next deal."""
    move_codes: dict[int, str] = field(default_factory=dict)
    host_gone_seconds: float = 0

    @property
    def chairs(self) -> list[int]:
        """The table's chairs, clockwise. With fewer seats than before, it is empty ones that go."""
        free = [chair for chair in CHAIRS if chair not in self.table.stacks]
        return sorted([*self.table.stacks, *free][: self.settings.seats])

    @property
    def seated(self) -> list[Player]:
        return [player for player in self.players if player.chair is not None]

    @property
    def people_ready(self) -> list[Player]:
        """The people, not bots, whom the next deal would include."""
        chairs = self.table.ready
        return [player for player in self.players if player.visitor and player.chair in chairs]

    @property
    def actor(self) -> Player | None:
        seat = self.played.deal.actor if self.played else None
        return None if seat is None or not self.played else self.players[self.played.players[seat]]

    @property
    def turn(self) -> str:
        """Names this moment of play, so that an action meant for another can be refused."""
        return f"{self.played.number}.{len(self.played.deal.events)}" if self.played else ""

    def find(self, visitor: str) -> Player | None:
        return next((player for player in self.players if player.visitor == visitor), None)

    def seat_of(self, player: Player | None) -> int | None:
        if player and self.played and player.id in self.played.players:
            return self.played.players.index(player.id)
        return None

    def stack_of(self, player: Player) -> int:
        """As it stood after the last deal that ended."""
        return 0 if player.chair is None else self.table.stacks[player.chair]

    def say(self, text: str, speaker: Player | None = None) -> None:
        """Add to the chat. With no speaker it is the table's own notice."""
        number = self.chat[-1]["number"] + 1 if self.chat else 1
        line = {"number": number, "name": speaker.name if speaker else None, "text": text}
        self.chat = [*self.chat[1 - CHAT_LINES :], line]

    # Coming and going

    def join(self, visitor: str, name: str, *, sit: bool, chair: int | None = None) -> None:
        """Join under a name, or change it, and perhaps take a chair."""
        name, player = tidy(name, "a name", MAX_NAME), self.find(visitor)
        taken = {other.name.casefold() for other in self.players if other is not player}
        if name.casefold() in {*taken, "you"}:
            raise Refused(f"the name {name} is taken at this table: choose another")
        sits = sit and (player is None or player.chair is None)
        if self.locked and (player is None or (sits and player.id != self.host)):
            raise Refused("the host has locked this table")
        chair = self._free_chair(chair) if sits else None
        if player is None:
            player = self._new_player(name)
        elif player.name != name:
            self.say(f"{player.name} is now {name}")
        player.name, player.visitor = name, visitor
        if chair is not None:
            self._seat(player, chair)

    def add_bot(self, level: str, chair: int | None = None) -> None:
        chair = self._free_chair(chair)
        bot = next((b for b in self.players if b.level == level and b.chair is None), None)
        if bot is None:
            taken = {player.name.casefold() for player in self.players}
            names = (f"{name} {n}" if n > 1 else name for n in range(1, 20) for name in NAMES)
            bot = self._new_player(next(name for name in names if name.casefold() not in taken))
        bot.level = level
        self._seat(bot, chair)

    def leave(self, player: Player) -> None:
        """Give up the chair: at once or, from within a deal, when it ends."""
        chair = self._chair_of(player)
        player.leaving = self.table.in_deal(chair)
        if not player.leaving:
            chips = self.table.leave(chair)
            player.cashed += chips
            player.chair, player.pending = None, 0
            player.away = player.topping_up = False
            self.say(f"{player.name} leaves with {chips:,}")

    def sit_out(self, player: Player, out: bool) -> None:
        chair = self._chair_of(player)
        if out:
            self.table.sitting_out.add(chair)
        elif player.leaving and self.locked and player.id != self.host:
            raise Refused("the host has locked this table")
        else:
            self.table.sitting_out.discard(chair)
            player.away = player.leaving = False

    def make_host(self, player: Player) -> None:
        if player.level:
            raise Refused("a bot cannot be the host")
        self.host, self.host_gone_seconds = player.id, 0
        self.say(f"{player.name} is now the host")

    def _new_player(self, name: str) -> Player:
        if len(self.players) >= MAX_PLAYERS:
            raise Refused(f"a table's ledger holds {MAX_PLAYERS} players: start a new table")
        self.players.append(Player(len(self.players), name))
        return self.players[-1]

    def _free_chair(self, wanted: int | None) -> int:
        free = [chair for chair in self.chairs if chair not in self.table.stacks]
        if not free or wanted not in (None, *free):
            raise Refused("that chair is not free" if free else "the table is full")
        return max(free, key=self._elbow_room) if wanted is None else wanted

    def _elbow_room(self, chair: int) -> int:
        ring = self.chairs
        steps = [abs(ring.index(chair) - ring.index(other)) for other in self.table.stacks]
        return min((min(step, len(ring) - step) for step in steps), default=0)

    def _seat(self, player: Player, chair: int) -> None:
        self.table.join(chair, self.settings.stack)
        player.chair = chair
        player.bought += self.settings.stack
        self.say(f"{player.name} sits down with {self.settings.stack:,}")

    def _chair_of(self, player: Player) -> int:
        if player.chair is None:
            raise Refused(f"{player.name} has no chair at this table")
        return player.chair

    # Chips and stakes

    def top_up(self, player: Player) -> None:
        """Go back up to the table's starting stack. Within a deal this waits for its end."""
        chair = self._chair_of(player)
        if not self.table.in_deal(chair) and self.stack_of(player) >= self.settings.stack:
            raise Refused(f"a top-up goes to {self.settings.stack:,}, and you have that already")
        player.topping_up = True
        self.adjust(player, 0)

    def adjust(self, player: Player, chips: int) -> None:
        """Buy in or, with a negative number, cash out. Within a deal this waits for its end."""
        chair = self._chair_of(player)
        if chips and not 0 <= self.stack_of(player) + player.pending + chips <= MAX_CHIPS:
            raise Refused(f"a stack must stay between 0 and {MAX_CHIPS:,}")
        player.pending += chips
        if not self.table.in_deal(chair):
            self._settle_pending(player, chair)

    def _settle_pending(self, player: Player, chair: int) -> None:
        least = self.settings.stack if player.topping_up else 0
        chips = max(player.pending, least - self.stack_of(player))
        player.pending, player.topping_up = 0, False
        self.table.add_chips(chair, chips)
        player.bought += max(chips, 0)
        player.cashed += max(-chips, 0)
        if chips:
            self.say(f"{player.name} {'buys' if chips > 0 else 'cashes out'} {abs(chips):,}")

    def configure(self, settings: Settings) -> None:
        """New stakes apply from the next deal."""
        if settings.seats < len(self.seated):
            raise Refused(f"{len(self.seated)} players are seated: remove some first")
        if settings.rules != self.table.rules:
            self.say(f"From the next deal: {game_name(settings.rules)}")
        if (settings.rules, settings.blinds_every) != (
            self.table.rules,
            self.settings.blinds_every,
        ):
            self.level_seconds = 0
        self.settings, self.table.rules = settings, settings.rules

    # Play

    @property
    def can_deal(self) -> bool:
        """Bots never play on by themselves."""
        is_open = self.started and not (self.paused or self.ended or self.table.deal)
        return is_open and len(self.table.ready) > 1 and bool(self.people_ready)

    def deal(self, time: int) -> None:
        if 0 < 60 * self.settings.blinds_every <= self.level_seconds:
            self.settings, self.level_seconds = self.settings.with_higher_blinds(), 0
            rules = self.table.rules = self.settings.rules
            self.say(f"The blinds rise to {rules.small_blind:,}/{rules.big_blind:,}")
        deal = self.table.start()
        by_chair = {player.chair: player for player in self.seated}
        players = [by_chair[chair] for chair in self.table.chairs]
        number = self.played.number + 1 if self.played else 1
        self.played = Played(number, deal, [p.id for p in players], [p.name for p in players], time)
        self.ready.clear()

    def act(self, action: Action) -> None:
        """Play the actor's action and, if it ends the deal, do what waited for that."""
        assert self.table.deal is not None
        self.table.deal.apply(action)
        if not self.table.deal.over:
            return
        self.table.finish()
        for player in self.seated:
            chair = self._chair_of(player)
            if player.leaving:
                self.leave(player)
                continue
            self._settle_pending(player, chair)
            # With rising blinds the game is played to a winner, so a bot that is out stays out.
            if player.level and not self.stack_of(player) and not self.settings.blinds_every:
                self.top_up(player)
        left = [player for player in self.seated if self.stack_of(player)]
        if self.settings.blinds_every and len(left) == 1 < len(self.seated):
            self.ended = True
            self.say(f"{left[0].name} has all the chips")
