"""A network's passes over many turns at once, forwards and backwards.

The layers are NumPy's work. What is done for each hand is compiled, and tested against `network`.
"""

import numpy as np

from badugi._kernels import kernel
from badugi.master.inputs import RAMPS, TRAITS
from badugi.master.model import HANDS, draws_allowed
from badugi.master.network import LEAST_ALLOWED, LEAST_LOGIT, Activations, StageNetwork
from badugi.master.tree import Lessons
from badugi.policy.followers import ILLEGAL, Flags, Ints, Singles

_ANY_HAND = np.ones((1, HANDS), np.bool_)


def run(
    network: StageNetwork, inputs: Singles, chances: Singles, *, values: bool = True
) -> Activations:
    """As `StageNetwork.run`."""
    done = network.run_without_traits(inputs, values=values)
    _add_traits(done.amounts_of_shapes, chances, RAMPS, network.base, done.outputs)
    return done


def legal_logits(outputs: Singles, amounts: Ints, drawing: bool) -> Singles:
    """As `network.legal_logits`."""
    logits = np.empty((*amounts.shape, HANDS), np.float32)
    _legal_logits(outputs, amounts, draws_allowed() if drawing else _ANY_HAND, logits)
    return logits


def gradient(network: StageNetwork, lessons: Lessons, slopes: Singles) -> StageNetwork:
    """From the loss's slope at each output, its slope at each weight."""
    count, learned = len(slopes), len(network.shapes)
    by_row = slopes.reshape(-1, HANDS)
    at_amounts = np.empty_like(lessons.amounts_of_shapes)
    np.matmul(by_row, network.shapes.T, out=at_amounts.reshape(len(by_row), -1)[:, :learned])
    at_base = np.zeros_like(network.base)
    _slopes_at_traits(slopes, lessons.chances, RAMPS, at_amounts, at_base)
    at_amounts = at_amounts.reshape(count, -1)
    at_second = at_amounts @ network.last.T
    at_second_bias = _through_layer(at_second, lessons.second)
    at_first = at_second @ network.second.T
    at_first_bias = _through_layer(at_first, lessons.first)
    return StageNetwork(
        first=lessons.inputs.T @ at_first,
        first_bias=at_first_bias,
        second=lessons.first.T @ at_second,
        second_bias=at_second_bias,
        last=lessons.second.T @ at_amounts,
        last_bias=at_amounts.sum(axis=0),
        shapes=lessons.amounts_of_shapes.reshape(len(by_row), -1)[:, :learned].T @ by_row,
        base=at_base,
    )


@kernel(fastmath=True)
def _traits(chances: Singles, ramps: Singles, out: Singles) -> None:
    """`inputs.traits` of one turn. That is quicker to work out again than to keep."""
    for trait in range(TRAITS):
        row, (of, start, end) = out[trait], ramps[trait]
        source, slope = chances[int(of)], np.float32(1) / (end - start)
        for hand in range(HANDS):
            row[hand] = min(max((source[hand] - start) * slope, np.float32(0)), np.float32(1))


@kernel(fastmath=True)
def _add_traits(
    amounts: Singles, chances: Singles, ramps: Singles, base: Singles, outputs: Singles
) -> None:
    traits, own = np.empty((TRAITS, HANDS), np.float32), np.empty(TRAITS, np.float32)
    for turn in range(len(outputs)):
        _traits(chances[turn], ramps, traits)
        for head in range(outputs.shape[1]):
            for trait in range(TRAITS):
                own[trait] = amounts[turn, head, amounts.shape[2] - TRAITS + trait]
            out, first = outputs[turn, head], base[head]
            for hand in range(HANDS):
                total = out[hand] + first[hand]
                for trait in range(TRAITS):
                    total += own[trait] * traits[trait, hand]
                out[hand] = total


@kernel(fastmath=True)
def _slopes_at_traits(
    slopes: Singles, chances: Singles, ramps: Singles, at_amounts: Singles, at_base: Singles
) -> None:
    traits = np.empty((TRAITS, HANDS), np.float32)
    for turn in range(len(slopes)):
        _traits(chances[turn], ramps, traits)
        for head in range(slopes.shape[1]):
            slope, base = slopes[turn, head], at_base[head]
            for hand in range(HANDS):
                base[hand] += slope[hand]
            for trait in range(TRAITS):
                total = np.float32(0)
                for hand in range(HANDS):
                    total += slope[hand] * traits[trait, hand]
                at_amounts[turn, head, at_amounts.shape[2] - TRAITS + trait] = total


@kernel(fastmath=True)
def _through_layer(slopes: Singles, outputs: Singles) -> Singles:
    """Clear the slopes of the units that gave 0, and return the slopes at their biases."""
    at_bias = np.zeros(slopes.shape[1], np.float32)
    for turn in range(len(slopes)):
        slope, output = slopes[turn], outputs[turn]
        for unit in range(len(at_bias)):
            slope[unit] = slope[unit] if output[unit] > 0 else np.float32(0)
            at_bias[unit] += slope[unit]
    return at_bias


@kernel(fastmath=True)
def _legal_logits(outputs: Singles, amounts: Ints, allowed: Flags, out: Singles) -> None:
    """`allowed` goes by move and bucket, or has one row for all moves."""
    most, barred = np.empty(HANDS, np.float32), np.float32(LEAST_LOGIT)
    for turn in range(len(out)):
        most[:] = -1e9
        for move in range(out.shape[1]):
            if amounts[turn, move] != ILLEGAL:
                logits, may = outputs[turn, move], allowed[move % len(allowed)]
                for hand in range(HANDS):
                    most[hand] = max(most[hand], logits[hand] if may[hand] else np.float32(-1e9))
        for move in range(out.shape[1]):
            logits, may, row = outputs[turn, move], allowed[move % len(allowed)], out[turn, move]
            is_legal = amounts[turn, move] != ILLEGAL
            for hand in range(HANDS):
                logit = max(logits[hand] - most[hand], LEAST_ALLOWED)
                row[hand] = logit if may[hand] & is_legal else barred
