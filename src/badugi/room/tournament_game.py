"""A tournament in the room: its people and tables, round a director who knows all the rules."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from badugi.errors import TournamentError
from badugi.room import notices
from badugi.room.hosted_game import CLOSING_NOTICE, HostedGame
from badugi.room.ledger import LedgerLine
from badugi.room.players import Player
from badugi.room.refusals import Refused
from badugi.room.seating import PlayerStatus
from badugi.room.settings import DEFAULT_CLOCK, MAX_LEVEL_MINUTES, Settings
from badugi.room.table_play import FIRST_TABLE, TablePlay
from badugi.room.tournament_frames import Start, TableWait
from badugi.room.tournament_table import TournamentTablePlay, key_of, player_with
from badugi.tournament.director import Director
from badugi.tournament.news import LevelBegan, News
from badugi.tournament.standings import Entrant
from badugi.tournament.suggestions import suggest_schedule
from badugi.words.games import LIMIT_NAMES

_MAY_CHANGE = {"title", "clock", "fast", "listed", "guest_bots"}


@dataclass(kw_only=True, eq=False)
class TournamentGame(HostedGame):
    """The host may change a few of the settings. The others follow the plan."""

    director: Director
    start_when: Start = "host"
    minutes: int | None = None
    """If set, the schedule is worked out again at the start, to last so long with that field."""
    began: int | None = None
    """In seconds since 1970."""
    seconds: float = 0
    """How long it has run."""
    absent: dict[Player, PlayerStatus] = field(default_factory=dict)
    lines: defaultdict[Player, LedgerLine] = field(default_factory=lambda: defaultdict(LedgerLine))
    is_skipped: bool = False
    """Somebody has asked for the result, when only bots were left."""
    rematch: str | None = None
    tables: dict[int, TournamentTablePlay] = field(default_factory=dict)
    """There is always one at least, for a connection to show."""

    def __post_init__(self) -> None:
        self.open_table(FIRST_TABLE)
        self._match_settings_to_level()

    # How things stand

    @property
    def title(self) -> str:
        return self.settings.title or f"{LIMIT_NAMES[self.director.plan.schedule.limit]} tournament"

    @property
    def paused(self) -> bool:
        return self.director.paused

    @property
    def is_ticking(self) -> bool:
        return self.director.status == "running" and not self.paused

    @property
    def is_over(self) -> bool:
        return self.director.status in ("finished", "called_off")

    @property
    def is_halted(self) -> bool:
        return not self.is_ticking

    @property
    def wakes_at(self) -> int | None:
        """From when it must run with nobody connected, in seconds since 1970. None for never."""
        return 0 if self.is_ticking else self.starts_at

    @property
    def starts_at(self) -> int | None:
        """In seconds since 1970, while it waits for a set time."""
        is_waiting = self.director.status == "registering"
        return self.start_when if is_waiting and isinstance(self.start_when, int) else None

    @property
    def has_one_table(self) -> bool:
        """Whether it can never need a second."""
        return self.director.plan.max_entrants <= self.director.plan.table_size

    @property
    def needs_host(self) -> bool:
        """A large one, or a club's, does only to resume, so that nobody seizes it otherwise."""
        return self.paused or (self.has_one_table and self.is_ticking and not self.club)

    @property
    def has_company(self) -> bool:
        """Whether more than one person has joined it."""
        return len(self.roster.visitors) > 1

    @property
    def tables_of_bots(self) -> int:
        """How many tables its bots would fill, and 1 at least."""
        return max(1, sum(player.is_bot for player in self.roster) // self.director.plan.table_size)

    @property
    def is_next_bot_a_new_table(self) -> bool:
        """Whether one more bot would add to `tables_of_bots`."""
        bots = sum(player.is_bot for player in self.roster) + 1
        return bots // self.director.plan.table_size > self.tables_of_bots

    @property
    def only_bots_left(self) -> bool:
        return self.director.status == "running" and not any(map(self.contends, self.roster.people))

    def entrant(self, player: Player | None) -> Entrant | None:
        """The player's latest entry."""
        return self.director.entrant(key_of(player, self.roster)) if player else None

    def takes_part(self, player: Player | None) -> bool:
        entrant = self.entrant(player)
        return entrant is not None and entrant.out_in is None and not self.is_over

    def table_of(self, player: Player | None) -> TournamentTablePlay | None:
        entrant = self.entrant(player)
        return self.tables[entrant.table] if entrant and entrant.table else None

    def status_of(self, player: Player) -> PlayerStatus:
        entrant = self.entrant(player)
        if entrant is None or entrant.table is None:
            return "unseated"
        return "away" if entrant.removed else self.absent.get(player, "playing")

    def is_absent(self, player: Player) -> bool:
        return self.status_of(player) in ("away", "sitting_out")

    def stack_of(self, player: Player) -> int:
        entrant = self.entrant(player)
        return entrant.stack if entrant else 0

    def line_of(self, player: Player) -> LedgerLine:
        return self.lines[player]

    def turn_seconds(self, *, is_online: bool) -> int | None:
        """How long a person has to act. Even with no clock, play goes on when they have gone."""
        if self.settings.clock is None and self.has_company:
            return DEFAULT_CLOCK
        return self.settings.clock or (None if is_online else DEFAULT_CLOCK)

    def waits_for(self, table: TablePlay) -> TableWait | None:
        """Why a table does not deal. The last one lets the others show their results first."""
        reason = self.director.why_wait(table.number)
        if reason is None and len(self.tables) > len(self.director.tables) == 1:
            return "last_table"
        return None if reason in ("playing", "over") else reason

    def may_deal(self, table: TablePlay) -> bool:
        """A fast forward that was cut short leaves deals that the director counts as begun."""
        is_free = self.director.why_wait(table.number) in (None, "playing")
        return is_free and table.actor is None and not (self.paused or self.waits_for(table))

    def contends(self, player: Player | None) -> bool:
        """Whether they have chips, and may play them."""
        entrant = self.entrant(player)
        return entrant is not None and entrant.out_in is None and not entrant.removed

    def may_rematch(self, player: Player | None) -> bool:
        """Whether a rematch is for this player. Nobody else hears of it."""
        has_played = player is self.host.player or self.entrant(player) is not None
        return has_played and player not in self.host.removed_by

    # Entering and leaving

    def why_not_enter(self, player: Player | None) -> str | None:
        """Why `register` would refuse this player or, given None, a stranger."""
        try:
            self.check_has_a_say(player)
        except Refused as refusal:
            return str(refusal)
        return self.director.why_not_enter(key_of(player, self.roster) if player else "stranger")

    def register(self, visitor: str, name: str, *, as_bot: bool = False) -> None:
        """Enter under this name: before the start, late, or again."""
        player = self.roster.find(visitor)
        self._check_kind(player, as_bot)
        if reason := self.why_not_enter(player):
            raise Refused(reason)
        self._enter(self._known_as(visitor, self.roster.checked_name(name, player), as_bot))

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
        """As at a cash table, but to sit down is to register, and chairs are drawn."""
        player = self.roster.find(visitor)
        if sit and not self.takes_part(player):
            self.register(visitor, name, as_bot=as_bot)
        else:
            self.check_has_a_say(player)
            self._check_kind(player, as_bot)
            self._known_as(visitor, self.roster.checked_name(name, player), as_bot)

    def add_bot(self, level: str, chair: int | None = None) -> None:
        if reason := self.director.why_not_enter("bot"):
            raise Refused(reason)
        self.add_bots([level])

    def add_bots(self, levels: Iterable[str]) -> None:
        """The caller knows that there is room for them."""
        for level, name in zip(levels, self.roster.names_for_bots(), strict=False):
            self._enter(self.roster.add(Player(name, level=level)))

    def _enter(self, player: Player) -> None:
        news, plan = self.director.enter(key_of(player, self.roster)), self.director.plan
        self.lines[player].bought += plan.schedule.stack
        self.absent.pop(player, None)
        self.is_skipped = self.is_skipped and player.is_bot
        self.follow(news)

    def leave(self, player: Player) -> None:
        """Take back a registration. After the start chips stay in play, so this only sits out."""
        if self.director.status == "registering":
            self.director.withdraw(key_of(player, self.roster))
            del self.lines[player]
        else:
            self.sit_out(player)

    def _put_out(self, player: Player) -> None:
        if self.director.status == "registering":
            self.leave(player)
        else:
            self.follow(self.director.remove(key_of(player, self.roster)))

    def readmit(self, player: Player, by: str | None = None) -> None:
        """They play on with what is left of their chips."""
        super().readmit(player, by)
        if self.director.status == "running" and self.entrant(player):
            self.follow(self.director.readmit(key_of(player, self.roster)))

    def sit_out(self, player: Player) -> None:
        self._check_is_seated(player)
        self.absent.setdefault(player, "sitting_out")

    def time_out(self, player: Player) -> None:
        if not self.is_absent(player):
            self.absent[player] = "away"
            self.announce(f"{player.name} ran out of time, and is away", player)

    def come_back(self, player: Player, *, at_big_blind: bool = False) -> None:
        """At once, since an absent player has been dealt in all along."""
        self._check_is_seated(player)
        if not self.contends(player):
            raise Refused("the host has removed you from this tournament")
        self.absent.pop(player, None)

    def _check_is_seated(self, player: Player) -> None:
        if self.table_of(player) is None:
            raise Refused(f"{player.name} has no chair in this tournament")

    # Running it

    def start(self) -> None:
        """Begin now, or go on after a pause."""
        entries, fewest = len(self.director.entries), self.director.plan.min_entrants
        if self.director.status != "registering":
            self.director.resume()
        elif entries < fewest:
            raise Refused(f"it takes {fewest} entrants to start, and there are {entries} so far")
        else:
            self._begin()

    def start_if_due(self, date: int) -> None:
        """Begin if it is full or its time has come, as the host chose. Too few call it off."""
        director = self.director
        if director.status == "registering":
            is_full = len(director.entries) == director.plan.max_entrants
            is_time = self.starts_at is not None and self.starts_at <= date
            if is_time or (is_full and self.start_when == "full"):
                self._begin()
        if director.status == "running" and self.began is None:
            self.began = date

    def _begin(self) -> None:
        if self.minutes:
            with suppress(TournamentError):  # if none suits this field, the first one stays
                self._fit_schedule(self.minutes)
        self.follow(self.director.start())

    def _fit_schedule(self, minutes: int) -> None:
        plan, entries = self.director.plan, self.director.entries
        schedule = suggest_schedule(len(entries), plan.table_size, plan.schedule.limit, minutes)
        closes = min(plan.entries_close_after, len(schedule.levels))
        self.director.replan(replace(plan, schedule=schedule, entries_close_after=closes))
        for entrant in entries:
            self.lines[player_with(entrant.player, self.roster)].bought = entrant.stack

    def pause(self) -> None:
        self.director.pause()

    def end(self) -> None:
        """Call it off or, once it has begun, finish with the deals in play."""
        has_begun = self.director.status != "registering"
        self.follow(self.director.end_early() if has_begun else self.director.call_off())

    def close(self) -> None:
        """End it at once, and for good. Deals in play are void, and the chips give the places."""
        self._announce_to_all(CLOSING_NOTICE)
        if not self.is_over:
            self.end()
        for lineup in [table.lineup for table in self.director.tables.values() if table.lineup]:
            self.tables[lineup.table].current = None
            self.follow(self.director.void_deal(lineup.table))
        self.is_closed = True

    def add_time(self, seconds: int, by: str | None = None) -> None:
        self.director.add_time(seconds)
        self._announce_to_all(
            notices.time_added(by or self.host.player.name, seconds, self.director)
        )

    def configure(self, settings: Settings) -> None:
        self._check_may_have(settings)
        changed = {name for name, value in settings if value != getattr(self.settings, name)}
        if changed - _MAY_CHANGE:
            raise Refused("a tournament keeps its stakes and its chairs, and follows its schedule")
        if settings.clock == 0 and not self.has_one_table:
            raise Refused("tables that wait for one another need a clock")
        self.settings = settings

    def skip(self, player: Player) -> None:
        """Have the bots that are left play it out at full speed."""
        if not self.only_bots_left:
            raise Refused("you may skip to the result once only bots are left")
        if self.entrant(player) is None or (self.director.entries_open and self.has_company):
            self.host.check_is(player)
        self.is_skipped = True

    def pass_time(self, seconds: float) -> bool:
        """Gives whether that brought anything about, such as a new level."""
        if not self.is_ticking:
            return False
        self.seconds += seconds
        news = self.director.pass_time(seconds)
        if news:
            self.follow(news)
        return bool(news)

    # Keeping the tables in step with the director

    def follow(self, news: list[News]) -> None:
        """Open the tables that the director has opened, and put the news in their chats."""
        for opened in sorted(self.director.tables.keys() - self.tables.keys()):
            self.open_table(opened)
        for each in news:
            if isinstance(each, LevelBegan):
                self._match_settings_to_level()
            for number, text in notices.telling(each, self.director, self.roster):
                if number is None:
                    self._announce_to_all(text)
                elif number in self.tables:
                    self.tables[number].chat.announce(text)

    def _match_settings_to_level(self) -> None:
        plan, level = self.director.plan, self.director.clock.level
        matched = {
            "limit": plan.schedule.limit,
            "small_blind": level.small_blind,
            "big_blind": level.big_blind,
            "ante": level.ante,
            "stack": plan.schedule.stack,
            "seats": plan.table_size,
            "blinds_every": min(max(1, round(level.length / 60)), MAX_LEVEL_MINUTES),
        }
        self.settings = self.settings.model_copy(update=matched)

    def open_table(self, number: int) -> TournamentTablePlay:
        self.tables[number] = TournamentTablePlay(
            number=number, director=self.director, roster=self.roster, follow=self.follow
        )
        return self.tables[number]

    def close_tables(self) -> None:
        """Drop those that have broken and shown their result. At the end, those left stay."""
        if self.director.tables and len(self.tables) > len(self.director.tables):
            for table in [*self.tables.values()]:
                if not (table.is_open or table.shows_result):
                    del self.tables[table.number]

    def announce(self, text: str, about: Player) -> None:
        """It goes unsaid if they are at none of several tables."""
        only_table = next(iter(self.tables.values())) if len(self.tables) == 1 else None
        if table := self.table_of(about) or only_table:
            table.chat.announce(text)

    def _announce_to_all(self, text: str) -> None:
        for table in self.tables.values():
            table.chat.announce(text)


def as_tournament(game: HostedGame) -> TournamentGame:
    """Raises `Refused` for a game of another kind."""
    if not isinstance(game, TournamentGame):
        raise Refused("this game is not a tournament")
    return game
