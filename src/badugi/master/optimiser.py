"""How a network's weights follow the slopes of the loss."""

from collections.abc import Iterator

import numpy as np

from badugi._kernels import kernel
from badugi.policy.followers import Singles

_MOMENTUM, _MEMORY, _SPREAD_MEMORY = 0.9, 0.99, 0.97
_LOOK_EVERY, _TURN_EVERY, _EARLY_TURNS = 4, 40, (5, 13)  # steps


class Optimiser:
    """Adam, in the axes along which a layer's inputs vary: one side of SOAP (Vyas et al., 2024).

    The inputs are much alike, as running sums are, and plain Adam learns their differences slowly.
    """

    def __init__(self, weights: Singles) -> None:
        shape = np.atleast_2d(weights).shape
        self._means, self._squares = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self._axes = np.eye(shape[0], dtype=np.float32)
        self._spread = np.zeros_like(self._axes)

    def __iter__(self) -> Iterator[Singles]:
        """Its arrays, which it changes only in place."""
        return iter((self._means, self._squares, self._axes, self._spread))

    def update(self, weights: Singles, slope: Singles, rate: float, step: int) -> None:
        """Move the weights against the slope. Steps count from 1."""
        slope = np.atleast_2d(slope)
        if step % _LOOK_EVERY == 1:
            self._spread *= _SPREAD_MEMORY
            self._spread += slope @ slope.T
        if step % _TURN_EVERY == 1 or step in _EARLY_TURNS:
            axes = np.linalg.eigh(self._spread)[1]
            turn = axes.T @ self._axes
            self._means[:], self._squares[:] = turn @ self._means, turn**2 @ self._squares
            self._axes[:] = axes
        turned = self._axes.T @ slope
        rate *= (1 - _MEMORY**step) ** 0.5 / (1 - _MOMENTUM**step)
        _adam(turned.ravel(), self._means.ravel(), self._squares.ravel(), rate)
        weights -= (self._axes @ turned).reshape(weights.shape)


@kernel(fastmath=True, error_model="numpy")
def _adam(slopes: Singles, means: Singles, squares: Singles, rate: float) -> None:
    """Replace the slopes with the step to take."""
    for at in range(len(slopes)):
        slope = slopes[at] + np.float32(1e-12)  # else an idle unit's sums get subnormal, and slow
        means[at] += np.float32(1 - _MOMENTUM) * (slope - means[at])
        squares[at] += np.float32(1 - _MEMORY) * (slope * slope - squares[at])
        slopes[at] = np.float32(rate) * means[at] / (np.sqrt(squares[at]) + np.float32(1e-6))
