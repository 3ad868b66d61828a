"""A tournament at the terminal. One table is on the screen, and the others keep pace unseen."""

from collections.abc import Iterable, Sequence
from math import ceil, log2
from random import Random

from rich.console import Console
from rich.text import Text

from badugi.bots.playing import play_deal
from badugi.game.deal import Deal
from badugi.game.rules import PLAYERS, Limit
from badugi.terminal import prompts
from badugi.terminal.keeper import Keeper
from badugi.terminal.table_screen import DealOnScreen, TableScreen, TerminalPlayer
from badugi.tournament.checks import check_between
from badugi.tournament.director import Director
from badugi.tournament.fast_forward import fast_forward
from badugi.tournament.floor import Lineup
from badugi.tournament.news import HandForHand, LastTable, News, Seated, WentOut
from badugi.tournament.plan import MOST_ENTRANTS, TournamentPlan
from badugi.tournament.standings import Standing
from badugi.tournament.suggestions import (
    SIT_AND_GO_MINUTES,
    SIT_AND_GO_SECONDS_PER_DEAL,
    by_deals,
    suggest_schedule,
)
from badugi.words.games import LIMIT_NAMES
from badugi.words.grammar import count_of
from badugi.words.narrator import YOU
from badugi.words.tournaments import ordinal, stakes_name

_SKIP_WORDS = ("s", "skip")
_MINUTES_TO_HALVE_THE_TABLES = 6
_PLACES_LISTED = 10


def plan_for(entrants: int, table_size: int, limit: Limit, minutes: int | None) -> TournamentPlan:
    """Levels go by deals, so that the person may think for as long as they like."""
    check_between(entrants, "the number of entrants", PLAYERS[0], MOST_ENTRANTS)
    if minutes is None:
        halvings = log2(ceil(entrants / table_size))
        minutes = SIT_AND_GO_MINUTES + round(_MINUTES_TO_HALVE_THE_TABLES * halvings)
    pace = SIT_AND_GO_SECONDS_PER_DEAL
    schedule = suggest_schedule(entrants, table_size, limit, minutes, pace)
    return TournamentPlan(by_deals(schedule, pace), table_size)


class TerminalTournament:
    """The players' names must differ. `seed` repeats the same chairs and deals."""

    def __init__(
        self,
        screen: TableScreen,
        plan: TournamentPlan,
        players: Sequence[TerminalPlayer],
        *,
        seed: int | None,
    ) -> None:
        self._screen = screen
        self._players = {player.name: player for player in players}
        self._seeds = None if seed is None else Random(seed)
        self._director = Director(plan, (self._seeds or Random()).getrandbits(64))
        self._shown: DealOnScreen | None = None
        """The deal that has just been played, if that was on the screen."""
        self._deals_shown = self._deals_ended = 0
        self._level_shown = 1
        self._is_skipping = False
        for player in players:
            self._director.enter(player.name)

    def play(self, deals: int | None, keeper: Keeper) -> None:
        """Play to the end, or until that many deals were shown, or the person leaves."""
        director = self._director
        director.start()
        with self._screen.opened():
            self._welcome()
            try:
                for news in fast_forward(director, lambda lineup: self._play_deal(lineup, keeper)):
                    self._deals_ended = director.deals  # which would later count void ones too
                    self._announce(news)
                    if self._deals_shown == deals:
                        self._end_early()
                    if self._shown:
                        self._between_deals(self._shown)
            except (EOFError, KeyboardInterrupt):
                self._end_early()

    def report(self) -> dict[str, object]:
        places = [
            {"name": each.player, "place": each.place, "prize": each.prize, "stack": each.stack}
            for each in self._director.standings()
        ]
        return {"places": places, "deals": self._deals_ended}

    def print_result(self, console: Console) -> None:
        """The top places, and the person's."""
        director, standings = self._director, self._director.standings()
        played = f"{count_of(self._deals_ended, 'deal')}, in level {director.clock.number}"
        ended_early = director.players_left > 1
        heading = f"Ended early after {played}, so by chips" if ended_early else f"After {played}"
        console.print(f"\n{heading}:", style="bold")
        for at, each in enumerate(standings):
            if at < _PLACES_LISTED or each.player == YOU:
                prize = f"{round(each.prize, 2):g} points" if each.prize else ""
                chips = f"{each.stack:,} chips" if ended_early and each.stack else ""
                line = f"{ordinal(each.rank):>6}  {each.player:<14} {prize:>12} {chips:>16}"
                console.print(line.rstrip(), style="bold" if each.player == YOU else None)
        if own := self._own:
            console.print(self._own_result(own), style="bold green" if own.prize else "bold")

    @property
    def _own(self) -> Standing | None:
        """The person's standing, unless they only watch."""
        return self._director.standing_of(YOU)

    def _table_on_screen(self) -> int | None:
        if self._is_skipping:
            return None
        person = self._director.entrant(YOU)
        return person.table if person and person.table else min(self._director.tables, default=None)

    def _play_deal(self, lineup: Lineup, keeper: Keeper) -> tuple[int, ...]:
        seed = self._seeds.getrandbits(64) if self._seeds else None
        deal = Deal(lineup.rules, lineup.stacks, seed=seed)
        players = [self._players[name] for name in lineup.players]
        self._shown = None
        if lineup.table != self._table_on_screen():
            return play_deal(deal, [player.bot for player in players if player.bot]).stacks
        self._deals_shown += 1
        if lineup.level != self._level_shown:
            self._level_shown = lineup.level
            self._screen.say(f"Level {lineup.level} begins: {stakes_name(lineup.rules)}", "cyan")
        seat = lineup.players.index(YOU) if YOU in lineup.players else None
        bottom = lineup.chairs.index(min(lineup.chairs)) if seat is None else seat
        shown = DealOnScreen(deal, self._title(lineup), players, bottom, seat, self._footer())
        self._screen.play(shown)
        if seat is not None:
            keeper.keep(shown.view(), shown.names, lineup.level)
        self._shown = shown
        return deal.stacks

    def _between_deals(self, shown: DealOnScreen) -> None:
        own, is_over = self._own, self._director.status == "finished"
        shown.footer = self._footer()
        if own is None or (is_over and not self._screen.redraws):
            self._screen.show_result(shown, None)
        elif is_over:
            keys = prompts.menu([("Enter", "see the places")])
            self._screen.show_result(shown, Text(f"{self._own_result(own)}\n", "bold") + keys)
        elif own.stack:
            payoff = shown.deal.payoffs[shown.view().own_seat]
            keys = prompts.menu([("Enter", "next deal")])
            self._screen.show_result(shown, Text(f"This deal {payoff:+,}\n") + keys)
        else:
            keys = prompts.menu([("Enter", "watch the next deal"), ("s", "skip to the result")])
            try:
                answer = self._screen.show_result(shown, Text(f"{self._own_result(own)}\n") + keys)
            except EOFError:  # with nothing at stake, leaving need not cut the tournament short
                answer = _SKIP_WORDS[0]
            self._is_skipping = answer in _SKIP_WORDS

    def _end_early(self) -> None:
        """Deals in play are void."""
        director = self._director
        if director.status == "running":
            director.end_early()
        for table in list(director.tables.values()):
            if table.lineup:
                director.end_deal(table.number, table.lineup.stacks)

    # Words

    def _welcome(self) -> None:
        director = self._director
        field = f"{len(director.entries)} players at {count_of(len(director.tables), 'table')}"
        prizes = count_of(len(director.prizes), "prize")
        self._screen.say(
            f"A tournament: {field}, and {prizes}. With no chips, you are out.", "cyan"
        )

    def _title(self, lineup: Lineup) -> str:
        table = f", table {lineup.table}" if len(self._director.tables) > 1 else ""
        stakes = f"{LIMIT_NAMES[lineup.rules.limit]} {stakes_name(lineup.rules)}"
        return f"Deal {self._deals_shown}{table}: level {lineup.level}, {stakes}"

    def _footer(self) -> str:
        director, own, clock = self._director, self._own, self._director.clock
        if director.status == "finished":
            return ""
        left = f"{director.players_left} left"
        if own and own.stack:
            left = f"{ordinal(own.rank)} of {left}"
        stakes = stakes_name(director.plan.schedule.rules(self._level_shown + 1))
        is_due = clock.number > self._level_shown
        soon = "next" if is_due else f"in {count_of(max(1, round(clock.left)), 'deal')}"
        return f"{left} | average {director.average_stack:,} | {stakes} {soon}"

    def _own_result(self, own: Standing) -> str:
        entries = len(self._director.entries)
        if own.place is None:
            return "You are out. Your place is settled when the other tables end this deal."
        if own.place == 1 and self._director.players_left == 1:
            return f"You win the tournament, ahead of {count_of(entries - 1, 'other')}!"
        return f"You finish {ordinal(own.place)} of {entries}."

    def _announce(self, news: Iterable[News]) -> None:
        if not self._is_skipping:
            for line in filter(None, map(self._sentence, news)):
                self._screen.say(line, "cyan")

    def _sentence(self, news: News) -> str | None:
        """None for what does not touch the table on the screen."""
        match news:
            case WentOut(player, _, place) if self._shown and player != YOU:
                return f"{player} is out" + (f", in {ordinal(place)} place" if place else "")
            case Seated(player, table, _, from_table) if table != from_table and player == YOU:
                return f"You move to table {table}"
            case Seated(player, table, _, from_table) if len(self._director.tables) > 1:
                if table == self._table_on_screen():
                    return f"{player} comes from table {from_table}"
                if from_table == self._table_on_screen():
                    return f"{player} moves to table {table}"
            case LastTable():
                return "This is the last table, and its chairs are drawn afresh"
            case HandForHand(begins=True):
                return "One more out, and the rest win a prize: the tables play hand for hand"
        return None
