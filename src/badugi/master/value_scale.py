"""The unit in which the networks give their values, for training and for the coach."""

from typing import Any

import numpy as np

_DEPTH_IN_SCALE = np.float32(0.15)


def value_scale(pot: Any, behind: Any, by: Any) -> Any:
    """The chips that a value of 1 stands for. The arguments are numbers, or arrays of them.

    `pot` and the actor's stack, `behind`, are as a call would leave them, and the move raises `by`
    that much. Outside fixed limit a small pot may grow very large, and its values would swamp all
    else, so a share of the stack counts as pot. In fixed limit, give 0 for `behind`.
    """
    return pot + by + _DEPTH_IN_SCALE * (behind - by) * (behind > 0)
