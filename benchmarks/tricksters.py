"""Bots with one trick each, for the ladder's leagues: `benchmarks.tricksters:Shover`."""

import badugi as bg
from badugi.bots.book import BookBot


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
