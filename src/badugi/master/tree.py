"""Deals played without cards: only the moves are sampled, and each seat holds its whole range.

A turn may branch into several of its moves, so a batch of deals grows into a tree.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from badugi.errors import BadugiError
from badugi.game.events import Started
from badugi.master import kernels
from badugi.master.kernels import EVERYONE, NOT_TRIED
from badugi.master.model import BUCKETS, HANDS, STAGES, beaten, draw_tables, is_draw, stage_of
from badugi.policy import batch, play
from badugi.policy.batch import DEAL, NOBODY, SEATS, Deals
from badugi.policy.followers import ILLEGAL, MOST_MOVES, Ints, Singles

MOST_NODES = 60_000
_LEAST_STRAY = 0.05  # of `evenly`
_NO_RANGE, _DEALT, _FIRST_NODE = range(3)


class Tree(NamedTuple):
    """Every deal that was reached, by node. A move makes a node, and its actor's new range."""

    deals: Deals
    rows: Ints
    """By node and seat: the row of its range. A last column, for NOBODY, has a row of ones."""
    ranges: Singles
    beaten: Singles
    values: Singles
    """By node, learning seat and bucket: the chips won from here on."""
    staked: Ints
    """By node: the chips of the last move that cost any."""
    is_exact: NDArray[np.bool_]
    """Whether every move beneath a node was tried."""
    learner: Ints
    """The seat that learns, or EVERYONE."""
    evenly: Singles
    """By node and seat: the share of its moves that are picked with no regard to the strategy."""
    draws_to: Singles
    kept_rows: Ints
    """These two are `model.draw_tables`."""


class Turns(NamedTuple):
    """Some nodes of one stage. The other arrays go by turn and move."""

    nodes: Ints
    amounts: Ints
    children: Ints
    """The node that a move leads to, or NOT_TRIED."""
    picked: Singles
    """The chance with which it was tried."""
    shares: Singles
    """How often the actor's whole range makes it."""


class Lessons(NamedTuple):
    """What a learning network did at its turns: its inputs, its `Activations`, and its strategy."""

    inputs: Singles
    chances: Singles
    first: Singles
    second: Singles
    amounts_of_shapes: Singles
    outputs: Singles
    amounts: Ints
    logits: Singles
    mix: Singles


class Wave(NamedTuple):
    """Turns that were decided together. No one of them lies beneath another."""

    turns: Turns
    lessons: Lessons | None


class Decided(NamedTuple):
    """The moves at some turns, as in `Menus`, but always in `master`'s buckets."""

    kinds: Ints
    amounts: Ints
    mix: Singles
    lessons: Lessons | None
    tell: Callable[[Ints, Ints, Ints], None] | None = None
    """Is given the turns and columns that were tried, and the nodes that they made."""


class Deciders(Protocol):
    """Who decides in a tree."""

    def sit(self, tree: Tree, nodes: Ints, starts: Sequence[Started]) -> None:
        """Fill in `tree.learner` for these new deals."""

    def decide(self, tree: Tree, stage: int, nodes: Ints, deals: Deals, learn: bool) -> Decided:
        """`learn` says whether these are turns of a seat that learns. Only they give lessons."""


class Grower:
    """Grows one tree after another, in the same memory."""

    def __init__(self, widths: Sequence[float], evenly: float) -> None:
        """`widths` is, by stage, how many moves are tried besides those that end the deal.

        That is with two players left: with more, the tree would grow too fast. A learning seat
        picks up to the share `evenly` of its moves regardless of its strategy.
        """
        self._widths, self._evenly, self._size = widths, evenly, 0
        self.tree = Tree(
            np.zeros(MOST_NODES, DEAL),
            np.zeros((MOST_NODES, SEATS + 1), np.int64),
            np.zeros((MOST_NODES, HANDS), np.float32),
            np.zeros((MOST_NODES, HANDS), np.float32),
            np.zeros((MOST_NODES, SEATS, HANDS), np.float32),
            np.zeros(MOST_NODES, np.int64),
            np.zeros(MOST_NODES, np.bool_),
            np.zeros(MOST_NODES, np.int64),
            np.zeros((MOST_NODES, SEATS), np.float32),
            *draw_tables(),
        )
        self.tree.ranges[_DEALT] = BUCKETS.dealt
        self.tree.beaten[_NO_RANGE], self.tree.beaten[_DEALT] = 1, beaten(BUCKETS.dealt)

    def grow(
        self, starts: Sequence[Started], players: Deciders, random: np.random.Generator
    ) -> list[list[Wave]]:
        """Play these deals out, and give each stage's waves, parents before children.

        Ended deals get their values.
        """
        tree, found = self.tree, []
        waiting = self._plant(starts, players, random)
        stages = _stages(tree.deals[waiting])
        for stage in range(STAGES):
            waves = []
            while (is_now := stages == stage).any():
                nodes, before = waiting[is_now], self._size
                learner = tree.learner[nodes]
                learns = (learner == EVERYONE) | (learner == tree.deals["actor"][nodes])
                for learn, those in ((True, nodes[learns]), (False, nodes[~learns])):
                    if len(those):
                        waves.append(self._play(stage, those, players, learn, random))
                waiting = np.concatenate((waiting[~is_now], np.arange(before, self._size)))
                stages = np.concatenate((stages[~is_now], _stages(tree.deals[before : self._size])))
            found.append(waves)

        tree.is_exact[waiting] = True
        play.winnings(tree.deals, waiting, tree.rows, tree.beaten, tree.values)
        return found

    def _plant(
        self, starts: Sequence[Started], players: Deciders, random: np.random.Generator
    ) -> Ints:
        """Begin a new tree with these deals, and return their nodes."""
        tree, self._size = self.tree, _FIRST_NODE + len(starts)
        nodes, deals = np.arange(_FIRST_NODE, self._size), batch.posted(starts)
        play.start(deals)
        tree.deals[nodes], tree.rows[nodes] = deals, [*[_DEALT] * SEATS, _NO_RANGE]
        players.sit(tree, nodes, starts)
        # Most seats stray little, so the usual lines are learned well. Some stray far.
        dice = random.random((len(nodes), SEATS))
        strays = self._evenly * (_LEAST_STRAY + (1 - _LEAST_STRAY) * dice**2)
        learner = tree.learner[nodes, None]
        tree.evenly[nodes] = strays * ((learner == EVERYONE) | (learner == np.arange(SEATS)))
        return nodes

    def _play(
        self, stage: int, nodes: Ints, players: Deciders, learn: bool, random: np.random.Generator
    ) -> Wave:
        """Pick moves at these turns of one stage, and add a node for each."""
        tree = self.tree
        deals = tree.deals.take(nodes)
        decided, actors = players.decide(tree, stage, nodes, deals, learn), deals["actor"]
        moves = len(decided.kinds)
        amounts = np.full((len(nodes), MOST_MOVES), ILLEGAL)
        shares = np.zeros(amounts.shape, np.float32)
        ranges = tree.ranges[tree.rows[nodes, actors]]
        amounts[:, :moves] = decided.amounts
        shares[:, :moves] = np.matmul(decided.mix, ranges[:, :, None])[:, :, 0]

        turn, move = (amounts != ILLEGAL).nonzero()
        after = deals.take(turn)
        play.advance(after, decided.kinds[move], amounts[turn, move])
        width = self._widths[stage] if self._size < MOST_NODES // 4 else 1
        picked = kernels.choose(tree, nodes, shares, turn, move, after, width, random)

        [tried] = picked[turn, move].nonzero()
        turn, move, first = turn[tried], move[tried], self._size
        self._size += len(tried)
        if self._size > MOST_NODES:
            raise BadugiError("these deals run to too many raises to learn from: try less --stack")
        children, made = np.full(amounts.shape, NOT_TRIED), np.arange(first, self._size)
        children[turn, move] = made
        after.take(tried, out=tree.deals[first : self._size], mode="clip")  # needs no buffer
        kernels.branch(tree, nodes, decided.mix, turn, move, is_draw(stage), first)
        if decided.tell:
            decided.tell(turn, move, made)
        return Wave(Turns(nodes, amounts, children, picked, shares), decided.lessons)


def _stages(deals: Deals) -> Ints:
    return np.where(deals["actor"] == NOBODY, STAGES, stage_of(deals["round"], deals["drawing"]))
