"""The inner loops of learning. Ranges and values are rows with a number for each bucket."""

from typing import Any

import numpy as np

from badugi._kernels import kernel
from badugi.game.rules import ROUNDS
from badugi.master.inputs import describe
from badugi.master.model import TRACE
from badugi.master.network import LEAST_LOGIT
from badugi.master.value_scale import value_scale
from badugi.policy.batch import FIXED, NOBODY, SEATS, Deals
from badugi.policy.followers import ILLEGAL, Ints, Singles

NOT_TRIED = -1
EVERYONE = -1

# These two are shared with play, which has no Numba. The kernels' cache cannot see them change,
# so touch this file when they do.
_describe, _value_scale = kernel(describe), kernel(value_scale, inline="always")
_ZERO, _ONE = np.float32(0), np.float32(1)
_DEPTH_IN_UNIT = np.float32(0.015)
"""The share of the actor's stack that counts as pot in the temperature, as in `value_scale`."""
_UNKNOWN = np.float32(-1e30)
_LAST_TOLL, _EARLY_TOLL = (1.2, -0.15, 0.15), (0.8, 0.0, 0.08)
"""In pots: how steeply it grows with the share that folds, its least, and its most."""
_MOST_TOLL = 0.7  # of the price of a call


@kernel
def describe_all(
    deals: Deals, sizes: Singles, rows: Ints, amounts: Ints, in_order: Ints, out: Singles
) -> int:
    """`describe` each turn, with the seats' `rows` in place of seats in `in_order`.

    Returns the largest number of live seats in any of the deals.
    """
    most_live = 0
    for at, seats in enumerate(in_order):
        _describe(deals[at], sizes[at], amounts[at], seats, out[at])
        for nth, seat in enumerate(seats):
            most_live = max(most_live, nth + 1) if seat != NOBODY else most_live
            seats[nth] = rows[at, seat]
    return most_live


@kernel(fastmath=True)
def choose(
    tree: Any,
    nodes: Ints,
    shares: Singles,
    turns: Ints,
    moves: Ints,
    after: Deals,
    width: float,
    random: np.random.Generator,
) -> Singles:
    """By turn and move: the chance with which it was picked to be tried, or 0 if it was not.

    `after` has the deal after each legal move. One that ends the deal costs nothing, so it is
    always tried. A deal also ends, here, once its only learning seat has folded.
    """
    picked, is_open = np.zeros(shares.shape, np.float32), np.zeros(shares.shape, np.bool_)
    for at, deal in enumerate(after):
        learner = tree.learner[nodes[turns[at]]]
        if learner != EVERYONE and not deal["live"][learner]:
            deal["actor"] = NOBODY
        is_open[turns[at], moves[at]] = deal["actor"] != NOBODY
        picked[turns[at], moves[at]] = deal["actor"] == NOBODY
    for at, node in enumerate(nodes):
        deal, count, total = tree.deals[node], 0, 0.0
        evenly = tree.evenly[node, deal["actor"]]
        wanted = width if deal["live"].sum() == 2 else 1
        for move in range(shares.shape[1]):
            count += is_open[at, move]
            total += is_open[at, move] * (shares[at, move] + TRACE)
        passed = random.random()  # one die for all moves keeps the number picked near `wanted`
        for move in range(shares.shape[1]):
            if is_open[at, move]:
                share = (1 - evenly) * (shares[at, move] + TRACE) / total + evenly / count
                chance = 1.0 if count <= wanted else min(wanted * share, 1.0)
                if chance == 1 or int(passed + chance) > int(passed):
                    picked[at, move] = chance
                passed += chance
    return picked


@kernel
def branch(
    tree: Any, nodes: Ints, mix: Singles, turns: Ints, moves: Ints, drawing: bool, first: int
) -> None:
    """Give the nodes from `first` on, which these moves made, their ranges."""
    for at, turn in enumerate(turns):
        parent, node = nodes[turn], first + at
        actor = tree.deals[parent]["actor"]
        tree.learner[node] = tree.learner[parent]
        cost = tree.deals[parent]["stacks"][actor] - tree.deals[node]["stacks"][actor]
        tree.staked[node] = cost if cost > 0 else tree.staked[parent]
        for seat in range(SEATS):
            tree.evenly[node, seat] = tree.evenly[parent, seat]
        for seat in range(SEATS + 1):
            tree.rows[node, seat] = node if seat == actor else tree.rows[parent, seat]
        if tree.deals[node]["live"][actor]:
            before, count = tree.ranges[tree.rows[parent, actor]], moves[at] * drawing
            new, beats, chances = tree.ranges[node], tree.beaten[node], mix[turn, moves[at]]
            _narrow(before, chances, count, tree.draws_to, tree.kept_rows, new, beats)


@kernel
def narrow_all(
    pairs: Singles, chances: Singles, counts: Ints, draws_to: Singles, kept_rows: Ints
) -> None:
    """`_narrow` each pair of a range and who beats it, in place."""
    for at, pair in enumerate(pairs):
        _narrow(pair[0].copy(), chances[at], counts[at], draws_to, kept_rows, pair[0], pair[1])


@kernel(fastmath=True, error_model="numpy")
def _narrow(
    before: Singles,
    chances: Singles,
    count: int,
    draws_to: Singles,
    kept_rows: Ints,
    new: Singles,
    beats: Singles,
) -> None:
    """Bayes' rule for a range and its move's `chances`, and then a draw of `count` cards.

    `new` gets the range, and `beats` gets `model.beaten` of it.
    """
    hands, total = len(before), np.float32(TRACE**3)
    for hand in range(hands):
        new[hand] = before[hand] * chances[hand]
        total += new[hand]
    for hand in range(hands):
        new[hand] = new[hand] / total + np.float32(TRACE)
    if count:
        kept = np.zeros(len(draws_to), np.float32)
        for hand in range(hands):
            kept[kept_rows[count - 1, hand]] += new[hand]
        new[:] = TRACE
        for row, weight in enumerate(kept):
            if weight > 0:
                for hand in range(hands):
                    new[hand] += weight * draws_to[row, hand]
    worse = _ZERO
    for hand in range(hands - 1, -1, -1):
        beats[hand] = worse + np.float32(0.5) * new[hand]
        worse += new[hand]


@kernel(inline="always", fastmath=True)
def _exp(x: np.float32) -> np.float32:
    """For x of 0 or less, to within a hundredth where that matters. Unlike exp, it vectorises."""
    power = _ONE + max(x, np.float32(LEAST_LOGIT)) * np.float32(1 / 1024)
    for _ in range(10):
        power *= power
    return power


@kernel(fastmath=True, error_model="numpy")
def learn_backwards(
    tree: Any, turns: Any, lessons: Any, magnet: Singles, step: Any, slopes: Singles
) -> None:
    """Fill in `tree.values` for a wave's `Turns`. The waves beneath it come first.

    `slopes` gets the slope of the loss at each of `lessons.outputs`. `step` is a `StepSettings`.
    """
    moves, hands = lessons.mix.shape[1:]
    found = np.zeros((moves, hands), np.float32)  # each move's value, as its line came out
    believed = np.zeros((moves, hands), np.float32)  # the network's value, or a surer one
    target = np.zeros((moves, hands), np.float32)
    damping = np.ones(moves, np.float32)
    weights, spare = np.empty(hands, np.float32), np.empty(hands, np.float32)
    for at, node in enumerate(turns.nodes):
        deal = tree.deals[node]
        actor = deal["actor"]
        _others_values(tree, turns, at, spare)
        mix, own_range = lessons.mix[at], tree.ranges[tree.rows[node, actor]]
        for hand in range(hands):
            weights[hand] = step.by_reach * own_range[hand] + step.regardless[hand]
        guesses, value_slopes = lessons.outputs[at, moves:], slopes[at, moves:]
        _value_moves(tree, turns, at, guesses, weights, found, believed, damping, value_slopes)
        _believe_sure_lines(tree, turns, at, step.polishing, found, believed)

        pot, behind = _pot_and_behind(deal)
        unit = pot + _DEPTH_IN_UNIT * behind
        _damp(believed, mix, damping, spare, target)
        if step.polishing:
            target[0] -= toll_on_folding(deal, tree.staked[node], turns.shares[at, 0])
        _improve(lessons.logits[at], magnet[at], damping, unit, step, target, spare)
        _pull_towards(target, mix, weights, step, slopes[at, :moves])
        _retrace(turns, at, target, found, believed, step.trust, tree.values[node, actor])


@kernel
def values_backwards(tree: Any, turns: Any) -> None:
    """Fill in `tree.values` for a wave of seats that do not learn."""
    spare = np.empty(tree.values.shape[2], np.float32)
    for at in range(len(turns.nodes)):
        _others_values(tree, turns, at, spare)


@kernel
def _pot_and_behind(deal: Any) -> tuple[np.float32, np.float32]:
    """The pot and the actor's stack, after a call. In fixed limit the stack counts as 0."""
    behind = 0 if deal["limit"] == FIXED else deal["stacks"][deal["actor"]] - deal["call"]
    return np.float32(deal["pot"] + deal["call"]), np.float32(behind)


@kernel(fastmath=True, error_model="numpy")
def _value_moves(
    tree: Any,
    turns: Any,
    at: int,
    guesses: Singles,
    weights: Singles,
    found: Singles,
    believed: Singles,
    damping: Singles,
    slopes: Singles,
) -> None:
    """Fill in the last four arrays for each move of a turn. `guesses` are the network's values."""
    node, (moves, hands) = turns.nodes[at], found.shape
    deal = tree.deals[node]
    actor, (pot, behind) = deal["actor"], _pot_and_behind(deal)
    damping[:] = 1
    for move in range(moves):
        child, amount = turns.children[at, move], turns.amounts[at, move]
        slope, guess = slopes[move], guesses[move]
        slope[:], believed[move], found[move] = 0, 0, 0
        if amount == ILLEGAL or (move == 0 and not deal["drawing"]):  # a fold is worth 0
            continue
        by = np.float32(0 if deal["drawing"] else max(amount - deal["bet"], 0))
        scale = _value_scale(pot, behind, by)
        damping[move] = min(np.float32(2) * pot / (pot + by), _ONE)
        for hand in range(hands):
            believed[move, hand] = scale * guess[hand]
        if child == NOT_TRIED:
            continue
        _value_before(tree, node, child, actor, move if deal["drawing"] else 0, found[move])
        for hand in range(hands):
            error = guess[hand] - found[move, hand] / scale
            slope[hand] = weights[hand] * error


@kernel
def _believe_sure_lines(
    tree: Any, turns: Any, at: int, trusts_last_round: bool, found: Singles, believed: Singles
) -> None:
    """Take a move's value from its line, if that is exact or, in the last round, nearly so."""
    deal = tree.deals[turns.nodes[at]]
    is_near_the_end = trusts_last_round and deal["round"] == ROUNDS
    for move in range(len(found)):
        child = turns.children[at, move]
        if child == NOT_TRIED:
            continue
        if is_near_the_end or (turns.picked[at, move] == 1 and tree.is_exact[child]):
            for hand in range(found.shape[1]):
                believed[move, hand] = found[move, hand]


@kernel
def toll_on_folding(deal: Any, staked: int, folds: float) -> np.float32:
    """The chips that a fold is charged, if the share `folds` of a range folds to `staked` chips.

    Many hands beat only a bluff, so a few points of the bluffs believed in turn them all from
    calls to folds, and no network is that exact. The toll holds a lone defender near the share at
    which a bluff breaks even. In the last round it is negative below that share. Earlier a bluff
    may still improve, so it can be right to fold less. It never comes to the price of a call, so
    a hand with no hope still folds.
    """
    call = deal["call"]
    if deal["round"] == 1 or call == 0 or deal["live"].sum() > 2:
        return _ZERO
    unmatched = deal["bet"] - deal["bets"][deal["actor"]] - call
    pot = deal["pot"] - unmatched
    slope, least, most = _LAST_TOLL if deal["round"] == ROUNDS else _EARLY_TOLL
    even = (staked - unmatched) / pot
    toll = (pot + call) * min(max(slope * (folds - even), least), most)
    if toll > 0:  # an overbet gains far more than a bet of the pot from each point of extra folds
        toll *= max(0.5 / (1 - even), 1)
    return np.float32(min(max(toll, -_MOST_TOLL * call), _MOST_TOLL * call))


@kernel(fastmath=True)
def _pull_towards(
    target: Singles, mix: Singles, weights: Singles, step: Any, slopes: Singles
) -> None:
    """Fill in the slopes of the mix's cross-entropy with `target`.

    `target` then becomes the mix by which the turn is valued: see `Recipe.foresight`.
    """
    for move in range(len(mix)):
        slope, now, chances = slopes[move], mix[move], target[move]
        for hand in range(len(now)):
            slope[hand] = step.policy_weight * weights[hand] * (now[hand] - chances[hand])
            chances[hand] += (_ONE - step.foresight) * (now[hand] - chances[hand])


@kernel(fastmath=True, error_model="numpy")
def _retrace(
    turns: Any,
    at: int,
    mix: Singles,
    found: Singles,
    believed: Singles,
    trust: np.float32,
    out: Singles,
) -> None:
    """The actor's values: those believed, corrected by the lines tried, each at most once."""
    out[:] = 0
    for move in range(len(mix)):
        chances, picked = mix[move], turns.picked[at, move]
        for hand in range(len(out)):
            out[hand] += chances[hand] * believed[move, hand]
        if turns.children[at, move] != NOT_TRIED:
            share, rarity = _ONE if picked == 1 else trust, _ONE / picked
            for hand in range(len(out)):
                surprise = found[move, hand] - believed[move, hand]
                out[hand] += share * min(chances[hand] * rarity, _ONE) * surprise


@kernel(fastmath=True)
def _value_before(tree: Any, node: int, child: int, seat: int, count: int, out: Singles) -> None:
    """A seat's values in a child, less what it paid to get there, before it drew `count`."""
    after = tree.values[child, seat]
    if not count:
        gain = np.float32(tree.deals[child]["stacks"][seat] - tree.deals[node]["stacks"][seat])
        for hand in range(len(out)):
            out[hand] = after[hand] + gain
        return
    rows, by_row = tree.kept_rows[count - 1], np.full(len(tree.draws_to), _UNKNOWN)
    for before in range(len(out)):
        row = rows[before]
        if by_row[row] == _UNKNOWN:
            value = _ZERO
            for hand in range(len(out)):
                value += tree.draws_to[row, hand] * after[hand]
            by_row[row] = value
        out[before] = by_row[row]


@kernel(fastmath=True)
def _damp(values: Singles, mix: Singles, damping: Singles, mean: Singles, out: Singles) -> None:
    """Each move's values, drawn towards the mix's by its `damping`.

    An overbet's values are as doubtful as it is large. Taken in full, they would swing the mix
    from always to never and back.
    """
    moves, hands = out.shape
    mean[:] = 0
    for move in range(moves):
        for hand in range(hands):
            mean[hand] += mix[move, hand] * values[move, hand]
    for move in range(moves):
        for hand in range(hands):
            out[move, hand] = damping[move] * (values[move, hand] - mean[hand])


@kernel(fastmath=True, error_model="numpy")
def _improve(
    logits: Singles,
    magnet: Singles,
    damping: Singles,
    unit: np.float32,
    step: Any,
    out: Singles,
    most: Singles,
) -> None:
    """Turn the values in `out` into chances, by a step of magnetic mirror descent.

    A barred move stays barred. Between moves of equal value, the chances go by `damping`.
    """
    moves, hands = out.shape
    shrink = _ONE / (_ONE + step.size * (step.temperature + step.pull))
    by_value, by_magnet = step.size / unit, step.size * step.pull
    most[:] = -1e9
    for move in range(moves):
        prior = np.log(damping[move])
        for hand in range(hands):
            logit = max(logits[move, hand] - prior, step.floor) + by_value * out[move, hand]
            logit = shrink * (logit + by_magnet * max(magnet[move, hand] - prior, step.floor))
            is_barred = logits[move, hand] <= LEAST_LOGIT
            out[move, hand] = np.float32(-1e9) if is_barred else logit + prior
            most[hand] = max(most[hand], out[move, hand])
    for move in range(moves):
        for hand in range(hands):
            out[move, hand] = _exp(out[move, hand] - most[hand])
    most[:] = 0
    for move in range(moves):
        for hand in range(hands):
            most[hand] += out[move, hand]
    for move in range(moves):
        for hand in range(hands):
            out[move, hand] /= most[hand]


@kernel(fastmath=True)
def _others_values(tree: Any, turns: Any, at: int, row: Singles) -> None:
    """The values of those who wait: the mean over the actor's moves, undoing how they were picked.

    The weights sum to 1 only on average. What is missing gets the hand's share of the pot, which
    takes away much noise and adds no bias.
    """
    node, children = turns.nodes[at], turns.children[at]
    deal, shares, picked = tree.deals[node], turns.shares[at], turns.picked[at]
    tree.is_exact[node] = True
    for move, amount in enumerate(turns.amounts[at]):
        if amount != ILLEGAL and not (picked[move] == 1 and tree.is_exact[children[move]]):
            tree.is_exact[node] = False
    for seat in range(SEATS):
        learns = tree.learner[node] == EVERYONE or tree.learner[node] == seat
        if seat == deal["actor"] or not (learns and deal["live"][seat]):
            continue
        values, missing = tree.values[node, seat], _ONE
        values[:] = 0
        for move, child in enumerate(children):
            if child != NOT_TRIED:
                weight, after = shares[move] / picked[move], tree.values[child, seat]
                gain = np.float32(tree.deals[child]["stacks"][seat] - deal["stacks"][seat])
                missing -= weight
                for hand in range(len(values)):
                    values[hand] += weight * (after[hand] + gain)
        if not tree.is_exact[node]:
            row[:] = missing * deal["pot"]
            for other in range(SEATS):
                if other != seat and deal["live"][other]:
                    beats = tree.beaten[tree.rows[node, other]]
                    for hand in range(len(values)):
                        row[hand] *= beats[hand]
            for hand in range(len(values)):
                values[hand] += row[hand]
