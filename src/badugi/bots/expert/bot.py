"""Playing one hand out of the strategy for them all."""

from random import Random

from badugi.bots.expert.kinds import Vector, kind_of
from badugi.bots.expert.reading import Reading, read
from badugi.cards import HAND_SIZE
from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.view import View
from badugi.ranking import best_subset


class ExpertBot:
    """Acts on equity, pot odds and position, at any table. It remembers nothing between calls."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def act(self, view: View) -> Action:
        reading = read(view)
        return action(reading, view, choose(reading.chances, view, self._random))


def choose(chances: Vector, view: View, random: Random) -> int:
    """A row of the strategy, picked by the chances for this hand."""
    return random.choices(range(len(chances)), chances[:, kind_of(view.hand)].tolist())[0]


def action(reading: Reading, view: View, row: int) -> Action:
    assert view.options is not None
    if not view.drawing:
        return (Fold(), view.options.check_or_call, Raise(reading.raise_size))[row]
    kept = best_subset(view.hand)[0][: HAND_SIZE - row] if row else view.hand
    return Draw(card for card in view.hand if card not in kept)
