"""Badugi for reinforcement learning. `docs/rl.md` describes the observations and actions.

Only `env` and `gymnasium_env` need the `rl` extra, so a trained bot can play without it.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from badugi.arena.rl_encoding import ACTIONS, OBSERVATION_SIZE, action_mask, decode, encode
from badugi.bots.playing import Bot
from badugi.errors import BadugiError
from badugi.game.rules import Rules

if TYPE_CHECKING:
    from badugi.arena.rl_environment import Environment
    from badugi.arena.rl_gymnasium import AgainstMaster
    from badugi.arena.rl_vector import SelfPlay

__all__ = [
    "ACTIONS",
    "OBSERVATION_SIZE",
    "action_mask",
    "decode",
    "encode",
    "env",
    "gymnasium_env",
    "vector_env",
]


def env(
    *,
    players: int = 2,
    opponents: Sequence[str | Bot] = (),
    rules: Rules | None = None,
    stack: int | None = None,
    render_mode: str | None = None,
) -> "Environment":
    """A PettingZoo AEC environment, in which an episode is one deal.

    `opponents`, as bots or their names, take some of the `players` seats, and agents the rest.
    `stack` is in chips: 100 big blinds unless given.
    """
    _need_the_extra()
    from badugi.arena.rl_environment import Environment

    return Environment(players, opponents, rules or Rules(), stack, render_mode)


def vector_env(
    num_envs: int,
    players: int = 2,
    rules: Rules | None = None,
    stack: int | Sequence[int] | None = None,
    seed: int | None = None,
) -> "SelfPlay":
    """`num_envs` deals that step together, in NumPy arrays. The caller acts for every seat.

    `stack` is in chips, for all the seats or for each: 100 big blinds unless given.
    """
    from badugi.arena.rl_deals import CardDeals
    from badugi.arena.rl_vector import SelfPlay

    return SelfPlay(CardDeals(num_envs, players, rules, stack), seed)


def gymnasium_env(
    num_envs: int,
    players: int = 2,
    rules: Rules | None = None,
    stack: int | Sequence[int] | None = None,
    seed: int | None = None,
) -> "AgainstMaster":
    """As `vector_env`, but a Gymnasium `VectorEnv` in which `master` has all the seats but one."""
    _need_the_extra()
    from badugi.arena.rl_deals import CardDeals
    from badugi.arena.rl_gymnasium import AgainstMaster

    return AgainstMaster(CardDeals(num_envs, players, rules, stack), seed)


def _need_the_extra() -> None:
    if find_spec("pettingzoo") is None:
        raise BadugiError(
            "the environment needs PettingZoo and Gymnasium: pip install 'badugi[rl]'"
        )
