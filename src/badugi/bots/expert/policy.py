"""The expert's strategy as a `Policy`."""

import numpy as np

from badugi.bots.expert.kinds import DEALT, KIND_OF_STRENGTH, PLACE_OF_HAND
from badugi.bots.expert.reading import read
from badugi.game.view import View
from badugi.policy.protocol import Outlook

_HANDS_OF_STRENGTH = np.bincount(PLACE_OF_HAND - 1)
_SHARE_OF_KIND = _HANDS_OF_STRENGTH / _HANDS_OF_STRENGTH.sum() / DEALT[KIND_OF_STRENGTH]


class ExpertPolicy:
    """Applies at every table. It is the expert before it has learned anyone's habits."""

    def read(self, view: View) -> Outlook | None:
        reading = read(view)
        if not reading.is_turn:
            return None
        rows = reading.rows
        mix = reading.chances[rows][:, KIND_OF_STRENGTH].T
        by_kind = np.array([holding.weights for holding in reading.holdings])
        ranges = by_kind[:, KIND_OF_STRENGTH] * _SHARE_OF_KIND
        moves = tuple(reading.move_in(row) for row in rows)
        return Outlook(moves, mix, ranges / ranges.sum(axis=1, keepdims=True))
