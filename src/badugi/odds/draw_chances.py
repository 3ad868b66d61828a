"""The exact odds of one hand's draws."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import comb

import numpy as np

from badugi.cards import DECK, HAND_SIZE, Cards, CardsLike, parse_cards
from badugi.game.rules import DRAWS
from badugi.hands.draws import Floats
from badugi.hands.masks import cards_of
from badugi.hands.places import WORST_BADUGI, WORST_PLACE
from badugi.hands.table import all_hands
from badugi.odds.exact import after_draws, discard
from badugi.odds.kernel_tables import kernel_tables
from badugi.odds.query import Query, Rank, badugis_down_to, check_count, parse_player
from badugi.ranking import best_subset


@dataclass(frozen=True, eq=False)
class DrawOdds:
    kept: Cards
    """The cards that go into the first draw."""
    discard: Cards
    outs: Cards
    """The live cards that would play beside them; with `pat`, only those that are good enough."""
    unseen: int
    """How many cards could be drawn."""
    policy: str
    or_better: Floats = field(repr=False)
    """`or_better[draw - 1, place - 1]` is the chance of that strength or better after a draw."""
    _stands_on: int = field(default=WORST_BADUGI, repr=False)

    @property
    def target(self) -> str:
        """What the hand draws for: "any badugi", or with `pat`, "a badugi of 8 or better"."""
        return badugis_down_to(self._stands_on)

    @property
    def hit_by_draw(self) -> tuple[float, ...]:
        """The chance of holding the `target` after one draw, after two, and so on."""
        return tuple(self.or_better[:, self._stands_on - 1].tolist())

    @property
    def badugi_by_draw(self) -> tuple[float, ...]:
        """The chance of holding any badugi after one draw, after two, and so on."""
        return tuple(self.or_better[:, WORST_BADUGI - 1].tolist())

    @property
    def pot_odds(self) -> tuple[float | None, ...]:
        """What the pot must offer, to 1, if a hit by that draw wins. None if it cannot come."""
        return tuple((1 - chance) / chance if chance else None for chance in self.hit_by_draw)


def draw_odds(
    hand: CardsLike,
    *,
    draws: int = 3,
    dead: CardsLike = (),
    pat: Rank | None = None,
    progress: Callable[[float], object] | None = None,
) -> DrawOdds:
    """How often a hand, the cards kept of it, or the ranks that play, such as A23, get there."""
    check_count("draws", draws, 1, DRAWS)
    query = Query((parse_player(hand, pat),), draws, parse_cards(dead)).with_own_cards()
    [player] = query.players

    kept = cards_of(query.opening(0))
    thrown = tuple(sorted(set(player.cards) - set(kept)))
    live = cards_of(query.stub) if len(kept) < HAND_SIZE else ()
    size = best_subset(kept)[1].size
    made = {card: best_subset((*kept, card))[1] for card in live}
    good_enough = query.pat(0) if size == HAND_SIZE - 1 else WORST_PLACE
    outs = tuple(c for c in live if made[c].size > size and made[c].place <= good_enough)

    ends = np.array([_ends(query, draw, progress) for draw in range(draws)])
    or_better = ends[:, 1:].cumsum(axis=1).round(12).clip(0, 1) + 0.0  # sums with signs leave dust
    unseen = query.stub.bit_count()
    return DrawOdds(kept, thrown, outs, unseen, query.policy, or_better, query.pat(0))


def _ends(query: Query, draw: int, progress: Callable[[float], object] | None) -> Floats:
    """The chance of each place after a draw. Only the draws before it are enumerated."""
    from badugi.odds import kernels

    credits, ends = np.zeros(comb(len(DECK) + HAND_SIZE, HAND_SIZE)), np.zeros(WORST_PLACE + 1)
    done = 0.0
    for deals in after_draws(query, draw):
        ways = discard(deals, query, 0, draw)
        kept = deals.hands[0]
        kernels.credit(kept, query.stub & ~deals.stubs & ~kept, deals.weights / ways, credits)
        if progress and draw == query.draws - 1:  # the last is nearly all of the work
            done += deals.weights.sum()
            progress(min(done, 1))
    hands = all_hands().masks
    possible = hands[hands & ~(query.stub | query.opening(0)) == 0]
    kernels.collect(possible, query.stub, credits, kernel_tables().lookup, ends)
    return ends
