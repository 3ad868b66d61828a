"""The public tree of a game for two: everything that both players see.

Subtrees that differ only in how they were reached share their nodes, so 20 million positions
take a few thousand nodes. What is learned about a position is never shared: its rows lie at an
offset that is added up on the way down, a node's own rows first and then each child's subtree.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from badugi.cards import HAND_SIZE
from badugi.game.actions import Action, Call, Check, Draw, Fold, Raise
from badugi.game.deal import Deal
from badugi.game.rules import Rules

LANES = 16
"""Kernels take this many floats at a time, so every row is padded to a multiple of it."""

BIG_BLIND, BUTTON = 0, 1
CHOICE, CHANCE, MOVE, FOLD, SHOWDOWN, CUT = range(6)
DRAW_NAMES = ("pat", "draw1", "draw2", "draw3", "draw4")


def padded(count: int) -> int:
    return -(-count // LANES) * LANES


@dataclass(eq=False, slots=True)
class Node:
    """One of:

    - CHOICE: `seat` takes one of `actions`. Each has a row, with a number for each bucket.
    - CHANCE: a public card, a child for each. The moves beneath carry its odds.
    - MOVE: `seat`'s hand changes by the first of `moves`. A best response may pick any of them.
    - FOLD: `seat` gives up `stake`.
    - SHOWDOWN: the worse hand loses `stake`.
    - CUT: the game goes on in another `part`. Parts are solved and stored one by one.
    """

    kind: int
    stage: int
    """The betting round, from 0. A draw belongs to the round that it follows."""
    seat: int = 0
    children: tuple["Node", ...] = field(default=(), repr=False)
    actions: tuple[str, ...] = ()
    buckets: int = 0
    moves: range = range(0)
    stake: float = 0.0
    paid: tuple[float, ...] = (0.0, 0.0)
    """At a choice: what each seat has put in the pot, in big blinds."""
    part: int = 0
    size: int = field(init=False)
    """How many numbers the rows of this subtree hold, down to its cuts."""
    choices: int = field(init=False)
    """How many choices it has."""

    def __post_init__(self) -> None:
        self.size = self.own_size + sum(child.size for child in self.children)
        self.choices = (self.kind == CHOICE) + sum(child.choices for child in self.children)

    @property
    def own_size(self) -> int:
        return len(self.actions) * padded(self.buckets)

    @property
    def is_draw(self) -> bool:
        return self.actions[:1] == DRAW_NAMES[:1]


def distinct_nodes(roots: Sequence[Node]) -> Iterator[Node]:
    seen, waiting = set(roots), list(dict.fromkeys(roots))
    for node in waiting:
        yield node
        for child in node.children:
            if child not in seen:
                seen.add(child)
                waiting.append(child)


def move_number(stage: int, count: int, *, or_more: bool = False) -> int:
    """Moves run by stage: draws of exactly 0 to 4 cards, then of 0 to 4 cards or more."""
    return (2 * stage + or_more) * (HAND_SIZE + 1) + count


def badugi_tree(cap: int, shown: Sequence[int], buckets: Sequence[int]) -> tuple[Node, ...]:
    """Ask the referee for the tree of heads-up fixed limit, and return the root of each part.

    The first part is the trunk, which ends with the first draw. On draw n, taking `shown[n]`
    cards looks the same as taking more.
    """
    rules = Rules(limit="fixed", small_blind=1, big_blind=2, cap=cap)
    branches: list[Node] = []
    rounds: dict[tuple[int, int], Node] = {}

    def after(deal: Deal, action: Action) -> Deal:
        deal = deal.copy()
        deal.apply(action)
        return deal

    def choice(deal: Deal, actions: Iterable[str], children: Iterable[Node]) -> Node:
        assert deal.actor is not None
        stage = deal.view(None).round - 1
        paid = tuple(-payoff / rules.big_blind for payoff in deal.payoffs)
        return Node(
            CHOICE, stage, deal.actor, tuple(children), tuple(actions), buckets[stage], paid=paid
        )

    def next_round(deal: Deal) -> Node:
        view = deal.view(None)
        key = view.round, view.pot
        if key not in rounds:
            rounds[key] = grow(deal)
        return rounds[key]

    def drawing(deal: Deal, stage: int) -> Node:
        view = deal.view(None)
        if not view.drawing:
            if stage:
                return next_round(deal)
            branches.append(next_round(deal))
            return Node(CUT, stage + 1, part=len(branches))
        assert view.actor is not None
        # The number of cards drawn has no bearing on what the referee allows next.
        drawn, most, children = after(deal, Draw()), shown[stage], []
        for count in range(most + 1):
            first = move_number(stage, count, or_more=count == most)
            moves = range(first, first + (HAND_SIZE + 1 - most if count == most else 1))
            children.append(Node(MOVE, stage, view.actor, (drawing(drawn, stage),), moves=moves))
        return choice(deal, DRAW_NAMES[: most + 1], children)

    def grow(deal: Deal) -> Node:
        view = deal.view(deal.actor)
        stage, options = view.round - 1, view.options
        if view.over:
            if all(view.live):
                paid = sum(won.chips for won in view.wins) / 2
                return Node(SHOWDOWN, stage, stake=paid / rules.big_blind)
            loser = view.live.index(False)
            return Node(FOLD, stage, loser, stake=-deal.payoffs[loser] / rules.big_blind)
        if view.drawing:
            return drawing(deal, stage)
        assert options is not None
        actions: dict[str, Action] = (
            {"fold": Fold(), "call": Call()} if options.call else {"check": Check()}
        )
        if options.raise_to:
            actions["raise" if any(view.bets) else "bet"] = Raise(options.raise_to[0])
        return choice(deal, actions, (grow(after(deal, action)) for action in actions.values()))

    trunk = grow(Deal(rules, [1000 * cap] * 2, seed=0))
    return (trunk, *branches)
