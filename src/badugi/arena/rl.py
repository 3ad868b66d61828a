"""Badugi for reinforcement learning. `docs/rl.md` describes the observations and actions.

Only `env` needs PettingZoo, so a trained bot can play where that is not installed.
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

__all__ = ["ACTIONS", "OBSERVATION_SIZE", "action_mask", "decode", "encode", "env"]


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
    if find_spec("pettingzoo") is None:
        raise BadugiError("the environment needs PettingZoo: pip install 'badugi[rl]'")
    from badugi.arena.rl_environment import Environment

    return Environment(players, opponents, rules or Rules(), stack, render_mode)
