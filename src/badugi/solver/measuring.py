"""The best response to a Badugi strategy: all 1,092 strengths told apart, and any draw allowed."""

from badugi.solver.game import Floats
from badugi.solver.lines import Position
from badugi.solver.model import badugi
from badugi.solver.packing import unpack
from badugi.solver.presets import Shape
from badugi.solver.runs import layout
from badugi.solver.solving import Rows, best_response, values_at
from badugi.solver.strategy import Exploitability, Strategy
from badugi.solver.tree import BIG_BLIND, BUTTON, MOVE
from badugi.solver.walk import RESPOND, Step


def measure(shape: Shape, rows: Rows, threads: int) -> tuple[Exploitability, list[Floats]]:
    """Return the exploitability, and each seat's values at the cuts."""
    game = badugi(shape)
    responses = [best_response(game, rows, seat, threads=threads) for seat in (BIG_BLIND, BUTTON)]
    figures = Exploitability(*(1000 * response.value for response in responses))
    return figures, [response.cut_values for response in responses]


def rows_of(strategy: Strategy) -> Rows:
    """The very runs that the bot plays from, fallbacks included."""
    shape = strategy.shape
    return lambda part: unpack(strategy.runs(part), layout(shape, part), shape.parts[part], 0)


def values_after(strategy: Strategy, position: Position, action: int, reach: Floats) -> Floats:
    """Each hand's winnings over the opponent's reach, once the action's new cards have come."""
    node, part = position.node.children[action], position.part
    node = node.children[0] if node.kind == MOVE else node
    plan, seat = layout(strategy.shape, part), position.node.seat
    rows = unpack(strategy.runs(part), plan, node, position.first_choice(action))
    stored = strategy.cut_values[seat]
    cuts = stored.copy(), stored
    return values_at(badugi(strategy.shape), Step(RESPOND, seat), node, reach, rows, cuts=cuts)
