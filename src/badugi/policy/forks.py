"""One step of the best response: from some turns to those that follow, and their values back.

Both seats' responses are found at once. A seat's *reach* is, by strength, the chance that the
policy holds it and has played as it did. A seat's *values* are, by strength, the chips that a
response wins there from now on, summed over the other seat's reach.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from badugi._kernels import kernel
from badugi._machine import keep_freed_memory
from badugi.cards import HAND_SIZE
from badugi.game.events import Started
from badugi.game.moves import MoveKind
from badugi.game.rules import ROUNDS
from badugi.hands.discards import kept_ranks
from badugi.hands.draws import dealt_odds, odds_after_draw
from badugi.policy import batch, play
from badugi.policy.batch import NOBODY, Deals
from badugi.policy.followers import (
    DRAW_KINDS,
    FIXED_LIMIT_KINDS,
    ILLEGAL,
    Follower,
    Ints,
    Menus,
    Singles,
)
from badugi.ranking import STRENGTHS

_AT_ONCE = 256  # turns
_HANDS = len(STRENGTHS)
_NOT_WALKED = -1
_SHARE, _BEATS = range(2)
_FAINTEST = np.float32(1e-18)  # products of smaller numbers are slow to work with


class Lines(NamedTuple):
    """Deals of one stage, with the same actor.

    Reach is held by the follower's buckets. Only a draw changes how it is spread within them.
    """

    deals: Deals
    memories: NDArray[Any]
    weights: Singles
    """By line, seat and bucket: the reach."""
    spreads: tuple[Singles, Singles]
    """For each seat, by row: each strength's _SHARE of its bucket, and the share that it _BEATS."""
    rows: Ints
    """By line and seat: its row in `spreads`."""

    def take(self, some: Ints) -> "Lines":
        deals, memories, weights, spreads, rows = self
        return Lines(deals.take(some), memories[some], weights[some], spreads, rows[some])


class Findings(NamedTuple):
    """What was found beneath some lines."""

    values: Singles
    """By line, seat and strength."""
    doubts: Singles
    """By line and seat: the most by which a value may be off."""
    turns: int


class Walk:
    """Heads-up fixed limit against a follower. Lines with under `least` chips at stake are skipped.

    A line's stake is all that a response could win in it, times how often the policy plays it.
    """

    def __init__(self, follower: Follower, started: Started, least: float) -> None:
        keep_freed_memory()  # that saves a quarter of the time
        self.follower, self.started, self.least = follower, started, least
        self.buckets = follower.bucket_of_strength.astype(np.uint32)
        bets = [started.rules.min_bet(round) for round in range(1, ROUNDS + 1)]
        self.bets_to_come = started.rules.cap * np.cumsum([0, *bets[::-1]])[::-1]
        """By the rounds of betting that are over: the most that a seat can bet in the others."""

    def start(self) -> Lines:
        deals = batch.posted([self.started])
        play.start(deals)
        weights, spread = self.in_buckets(dealt_odds()[None].astype(np.float32))
        memories, rows = self.follower.begin([self.started]), np.zeros((1, 2), np.int64)
        return Lines(deals, memories, np.stack((weights, weights), 1), (spread, spread), rows)

    def worth(self, lines: Lines) -> Findings:
        """Walk all that is beneath these lines."""
        if lines.deals["actor"][0] == NOBODY:  # the last draw, with a player all-in
            values = np.zeros((len(lines.deals), 2, _HANDS), np.float32)
            _showdowns(lines, lines.deals["pot"].astype(np.float32), self.buckets, values)
            return Findings(values, np.zeros(values.shape[:2], np.float32), 0)
        fork = Fork(self, lines)
        return fork.join(map(self.worth, fork.branches()))

    def in_buckets(self, reach: Singles) -> tuple[Singles, Singles]:
        """For rows of reach by strength: their weights and their spreads, as in `Lines`."""
        weights = np.zeros((len(reach), self.buckets[-1] + 1), np.float32)
        spreads = np.empty((len(reach), 2, _HANDS), np.float32)
        _in_buckets(reach, self.buckets, weights, spreads)
        return weights, spreads


class Fork:
    """Every move at some turns. `join` takes the worth of each of the `branches`, in order."""

    def __init__(self, walk: Walk, lines: Lines) -> None:
        deals, self._walk, self._lines = lines.deals, walk, lines
        self._actor = actor = int(deals["actor"][0])
        self._is_draw = bool(deals["drawing"][0])
        masses = lines.weights.sum(axis=2)
        self._menus = menus = walk.follower.menus(deals, lines.memories, masses[:, actor] > 0)
        self._most_drawn = walk.follower.most_drawn[deals["round"][0] - 1] if self._is_draw else 0
        kinds, amounts = _draws(deals, self._most_drawn) if self._is_draw else _bets(deals, menus)
        self._mix = _in_columns(menus.mix, len(kinds))

        turn, column = self._moves = (amounts != ILLEGAL).nonzero()
        self._made, self._after = (kinds[column], amounts[turn, column]), deals.take(turn)
        after = self._after
        play.advance(after, *self._made)

        met = masses[turn, ::-1]  # by move and seat: all the reach that a response there meets
        met[:, 1 - actor] = (self._mix @ lines.weights[:, actor, :, None])[turn, column, 0]
        pots, is_folded = after["pot"][:, None], (kinds[column] == MoveKind.FOLD)[:, None]
        gains = after["stacks"][:, :2] - deals["stacks"][turn, :2]
        self._sure = (met * (gains + pots * is_folded * after["live"][:, :2])).astype(np.float32)
        self._contested = (pots * ~is_folded)[:, 0].astype(np.float32)

        to_come = walk.bets_to_come[after["round"] - 1 + after["drawing"]]
        stakes = met * (pots + to_come[:, None] - after["bets"][:, 1::-1])
        stakes[(after["actor"] == NOBODY) & (not self._is_draw)] = 0
        [self._walked] = (stakes.max(axis=1) > walk.least).nonzero()
        self._stakes = stakes.astype(np.float32)

        stages = (2 * after["round"] + after["drawing"]) * (after["actor"] != NOBODY)
        stages = stages[self._walked]
        self._batches = [
            some
            for those in (np.flatnonzero(stages == stage) for stage in np.unique(stages))
            for some in np.array_split(those, -(-len(those) // _AT_ONCE))
        ]

    def branches(self) -> Iterator[Lines]:
        lines, actor = self._lines, self._actor
        for some in self._batches:
            moves = self._walked[some]
            turn, column = (each[moves] for each in self._moves)
            weights, spreads, rows = lines.weights[turn], list(lines.spreads), lines.rows[turn]
            if self._is_draw:
                weights[:, actor], spreads[actor] = self._walk.in_buckets(self._drawn(turn, column))
                rows[:, actor] = np.arange(len(turn))
            else:
                _narrow(weights, actor, self._mix, turn, column)
            memories = self._menus.after(turn, *(each[moves] for each in self._made))
            yield Lines(self._after.take(moves), memories, weights, (spreads[0], spreads[1]), rows)

    def join(self, worths: Iterable[Findings]) -> Findings:
        (turn, column), actor, turns = self._moves, self._actor, len(self._mix)
        found = np.empty((len(self._walked), 2, _HANDS), np.float32)
        doubts = self._stakes.copy()
        for some, worth in zip(self._batches, worths, strict=True):
            found[some], doubts[self._walked[some]] = worth.values, worth.doubts
            turns += worth.turns
        if self._is_draw:
            self._undraw(found[:, actor], column[self._walked])

        places = np.full(len(turn), _NOT_WALKED)
        places[self._walked] = np.arange(len(found))
        moves = _Moves(turn, column, places, self._sure, self._contested)
        values = np.zeros((len(self._mix), 2, _HANDS), np.float32)
        _back_up(self._lines, actor, self._mix, moves, found, self._walk.buckets, values)
        firsts = turn.searchsorted(np.arange(len(values)))
        doubt = np.add.reduceat(doubts, firsts)
        doubt[:, actor] = np.maximum.reduceat(doubts[:, actor], firsts)
        return Findings(values, doubt, turns)

    def _drawn(self, turn: Ints, column: Ints) -> Singles:
        """The actor's reach after these draws, by strength."""
        lines, mix, reach = self._lines, self._menus.mix, np.zeros((len(turn), _HANDS), np.float32)
        for count in range(mix.shape[1]):
            [those] = (column == min(count, self._most_drawn)).nonzero()
            rows, odds = _transition(count)
            kept = np.zeros((len(those), rows.max() + 1), np.float32)
            _keep(lines, self._actor, mix, turn[those], count, self._walk.buckets, rows, kept)
            reach[those] += kept if odds is None else kept @ odds
        return reach

    def _undraw(self, values: Singles, column: Ints) -> None:
        """Turn the actor's values after these draws into those before them."""
        for drawn in range(1, self._most_drawn + 1):
            counts = range(drawn, HAND_SIZE + 1) if drawn == self._most_drawn else [drawn]
            after = values[column == drawn]
            before = [(after @ odds.T).take(rows, 1) for rows, odds in map(_transition, counts)]
            values[column == drawn] = np.max(before, axis=0) if len(before) > 1 else before[0]


class _Moves(NamedTuple):
    """Those of a fork, in the order of their turns."""

    turns: Ints
    columns: Ints
    places: Ints
    """Where its values were found, or _NOT_WALKED."""
    sure: Singles
    """By seat: the value that does not depend on the hand."""
    contested: Singles
    """The pot that goes to the better hand, if the move is not walked."""


def _draws(deals: Deals, most: int) -> tuple[Ints, Ints]:
    """The kind of each column, and by turn and column the amount."""
    return DRAW_KINDS[: most + 1], np.tile(np.arange(most + 1), (len(deals), 1))


def _bets(deals: Deals, menus: Menus) -> tuple[Ints, Ints]:
    """As `_draws`. A fold with nothing to call is there only if the policy might make it."""
    amounts = np.zeros((len(deals), len(FIXED_LIMIT_KINDS)), np.int64)
    amounts[:, MoveKind.FOLD] = np.where(deals["call"], 0, menus.amounts[:, MoveKind.FOLD])
    amounts[:, MoveKind.RAISE] = np.where(deals["least"], deals["least"], ILLEGAL)
    return FIXED_LIMIT_KINDS, amounts


def _in_columns(mix: Singles, columns: int) -> Singles:
    """A mix in which the last of so many columns stands for all the later ones too."""
    if mix.shape[1] == columns:
        return mix
    return np.concatenate((mix[:, : columns - 1], mix[:, columns - 1 :].sum(1, keepdims=True)), 1)


@cache
def _transition(count: int) -> tuple[Ints, Any]:
    """A draw turns strength s into t with the chance `odds[rows[s], t]`. A pat has no odds."""
    if not count:
        return np.arange(_HANDS), None
    holdings: dict[tuple[int, ...], int] = {}
    rows = [holdings.setdefault(kept_ranks(each, count), len(holdings)) for each in STRENGTHS]
    return np.array(rows), np.array([odds_after_draw(kept, count) for kept in holdings], np.float32)


_Buckets = NDArray[np.uint32]  # unsigned, so that an index is not tested for being negative
_HALF = np.float32(0.5)


@kernel(fastmath=True, error_model="numpy")
def _in_buckets(reach: Singles, buckets: _Buckets, weights: Singles, spreads: Singles) -> None:
    wholes = np.empty(len(buckets), np.float32)
    for at, row in enumerate(reach):
        totals, shares, beats = weights[at], spreads[at, _SHARE], spreads[at, _BEATS]
        worse, last = np.float32(0), buckets[-1]
        for hand in range(len(row) - 1, -1, -1):
            if buckets[hand] != last:
                worse, last = np.float32(0), buckets[hand]
            beats[hand] = worse + _HALF * row[hand]
            worse += row[hand]
            totals[last] = worse
        for hand in range(len(row)):
            wholes[hand] = totals[buckets[hand]]
        for hand in range(len(row)):
            scale = np.float32(1) / max(wholes[hand], _FAINTEST)
            shares[hand], beats[hand] = scale * row[hand], scale * beats[hand]


@kernel(fastmath=True)
def _narrow(weights: Singles, actor: int, mix: Singles, turns: Ints, columns: Ints) -> None:
    for at, turn in enumerate(turns):
        own, chances = weights[at, actor], mix[turn, columns[at]]
        for bucket in range(len(own)):
            weight = own[bucket] * chances[bucket]
            own[bucket] = weight if weight > _FAINTEST else 0


@kernel(fastmath=True)
def _keep(
    lines: Lines,
    actor: int,
    mix: Singles,
    turns: Ints,
    count: int,
    buckets: _Buckets,
    rows: Ints,
    out: Singles,
) -> None:
    """The actor's reach that draws `count`, by the row of what it keeps."""
    for at, turn in enumerate(turns):
        shares, kept = lines.spreads[actor][lines.rows[turn, actor], _SHARE], out[at]
        drawing = lines.weights[turn, actor] * mix[turn, count]
        for hand, bucket in enumerate(buckets):
            if drawing[bucket] > _FAINTEST:
                kept[rows[hand]] += shares[hand] * drawing[bucket]


@kernel(fastmath=True)
def _showdown(
    weights: Singles,
    beats: Singles,
    pot: np.float32,
    buckets: _Buckets,
    worse: Singles,
    out: Singles,
) -> None:
    """Each strength's share of the pot against a reach. The running sum is only over buckets."""
    total = np.float32(0)
    for bucket in range(len(weights) - 1, -1, -1):
        worse[bucket] = total
        total += weights[bucket]
    if total == 0:
        out[:] = 0
        return
    for hand in range(len(out)):
        out[hand] = pot * (worse[buckets[hand]] + weights[buckets[hand]] * beats[hand])


@kernel
def _showdowns(lines: Lines, pots: Singles, buckets: _Buckets, out: Singles) -> None:
    spare = np.empty(lines.weights.shape[2], np.float32)
    for at, pot in enumerate(pots):
        for seat in range(2):
            beats = lines.spreads[seat][lines.rows[at, seat], _BEATS]
            _showdown(lines.weights[at, seat], beats, pot, buckets, spare, out[at, 1 - seat])


@kernel(fastmath=True)
def _back_up(
    lines: Lines,
    actor: int,
    mix: Singles,
    moves: _Moves,
    found: Singles,
    buckets: _Buckets,
    out: Singles,
) -> None:
    """The actor takes its best move with each hand, and the other seat meets them all."""
    other, settled = 1 - actor, np.empty((2, _HANDS), np.float32)
    moving, spare = np.empty(mix.shape[2], np.float32), np.empty(mix.shape[2], np.float32)
    for at, turn in enumerate(moves.turns):
        best, total, pot = out[turn, actor], out[turn, other], moves.contested[at]
        if at == 0 or moves.turns[at - 1] != turn:
            best[:] = -1e30
        after = settled
        if moves.places[at] != _NOT_WALKED:
            after = found[moves.places[at]]
        elif pot == 0:
            settled[:] = 0
        else:
            own, chances = lines.weights[turn, actor], mix[turn, moves.columns[at]]
            for bucket in range(len(moving)):
                moving[bucket] = own[bucket] * chances[bucket]
            for seat in range(2):
                weights = moving if seat == actor else lines.weights[turn, seat]
                beats = lines.spreads[seat][lines.rows[turn, seat], _BEATS]
                _showdown(weights, beats, pot, buckets, spare, settled[1 - seat])
        ours, theirs = after[actor], after[other]
        our_gain, their_gain = moves.sure[at, actor], moves.sure[at, other]
        for hand in range(_HANDS):
            best[hand] = max(best[hand], ours[hand] + our_gain)
        for hand in range(_HANDS):
            total[hand] += theirs[hand] + their_gain
