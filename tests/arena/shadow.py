"""The referee, playing along with a vector environment."""

from collections import Counter

import numpy as np

import badugi as bg
from badugi.arena import rl
from badugi.cards import DECK
from badugi.game.dealer import Dealer
from badugi.game.moves import MoveKind
from badugi.hands.masks import cards_of
from badugi.hands.table import all_hands


class StackedDealer(Dealer):
    """The referee's dealer, with the cards that are to come put on top of its own stub.

    It reshuffles when it sees fit, so it fails if it is told of a card that is not in that stub.
    """

    coming = ()

    def take(self, seat, count, barred):
        if len(set(self.stub) - set(barred)) >= count:
            assert set(self.coming) <= set(self.stub) - set(barred)
            self.stub.sort(key=lambda card: card not in self.coming)
        return super().take(seat, count, barred)


class Shadow:
    """Repeats in a `Deal` each deal and move that the environment makes."""

    def __init__(self, env, rules, stacks):
        self.rules, self.stacks, self.cards = rules, stacks, env._deals
        self.deals, self.dealers, self.ended = {}, {}, {}
        self.turns = []  # the row, the deal before the action, and the action
        self.met = Counter()
        self._deal, self._make = self.cards.deal, self.cards.make
        self.cards.deal, self.cards.make = self.deal, self.make

    def hand(self, row, seat):
        return cards_of(int(all_hands().masks[self.cards.indices[seat, row]]))

    def deal(self, rows):
        self._deal(rows)
        for row in rows:
            hands = [self.hand(row, seat) for seat in range(len(self.stacks))]
            top = [card for round in zip(*hands, strict=True) for card in round]
            self.dealers[row] = StackedDealer(row, [*top, *set(DECK).difference(top)])
            self.deals[row] = bg.Deal(self.rules, self.stacks, deck=self.dealers[row])

    def make(self, rows, kinds, amounts):
        self._make(rows, kinds, amounts)
        for row, kind, amount in zip(rows, kinds, amounts.tolist(), strict=True):
            deal = self.deals[row]
            view = deal.view(deal.actor)
            if kind == MoveKind.DRAW:
                action = bg.Draw(card for at, card in enumerate(view.hand) if amount >> at & 1)
                kept = set(view.hand) - set(action.cards)
                self.dealers[row].coming = set(self.hand(row, view.seat)) - kept
            else:
                action = [bg.Fold(), view.options.check_or_call, bg.Raise(amount)][kind]
            deal.apply(action)
            self.turns.append((row, view, action))
            if deal.over:
                self.ended[row] = deal
                self._count(deal.view(None))

    def _count(self, view):
        pots = [won.pot for won in view.wins]
        self.met.update(
            deals=1,
            reshuffles=any(getattr(event, "reshuffled", False) for event in view.events),
            all_ins=any(getattr(event, "all_in", False) for event in view.events),
            antes=any(post.kind == "ante" for post in view.started.posts),
            short_blinds=any(
                post.kind == "big" and post.chips < self.rules.big_blind
                for post in view.started.posts
            ),
            side_pots=max(pots) > 0,
            odd_chips=len({(won.pot, won.chips) for won in view.wins}) > len(set(pots)),
        )

    def assert_sees(self, seen, seats):
        """Bit for bit. Gives the referee's views."""
        views = [self.deals[row].view(seat) for row, seat in enumerate(seats.tolist())]
        for name, of in (("observation", rl.encode), ("action_mask", rl.action_mask)):
            wanted = np.array([of(view) for view in views])
            assert seen[name].dtype == wanted.dtype
            assert np.argwhere(seen[name] != wanted).tolist() == []
        return views

    def won(self, row):
        return np.float32(np.array(self.ended.pop(row).payoffs) / self.rules.big_blind)
