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
from badugi.master.network import StageNetwork, legal_logits, mixes
from badugi.policy.batch import NOBODY, NOT_YET, SEATS
from badugi.policy.followers import ILLEGAL, Singles


class Menu(NamedTuple):
    moves: list[Move]
    mix: Singles
    """By move and bucket. It still has the rare choices that `as_played` drops."""


class Beliefs:
    """A deal after some moves, without its cards. It never changes, so it can be shared."""

    def __init__(self, deal: RecordedDeal, networks: Sequence[StageNetwork]) -> None:
        """At the start of a deal. `networks` are those of its limit."""
        players = len(deal.stacks)
        self._deal, self._networks = deal, networks
        self.ranges: Singles = np.tile(BUCKETS.dealt.astype(np.float32), (players, 1))
        """By seat and bucket. One who has folded keeps the range that they had before."""
        self._beaten = np.vstack((model.beaten(self.ranges), np.ones(HANDS, np.float32)))
        self._acted_at = [NOT_YET] * players
        self._raised = [(False,) * ROUNDS] * players

    @property
    def is_turn(self) -> bool:
        return self._deal.options is not None

    @cached_property
    def menu(self) -> Menu:
        return self.menu_by(self._networks)

    def after(self, move: Move) -> "Beliefs":
        """After any legal move, whether or not it is on the menu."""
        view, new = self._view, object.__new__(Beliefs)
        new._deal, new._networks = self._deal.copy(), self._networks
        new._deal.make(move)
        new.ranges, new._beaten = self.ranges, self._beaten
        new._acted_at, new._raised = self._acted_at.copy(), self._raised.copy()
        seat, is_raise = view.own_seat, move.kind == MoveKind.RAISE
        if move.kind != MoveKind.FOLD:
            new.ranges, new._beaten = self.ranges.copy(), self._beaten.copy()
            new.ranges[seat] = self._range_after(move)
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

    def _range_after(self, move: Move) -> Singles:
        if move.kind == MoveKind.DRAW:
            move = move._replace(amount=min(move.amount, MOST_DRAWN))
        weights: Singles = self.ranges[self._view.own_seat] * self._chances_of(move)
        weights = weights / weights.sum() + TRACE
        if move.kind == MoveKind.DRAW and move.amount:
            weights = np.asarray(
                BUCKETS.after_draw(weights.astype(float), move.amount) + TRACE, np.float32
            )
        return weights

    def _chances_of(self, move: Move) -> Singles:
        """How often each bucket makes this move. A raise of another size is put on the menu."""
        menu = self.menu
        if move.kind == MoveKind.RAISE and move not in menu.moves:
            options = self._view.own_options
            sizes = model.sizes_with((move.amount - options.bet) / options.pot)
            menu = self.menu_by(self._networks, sizes)
        alike = [at for at, each in enumerate(menu.moves) if each.kind == move.kind]
        nearest = min(alike, key=lambda at: abs(menu.moves[at].amount - move.amount))
        chances: Singles = menu.mix[nearest]
        return chances

    def menu_by(
        self, networks: Sequence[StageNetwork], sizes: Sequence[float] = model.USUAL_SIZES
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
        outputs = network.run(inputs, traits, values=False).outputs
        [mix] = mixes(legal_logits(outputs, np.array([amounts]), view.drawing))
        legal = [at for at, amount in enumerate(amounts) if amount != ILLEGAL]
        return Menu([Move(MoveKind(kinds[at]), amounts[at]) for at in legal], mix[legal])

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
