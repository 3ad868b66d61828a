"""The ratings of the room's bots, from sit-and-gos among them. `BOT_RATINGS` rounds these.

Each chair gets a level at random. The ratings are those that make the order of going out the most
likely, in the model that rates people, with `medium` at a newcomer's rating. The margins are
for 95%, from resampling the tournaments.
"""

import argparse
import time
from random import Random

import numpy as np

from badugi.bots.levels import DEFAULT_LEVEL, LEVELS, load_level
from badugi.bots.playing import play_deal
from badugi.game.deal import Deal
from badugi.room.results.rating import BOT_RATINGS, NEWCOMER, SCALE, Finisher, rerate
from badugi.tournament.director import Director
from badugi.tournament.fast_forward import fast_forward
from badugi.tournament.floor import Lineup
from badugi.tournament.suggestions import SIT_AND_GO_SECONDS_PER_DEAL, sit_and_go

NAMES = list(LEVELS)
_ROUNDS, _RESAMPLES = 60, 300
Order = list[tuple[str, int]]
"""The level and the place of each entrant, the best first."""


def play_one(seed: int) -> Order:
    luck, plan = Random(seed), sit_and_go()
    levels = luck.choices(NAMES, k=plan.max_entrants)
    bots = [load_level(level, luck.getrandbits(32)) for level in levels]
    director = Director(plan, seed)
    for number in range(len(bots)):
        director.enter(str(number))

    def play(lineup: Lineup) -> tuple[int, ...]:
        deal = Deal(lineup.rules, lineup.stacks, seed=luck.getrandbits(64))
        return play_deal(deal, [bots[int(player)] for player in lineup.players]).stacks

    director.start()
    for _ in fast_forward(director, play, SIT_AND_GO_SECONDS_PER_DEAL):
        pass
    return [(levels[int(each.player)], each.rank) for each in director.standings()]


def stages_of(orders: list[Order]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each going out: its tournament, the level that went, and how many of each were in."""
    rows = []
    for nth, order in enumerate(orders):
        for level, place in order:
            still_in = [other for other, others_place in order if others_place <= place]
            rows.append((nth, NAMES.index(level), [still_in.count(name) for name in NAMES]))
    tournament, went, present = map(np.array, zip(*rows, strict=True))
    return tournament, went, present


def fit(went: np.ndarray, present: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each level has a risk of being the next to go, and these are scaled until they fit."""
    risks, times_gone = np.ones(len(NAMES)), np.bincount(went, weights)
    for _ in range(_ROUNDS):
        risks = times_gone / ((weights / (present @ risks)) @ present)
    return NEWCOMER.mean - SCALE * np.log(risks / risks[NAMES.index(DEFAULT_LEVEL)])


def report(orders: list[Order]) -> None:
    tournament, went, present = stages_of(orders)
    count, luck = len(orders), np.random.default_rng(0)
    ratings = fit(went, present, np.ones(len(went)))
    draws = luck.multinomial(count, np.full(count, 1 / count), _RESAMPLES)
    margins = 1.96 * np.std([fit(went, present, draw[tournament]) for draw in draws], axis=0)
    print(f"{count} sit-and-gos")
    for name, rating, margin in zip(NAMES, ratings, margins, strict=True):
        places = np.array([place for order in orders for level, place in order if level == name])
        print(
            f"{name:<7} {rating:5.0f} ± {margin:2.0f}   in use {BOT_RATINGS[name]}   "
            f"mean place {places.mean():.2f}, wins {(places == 1).mean():.1%} of {len(places)}"
        )
    for games in (10, 50):
        inside = newcomers_inside_their_margins(orders, games)
        print(f"Newcomers after {games}: {sum(inside)} of {len(inside)} are within their margin")


def newcomers_inside_their_margins(orders: list[Order], games: int) -> list[bool]:
    """Rate bots as if they were people, and see whether the margins take in their own ratings."""
    inside = []
    for level in NAMES:
        ratings, played = {}, 0
        for nth, order in enumerate(orders):
            if chairs := [at for at, (name, _) in enumerate(order) if name == level]:
                finishers = [Finisher(place, level=name) for name, place in order]
                own = Random(nth).choice(chairs)
                finishers[own] = Finisher(finishers[own].place, "newcomer")
                rating = ratings["newcomer"] = rerate(finishers, ratings)["newcomer"].rating
                if (played := played + 1) == games:
                    inside.append(abs(rating.mean - BOT_RATINGS[level]) <= 2 * rating.deviation)
                    ratings, played = {}, 0
    return inside


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=600)
    report([play_one(seed) for seed in range(parser.parse_args().tournaments)])
    print(f"{time.process_time():.0f} seconds of processor time")


if __name__ == "__main__":
    main()
