"""The bot with no idea."""

from random import Random

from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.view import View


class RandomBot:
    """Picks among the legal actions by chance, but never folds when it can check."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def act(self, view: View) -> Action:
        options = view.own_options
        if options.drawing:
            return Draw(self._random.sample(view.hand, self._random.randint(0, len(view.hand))))
        actions: list[Action] = [options.check_or_call]
        if options.call:
            actions.append(Fold())
        if options.raise_to:
            actions.append(Raise(self._random.randint(options.raise_to[0], options.raise_to[-1])))
        return self._random.choice(actions)
