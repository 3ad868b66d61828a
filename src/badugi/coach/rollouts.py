"""Playing a choice out, with `master` in every seat and no cards but the player's own.

Opponents hold their whole ranges, and the player the odds of what their one hand has become. Only
the moves are sampled. Samples that have made the same moves travel together as one *line*, and at
each turn a line's samples are shared out among the moves in proportion. Two things take away most
of the luck that is left. A move that ends the deal is counted exactly. And where a move got more
or fewer samples than its due, the networks' value of it makes up the difference, which is nothing
on average however wrong they are.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from badugi.coach.guidance import LearnedGuidance
from badugi.game.moves import Move, MoveKind
from badugi.hands.draws import Floats
from badugi.master import kernels, model, passes
from badugi.master.follower import MasterFollower
from badugi.master.model import BUCKETS, HANDS, STAGES
from badugi.master.network import as_played, mixes
from badugi.master.policy import shipped_policy
from badugi.master.value_scale import value_scale
from badugi.policy import batch, play
from badugi.policy.batch import FIXED, NOBODY, SEATS, Deals
from badugi.policy.followers import ILLEGAL, Flags, Ints, Singles

_RANGE, _BEATEN = range(2)
_NEVER = 1e-6  # the share of a move that is not worth following


class _Lines(NamedTuple):
    """Deals in play. Each array has a row for each."""

    deals: Deals
    memories: Singles
    """As a `MasterFollower` keeps them: what everyone is believed to hold."""
    own: Singles
    """What the player really holds, in the form of one seat's memory."""
    weight: Floats
    """The line's share of its run."""
    first: Ints
    """Its samples are numbered from this on, and the number picks their dice."""
    samples: Ints

    def take(self, rows: Ints | Flags) -> "_Lines":
        return _Lines._make(array[rows] for array in self)

    @property
    def stages(self) -> Ints:
        stages: Ints = model.stage_of(self.deals["round"], self.deals["drawing"])
        return stages


class _Turns(NamedTuple):
    """The turn at hand in some lines of one stage. Arrays go by line and move, as in `Menus`."""

    kinds: Ints
    amounts: Ints
    mix: Singles
    """By bucket too: how the others believe the actor to play."""
    played: Singles
    """The same as it is really played: the player drops rare choices, as at the table."""
    shares: Floats
    """How often each move is made."""
    worths: Floats
    """The networks' guess at what it is worth to the player. Only the differences matter."""


def play_out(
    guide: LearnedGuidance, move: Move, holds: Floats, runs: int, samples: int, seed: int
) -> Floats:
    """The big blinds that the actor wins from here on with a move, in each of some `runs`.

    `holds` is the chance of each strength that they have after the move. The runs are independent,
    and each has this many `samples`. Moves that are tried with the same seed meet the same dice.
    """
    turn = guide.turn
    rollout = _Rollout(model.family_of(turn.rules.limit), turn.own_seat, runs, samples, seed)
    line = _line_after(guide, move, holds, samples)
    lines = line.take(np.zeros(runs, int))._replace(first=samples * np.arange(runs))
    stacks = rollout.final_stacks(lines)
    return (stacks - turn.stacks[turn.own_seat]) / turn.rules.big_blind


def _line_after(guide: LearnedGuidance, move: Move, holds: Floats, samples: int) -> _Lines:
    deal = batch.posted([guide.turn.started])
    play.start(deal)
    for made in (*guide.turn.moves, move):
        play.advance(deal, np.array([made.kind], np.int64), np.array([made.amount], np.int64))
    nobody = np.ones((1, 2, HANDS), np.float32)
    memory = np.concatenate((_remembered(guide.beliefs.after(move).ranges), nobody))
    own = _remembered(np.bincount(BUCKETS.of_strength, holds).astype(np.float32))
    return _Lines(deal, memory[None], own[None], np.ones(1), np.zeros(1, int), np.array([samples]))


def _remembered(ranges: Singles) -> Singles:
    return np.stack((ranges, model.beaten(ranges)), axis=-2, dtype=np.float32)


class _Rollout:
    """Follows lines to their ends, and adds up what the player has then."""

    def __init__(self, family: model.Family, seat: int, runs: int, samples: int, seed: int) -> None:
        self._follower = MasterFollower(family, shipped_policy().networks.by_family[family])
        self._seat, self._runs, self._samples, self._seed = seat, runs, samples, seed
        self._stacks = np.zeros(runs)

    def final_stacks(self, lines: _Lines) -> Floats:
        """By run. Only to be called once."""
        waiting: list[list[_Lines]] = [[] for _ in range(STAGES)]
        self._sort(lines, waiting)
        for stage, now in enumerate(waiting):
            random = np.random.default_rng((self._seed, stage))
            while now:
                lines = _joined(now)
                now.clear()
                dice = random.random(self._runs * self._samples)[lines.first]
                self._sort(self._play(lines, stage, dice), waiting)
        return self._stacks

    def _sort(self, lines: _Lines, waiting: list[list[_Lines]]) -> None:
        """Settle the lines that have ended, and let the others wait for their stages."""
        has_ended = self._has_ended(lines.deals)
        if has_ended.any():
            self._settle(lines.take(has_ended))
        stages = np.where(has_ended, STAGES, lines.stages)
        for stage in np.unique(stages[~has_ended]):
            waiting[stage].append(lines.take(stages == stage))

    def _has_ended(self, deals: Deals) -> Flags:
        has_ended: Flags = (deals["actor"] == NOBODY) | (deals["live"][:, self._seat] == 0)
        return has_ended

    def _play(self, lines: _Lines, stage: int, dice: Floats) -> _Lines:
        """The lines after one more turn of each."""
        turns = self._turns(lines, stage)
        line, move = turns.shares.nonzero()
        after = lines.deals[line]
        play.advance(after, turns.kinds[move], turns.amounts[line, move])
        goes_on = np.zeros(turns.shares.shape, np.bool_)
        goes_on[line, move] = ~self._has_ended(after)

        open_shares = turns.shares * goes_on
        samples = _shared_out(lines.samples, open_shares, dice)
        sampled = open_shares.sum(axis=1, keepdims=True) * samples / lines.samples[:, None]
        weights = np.where(goes_on, sampled, turns.shares)
        self._count(lines, ((turns.shares - weights) * turns.worths).sum(axis=1))

        is_followed = weights[line, move] > 0
        line, move = line[is_followed], move[is_followed]
        samples_before = (samples.cumsum(axis=1) - samples) * goes_on
        later = _Lines(
            after[is_followed],
            lines.memories[line],
            lines.own[line],
            lines.weight[line] * weights[line, move],
            lines.first[line] + samples_before[line, move],
            samples[line, move],
        )
        drawn, actors = move * model.is_draw(stage), lines.deals["actor"][line]
        theirs, own = (np.arange(len(line)), actors), actors == self._seat
        later.memories[theirs] = _narrowed(later.memories[theirs], turns.mix[line, move], drawn)
        later.own[own] = _narrowed(later.own[own], turns.played[line[own], move[own]], drawn[own])
        return later

    def _turns(self, lines: _Lines, stage: int) -> _Turns:
        deals, kinds = lines.deals, model.menu_kinds(self._follower.family, stage)
        amounts, *inputs = self._follower.inputs(deals, lines.memories)
        outputs = passes.run(self._follower.networks[stage], *inputs).outputs
        mix = mixes(passes.legal_logits(outputs, amounts, model.is_draw(stage)))

        is_own = deals["actor"] == self._seat
        held, played = lines.memories[np.arange(len(deals)), deals["actor"], _RANGE], mix.copy()
        held[is_own] = lines.own[is_own, _RANGE]
        played[is_own] = as_played(mix[is_own], self._follower.rarest)
        making = played * held[:, None]
        shares = making.sum(axis=2, dtype=np.float64) * (amounts != ILLEGAL)
        values = np.einsum("tmh,tmh->tm", making, outputs[:, len(kinds) :])
        values = values / np.maximum(shares, _NEVER) * _scales(deals, kinds, amounts)
        # What an opponent gains, the others lose between them.
        stake = np.where(is_own, 1, -1 / (deals["live"].sum(axis=1) - 1))
        shares *= shares > _NEVER
        shares /= shares.sum(axis=1, keepdims=True)
        return _Turns(kinds, amounts, mix, played, shares, values * stake[:, None])

    def _settle(self, lines: _Lines) -> None:
        deals, seats = lines.deals, lines.memories.shape[1]
        [shown] = deals["live"][:, self._seat].nonzero()
        rows = seats * np.arange(len(deals))[:, None] + np.arange(seats)
        beaten = lines.memories[:, :, _BEATEN].reshape(-1, HANDS)
        won = np.zeros((len(deals), SEATS, HANDS), np.float32)
        play.winnings(deals, shown, rows, np.ascontiguousarray(beaten), won)
        pots = np.einsum("th,th->t", won[:, self._seat], lines.own[:, _RANGE])
        self._count(lines, deals["stacks"][:, self._seat] + pots.astype(np.float64))

    def _count(self, lines: _Lines, chips: Floats) -> None:
        self._stacks += np.bincount(lines.first // self._samples, lines.weight * chips, self._runs)


def _shared_out(samples: Ints, shares: Floats, dice: Floats) -> Ints:
    """By line and move: its due of the line's samples, rounded up or down by the line's die."""
    totals = shares.cumsum(axis=1)
    due = samples[:, None] * (totals / np.maximum(totals[:, -1:], _NEVER**2))
    given: Ints = np.diff((due + dice[:, None]).astype(np.int64), prepend=0)
    return given


def _scales(deals: Deals, kinds: Ints, amounts: Ints) -> Floats:
    """By line and move: the chips that a network's value stands for. A fold is worth nothing."""
    stacks = deals["stacks"][np.arange(len(deals)), deals["actor"]]
    behind = np.where(deals["limit"] == FIXED, 0, stacks - deals["call"])
    by = (amounts - deals["bet"][:, None]) * (kinds == MoveKind.RAISE)
    scales: Floats = value_scale((deals["pot"] + deals["call"])[:, None], behind[:, None], by)
    scales[:, kinds == MoveKind.FOLD] = 0
    return scales


def _narrowed(memories: Singles, chances: Singles, drawn: Ints) -> Singles:
    """One seat's memory in each line, after a move that each bucket makes with these chances."""
    kernels.narrow_all(memories, chances, drawn, *model.draw_tables())
    return memories


def _joined(parts: Sequence[_Lines]) -> _Lines:
    if len(parts) == 1:
        return parts[0]
    return _Lines._make(map(np.concatenate, zip(*parts, strict=True)))
