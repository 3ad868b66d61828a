"""Kuhn poker and Leduc hold'em, whose values are known, in the solver's terms."""

import numpy as np

from badugi.solver.game_form import GameForm, Transition
from badugi.solver.tree import (
    CHANCE_NODE,
    CHOICE_NODE,
    FOLD_NODE,
    SHOWDOWN_NODE,
    TRANSITION_NODE,
    Node,
)


def betting(stage, bet, cap, paid, then, seat=0, bets=0, opened=False):
    """Seat 0 opens. `then(stake)` is what follows a round that both have seen through."""
    owed = max(paid) - paid[seat]

    def answer(paid, bets):
        return betting(stage, bet, cap, paid, then, 1 - seat, bets, opened=True)

    actions = {"fold": Node(FOLD_NODE, stage, seat, stake=paid[seat])} if owed else {}
    actions["call"] = then(max(paid)) if opened else answer(paid, bets)
    if bets < cap:
        raised = list(paid)
        raised[seat] += owed + bet
        actions["raise"] = answer(raised, bets + 1)
    return Node(CHOICE_NODE, stage, seat, tuple(actions.values()), tuple(actions), buckets=3)


def kuhn():
    root = betting(0, 1, 1, [1, 1], lambda stake: Node(SHOWDOWN_NODE, 0, stake=stake))
    return GameForm((root,), np.full(3, 6**-0.5, np.float32), [[1, 2, 3]], [], clash=[[1, 1, 1]])


def leduc():
    """Hands are K, Q, J and, once the board is out, the pair, the higher and the lower."""
    transitions = []
    for board in range(3):
        odds = np.zeros((3, 3), np.float32)
        odds[[board, *(rank for rank in range(3) if rank != board)], range(3)] = 0.25, 0.5, 0.5
        transitions.append(Transition(0, np.arange(3), odds * 2**0.5))

    def flop(stake):
        boards = []
        for board in range(3):
            node = betting(
                1, 4, 2, [stake, stake], lambda stake: Node(SHOWDOWN_NODE, 1, stake=stake)
            )
            for seat in (1, 0):
                node = Node(TRANSITION_NODE, 0, seat, (node,), transitions=range(board, board + 1))
            boards.append(node)
        return Node(CHANCE_NODE, 0, children=tuple(boards))

    prior = np.full(3, 2 / 30**0.5, np.float32)  # two cards of each rank; 30 ways to deal two
    clash = [[0.5, 0.5, 0.5], [1, 0.5, 0.5]]
    return GameForm((betting(0, 2, 2, [1, 1], flop),), prior, [[1, 2, 3]] * 2, transitions, clash)
