"""One tournament, from registration to the last place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

from badugi.errors import TournamentError
from badugi.game.table import seat_order
from badugi.tournament.floor import Floor, Lineup, TournamentTable
from badugi.tournament.level_clock import LevelClock
from badugi.tournament.news import (
    CalledOff,
    EntriesClosed,
    Finished,
    HandForHand,
    LevelBegan,
    News,
    WentOut,
)
from badugi.tournament.plan import TournamentPlan
from badugi.tournament.prizes import usual_prizes
from badugi.tournament.standings import Entrant, Standing, rank_entries

TournamentStatus = Literal["registering", "running", "finished", "called_off"]
WaitReason = Literal[
    "playing",  # it has a deal in play
    "over",  # it has broken, or the tournament has ended or is about to
    "paused",
    "break",
    "last_table",  # the others must end their deals, so that all can be drawn afresh
    "hand_for_hand",
    "alone",
]
_STATUS_REFUSALS: dict[TournamentStatus, str] = {
    "registering": "the tournament has not started",
    "running": "the tournament has started already",
    "finished": "the tournament is over",
    "called_off": "the tournament was called off",
}


@dataclass
class BubbleRound:
    """One deal at each table, hand for hand."""

    out_in: int
    """The `Entrant.out_in` of all who go out in it."""
    tables_to_deal: set[int]


class Director:
    """Says who plays where and at what stakes. The deals themselves are played elsewhere.

    A player is any text that the caller knows them by. Each change gives the news of all that
    followed from it, or raises `TournamentError` and changes nothing. `seed` decides every draw.
    """

    def __init__(self, plan: TournamentPlan, seed: int) -> None:
        self.plan = plan
        self.clock = LevelClock(plan.schedule)
        self.floor = Floor(plan.table_size, seed)
        self.status: TournamentStatus = "registering"
        self.entries: list[Entrant] = []
        self.entries_open = True
        self.paused = False
        self.is_ending = False
        """No deal will begin, and it ends with those in play."""
        self.round: BubbleRound | None = None
        self.deals_begun = 0
        self.deals = 0
        """How many have ended."""
        self.extra_chips = 0
        """What a table that was taken over held beyond its entrants' starting stacks."""
        self._entries_of: dict[str, list[Entrant]] = {}
        self._standings: list[Standing] | None = None
        self._standing_of: dict[str, Standing] = {}

    # How things stand

    @property
    def tables(self) -> dict[int, TournamentTable]:
        return self.floor.tables

    @property
    def hand_for_hand(self) -> bool:
        return self.round is not None

    @property
    def players_left(self) -> int:
        if self.status == "running":
            return self.floor.players
        return sum(entrant.out_in is None for entrant in self.entries)

    @property
    def chips(self) -> int:
        """All that are in play."""
        return len(self.entries) * self.plan.schedule.stack + self.extra_chips

    @property
    def average_stack(self) -> int:
        return self.chips // max(1, self.players_left)

    @property
    def prizes(self) -> tuple[float, ...]:
        """From first place down. Once entries close, there are no more than there are entries."""
        if self.plan.prizes is None:
            return usual_prizes(len(self.entries))
        return self.plan.prizes if self.entries_open else self.plan.prizes[: len(self.entries)]

    def entrant(self, player: str) -> Entrant | None:
        """The player's latest entry."""
        entries = self._entries_of.get(player)
        return entries[-1] if entries else None

    def standings(self) -> list[Standing]:
        """Every entry, best first. It is the same list until something changes."""
        if self._standings is None:
            self._standings = rank_entries(self.entries, self.prizes, self._is_settled)
            self._standing_of = {each.player: each for each in reversed(self._standings)}
        return self._standings

    def standing_of(self, player: str) -> Standing | None:
        """Of the player's best entry, which is their latest."""
        self.standings()
        return self._standing_of.get(player)

    # Entries

    def why_not_enter(self, player: str) -> str | None:
        """Why `enter` would refuse, or None."""
        earlier, plan = self._entries_of.get(player, []), self.plan
        if self.status in ("finished", "called_off"):
            return _STATUS_REFUSALS[self.status]
        if earlier and earlier[-1].removed:
            return "the host has removed you from this tournament"
        if earlier and earlier[-1].out_in is None:
            return "you are in this tournament already"
        if earlier and not plan.reentries:
            return "this tournament has no re-entry"
        if not earlier and self.status == "running" and not plan.late_entry:
            return "the tournament has started, and has no late entry"
        if self.is_ending:
            return "the tournament is ending"
        if not self.entries_open:
            return f"entries closed at the end of level {plan.entries_close_after}"
        if len(earlier) > plan.reentries:
            return "you have no re-entry left"
        if not earlier and len(self._entries_of) >= plan.max_entrants:
            return f"the tournament is full, with {plan.max_entrants} entrants"
        return None

    def enter(self, player: str) -> list[News]:
        """Register, enter late, or enter again."""
        if reason := self.why_not_enter(player):
            raise TournamentError(reason)
        entrant = Entrant(player, self.plan.schedule.stack)
        self.add_entry(entrant)
        return self.floor.seat_late(entrant) + self._follow_up() if self.tables else []

    def add_entry(self, entrant: Entrant) -> None:
        """Note an entry as it is, with no check and no chair. Stored ones come back this way."""
        self.entries.append(entrant)
        self._entries_of.setdefault(entrant.player, []).append(entrant)
        self._standings = None

    def withdraw(self, player: str) -> list[News]:
        """Take back a registration, before the start."""
        self._require("registering")
        self.entries.remove(self._known(player))
        del self._entries_of[player]
        self._standings = None
        return []

    def remove(self, player: str) -> list[News]:
        """As the host, bar a player. Before the start this only withdraws them.

        Chips never leave play, so theirs are blinded away as an absent player's are. When only
        one player is not removed, the tournament ends, and that one wins.
        """
        if self.status == "registering":
            return self.withdraw(player)
        self._require("running")
        self._known(player).removed = True
        return self._follow_up()

    def readmit(self, player: str) -> list[News]:
        """Take back a removal. If that removal has ended the tournament, it stays ended."""
        self._require("running")
        self._known(player).removed = False
        return self._follow_up()

    # Starting, stopping and time

    def replan(self, plan: TournamentPlan) -> list[News]:
        """Change the plan, before the start."""
        self._require("registering")
        if len(self.entries) > plan.max_entrants:
            raise TournamentError(
                f"{len(self.entries)} have registered, which is more than {plan.max_entrants}"
            )
        self.plan, self.clock = plan, LevelClock(plan.schedule)
        self.floor.table_size = plan.table_size
        for entrant in self.entries:
            entrant.stack = plan.schedule.stack
        self._standings = None
        return []

    def start(self) -> list[News]:
        """Draw for chairs or, with too few entrants, call it off."""
        self._require("registering")
        if len(self.entries) < self.plan.min_entrants:
            return self.call_off()
        self.status = "running"
        self.entries_open = self.plan.late_entry or self.plan.reentries > 0
        return [*self.floor.seat_all(self.entries), LevelBegan(1), *self._follow_up()]

    def take_over_table(
        self, entrants: Sequence[Entrant], big_blind: int, deals: int, in_play: tuple[int, ...]
    ) -> None:
        """In place of any entry and of `start`: go on from a table that has begun so many deals.

        The entrants keep their chairs and stacks, and `big_blind` is the chair that posted it last.
        `in_play` has the chair of each seat, if the last of those deals is yet to end.
        """
        self._require("registering")
        table = self.tables[1] = TournamentTable(1, big_blind)
        self.floor.tables_opened = 1
        for entrant in entrants:
            self.add_entry(entrant)
            self.floor.sit(entrant, table, cast(int, entrant.chair))
            self.extra_chips += entrant.stack - self.plan.schedule.stack
        self.status, self.entries_open = "running", self.plan.late_entry
        self.deals_begun, self.deals = deals, deals - bool(in_play)
        if in_play:
            table.lineup = self.lineup_at(table, deals, self.clock.number, in_play)

    def call_off(self) -> list[News]:
        """Before the start. Nobody gets a place."""
        self._require("registering")
        self.status, self.entries_open = "called_off", False
        return [CalledOff()]

    def end_early(self) -> list[News]:
        """Finish once the deals in play have ended, and place those still in by their chips."""
        self._require("running")
        self.is_ending = True
        return self._follow_up()

    def pause(self) -> list[News]:
        """Stop the clock, and begin no more deals."""
        self._require("running")
        self.paused = True
        return []

    def resume(self) -> list[News]:
        self._require("running")
        self.paused = False
        return []

    def pass_time(self, seconds: float) -> list[News]:
        """Note the seconds since the last call. They count only while it runs, unpaused."""
        if self.status != "running" or self.paused:
            return []
        news = self.clock.pass_time(seconds)
        return news + self._follow_up() if news else []

    def add_time(self, seconds: float) -> list[News]:
        """Lengthen this level or break."""
        self._require("running")
        self.clock.add_time(seconds)
        return []

    # Deals

    def why_wait(self, number: int) -> WaitReason | None:
        """Why that table may not begin a deal, or None if it may."""
        table = self.tables.get(number)
        if table and table.lineup:
            return "playing"
        if table is None or self.is_ending:
            return "over"
        if self.paused:
            return "paused"
        if self.clock.on_break:
            return "break"
        if self.round:
            return None if number in self.round.tables_to_deal else "hand_for_hand"
        if self.floor.needs_last_table:
            return "last_table"
        return "alone" if len(table.entrants) < 2 else None

    def ready_tables(self) -> list[int]:
        """Those that may begin a deal."""
        return [number for number in self.tables if self.why_wait(number) is None]

    def start_deal(self, number: int) -> Lineup:
        """Move a table's big blind on, and say who is dealt in."""
        if reason := self.why_wait(number):
            raise TournamentError(f"table {number} cannot deal now: {reason.replace('_', ' ')}")
        table = self.tables[number]
        table.big_blind = table.next_big_blind
        if self.round:
            self.round.tables_to_deal.remove(number)
        self.deals_begun += 1
        chairs = seat_order(table.entrants, table.big_blind)
        table.lineup = self.lineup_at(table, self.deals_begun, self.clock.number, chairs)
        return table.lineup

    def lineup_at(
        self, table: TournamentTable, number: int, level: int, chairs: tuple[int, ...]
    ) -> Lineup:
        """The lineup of a deal with this number and level, among those who sit in these chairs."""
        players = tuple(table.entrants[chair].player for chair in chairs)
        stacks = tuple(table.entrants[chair].stack for chair in chairs)
        rules = self.plan.schedule.rules(level)
        return Lineup(table.number, number, level, rules, players, chairs, stacks)

    def end_deal(self, number: int, stacks: Sequence[int]) -> list[News]:
        """Take the stacks, by seat, with which a table's deal ended."""
        table = self.tables.get(number)
        if table is None or (lineup := table.lineup) is None:
            raise TournamentError(f"table {number} has no deal in play")
        if (
            len(stacks) != len(lineup.stacks)
            or sum(stacks) != sum(lineup.stacks)
            or min(stacks) < 0
        ):
            raise TournamentError(f"a deal that began with {lineup.stacks} cannot leave {stacks}")
        table.lineup = None
        self.deals += 1
        out = []
        for chair, stack in zip(lineup.chairs, stacks, strict=True):
            if stack:
                table.entrants[chair].stack = stack
            else:
                out.append(self._put_out(table, chair))
        later_news = self.clock.count_deal(len(self.tables)) + self._follow_up()
        places = {each.player: each.place for each in reversed(self.standings())} if out else {}
        out.sort(key=lambda entrant: entrant.last_stack)
        return [*(WentOut(each.player, number, places[each.player]) for each in out), *later_news]

    def void_deal(self, number: int) -> list[News]:
        """Drop a table's deal in play, which then counts for nothing."""
        self.tables[number].lineup = None
        return self._follow_up()

    def _put_out(self, table: TournamentTable, chair: int) -> Entrant:
        entrant = self.floor.stand(table, chair)
        entrant.table = entrant.chair = None
        entrant.stack, entrant.last_stack = 0, entrant.stack
        entrant.out_in = self.round.out_in if self.round else self.deals
        return entrant

    # What follows from a change

    def _follow_up(self) -> list[News]:
        """Finish, close entries, balance, and begin or end hand for hand, whichever is due."""
        self._standings = None
        news: list[News] = []
        contenders = sum(each.out_in is None and not each.removed for each in self.entries)
        if self.is_ending or contenders < 2:
            self.is_ending, self.paused = True, False
            return [] if self.floor.is_playing else self._finish()
        if self.entries_open and self.clock.has_passed(self.plan.entries_close_after):
            self.entries_open = False
            news.append(EntriesClosed())
        if self.round and (self.round.tables_to_deal or self.floor.is_playing):
            return news  # a player who moved now might play two deals of the round, or none
        return news + self.floor.balance() + self._begin_round()

    def _begin_round(self) -> list[News]:
        """Play hand for hand if this is the bubble. Deals in play count as the round's."""
        was_hand_for_hand, self.round = self.hand_for_hand, None
        is_bubble = not self.entries_open and self.players_left == len(self.prizes) + 1
        if is_bubble and len(self.tables) > 1:
            can_deal = {
                number
                for number, table in self.tables.items()
                if not table.lineup and len(table.entrants) > 1
            }
            self.round = BubbleRound(
                self.deals + 1, set() if self.floor.needs_last_table else can_deal
            )
        return [] if self.hand_for_hand == was_hand_for_hand else [HandForHand(self.hand_for_hand)]

    def _finish(self) -> list[News]:
        self.status, self.round = "finished", None
        self.entries_open = self.paused = self.is_ending = False
        self.floor = Floor(self.plan.table_size, self.floor.seed)
        for entrant in self.entries:
            entrant.table = entrant.chair = None
        return [Finished()]

    def _is_settled(self, entrant: Entrant) -> bool:
        if self.status != "running":
            return self.status == "finished"
        is_in_round = self.round is not None and entrant.out_in == self.round.out_in
        return entrant.out_in is not None and not self.entries_open and not is_in_round

    def _require(self, status: TournamentStatus) -> None:
        if self.status != status:
            raise TournamentError(_STATUS_REFUSALS[self.status])

    def _known(self, player: str) -> Entrant:
        if (entrant := self.entrant(player)) is None:
            raise TournamentError("that player is not in this tournament")
        return entrant
