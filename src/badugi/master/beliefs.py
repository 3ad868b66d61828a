"""`master` at one table: every seat's range after each move, and the mix for the next."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from badugi.game.actions import Options
from badugi.game.moves import Move, MoveKind
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import DRAWS, LIMITS, ROUNDS
from badugi.game.view import View
from badugi.master import model
from badugi.master.inputs import DESCRIBED, TABLE_INPUTS, describe, network_inputs
from badugi.master.model import BUCKETS, HANDS, MOST_DRAWN, TRACE
from badugi.master.network import RAREST_PLAYED, StageNetwork, as_played, legal_logits, mixes
from badugi.master.value_scale import value_scale
from badugi.policy.batch import NOBODY, NOT_YET, SEATS
from badugi.policy.followers import ILLEGAL, Singles

_HARDLY_EVER = 0.003  # of a range


class Menu(NamedTuple):
    moves: list[Move]
    mix: Singles
    """By move and bucket. It still has the rare choices that `Beliefs.played` drops."""
    values: Singles | None = None
    """By move and bucket, if asked for: the chips won from here on. A fold is 0."""


class Beliefs:
    """A deal after some moves, without its cards. It never changes, so it can be shared."""

    def __init__(self, deal: RecordedDeal, networks: Sequence[StageNetwork]) -> None:
        """At the start of a deal. `networks` are those of its limit."""
        players = len(deal.stacks)
        self._deal, self._networks = deal, networks
        self.ranges: Singles = np.tile(BUCKETS.dealt.astype(np.float32), (players, 1))
        """By seat and bucket. One who has folded keeps the range that they had before."""
        self.strayed = (False,) * players
        """By seat: whether it has made a move that `master` hardly ever makes."""
        self._beaten = np.vstack((model.beaten(self.ranges), np.ones(HANDS, np.float32)))
        self._acted_at = [NOT_YET] * players
        self._raised = [(False,) * ROUNDS] * players

    @property
    def is_turn(self) -> bool:
        return self._deal.options is not None

    @cached_property
    def menu(self) -> Menu:
        return self.menu_by(self._networks)

    @property
    def played(self) -> Singles:
        """The menu's mix as it is at the table, without its rare choices."""
        return as_played(self.menu.mix, self._rarest)

    @property
    def _rarest(self) -> float:
        return RAREST_PLAYED[model.family_of(self._deal.rules.limit)]

    def after(self, move: Move) -> "Beliefs":
        """After any legal move, whether or not it is on the menu."""
        view, new = self._view, object.__new__(Beliefs)
        new._deal, new._networks = self._deal.copy(), self._networks
        new._deal.make(move)
        new.ranges, new._beaten, new.strayed = self.ranges, self._beaten, self.strayed
        new._acted_at, new._raised = self._acted_at.copy(), self._raised.copy()
        seat, is_raise = view.own_seat, move.kind == MoveKind.RAISE
        if move.kind != MoveKind.FOLD:
            new.ranges, new._beaten = self.ranges.copy(), self._beaten.copy()
            chances = self._chances_of(move)
            new.ranges[seat] = _range_after(self.ranges[seat] * chances, move)
            if self.ranges[seat] @ (chances * (chances >= self._rarest)) < _HARDLY_EVER:
                new.strayed = (*self.strayed[:seat], True, *self.strayed[seat + 1 :])
            new._beaten[seat] = model.beaten(new.ranges[seat])
            new._acted_at[seat] = move.amount if is_raise else view.own_options.bet
        if is_raise:
            rounds = enumerate(self._raised[seat], 1)
            new._raised[seat] = tuple(did or round == view.round for round, did in rounds)
        if view.drawing or new._deal.phase == "drawing":
            new._acted_at = [NOT_YET] * len(view.live)
        return new

    @cached_property
    def _view(self) -> View:
        return self._deal.view(self._deal.actor)

    def valued_menu(self, including: Move | None = None) -> Menu:
        """The menu with its values. A raise of any size, if given, takes a usual one's place."""
        return self.menu_by(self._networks, self._sizes_for(including), values=True)

    def _sizes_for(self, move: Move | None) -> Sequence[float]:
        if move is None or move.kind != MoveKind.RAISE or move in self.menu.moves:
            return model.USUAL_SIZES
        options = self._view.own_options
        return model.sizes_with((move.amount - options.bet) / options.pot)

    def _chances_of(self, move: Move) -> Singles:
        """How often each bucket makes this move. A raise of another size is put on the menu."""
        sizes = self._sizes_for(move)
        menu = self.menu if sizes is model.USUAL_SIZES else self.menu_by(self._networks, sizes)
        alike = [at for at, each in enumerate(menu.moves) if each.kind == move.kind]
        nearest = min(alike, key=lambda at: abs(menu.moves[at].amount - move.amount))
        chances: Singles = menu.mix[nearest]
        return chances

    def menu_by(
        self,
        networks: Sequence[StageNetwork],
        sizes: Sequence[float] = model.USUAL_SIZES,
        *,
        values: bool = False,
    ) -> Menu:
        """What these networks would do with these beliefs, given raises of these sizes."""
        view = self._view
        stage = model.stage_of(view.round, view.drawing)
        network = networks[stage]
        kinds = model.menu_kinds(model.family_of(view.rules.limit), stage).tolist()
        amounts, seats, table = [0] * len(kinds), [NOBODY] * SEATS, [0.0] * TABLE_INPUTS
        describe(self._record(view, view.own_options), sizes, amounts, seats, table)
        beaten = self._beaten.take(seats[: max(DESCRIBED, sum(view.live))], axis=0)
        inputs, traits = network_inputs(np.array([table], np.float32), beaten[None])
        outputs = network.run(inputs, traits, values=values).outputs
        [mix] = mixes(legal_logits(outputs, np.array([amounts]), view.drawing))
        legal = [at for at, amount in enumerate(amounts) if amount != ILLEGAL]
        moves = [Move(MoveKind(kinds[at]), amounts[at]) for at in legal]
        if not values:
            return Menu(moves, mix[legal])
        scales = np.array([[_scale_of(view, move)] for move in moves], np.float32)
        return Menu(moves, mix[legal], scales * outputs[0, len(kinds) :][legal])

    def _record(self, view: View, options: Options) -> dict[str, Any]:
        """The fields of a `batch.DEAL` that `describe` reads."""
        paid = [
            start - stack for start, stack in zip(view.started.stacks, view.stacks, strict=True)
        ]
        for post in view.started.posts:
            paid[post.seat] -= post.chips if post.kind == "dead" else 0
        allowed = options.raise_to or [0]
        return {
            "players": len(view.live),
            "limit": LIMITS.index(view.rules.limit),
            "big_blind": view.rules.big_blind,
            "cap": view.rules.cap,
            "full_raise": view.rules.min_bet(view.round),  # read only in fixed limit
            "drawing": view.drawing,
            "actor": view.actor,
            "pot": view.pot,
            "bet": options.bet,
            "call": options.call,
            "least": allowed[0],
            "most": allowed[-1],
            "stacks": view.stacks,
            "bets": view.bets,
            "paid": paid,
            "live": view.live,
            "acted_at": self._acted_at,
            "raised": self._raised,
            "draws": [(*counts, *[NOT_YET] * DRAWS) for counts in view.draws],
        }


def _range_after(weights: Singles, move: Move) -> Singles:
    """The range of the hands that make a move, from their weights before any draw."""
    weights = weights / weights.sum() + TRACE
    if move.kind == MoveKind.DRAW and move.amount:
        drawn = BUCKETS.after_draw(weights.astype(float), min(move.amount, MOST_DRAWN))
        return np.asarray(drawn + TRACE, np.float32)
    return np.asarray(weights, np.float32)


def _scale_of(view: View, move: Move) -> float:
    """What turns the network's values for a move into chips. It has none for a fold, which is 0."""
    if move.kind == MoveKind.FOLD:
        return 0
    options = view.own_options
    behind = 0 if view.rules.limit == "fixed" else view.stacks[view.own_seat] - options.call
    by = move.amount - options.bet if move.kind == MoveKind.RAISE else 0
    return float(value_scale(view.pot + options.call, behind, by))
