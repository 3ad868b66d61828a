"""Solving what is left of a fixed-limit pot with two players, from any ranges."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from badugi.cards import HAND_SIZE
from badugi.errors import BadugiError
from badugi.game.view import View
from badugi.hands.draws import Floats
from badugi.policy.public_deal import options_at, without_cards
from badugi.solver.cfr import Learner, best_response, values_at
from badugi.solver.game_form import Floats32, GameForm
from badugi.solver.lines import TreePosition, Words
from badugi.solver.model import draw_odds32, draw_transitions
from badugi.solver.presets import HANDS, PRESETS
from badugi.solver.tree import TRANSITION_NODE, Node, padded, tree_from
from badugi.solver.tree_walk import RESPOND, WalkPlan

MOST_NUMBERS = 30_000_000
"""In a strategy. Each takes 8 bytes while it is learned."""
HIGHEST_CAP = 8
"""A higher one would make a line longer than the kernel's stack."""
_SHIPPED = PRESETS["full"].shape
_EVERY_HAND = tuple(range(1, HANDS + 1))
_EXACT_FROM_ROUND = 3
_HARDLY_EVER = 1e-3  # of the hands that could make a move


def why_unsolvable(view: View) -> str | None:
    """Why the rest of a deal is no `Subgame`, as a sentence, or None. Its size is not checked."""
    if options_at(view) is None:
        return "The deal is over."
    if view.rules.limit != "fixed":
        return "Only fixed limit can be solved."
    if sum(view.live) != 2:
        return f"A pot can be solved once two players are left, and {sum(view.live)} are."
    if view.round == 1:
        return "A pot can be solved once the first draw is over."
    if view.rules.cap > HIGHEST_CAP:
        return f"A cap of at most {HIGHEST_CAP} bets can be solved, not {view.rules.cap}."
    return None


class Subgame:
    """The rest of a deal as a game of its own, which `learn` solves bit by bit.

    `ranges` has a row for each of the two live seats, in their order, and they are seats 0 and 1
    from here on. Raises `BadugiError` if there is a `why_unsolvable`, or the game is too large.
    """

    def __init__(self, view: View, ranges: Floats) -> None:
        if reason := why_unsolvable(view):
            raise BadugiError(reason)
        # Ranges are not in the proportions of a fresh deck, so the first hands all stand alone.
        ends = [
            _EVERY_HAND
            if view.round >= _EXACT_FROM_ROUND or stage < view.round + view.drawing
            else shipped
            for stage, shipped in enumerate(_SHIPPED.ends)
        ]
        parts = tree_from(without_cards(view), _SHIPPED.shown, list(map(len, ends)))
        if parts[0].size > MOST_NUMBERS:
            raise BadugiError(
                f"this is too large to solve: its strategy has {parts[0].size / 1e6:.0f} million "
                f"numbers, and the most is {MOST_NUMBERS / 1e6:.0f} million. Try a later round"
            )
        first, second = (ranges / ranges.sum(axis=1, keepdims=True)).astype(np.float32)
        dealt = draw_odds32((), HAND_SIZE)
        self.game = GameForm(parts, dealt, ends, draw_transitions(), ranges=(first, second))
        self._learner = Learner(self.game)

    @property
    def iterations(self) -> int:
        return self._learner.iterations

    @property
    def rows(self) -> Floats32:
        """The average strategy so far."""
        return self._learner.average(0)

    def learn(self) -> None:
        """One more iteration."""
        self._learner.iterate()

    def exploitability(self) -> float:
        """What a best response gains on the strategy so far, in big blinds: the seats' mean."""
        won = [best_response(self.game, self._learner.average, seat).value for seat in (0, 1)]
        return max(sum(won) / 2, 0.0)

    def after(self, line: Words) -> "SubgameTurn":
        """The turn that a line leads to from the root. Raises `LineError` if it cannot happen."""
        turn = SubgameTurn(self, self.game.parts[0], 0, np.array(self.game.ranges), (False, False))
        for word in line:
            turn = turn.after(TreePosition(self.game.parts, turn.node).index_of(word))
        return turn


@dataclass(frozen=True, eq=False)
class SubgameTurn:
    """A point in a subgame, under its strategy so far. Arrays go by strength, as a `Spot`'s do."""

    subgame: Subgame
    node: Node
    offset: int
    """Where the node's rows begin."""
    reach: Floats32
    """By seat: the chance of holding each strength and having played this way."""
    strayed: Sequence[bool]
    """By seat: whether it has done what the strategy hardly ever does."""

    @property
    def ranges(self) -> Floats:
        """By seat. All 0 if no hand plays that way."""
        mass = self.reach.sum(axis=1, keepdims=True, dtype=np.float64)
        return self.reach / np.where(mass, mass, 1)

    @cached_property
    def mix(self) -> Floats:
        """By strength and action. It is even for a hand that never comes here."""
        node, game = self.node, self.subgame.game
        rows = self.subgame.rows[self.offset : self.offset + node.own_size]
        buckets = np.searchsorted(game.ends[node.stage], _EVERY_HAND)
        sums = rows.reshape(-1, padded(node.buckets)).T[buckets].astype(np.float64)
        sums[~sums.any(axis=1)] = 1
        return np.asarray(sums / sums.sum(axis=1, keepdims=True))

    @cached_property
    def values(self) -> Floats | None:
        """By strength and action, as `Spot.values`. None if the opponent has strayed."""
        seat, game = self.node.seat, self.subgame.game
        if self.strayed[1 - seat]:
            return None
        theirs, columns = self.ranges[1 - seat].astype(np.float32), []
        for action in range(len(self.node.actions)):
            child, rows = self.node.children[action], self.subgame.rows[self._below(action) :]
            columns.append(values_at(game, WalkPlan(RESPOND, seat), child, theirs, rows))
        return np.array(columns, np.float64).T + self.node.paid[seat]

    def after(self, action: int) -> "SubgameTurn":
        seat, child = self.node.seat, self.node.children[action]
        reach, strayed = self.reach.copy(), list(self.strayed)
        reach[seat] *= self.mix[:, action]
        strayed[seat] |= bool(reach[seat].sum() <= _HARDLY_EVER * self.reach[seat].sum())
        if child.kind == TRANSITION_NODE:
            reach[seat] = self.subgame.game.transitions[child.transitions[0]].forward(reach[seat])
            child = child.children[0]
        return SubgameTurn(self.subgame, child, self._below(action), reach, strayed)

    def _below(self, action: int) -> int:
        """Where the rows beneath an action begin."""
        earlier = self.node.children[:action]
        return self.offset + self.node.own_size + sum(child.size for child in earlier)
