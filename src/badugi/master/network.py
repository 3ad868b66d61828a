"""The network of one stage: from a turn, the mix and the values of every hand at once."""

from typing import NamedTuple

import numpy as np

from badugi.master.inputs import TRAITS, traits
from badugi.master.model import HANDS, Family, draws_allowed
from badugi.policy.followers import ILLEGAL, Ints, Singles

LEAST_LOGIT = -30.0
"""That of a barred move: as good as never, yet too large for products of chances to underflow."""
LEAST_ALLOWED = np.float32(-15)
RAREST_PLAYED: dict[Family, float] = {"fixed": 0.1, "big-bet": 0.03}
"""At the table, a choice with a smaller chance than this is dropped.

Where bets are large, the rare calls and raises add up to what keeps a bluff from paying.
"""


class Activations(NamedTuple):
    """What each layer gave, for some turns. `outputs` goes by turn, then head, then bucket."""

    first: Singles
    second: Singles
    amounts_of_shapes: Singles
    outputs: Singles


class StageNetwork(NamedTuple):
    """Two hidden layers, then a *head* for each move's logit, and after those one for its value.

    A head is a sum of shapes over the buckets, and the last layer gives the amount of each. Some
    shapes are learned. The others are the hands' traits, which change with the ranges.
    """

    first: Singles
    first_bias: Singles
    second: Singles
    second_bias: Singles
    last: Singles
    last_bias: Singles
    shapes: Singles
    base: Singles
    """By head and bucket."""

    @property
    def moves(self) -> int:
        return len(self.base) // 2

    def run(self, inputs: Singles, chances: Singles, *, values: bool = True) -> Activations:
        """On `network_inputs`. Without `values`, only the heads of the logits are worked out."""
        done = self.run_without_traits(inputs, values=values)
        outputs = done.outputs
        outputs += done.amounts_of_shapes[:, :, -TRAITS:] @ traits(chances)
        outputs += self.base[: outputs.shape[1]]
        return done

    def run_without_traits(self, inputs: Singles, *, values: bool) -> Activations:
        """The outputs are the sums of the learned shapes alone, with no `base` either."""
        heads, learned = len(self.base) if values else self.moves, len(self.shapes)
        columns = heads * (learned + TRAITS)
        first = _layer(inputs, self.first, self.first_bias)
        second = _layer(first, self.second, self.second_bias)
        amounts = second @ self.last[:, :columns]
        amounts += self.last_bias[:columns]
        amounts = amounts.reshape(len(inputs), heads, -1)
        by_row = amounts.reshape(-1, learned + TRAITS)[:, :learned]
        outputs = (by_row @ self.shapes).reshape(-1, heads, HANDS)
        return Activations(first, second, amounts, outputs)


def _layer(inputs: Singles, weights: Singles, bias: Singles) -> Singles:
    sums = inputs @ weights
    sums += bias
    np.maximum(sums, np.zeros_like(bias), out=sums)  # twice as fast as with a plain 0
    return sums


def legal_logits(outputs: Singles, amounts: Ints, drawing: bool) -> Singles:
    """By turn, move and bucket: from 0 for the likeliest move, down to LEAST_LOGIT."""
    allowed = draws_allowed() if drawing else (amounts != ILLEGAL)[:, :, None]
    logits = outputs[:, : amounts.shape[1]] - np.float32(1e4) * ~allowed
    logits -= logits.max(axis=1, keepdims=True)
    floors = np.where(allowed, LEAST_ALLOWED, np.float32(LEAST_LOGIT))
    return np.maximum(logits, floors, out=logits)


def mixes(logits: Singles) -> Singles:
    """The chances that `legal_logits` stand for, in the same shape."""
    chances = np.exp(logits)
    chances /= chances.sum(axis=1, keepdims=True)
    return chances


def as_played(mix: Singles, rarest: float) -> Singles:
    """A mix, by move and bucket, less the choices below `rarest`: only training needs those."""
    played = np.where(mix < rarest, np.float32(0), mix)
    played /= played.sum(axis=-2, keepdims=True)
    return played
