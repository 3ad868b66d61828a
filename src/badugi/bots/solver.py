"""The bot that plays the solver's strategy for heads-up fixed limit."""

from functools import cached_property
from random import Random

from badugi.bots.master import MasterBot
from badugi.bots.solver_policy import SolverPolicy
from badugi.game.actions import Action
from badugi.game.rules import Rules
from badugi.game.view import View
from badugi.ranking import evaluate
from badugi.solver import Strategy, lines, load_strategy
from badugi.solver.tree import DRAW_WORDS


def misfit(rules: Rules, players: int) -> str | None:
    """What to tell whoever seats the bot at such a table, or None if its strategy applies."""
    reason = lines.misfit(rules, players)
    return reason and f"{reason} Here it plays as master does."


class SolverBot:
    """Looks its hand up and mixes. Where the strategy does not apply, master plays."""

    def __init__(self, seed: int | None = None, *, strategy: Strategy | None = None) -> None:
        self._seed, self._random, self._strategy = seed, Random(seed), strategy
        self.policy = SolverPolicy(strategy)

    @cached_property
    def _master(self) -> MasterBot:
        return MasterBot(self._seed)

    def act(self, view: View) -> Action:
        cap = self._strategy.shape.cap if self._strategy else lines.SHIPPED_CAP
        if lines.why_not(view, cap=cap):
            return self._master.act(view)
        strategy, strength = self._strategy or load_strategy(), evaluate(view.hand)
        position = lines.follow(strategy.shape.parts, lines.line_of(view))[-1]
        node, mix = position.node, strategy.mix(position, strength.place)
        [action] = self._random.choices(range(len(mix)), mix)
        name = node.actions[action]
        if node.is_draw:
            name = DRAW_WORDS[lines.draw_count(node, action, strength.size)]
        return lines.action_named(name, view.hand, view.own_options)
