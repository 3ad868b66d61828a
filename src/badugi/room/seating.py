"""Who sits where."""

from typing import Literal

PlayerStatus = Literal["unseated", "playing", "sitting_out", "away", "leaving"]
