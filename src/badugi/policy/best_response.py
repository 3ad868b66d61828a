"""The most that can be won from a policy, heads-up in fixed limit, in the solver's model.

The response tells all 1,092 strengths apart, and may draw any number. Both seats' responses come
from one walk of the public tree. A seat's *reach* is, by strength, the chance that the policy
holds it and has played as it did. Values are sums over the opponent's reach, in chips from here on.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from badugi._kernels import kernel
from badugi.cards import HAND_SIZE
from badugi.game.moves import MoveKind
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import ROUNDS, Rules
from badugi.hands.discards import kept_ranks
from badugi.hands.draws import dealt_odds, draw_odds
from badugi.policy import batch, play
from badugi.policy.batch import NOBODY, Deals
from badugi.policy.followers import Floats, Follower, Ints
from badugi.ranking import STRENGTHS

_AT_ONCE = 128  # turns: their arrays should stay in the processor's cache
_BETS = np.array([MoveKind.FOLD, MoveKind.CALL, MoveKind.RAISE], np.int64)
_DRAWS = np.full(HAND_SIZE + 1, MoveKind.DRAW, np.int64)
MOST_DRAWN = [4, 4, 4]


@dataclass(frozen=True)
class BestResponse:
    """In thousandths of a big blind a deal."""

    by_seat: tuple[float, float]
    """What it wins as the big blind, and as the button."""
    margin: float
    """The most by which the lines that were too rare to walk could change the mean."""
    turns: int

    @property
    def mbb_per_deal(self) -> float:
        return sum(self.by_seat) / 2


def best_response(
    follower: Follower,
    rules: Rules,
    stack: int,
    *,
    rarest: float = 1e-8,
    progress: Callable[[float], object] = lambda share: None,
) -> BestResponse:
    """A line that the opponent takes less often than `rarest` is scored as a showdown at once."""
    started = RecordedDeal(rules, [stack, stack]).view(None).started
    deals = batch.posted([started])
    play.start(deals)
    reach = np.tile(dealt_odds().astype(np.float32), (1, 2, 1))
    most_paid = min(stack, rules.ante + rules.cap * sum(map(rules.min_bet, range(1, ROUNDS + 1))))
    walk = _Walk(follower, rarest, 2 * most_paid, progress)
    values, doubts = walk.values(deals, follower.begin([started]), reach, 1)
    chips = values[0] @ dealt_odds() - (stack - deals["stacks"][0, :2])
    big_blind, button = (1000 * chips / rules.big_blind).tolist()
    return BestResponse((big_blind, button), 500 * doubts.sum() / rules.big_blind, walk.turns)


class _Walk:
    def __init__(
        self, follower: Follower, rarest: float, swing: int, progress: Callable[[float], object]
    ) -> None:
        self._follower, self._rarest, self._swing = follower, rarest, swing
        self._progress, self._done = progress, 0.0
        self.turns = 0

    def values(
        self, deals: Deals, memories: NDArray[Any], reach: Floats, share: float
    ) -> tuple[Floats, Floats]:
        """For turns of one stage: each seat's values, and by how much they may be off.

        The turns are that `share` of all the work.
        """
        self.turns += len(deals)
        menus = self._follower.menus(deals, memories)
        drawing = bool(deals["drawing"][0])
        kinds, amounts, is_legal = _responses(deals)
        turn, move = is_legal.nonzero()
        after, amounts = deals.take(turn), amounts[turn, move]
        play.advance(after, kinds[move], amounts)

        actors = deals["actor"].astype(np.int64)[turn]
        new_reach = np.empty((len(turn), *reach.shape[1:]), np.float32)
        masses = np.empty((len(turn), 2), np.float32)
        buckets = self._follower.bucket_of_strength
        _split(reach, menus.mix, buckets, turn, move, actors, new_reach, masses)
        by_count = [np.flatnonzero(move == count) for count in range(len(kinds))] if drawing else []
        for count, those in list(enumerate(by_count))[1:]:
            rows, odds = _transition(count)
            kept = np.zeros((len(those), len(odds)), np.float32)
            _gather(new_reach, those, actors, rows, kept)
            new_reach[those, actors[those]] = kept @ odds

        is_over = after["actor"] == NOBODY
        is_walked = ~is_over & (masses.max(axis=1) >= self._rarest)
        found = np.empty_like(new_reach)
        _settle(after, np.flatnonzero(~is_walked), new_reach, masses, found)
        doubts = masses[:, ::-1] * (self._swing * (~is_over & ~is_walked))[:, None].astype("f4")
        stages = 2 * after["round"] + after["drawing"]
        walked = np.count_nonzero(is_walked)
        for stage in np.unique(stages[is_walked]):
            those = np.flatnonzero(is_walked & (stages == stage))
            for some in np.array_split(those, -(-len(those) // _AT_ONCE)):
                later = menus.after(turn[some], kinds[move[some]], amounts[some])
                found[some], doubts[some] = self.values(
                    after.take(some), later, new_reach[some], share * len(some) / walked
                )
        if not walked:
            self._done += share
            self._progress(self._done)

        for count, those in list(enumerate(by_count))[1:]:
            rows, odds = _transition(count)
            found[those, actors[those]] = (found[those, actors[those]] @ odds.T).take(rows, axis=1)
        gains = (after["stacks"][:, :2] - deals["stacks"][turn, :2]) * masses[:, ::-1]
        values, doubt = np.empty_like(reach), np.zeros((len(deals), 2), np.float32)
        _combine(found, gains.astype(np.float32), doubts, turn, actors, values, doubt)
        return values, doubt


def _responses(deals: Deals) -> tuple[Ints, Ints, NDArray[np.bool_]]:
    """The kind of each column, and by turn and column the amount and whether it is allowed."""
    if deals["drawing"][0]:
        counts = np.tile(np.arange(len(_DRAWS)), (len(deals), 1))
        return _DRAWS, counts, counts <= MOST_DRAWN[deals["round"][0] - 1]
    amounts = np.zeros((len(deals), len(_BETS)), np.int64)
    amounts[:, MoveKind.RAISE] = deals["least"]
    is_legal = np.ones(amounts.shape, bool)
    is_legal[:, MoveKind.FOLD], is_legal[:, MoveKind.RAISE] = deals["call"], deals["least"]
    return _BETS, amounts, is_legal


@cache
def _transition(count: int) -> tuple[Ints, Floats]:
    """In a draw of `count`, strength s becomes t with the chance `odds[rows[s], t]`."""
    holdings: dict[tuple[int, ...], int] = {}
    rows = [holdings.setdefault(kept_ranks(each, count), len(holdings)) for each in STRENGTHS]
    return np.array(rows), np.array([draw_odds(kept, count) for kept in holdings], np.float32)


@kernel(fastmath=True)
def _split(
    reach: Floats,
    mix: Floats,
    buckets: NDArray[np.intp],
    turns: Ints,
    moves: Ints,
    actors: Ints,
    out: Floats,
    masses: Floats,
) -> None:
    """Both seats' reach after each move, and its sum."""
    for at in range(len(turns)):
        for seat in range(2):
            before, after, mass = reach[turns[at], seat], out[at, seat], np.float32(0)
            if seat != actors[at]:
                for hand in range(len(after)):
                    after[hand] = before[hand]
            elif moves[at] < mix.shape[1]:
                chances = mix[turns[at], moves[at]]
                for hand in range(len(after)):
                    after[hand] = before[hand] * chances[np.uint32(buckets[hand])]
            else:
                after[:] = 0
            for hand in range(len(after)):
                after[hand] *= after[hand] > 1e-25  # smaller numbers are slow to work with
                mass += after[hand]
            masses[at, seat] = mass


@kernel
def _gather(reach: Floats, those: Ints, actors: Ints, rows: Ints, out: Floats) -> None:
    for at, move in enumerate(those):
        for hand, weight in enumerate(reach[move, actors[move]]):
            out[at, rows[hand]] += weight


@kernel(fastmath=True)
def _settle(deals: Deals, those: Ints, reach: Floats, masses: Floats, out: Floats) -> None:
    """Give the pot to the one who is left, or else to the better hand."""
    for at in those:
        live, pot = deals[at]["live"], np.float32(deals[at]["pot"])
        if not (live[0] and live[1]):
            for seat in range(2):
                out[at, seat] = pot * live[seat] * masses[at, 1 - seat]
            continue
        first, second, half = np.float32(0), np.float32(0), np.float32(0.5)
        for hand in range(reach.shape[2] - 1, -1, -1):
            out[at, 0, hand] = pot * (second + half * reach[at, 1, hand])
            out[at, 1, hand] = pot * (first + half * reach[at, 0, hand])
            first += reach[at, 0, hand]
            second += reach[at, 1, hand]


@kernel(fastmath=True)
def _combine(
    found: Floats,
    gains: Floats,
    doubts: Floats,
    turns: Ints,
    actors: Ints,
    out: Floats,
    doubt: Floats,
) -> None:
    """The actor takes its best move with each hand, and the other seat meets them all."""
    for at, turn in enumerate(turns):
        actor, other = actors[at], 1 - actors[at]
        best, total = out[turn, actor], out[turn, other]
        if at == 0 or turns[at - 1] != turn:
            best[:], total[:] = -1e30, 0
        own, theirs = found[at, actor], found[at, other]
        for hand in range(len(best)):
            best[hand] = max(best[hand], own[hand] + gains[at, actor])
            total[hand] += theirs[hand] + gains[at, other]
        doubt[turn, actor] = max(doubt[turn, actor], doubts[at, actor])
        doubt[turn, other] += doubts[at, other]
