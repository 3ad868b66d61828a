"""Which cards to throw now: the sensible ways to draw, ranked by equity."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Unpack

from badugi.cards import HAND_SIZE, RANKS, Cards, CardsLike, parse_hand
from badugi.game.rules import DRAWS
from badugi.hands.places import WORST_BADUGI
from badugi.odds.equities import Effort, answer, part_of
from badugi.odds.query import MAX_PLAYERS, Query, Rank, check_count, parse_query
from badugi.odds.showdowns import is_clearly_better
from badugi.ranking import best_subset

_GLANCE = Effort(samples=5000)
_GLANCES_IN_A_RUN = 1000  # for its share of the time and of the progress bar
_EIGHT = RANKS.index("8")


@dataclass(frozen=True)
class Choice:
    discard: Cards
    """Empty for standing pat, which is then kept up to the showdown."""
    kept: Cards
    equity: float
    margin: float
    close: bool
    """Whether this is not the best choice, but its margin overlaps that of the best."""
    policy: str


def discards(
    hand: CardsLike,
    *,
    vs: Iterable[CardsLike] = ("any",),
    draws: int = 3,
    dead: CardsLike = (),
    pat: Rank | None = None,
    keep: Rank | None = None,
    **effort: Unpack[Effort],
) -> list[Choice]:
    """The sensible ways to play the next draw, best first. Later draws follow the policy."""
    opponents = [vs] if isinstance(vs, str) else list(vs)
    check_count("the number of opponents", len(opponents), 1, MAX_PLAYERS - 1)
    query = parse_query([hand, *opponents], draws, dead, pat, keep)
    return rank_discards(query.with_own_cards(), **effort)


def rank_discards(query: Query, **effort: Unpack[Effort]) -> list[Choice]:
    """The first player's ways to draw, best first. It must hold four cards."""
    check_count("draws", query.draws, 1, DRAWS)
    player = query.players[0]
    hand = tuple(sorted(parse_hand(player.cards)))

    def keeping(kept: Cards) -> Query:
        thrown = tuple(card for card in hand if card not in kept)
        pat = player.pat if thrown else WORST_BADUGI
        return query.with_player(0, replace(player, cards=kept, thrown=thrown, pat=pat))

    usual, odd = _ways_to_keep(hand)
    # An odd way, such as keeping the top card, is right only when its outs are much more alive.
    glance = part_of(effort, 0, _GLANCES_IN_A_RUN) | _GLANCE
    rough = {kept: answer(keeping(kept), **glance) for kept in (usual + odd if odd else [])}
    bar = max((result.equity[0] - result.margins[0] for result in rough.values()), default=0)
    ways = usual + [
        kept for kept in odd if rough[kept].equity[0] + rough[kept].margins[0] > bar > 0
    ]

    results = {
        kept: answer(keeping(kept), **part_of(effort, at, len(ways)))
        for at, kept in enumerate(ways)
    }
    top = max((results[kept] for kept in usual), key=lambda result: result.equity[0])
    ranked = sorted(
        (kept for kept in ways if kept in usual or is_clearly_better(results[kept], top)),
        key=lambda kept: -round(results[kept].equity[0], 9),
    )
    return [
        Choice(
            discard=tuple(card for card in hand if card not in kept),
            kept=kept,
            equity=results[kept].equity[0],
            margin=results[kept].margins[0],
            close=kept != ranked[0] and not is_clearly_better(results[ranked[0]], results[kept]),
            policy=results[kept].policy,
        )
        for kept in ranked
    ]


def _ways_to_keep(hand: Cards) -> tuple[list[Cards], list[Cards]]:
    """The sets of cards with no clash: the usual ones, which throw from the top, and the odd."""
    clean = [
        cards
        for size in range(HAND_SIZE, 0, -1)
        for cards in combinations(hand, size)
        if best_subset(cards)[1].size == size
    ]
    fullest = [cards for cards in clean if not any(set(cards) < set(more) for more in clean)]
    lowest = {cards[:size] for cards in fullest for size in range(1, HAND_SIZE + 1)}
    best = best_subset(hand)[0]
    # One card, or none, is a usual thing to keep only when the hand has little else.
    usual = [
        cards
        for cards in clean
        if cards in lowest and (len(cards) > 1 or (cards[0].rank == hand[0].rank and len(best) < 3))
    ]
    if len(best) > 2 and best[1].rank >= _EIGHT:
        usual.append(best[:1])
    if hand[0].rank >= _EIGHT:
        usual.append(())
    return usual, [cards for cards in (*clean, ()) if cards not in usual]
