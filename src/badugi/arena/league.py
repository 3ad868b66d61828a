"""A league: a heads-up match for each pair of bots, kept in a file so that none is replayed."""

import shlex
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from itertools import combinations, zip_longest

from badugi._envelope import check_writable
from badugi.arena.fingerprints import fingerprint
from badugi.arena.league_file import Entrant, Games, LeagueFile, Pair, Settings
from badugi.arena.match import Match, parts_of, play_parts
from badugi.arena.results import SPECKS_IN_A_CHIP, Score, Tally
from badugi.arena.rotations import MatchPart, chips_of, seed_for
from badugi.arena.standings import CrossTable
from badugi.bots.loading import is_program
from badugi.bots.playing import BotError
from badugi.bots.program_bot import USUAL_TIMEOUT
from badugi.errors import BadugiError
from badugi.game.rules import Rules

BOTS = range(2, 65)
_SECONDS_BETWEEN_SAVES = 2


class League:
    """Every pair plays at least `deals`, counting those that the file has of the same code.

    The bots in `again` lose the games that they have. Raises `BadugiError` for a bad setting, or
    for a file that was made with others.
    """

    def __init__(
        self,
        bots: Sequence[str],
        settings: Settings,
        file: LeagueFile,
        *,
        deals: int,
        timeout: float = USUAL_TIMEOUT,
        again: Sequence[str] = (),
    ) -> None:
        _check_names(bots, again)
        _check_settings(settings, file)
        self.bots, self.settings, self.file = tuple(bots), settings, file
        self.rules = Rules(limit=settings.limit)
        self.stack = chips_of(settings.stack, self.rules)

        entrants = sorted(Entrant(name, fingerprint(name)) for name in bots)
        known = {entrant for pair in file.games for entrant in pair}
        names = {entrant.name for entrant in known}
        self.changed = [it.name for it in entrants if it.name in names and it not in known]
        """The bots that the file knows only with other code."""
        for pair in list(file.games):
            if any(it.name in again and it in entrants for it in pair):
                del file.games[pair]

        self.matches = {
            pair: self._match(pair, deals, timeout) for pair in combinations(entrants, 2)
        }
        for pair in self.matches:
            file.games.setdefault(pair, Games(Tally(), Tally()))
        self.played = 0
        """The deals that `play` has added."""

    def _match(self, pair: Pair, deals: int, timeout: float) -> Match:
        names = [entrant.name for entrant in pair]
        return Match(
            names,
            rules=self.rules,
            deals=deals,
            stack=self.stack,
            seed=seed_for(self.settings.seed, *names) % 10**9,
            timeout=timeout,
            adjust=self.settings.adjust,
        )

    @property
    def note(self) -> str | None:
        """As `Match.note`."""
        return next(filter(None, (match.note for match in self.matches.values())), None)

    def deals_of(self, pair: Pair) -> int:
        """Those that it has played."""
        return len(pair) * self.file.games[pair].plain.rotations

    @property
    def deals_left(self) -> int:
        return sum(max(it.deals - self.deals_of(pair), 0) for pair, it in self.matches.items())

    def play(
        self,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Callable[[int], None] = lambda played: None,
    ) -> None:
        """Play the deals that are left, saving them as they come and whatever stops it.

        Raises `BadugiError` if a bot fails, or the file cannot be written.
        """
        due: deque[tuple[Pair, int]] = deque()
        heaviest = sorted(self.bots, key=is_program)[-2:]
        batches = play_parts(self._parts(due), heaviest, workers, scheduler)
        if not self.deals_left:
            return
        check_writable(self.file.path)
        saved, saved_at = self.played, time.monotonic()
        try:
            with closing(batches):
                for batch in batches:
                    for rotation in batch:
                        pair, number = due.popleft()
                        self._count(pair, number, rotation.nets, rotation.adjusted)
                    if self.played > saved and time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                        self.file.write(self.settings)
                        saved, saved_at = self.played, time.monotonic()
                    progress(self.played)
        except BotError as error:
            if not due:
                raise
            raise BotError(f"in `{self._command(due[0][0])}`, {error}") from None
        finally:
            if self.played > saved:
                self.file.write(self.settings)

    def _parts(self, due: deque[tuple[Pair, int]]) -> Iterator[MatchPart]:
        """A part for each pair in turn, so that a bad bot is found early. Notes whose is `due`."""
        schedules = {
            pair: parts_of(match, first=self.file.games[pair].plain.rotations)
            for pair, match in self.matches.items()
            if self.deals_of(pair) < match.deals
        }
        for parts in zip_longest(*schedules.values()):
            for pair, part in zip(schedules, parts, strict=True):
                if part:
                    due.extend((pair, number) for number in part.rotations)
                    yield part

    def _count(self, pair: Pair, number: int, nets: list[int], adjusted: list[int]) -> None:
        games = self.file.games[pair]
        if number < games.plain.rotations:  # its bots had to live through the part's start again
            return
        games = Games(replace(games.plain), replace(games.adjusted))
        games.plain.add(nets[0])
        if adjusted:
            games.adjusted.add(adjusted[0])
        self.file.games[pair] = games  # in one step, so that Ctrl-C cannot leave half of it
        self.played += len(pair)

    def _command(self, pair: Pair) -> str:
        match = self.matches[pair]
        options = ["--limit", self.settings.limit, "--stack", str(self.settings.stack)]
        if match.timeout != USUAL_TIMEOUT:
            options += "--timeout", f"{match.timeout:g}"
        return shlex.join(["badugi", "match", *match.bots, *options])

    def cross_table(self, *, plain: bool = False) -> CrossTable:
        """So far. It is less the luck of the draws, unless `plain` or that is not measured."""
        plain = plain or not self.settings.adjust
        big_blind = self.rules.big_blind * (1 if plain else SPECKS_IN_A_CHIP)
        table: dict[str, dict[str, Score]] = {name: {} for name in self.bots}
        for pair in filter(self.deals_of, self.matches):
            (first, second), games = self.matches[pair].bots, self.file.games[pair]
            won = games.plain if plain else games.adjusted
            table[first][second] = won.score(first, big_blind, len(pair))
            table[second][first] = replace(won, total=-won.total).score(
                second, big_blind, len(pair)
            )
        return table


def _check_names(bots: Sequence[str], again: Sequence[str]) -> None:
    if len(bots) not in BOTS:
        raise BadugiError(f"a league has {BOTS[0]} to {BOTS[-1]} bots, not {len(bots)}")
    for name in bots:
        if bots.count(name) > 1:
            raise BadugiError(f"{name} is given twice: a league has each bot once")
    for name in again:
        if name not in bots:
            raise BadugiError(f"{name} cannot play again, since it is not in this league")


def _check_settings(settings: Settings, file: LeagueFile) -> None:
    stored = asdict(file.settings or settings)
    if other := [_option(name, it) for name, it in stored.items() if it != getattr(settings, name)]:
        raise BadugiError(
            f"the league {file.path} was played with {' '.join(other)}: "
            "give the same, or another --file"
        )


def _option(name: str, value: object) -> str:
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"--{name} {value}"
