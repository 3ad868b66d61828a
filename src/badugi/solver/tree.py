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
from badugi.words.narrator import action_verb

LANES = 16
"""Kernels take this many floats at a time, so every row is padded to a multiple of it."""

BIG_BLIND, BUTTON = 0, 1
CHOICE_NODE, CHANCE_NODE, TRANSITION_NODE, FOLD_NODE, SHOWDOWN_NODE, CUT_NODE = range(6)
"""The kinds of `Node`."""
DRAW_WORDS = ("pat", "draw1", "draw2", "draw3", "draw4")
"""In a line, by the number of cards drawn."""


def padded(count: int) -> int:
    """Rounded up to a multiple of `LANES`."""
    return (count + LANES - 1) // LANES * LANES


@dataclass(eq=False, slots=True)
class Node:
    """A point in the public tree. Its `kind` is one of:

    - CHOICE_NODE: `seat` takes one of `actions`. Each has a row, with a number for each bucket.
    - CHANCE_NODE: a public card, a child for each. The transitions beneath carry its odds.
    - TRANSITION_NODE: `seat`'s hand changes by the first of `transitions`. A best response may
      pick any of them.
    - FOLD_NODE: `seat` gives up `stake`.
    - SHOWDOWN_NODE: the worse hand loses `stake`.
    - CUT_NODE: the game goes on in another `part`. Parts are solved and stored one by one.
    """

    kind: int
    stage: int
    """The betting round, from 0. A draw belongs to the round that it follows."""
    seat: int = 0
    children: tuple["Node", ...] = field(default=(), repr=False)
    actions: tuple[str, ...] = ()
    buckets: int = 0
    transitions: range = range(0)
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
        self.choices = (self.kind == CHOICE_NODE) + sum(child.choices for child in self.children)

    @property
    def own_size(self) -> int:
        return len(self.actions) * padded(self.buckets)

    @property
    def is_draw(self) -> bool:
        return self.actions[:1] == DRAW_WORDS[:1]


def distinct_nodes(roots: Sequence[Node]) -> Iterator[Node]:
    """Every node under the roots, once, breadth first."""
    seen, waiting = set(roots), list(dict.fromkeys(roots))
    for node in waiting:
        yield node
        for child in node.children:
            if child not in seen:
                seen.add(child)
                waiting.append(child)


def transition_number(stage: int, count: int, *, or_more: bool = False) -> int:
    """Transitions go by stage: draws of exactly 0 to 4 cards, then of 0 to 4 cards or more."""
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
            CHOICE_NODE,
            stage,
            deal.actor,
            tuple(children),
            tuple(actions),
            buckets[stage],
            paid=paid,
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
            return Node(CUT_NODE, stage + 1, part=len(branches))
        assert view.actor is not None
        # The number of cards drawn has no bearing on what the referee allows next.
        drawn, most, children = after(deal, Draw()), shown[stage], []
        for count in range(most + 1):
            first = transition_number(stage, count, or_more=count == most)
            ways = HAND_SIZE + 1 - most if count == most else 1  # the last stands for any more
            transitions = range(first, first + ways)
            children.append(
                Node(
                    TRANSITION_NODE,
                    stage,
                    view.actor,
                    (drawing(drawn, stage),),
                    transitions=transitions,
                )
            )
        return choice(deal, DRAW_WORDS[: most + 1], children)

    def grow(deal: Deal) -> Node:
        view = deal.view(deal.actor)
        stage = view.round - 1
        if view.over:
            if all(view.live):
                paid = sum(won.chips for won in view.wins) / 2
                return Node(SHOWDOWN_NODE, stage, stake=paid / rules.big_blind)
            loser = view.live.index(False)
            return Node(FOLD_NODE, stage, loser, stake=-deal.payoffs[loser] / rules.big_blind)
        if view.drawing:
            return drawing(deal, stage)
        options = view.own_options
        allowed: list[Action] = [Fold(), Call()] if options.call else [Check()]
        if options.raise_to:
            allowed.append(Raise(options.raise_to[0]))
        words = [action_verb(options, action) for action in allowed]
        return choice(deal, words, (grow(after(deal, action)) for action in allowed))

    trunk = grow(Deal(rules, [1000 * cap] * 2, seed=0))
    return (trunk, *branches)
