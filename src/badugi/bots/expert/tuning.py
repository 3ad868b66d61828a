"""Tuning the expert by play: `python -m badugi.bots.expert.tuning fixed|big_bet BATCHES SEED`.

Wherever a small turn of a dial would change a decision, the deal is played out both ways with the
same cards, and the dial's weights move towards the way that won more. The opponents are the expert
itself, eccentric copies of it, and `book`. The other built-in bots are never met, so that they
can judge the result. It goes on from the weights in `style.toml`, and writes them back.
"""

import sys
from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from badugi.bots.book import BookBot
from badugi.bots.expert import strategy
from badugi.bots.expert.bot import choose
from badugi.bots.expert.hand_kinds import KINDS
from badugi.bots.expert.range_reading import RangeReading, opening
from badugi.bots.expert.style import SHAPE, Dials, Style, save, tuned_styles
from badugi.game.actions import Action, Fold, Raise
from badugi.game.deal import Deal
from badugi.game.moves import MoveKind, move_of
from badugi.game.rules import ROUNDS, Limit, Rules
from badugi.game.view import View
from badugi.hands.draws import Floats
from badugi.policy.protocol import action_for

_BATCH = 250  # heads-up deals between changes of the weights; larger tables get fewer
_STEP = 0.2
_TURN = 0.5  # of a dial, to see what it would change
_OPENING, _RAISING, _CALLING, _DRAWING = (0, 1), (2, 3, 4, 5), (6, 7, 8), (9, 10, 11)
_TABLES = (2, 2, 6, 2, 2, 3, 2, 2, 8, 2, 6, 2, 4)
_LIMITS: dict[str, Sequence[Limit]] = {
    "fixed": ["fixed"],
    "big_bet": ["none", "pot", "none", "half-pot", "none"],
}
_CAST = (55, 33, 12)  # how often a seat goes to the learner, the eccentric and `book`
_SIZES = ((), (), (0, 1), (0.3, 2), (1, 4), (2, 100))  # an eccentric's bets, in pots


def tune(style: Style, family: str, batches: int, seed: int) -> Style:
    """AdaGrad, giving the mean of the later weights, since self-play circles round its answer."""
    random = Random(f"tuning/{seed}")
    squares, visited = np.full(SHAPE, 4.0), []
    for number in range(batches):
        players, limits = _TABLES[number % len(_TABLES)], _LIMITS[family]
        stack = random.choice([200] * 5 + [random.randint(8, 60), random.randint(60, 400)])
        batch = _Batch(style, Rules(limit=limits[number % len(limits)]), [stack] * players, random)
        for _ in range(_BATCH * 4 // (players + 2)):
            batch.learn_from_deal()
        squares += batch.slope**2
        style = Style(0.999 * style.weights + _STEP * batch.slope / np.sqrt(squares))
        visited.append(style.weights)
    return Style(np.mean(visited[batches // 2 :], axis=0))


class _Batch:
    """Deals at one table in one style, which can therefore share their readings."""

    def __init__(self, style: Style, rules: Rules, stacks: list[int], random: Random) -> None:
        self._rules, self._stacks, self._random = rules, stacks, random
        self._opening = opening(Deal(rules, stacks, seed=0).view(None).started, style)
        self._after, self._turned = cache(RangeReading.after), cache(_turned)
        self._book = BookBot(random.getrandbits(32))
        # The eccentric is wilder or meeker in general, and has a quirk in each dial of each round.
        temper = random.gauss(0.3, 1)
        self._quirks = [
            tuple(random.gauss(temper, 1.5) for _ in Dials._fields) for _ in range(ROUNDS)
        ]
        self._sizes = random.choice(_SIZES)
        self.slope = np.zeros(SHAPE)

    def learn_from_deal(self) -> None:
        random, players = self._random, len(self._stacks)
        deal = Deal(self._rules, self._stacks, seed=random.getrandbits(64), duplicate=True)
        cast = random.choices(("learner", "eccentric", "book"), _CAST, k=players)
        cast[random.randrange(players)] = "learner"
        reading, forks = self._opening, []
        while (seat := deal.actor) is not None:
            view = deal.view(seat)
            chosen = self._act(cast[seat], reading, view)
            if cast[seat] == "learner" and (shifts := self._shifts(reading, view)) is not None:
                forks.append((deal.copy(), seat, reading, chosen, shifts))
            reading = self._apply(deal, reading, chosen)

        for fork, seat, reading, chosen, shifts in forks:
            gains, view = np.zeros(shifts.shape[1]), fork.view(seat)
            for row in np.flatnonzero(abs(shifts).max(axis=0) > 0.005).tolist():
                if (other := action_for(view, reading.move_in(row))) != chosen:
                    payoff = self._play_out(fork.copy(), reading, other, cast)
                    gains[row] = (payoff - deal.payoffs[seat]) / reading.situation.pot
            self.slope[view.round - 1] += np.outer(shifts @ gains, reading.situation.cues)

    def _act(self, role: str, reading: RangeReading, view: View) -> Action:
        if role == "book":
            return self._book.act(view)
        if role == "learner":
            return action_for(view, reading.move_in(choose(reading.chances, view, self._random)))
        row = choose(self._turned(reading, self._quirks[view.round - 1]), view, self._random)
        if self._sizes and not view.drawing and row == MoveKind.RAISE:
            return Raise(view.own_options.pot_raise(self._random.choice(self._sizes)))
        return action_for(view, reading.move_in(row))

    def _apply(self, deal: Deal, reading: RangeReading, chosen: Action) -> RangeReading:
        deal.apply(chosen)
        return reading if deal.over else self._after(reading, move_of(chosen))

    def _play_out(self, deal: Deal, reading: RangeReading, first: Action, cast: list[str]) -> int:
        """What the actor ends with, after that action."""
        own, chosen = reading.actor, first
        while True:
            has_folded = deal.actor == own and isinstance(chosen, Fold)
            reading = self._apply(deal, reading, chosen)
            if has_folded or deal.actor is None:
                return deal.payoffs[own]
            chosen = self._act(cast[deal.actor], reading, deal.view(deal.actor))

    def _shifts(self, reading: RangeReading, view: View) -> Floats | None:
        """By dial and action: how a turn of the one changes the chance of the other.

        Most decisions are clear, so they are sampled by how close they are, and weighted to match.
        """
        situation, kind = reading.situation, KINDS.of(view.hand)
        dials, turn = range(len(Dials._fields)), self._random.choice((_TURN, -_TURN))

        def shift(turned: Sequence[int]) -> Floats:
            chances = self._turned(reading, tuple([turn * (dial in turned) for dial in dials]))
            return (chances[:, kind] - reading.chances[:, kind]) / turn

        in_use: Sequence[int] = (*_RAISING, *_CALLING) if situation.options.call else _RAISING
        if view.drawing or situation.is_unopened:
            in_use = _DRAWING if view.drawing else _OPENING
        closeness = min(1, 3 * abs(shift(in_use)).max())
        if closeness < 0.05 or self._random.random() >= closeness:
            return None
        shifts = np.zeros((len(dials), len(reading.chances)))
        for dial in in_use:
            shifts[dial] = shift([dial]) / closeness
        return shifts


def _turned(reading: RangeReading, turns: tuple[float, ...]) -> Floats:
    situation = reading.situation
    dials = Dials(*[dial + turn for dial, turn in zip(situation.dials, turns, strict=True)])
    return strategy.chances(situation, dials, reading.raise_size)


if __name__ == "__main__":
    _, name, batches, seed = sys.argv
    save(tuned_styles() | {name: tune(tuned_styles()[name], name, int(batches), int(seed))})
