"""The expert's strategy as a `Policy`."""

import numpy as np

from badugi.bots.expert.hand_kinds import KINDS
from badugi.bots.expert.range_reading import read
from badugi.game.view import View
from badugi.hands.draws import dealt_odds
from badugi.policy.protocol import Outlook

_SHARE_OF_KIND = dealt_odds() / KINDS.dealt[KINDS.of_strength]
"""By strength: its share of the hands of its kind."""


class ExpertPolicy:
    """Applies at every table. It is the expert before it has learned anyone's habits."""

    def read(self, view: View) -> Outlook | None:
        return experts_outlook(view) if read(view).is_turn else None


def experts_outlook(view: View) -> Outlook:
    """For a view in which someone is to bet or draw."""
    reading = read(view)
    rows = reading.rows
    mix = reading.chances[rows][:, KINDS.of_strength].T
    by_kind = np.array([each.weights for each in reading.ranges])
    ranges = by_kind[:, KINDS.of_strength] * _SHARE_OF_KIND
    moves = tuple(reading.move_in(row) for row in rows)
    return Outlook(moves, mix, ranges / ranges.sum(axis=1, keepdims=True))
