"""Playing a part of a match: some rotations, one after another, in this process.

Every card and every bot's seed follows from the match's seed and a number, so a part comes out
the same wherever it is played, and however often.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from badugi.arena.luck import luck_in
from badugi.arena.results import SPECKS_IN_A_CHIP
from badugi.bots.loading import close_all, load
from badugi.bots.playing import Bot, BotError, take_turn, tell_result
from badugi.game.deal import Deal
from badugi.game.rules import Rules, whole_number
from badugi.hands.draws import Floats
from badugi.master.model import family_of

ROTATIONS_IN_A_PART = 100
USUAL_STACK = 100
"""In big blinds."""
LOADING = 0
"""In place of a deal's number, which starts at 1."""

Watch = Callable[[int, int], None]
"""Told the deal's number and the bot's before any of that bot's code runs."""


def starting_stack(chips: int | None, rules: Rules) -> int:
    """The chips that were asked for, once checked, or else the usual stack."""
    return USUAL_STACK * rules.big_blind if chips is None else whole_number(chips, "a stack", 1)


def chips_of(big_blinds: int, rules: Rules) -> int:
    """A stack that was given in big blinds, once checked."""
    return whole_number(big_blinds, "the stack", 1) * rules.big_blind


def seed_for(seed: int, *purpose: object) -> int:
    """Another seed. It is a hash, so that a bot cannot work out the cards from its own."""
    return int.from_bytes(blake2b(repr((seed, *purpose)).encode(), digest_size=8).digest())


class Rotation(NamedTuple):
    """One set of cards, played once with each bot in each seat."""

    nets: list[int]
    """Chips won, by bot."""
    adjusted: list[int]
    """The same less the luck of the draws, in specks of a chip, if that is being measured."""
    histories: list[str]
    """Each deal as an entry of a `.phhs` file, if they are being saved."""


@dataclass(frozen=True, slots=True)
class MatchPart:
    """The piece of a match that one worker plays, with all that it needs to know."""

    bots: tuple[str, ...]
    rules: Rules
    stack: int
    seed: int
    rotations: range
    timeout: float
    saving: bool
    """Whether to give each deal's history."""
    folder: Path
    """Where users' bots are looked for."""
    adjusting: bool = False
    """Whether to measure the luck of the draws."""

    def play(self, watch: Watch) -> Iterator[Rotation]:
        """Each rotation as it ends. Raises `BadugiError` if a bot fails or cannot be loaded."""
        # Some bots use the global generators, and should repeat too.
        random.seed(seed_for(self.seed, "random", self.rotations[0]))
        np.random.seed(seed_for(self.seed, "numpy", self.rotations[0]) % 2**32)
        # Each seating has bots of its own, so that none sees the same cards twice.
        players = range(len(self.bots))
        seatings: list[list[Bot]] = [[] for _ in players]
        try:
            for seating, bot in product(players, players):
                seatings[seating].append(self._build(bot, seating, watch))
            yield from self._play_rotations(seatings, watch)
        finally:
            watch(LOADING, 0)  # programs have as long to end as to start
            close_all(chain(*seatings))

    def _play_rotations(self, seatings: list[list[Bot]], watch: Watch) -> Iterator[Rotation]:
        players = range(len(self.bots))
        luck = luck_in(family_of(self.rules.limit)) if self.adjusting else None
        for rotation in self.rotations:
            nets, lucky, histories = [0] * len(players), np.zeros(len(players)), []
            for seating, bots in enumerate(seatings):
                number = rotation * len(players) + seating + 1
                order = [(seat - seating) % len(players) for seat in players]
                deal = self._play_deal(rotation, number, order, bots, watch)
                for bot, net in zip(order, deal.payoffs, strict=True):
                    nets[bot] += net
                if luck:
                    lucky[order] += luck.in_deal(deal.events)
                if self.saving:
                    histories.append(self._history(deal, number, order))
            yield Rotation(nets, _less(nets, lucky) if luck else [], histories)

    def _build(self, bot: int, seating: int, watch: Watch) -> Bot:
        watch(LOADING, bot)
        seed = seed_for(self.seed, self.rotations[0], seating, bot) % 2**32
        return load(self.bots[bot], seed, timeout=self.timeout)

    def _play_deal(
        self, rotation: int, number: int, order: list[int], bots: list[Bot], watch: Watch
    ) -> Deal:
        seed = seed_for(self.seed, "cards", rotation)
        deal = Deal(self.rules, [self.stack] * len(bots), seed=seed, duplicate=True)
        try:
            while (seat := deal.actor) is not None:
                watch(number, order[seat])
                take_turn(deal, bots[order[seat]])
            for seat, bot in enumerate(order):
                watch(number, bot)
                tell_result(deal, seat, bots[bot])
        except BotError as error:
            raise self.failure(str(error), number) from None
        return deal

    def _history(self, deal: Deal, number: int, order: list[int]) -> str:
        from badugi.history.formats import FORMATS  # slow to load, and seldom wanted
        from badugi.history.record import Record, distinct

        names = distinct(self.bots)
        record = Record(
            deal.events,
            [names[bot] for bot in order],
            id=str(number),
            table=f"Match with seed {self.seed}",
            chairs=order,
        )
        return FORMATS["phh"].write_entry(record, number)

    def failure(self, what: str, number: int) -> BotError:
        """The error for what a bot did in the deal of this number, with the way to repeat it."""
        if number == LOADING:
            return BotError(f"{what} while it was being loaded")
        return BotError(
            f"{what}, in deal {number}. To repeat it, use --seed {self.seed} --deals {number}"
        )


def _less(nets: list[int], luck: Floats) -> list[int]:
    return [
        SPECKS_IN_A_CHIP * net - round(SPECKS_IN_A_CHIP * chips)
        for net, chips in zip(nets, luck.tolist(), strict=True)
    ]
