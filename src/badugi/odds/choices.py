"""Better ways to draw: which cards to throw now, and whether `keep` would help."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple, Unpack

from badugi.cards import HAND_SIZE, RANKS, Cards, CardsLike, parse_hand
from badugi.errors import BadugiError
from badugi.odds.equities import Effort, answer
from badugi.odds.masks import WORST_BADUGI, mask_of
from badugi.odds.query import KING, MAX_DRAWS, MAX_PLAYERS, Query, Rank, check_count, parse_query
from badugi.odds.tally import Equities
from badugi.ranking import best_subset

_NOISE = 1e-9  # what rounding can put between two exact answers that are equal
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


class Tip(NamedTuple):
    """A seat would have this equity if it alone kept no card above this rank."""

    seat: int
    keep: str
    equity: float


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
    return rank_discards(parse_query([hand, *opponents], draws, dead, pat, keep), **effort)


def rank_discards(query: Query, **effort: Unpack[Effort]) -> list[Choice]:
    """The choices of the first player."""
    check_count("draws", query.draws, 1, MAX_DRAWS)
    player = query.players[0]
    if player.range:
        raise BadugiError(f"to choose a discard, give four cards, not the range {player.name}")
    hand = tuple(sorted(parse_hand(player.cards)))

    def keeping(kept: Cards) -> Query:
        thrown = tuple(card for card in hand if card not in kept)
        pat = player.pat if thrown else WORST_BADUGI
        return query.with_player(0, replace(player, cards=kept, thrown=thrown, pat=pat))

    usual, odd = _ways_to_keep(hand)
    # An odd way, such as keeping the top card, is right only when its outs are much more alive.
    glance = _share(effort, 0, 1000) | Effort(samples=5000)
    rough = {kept: answer(keeping(kept), **glance) for kept in (usual + odd if odd else [])}
    bar = max((result.equity[0] - result.margins[0] for result in rough.values()), default=0)
    ways = usual + [
        kept for kept in odd if rough[kept].equity[0] + rough[kept].margins[0] > bar > 0
    ]

    results = {
        kept: answer(keeping(kept), **_share(effort, at, len(ways))) for at, kept in enumerate(ways)
    }
    top = max((results[kept] for kept in usual), key=lambda result: result.equity[0])
    ranked = sorted(
        (kept for kept in ways if kept in usual or _beats(results[kept], top)),
        key=lambda kept: -round(results[kept].equity[0], 9),
    )
    return [
        Choice(
            discard=tuple(card for card in hand if card not in kept),
            kept=kept,
            equity=results[kept].equity[0],
            margin=results[kept].margins[0],
            close=kept != ranked[0] and not _beats(results[ranked[0]], results[kept]),
            policy=results[kept].policy,
        )
        for kept in ranked
    ]


def _ways_to_keep(hand: Cards) -> tuple[list[Cards], list[Cards]]:
    """The sets of cards with no clash: those that throw from the top down, and the others."""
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


def _beats(one: Equities, other: Equities, seat: int = 0) -> bool:
    gap = one.equity[seat] - other.equity[seat]
    return gap > one.margins[seat] + other.margins[seat] + _NOISE


def _share(effort: Effort, part: int, parts: int) -> Effort:
    """The effort for one of several runs, which share the time and the progress bar."""
    seconds, report = effort.get("seconds"), effort.get("progress")
    progress: Callable[[float], object] | None = None
    if report:
        progress = lambda done: report((part + done) / parts)  # noqa: E731
    return effort | Effort(seconds=seconds and seconds / parts, progress=progress)


def keep_tips(query: Query, result: Equities, **effort: Unpack[Effort]) -> list[Tip]:
    """The known hands that would gain a point or more by throwing high cards early."""
    trials = [
        (seat, rank)
        for seat in range(len(query.players))
        for rank in map(RANKS.index, "86T")
        if _would_change(query, seat, rank)
    ]
    best: dict[int, Equities] = {}
    tips = {}
    for at, (seat, rank) in enumerate(trials):
        changed = query.with_player(seat, replace(query.players[seat], keep=rank))
        rough = _share(effort, at, len(trials)) | Effort(samples=None, margin=0.003)
        tried, before = answer(changed, **rough), best.get(seat, result)
        if _beats(tried, before, seat) and tried.equity[seat] > before.equity[seat] + 0.01:
            best[seat], tips[seat] = tried, Tip(seat, RANKS[rank], tried.equity[seat])
    return list(tips.values())


def _would_change(query: Query, seat: int, rank: int) -> bool:
    player, kept = query.players[seat], query.opening(seat)
    if query.draws < 2 or player.range or player.keep < KING or kept.bit_count() == HAND_SIZE:
        return False
    high = mask_of(card for card in player.cards if card.rank > rank)
    return bool(kept & high) or kept.bit_count() < 3
