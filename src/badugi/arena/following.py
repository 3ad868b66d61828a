"""The quickest way to learn how a bot plays every hand, in many deals at once."""

from badugi.arena.asking import BUCKETS, Asker
from badugi.bots.loading import load
from badugi.bots.playing import BotError, blaming
from badugi.bots.solver_policy import SolverPolicy
from badugi.game.events import Started
from badugi.game.rules import ROUNDS
from badugi.game.view import View
from badugi.master.follower import MasterFollower
from badugi.master.model import family_of
from badugi.master.policy import MasterPolicy
from badugi.policy.deal_by_deal import DealByDeal
from badugi.policy.followers import Follower
from badugi.solver.follower import SolverFollower
from badugi.solver.lines import misfit


def follower_of(name: str, started: Started, seed: int, *, may_ask: bool = True) -> Follower:
    """The follower of the bot's `policy` at this table. A bot that has none is asked.

    Raises `BotError` if it cannot be loaded or, without `may_ask`, has no policy here.
    """
    bot = load(name, seed)
    with blaming(f"the bot {name}"):
        policy = getattr(bot, "policy", None)
    if type(policy) is MasterPolicy:
        family = family_of(started.rules.limit)
        return MasterFollower(family, policy.networks.by_family[family])
    if type(policy) is SolverPolicy:
        if _is_solved(started, policy.strategy.shape.cap):
            return SolverFollower(policy.strategy)
        policy = None
    if policy is None and may_ask:
        return DealByDeal(Asker(bot, seed), BUCKETS.of_strength)
    if policy is None:
        raise BotError(
            f"the exact best response needs a policy, and {name} has none at this table: "
            "leave out --exact to train a probe"
        )
    if not callable(getattr(policy, "read", None)):
        raise BotError(f"the policy of {name} is not a Policy: it needs a method read(view)")

    def read(view: View) -> object:
        with blaming(f"the policy of {name}"):
            return policy.read(view)

    return DealByDeal.of_policy(read)


def _is_solved(started: Started, cap: int) -> bool:
    """Whether the solver's strategy applies to every turn at this table."""
    rules = started.rules
    most_paid = cap * sum(map(rules.min_bet, range(1, ROUNDS + 1)))
    return not misfit(rules, len(started.stacks), cap=cap) and min(started.stacks) > most_paid
