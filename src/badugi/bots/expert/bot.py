"""Playing one hand out of the strategy for them all."""

from random import Random

from badugi.bots.expert.kinds import kind_of
from badugi.bots.expert.reading import read
from badugi.cards import HAND_SIZE
from badugi.game.actions import Action, Draw, Raise
from badugi.game.view import View
from badugi.ranking import best_subset


class ExpertBot:
    """Acts on equity, pot odds and position, at any table. It remembers nothing between calls."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def act(self, view: View) -> Action:
        options = view.options
        assert options is not None
        reading, kind = read(view), kind_of(view.hand)
        if options.drawing:
            (count,) = self._random.choices(range(HAND_SIZE + 1), reading.draws[:, kind].tolist())
            kept = best_subset(view.hand)[0][: HAND_SIZE - count] if count else view.hand
            return Draw(card for card in view.hand if card not in kept)
        raises, calls = (chances[kind] for chances in reading.bets)
        roll = self._random.random()
        if roll < raises:
            return Raise(reading.raise_size)
        return options.check_or_call if roll < raises + calls else options.check_or_fold
