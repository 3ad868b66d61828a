"""Bots and policies as users might write them, well and badly."""

from random import Random

import numpy as np

from badugi import Draw, Raise, evaluate, usual_discard
from badugi.policy import Move, MoveKind, Outlook, options_at


class Always:
    """A bot and its policy: it stands pat, and makes one kind of move when betting."""

    kind = MoveKind.CALL

    def __init__(self):
        self.policy = self

    def read(self, view):
        move = Move(MoveKind.DRAW if view.drawing else self.kind)
        return Outlook((move,), np.ones((1092, 1)), np.full((len(view.live), 1092), 1 / 1092))

    def act(self, view):
        return self.read(view).sample(view, Random(0))


class Folder(Always):
    kind = MoveKind.FOLD


class Halved(Always):
    def read(self, view):
        outlook = super().read(view)
        return Outlook(outlook.moves, outlook.mix / 2, outlook.ranges)


class FailsLate(Always):
    def read(self, view):
        return 1 / 0 if view.round == 4 else super().read(view)


class ManySizes(Always):
    """Raises by the least, and by 1, 10, 11 and 30 chips more."""

    def read(self, view):
        least = options_at(view).raise_to[0]
        moves = tuple(Move(MoveKind.RAISE, least + more) for more in (0, 1, 10, 11, 30))
        mix = np.tile([0.3, 0.05, 0.1, 0.35, 0.2], (1092, 1))
        return Outlook(moves, mix, super().read(view).ranges)


class Timid:
    """Has only `act`. It never bets, and after the first round it calls only with a badugi."""

    def act(self, view):
        if view.drawing:
            return Draw(usual_discard(view.hand, view.draws_left))
        if view.round == 1 or evaluate(view.hand).size == 4:
            return view.options.check_or_call
        return view.options.check_or_fold


class Raises:
    def act(self, view):
        raise RuntimeError("out of ideas")


class Cheats:
    def act(self, view):
        return Raise(10**6)
