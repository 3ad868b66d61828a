"""Playing one hand out of the strategy for them all, and noticing who plays otherwise."""

from random import Random
from statistics import fmean

from badugi.bots.expert import strategy
from badugi.bots.expert.habits import Habits, Occasion
from badugi.bots.expert.hand_kinds import KINDS
from badugi.bots.expert.policy import ExpertPolicy
from badugi.bots.expert.range_reading import read, row_of, steps
from badugi.bots.expert.situation import Situation
from badugi.bots.expert.strategy import PAT
from badugi.bots.expert.style import Dials
from badugi.game.actions import Action
from badugi.game.moves import FOLD, MoveKind
from badugi.game.view import View
from badugi.hands.draws import Floats
from badugi.policy.protocol import action_for


class ExpertBot:
    """Acts on equity, pot odds and position, at any table, and needs nothing but the view.

    Told by `finish` how deals ended, it learns who bets, stands pat or folds too much. Give
    `adapts=False` when the deals are not one table's run of play, as in rollouts.
    """

    policy = ExpertPolicy()

    def __init__(self, seed: int | None = None, *, adapts: bool = True) -> None:
        self._random, self._adapts = Random(seed), adapts
        self._habits: list[Habits] = []  # clockwise from us: that holds as the button moves

    def act(self, view: View) -> Action:
        habits = self._habits_by_seat(view)
        reading = read(view, habits)
        situation, chances = reading.situation, reading.chances
        if habits and (dials := _exploiting(situation, habits)) != situation.dials:
            chances = strategy.chances(situation, dials, reading.raise_size)
        return action_for(view, reading.move_in(choose(chances, view, self._random)))

    def finish(self, view: View) -> None:
        if not self._adapts:
            return
        if len(self._habits) != len(view.live):
            self._habits = [Habits() for _ in view.live]
        habits, seen = self._habits_by_seat(view), []
        for reading, move in steps(view, habits):
            if reading.actor != view.seat:
                seen.append((reading, row_of(move)))
            elif move == FOLD:
                break  # reading the rest would cost more than all our decisions
        for reading, row in seen:
            chances = reading.chances @ reading.situation.weights
            habits[reading.actor].note(reading.occasion, row, chances.tolist())

    def _habits_by_seat(self, view: View) -> list[Habits]:
        if view.seat is None or len(self._habits) != len(view.live):
            return []
        return self._habits[-view.seat :] + self._habits[: -view.seat]


def _exploiting(situation: Situation, habits: list[Habits]) -> Dials:
    """Bluff those who fold too much and not those who call, and believe those who seldom bet."""

    def excess(occasion: Occasion, row: int) -> float:
        return fmean([habits[seat].excess(occasion, row) for seat in situation.rivals])

    dials, is_early = situation.dials, situation.view.round == 1 and not situation.view.drawing
    facing = Occasion.FACING_OPENING if is_early else Occasion.FACING_BET
    first = Occasion.OPENING if is_early else Occasion.BETTING
    folding = excess(facing, MoveKind.FOLD)
    honesty = max(0, -excess(facing if situation.cues.facing_raise else first, MoveKind.RAISE))
    if situation.cues.rival_pat:
        honesty = max(honesty, -excess(Occasion.DRAWING, PAT))
    return dials._replace(
        open=dials.open + 4 * max(0, folding),
        bluff=dials.bluff + 8 * folding,
        snow=dials.snow + 8 * folding,
        call_draw=dials.call_draw - 3 * honesty,
        call_badugi=dials.call_badugi - 2 * honesty,
        defend=dials.defend - 10 * honesty,
    )


def choose(chances: Floats, view: View, random: Random) -> int:
    """A row of the strategy, picked by the chances for this hand."""
    return random.choices(range(len(chances)), chances[:, KINDS.of(view.hand)].tolist())[0]
