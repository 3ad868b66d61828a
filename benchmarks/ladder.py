"""Who beats whom: python -m benchmarks.ladder [WORD...] [--deals N] [--workers N]

Words choose the rungs that have them all: `solver`, `expert book none`, `trick`.
"""

import argparse
from typing import NamedTuple

import badugi as bg
from badugi.arena import Match
from badugi.bots.book import BookBot
from badugi.game.rules import LIMITS

SEED = 2026  # no bot was tuned on it
SPARRING = ("random", "caller", "maniac", "snower")


class Trickster(BookBot):
    """Plays by the book, except that it bets this much whenever nobody else has."""

    pots = 0

    def act(self, view):
        is_unopened = max(view.bets) <= (view.rules.big_blind if view.round == 1 else 0)
        if is_unopened and view.options.raise_to:
            return bg.Raise(view.options.pot_raise(self.pots))
        return super().act(view)


class MinBettor(Trickster):
    pots = 0


class PotBettor(Trickster):
    pots = 1


class OverBettor(Trickster):
    pots = 3


class Shover(Trickster):
    pots = 1000


class Trapper(BookBot):
    """Plays by the book, but goes all-in with a 9-high badugi or better."""

    def act(self, view):
        if view.options.raise_to and bg.evaluate(view.hand).place <= 126:
            return bg.Raise(view.options.raise_to[-1])
        return super().act(view)


class Rung(NamedTuple):
    bot: str
    against: str
    limit: str = "fixed"
    deals: int = 20_000
    players: int = 2
    stack: int = 100

    @property
    def words(self):
        kind = "trick" if ":" in self.against else "ladder"
        return {self.bot, self.against.rpartition(":")[2], self.limit, kind}


RUNGS = [
    *(Rung("expert", "book", limit) for limit in LIMITS),
    *(Rung("expert", "book", limit, 19_998, players=6) for limit in ("fixed", "none")),
    Rung("expert", "book", "none", 10_000, stack=10),
    *(Rung("expert", bot, limit, 4_000) for limit in ("fixed", "none") for bot in SPARRING),
    *(Rung("solver", bot, deals=4_000) for bot in SPARRING),
    Rung("solver", "book"),
    Rung("solver", "expert"),
    Rung("master", "expert", "fixed", 12_000, players=6),
    Rung("master", "expert", "none", 24_000, players=6),
    *(Rung("master", "expert", limit) for limit in LIMITS),
    Rung("master", "expert", "none", 10_000, stack=10),
    Rung("master", "solver", deals=60_000),
    *(Rung("master", "book", limit, 16_000) for limit in ("fixed", "none")),
    *(Rung("master", bot, limit, 2_000) for limit in ("fixed", "none") for bot in SPARRING),
    *(
        Rung("expert", f"benchmarks.ladder:{trick.__name__}", "none", 2_000)
        for trick in (MinBettor, PotBettor, OverBettor, Shover, Trapper)
    ),
]


def climb(rung, deals, workers, seed):
    rules = bg.Rules(limit=rung.limit)
    bots = [rung.bot] + [rung.against] * (rung.players - 1)
    match = Match(bots, rules=rules, deals=deals, stack=rung.stack * rules.big_blind, seed=seed)
    score = match.play(workers=workers).bots[0]
    against = f"`{rung.against.rpartition(':')[2]}`"
    against += f" × {rung.players - 1}" if rung.players > 2 else ""
    game = rung.limit + (f", {rung.stack} big blinds" if rung.stack != 100 else "")
    figure = f"{score.bb_per_100:+,.1f} ± {score.margin:,.1f}"
    figure += "" if score.significant else ", not significant"
    return f"| `{rung.bot}` | {against} | {game} | {match.deals:,} | {figure} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--without", default="", help="leave out the rungs with this word")
    options = parser.parse_args()
    print("| Bot | Against | Limit | Deals | Big blinds per 100 |\n|---|---|---|--:|--:|")
    for rung in RUNGS:
        if rung.words >= set(options.words) and options.without not in rung.words:
            print(
                climb(rung, options.deals or rung.deals, options.workers, options.seed), flush=True
            )
