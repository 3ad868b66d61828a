"""The public tree of a game for two: everything that both players see.

Subtrees that differ only in how they were reached share their nodes, so 20 million positions
take a few thousand nodes. What is learned about a position is never shared: its rows lie at an
offset that is added up on the way down, a node's own rows first and then each child's subtree.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from badugi.cards import HAND_SIZE
from badugi.game.actions import Action, Call, Check, Fold, Raise
from badugi.game.moves import CHECK_OR_CALL, Move, MoveKind, move_of
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import Rules
from badugi.game.view import View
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
    return tree_from(RecordedDeal(rules, [1000 * cap] * 2), shown, buckets)


def tree_from(
    start: RecordedDeal, shown: Sequence[int], buckets: Sequence[int]
) -> tuple[Node, ...]:
    """As `badugi_tree`, from any turn in fixed limit at which two players are left.

    They are the tree's seats 0 and 1, in their order. After the first draw there is one part.
    Each is taken to have paid what a tie would give back, dead money included, so that one wins
    what the other loses.
    """
    seats = [seat for seat, is_live in enumerate(start.view(None).live) if is_live]
    big_blind, after_a_tie = start.rules.big_blind, _stacks_after_a_tie(start, seats)
    branches: list[Node] = []
    rounds: dict[tuple[int, tuple[int, ...]], Node] = {}

    def after(deal: RecordedDeal, move: Move) -> RecordedDeal:
        deal = deal.copy()
        deal.make(move)
        return deal

    def paid(view: View) -> tuple[float, ...]:
        return tuple((after_a_tie[seat] - view.stacks[seat]) / big_blind for seat in seats)

    def choice(view: View, actions: Iterable[str], children: Iterable[Node]) -> Node:
        stage, seat = view.round - 1, seats.index(view.own_seat)
        children, actions = tuple(children), tuple(actions)
        return Node(CHOICE_NODE, stage, seat, children, actions, buckets[stage], paid=paid(view))

    def next_round(deal: RecordedDeal) -> Node:
        key = deal.view(None).round, deal.stacks
        if key not in rounds:
            rounds[key] = grow(deal)
        return rounds[key]

    def after_draw(deal: RecordedDeal, stage: int) -> Node:
        if deal.view(None).round - 1 == stage:
            return grow(deal)  # the other seat's draw
        if stage:
            return next_round(deal)
        branches.append(next_round(deal))
        return Node(CUT_NODE, stage + 1, part=len(branches))

    def drawing(deal: RecordedDeal, view: View) -> Node:
        stage, seat = view.round - 1, seats.index(view.own_seat)
        # The number of cards drawn has no bearing on what the referee allows next.
        drawn, most, children = after(deal, Move(MoveKind.DRAW, 0)), shown[stage], []
        for count in range(most + 1):
            first = transition_number(stage, count, or_more=count == most)
            ways = HAND_SIZE + 1 - most if count == most else 1  # the last stands for any more
            transitions, below = range(first, first + ways), (after_draw(drawn, stage),)
            children.append(Node(TRANSITION_NODE, stage, seat, below, transitions=transitions))
        return choice(view, DRAW_WORDS[: most + 1], children)

    def grow(deal: RecordedDeal) -> Node:
        view = deal.view(deal.actor)
        stage = view.round - 1
        if deal.phase == "showdown":
            contested = sum(pot.chips for pot in view.pots if len(pot.seats) == 2)
            return Node(SHOWDOWN_NODE, stage, stake=contested / 2 / big_blind)
        if deal.phase == "over":
            loser = [view.live[seat] for seat in seats].index(False)
            return Node(FOLD_NODE, stage, loser, stake=paid(view)[loser])
        if view.drawing:
            return drawing(deal, view)
        options = view.own_options
        allowed: list[Action] = [Fold(), Call()] if options.call else [Check()]
        if options.raise_to:
            allowed.append(Raise(options.raise_to[0]))
        words = [action_verb(options, action) for action in allowed]
        return choice(view, words, (grow(after(deal, move_of(action))) for action in allowed))

    trunk = grow(start)
    return (trunk, *branches)


def _stacks_after_a_tie(deal: RecordedDeal, seats: Sequence[int]) -> dict[int, float]:
    """What these seats would end with if they checked or called from here on, and tied."""
    deal = deal.copy()
    while deal.options:
        deal.make(Move(MoveKind.DRAW, 0) if deal.options.drawing else CHECK_OR_CALL)
    pots = deal.view(None).pots
    return {
        seat: deal.stacks[seat] + sum(it.chips / len(it.seats) for it in pots if seat in it.seats)
        for seat in seats
    }
