"""What the networks are told about a turn. Training and play both use this, and only NumPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from badugi.game.rules import DRAWS, ROUNDS
from badugi.master.model import BUCKETS, FIRST_RAISE, HANDS, MOST_DRAWN, draw_tables
from badugi.policy.batch import FIXED, HALF_POT, NO_LIMIT, NOBODY, NOT_YET, POT, SEATS
from badugi.policy.followers import ILLEGAL, Ints, Singles
from badugi.words.hand_classes import CELLS

DESCRIBED = 4
"""The actor and three rivals. The others count only towards the chance of beating them all."""

_PRICE = 0  # the first of the numbers about the table
_OF_THE_TABLE = 32
_OF_A_SEAT = 9 + DRAWS * (MOST_DRAWN + 1) + ROUNDS
TABLE_INPUTS = _OF_THE_TABLE + DESCRIBED * _OF_A_SEAT
_DEEPEST_FIXED = 30  # big blinds: in fixed limit, more hardly ever matter


def describe(deal: Any, sizes: Any, amounts: Any, seats: Any, out: Any) -> None:
    """Work out a turn's menu and its numbers. `deal` is a `batch.DEAL`, or a dict like one.

    `sizes` gives the menu's raises, in pots. `amounts` gets each move's amount, or ILLEGAL.
    `seats` gets the actor, the live rivals from the most committed, and then NOBODY.
    `out`, which must be zeros, gets TABLE_INPUTS numbers.
    `kernels` compiles this function, so it keeps to what Numba can take and calls no other.
    """
    actor, players, bet, call = deal["actor"], deal["players"], deal["bet"], deal["call"]
    stacks, bets, paid, live = deal["stacks"], deal["bets"], deal["paid"], deal["live"]
    big_blind, limit, acted_at = deal["big_blind"], deal["limit"], deal["acted_at"]

    count, deepest, to_act, later, all_in = 1, 0, 0, 0, 0
    seats[0] = actor
    for step in range(1, players):
        seat = (actor + step) % players
        if live[seat]:
            at = count
            while at > 1 and paid[seats[at - 1]] < paid[seat]:
                seats[at] = seats[at - 1]
                at -= 1
            seats[at] = seat
            count += 1
            deepest = max(deepest, stacks[seat] + bets[seat])
            to_act += stacks[seat] > 0 and acted_at[seat] < bet
            later += stacks[seat] > 0 and seat > actor
            all_in += stacks[seat] == 0
    for at in range(count, SEATS):
        seats[at] = NOBODY

    level = paid[actor] + call
    pot = deal["pot"] + call  # what the actor can win after calling
    for seat in range(players):
        if seat != actor and call == stacks[actor]:
            pot -= max(paid[seat] - level, 0)
    pot = max(pot, 1)
    deep = _DEEPEST_FIXED * big_blind if limit == FIXED else 2**62
    behind = min(max(min(stacks[actor] + bets[actor], deepest) - bet, 0), deep)

    if deal["drawing"]:
        for at in range(len(amounts)):
            amounts[at] = at
    else:
        amounts[0], amounts[1] = 0 if call else ILLEGAL, 0
        least = deal["least"]
        most = min(deal["most"], max(deepest, least))  # nobody could match more
        above = most + 1
        for at in range(len(amounts) - 1, FIRST_RAISE - 1, -1):
            wanted = bet + sizes[at - FIRST_RAISE] * pot + 0.5
            to = most if wanted >= most else max(int(wanted), least)
            amounts[at] = to if 0 < to < above else ILLEGAL
            if amounts[at] != ILLEGAL:
                above, by, first = to, to - bet, 20 + 4 * (at - FIRST_RAISE)
                out[first] = 1
                out[first + 1] = 2 * by / (by + pot)
                out[first + 2] = 2 * by / (by + 10 * pot)
                out[first + 3] = min(by / max(behind, 1), 1)

    least_by = max(deal["least"] - bet, 0)
    out[_PRICE] = call / pot
    out[1] = call > 0
    out[2] = 8 * big_blind / (pot + 4 * big_blind)
    out[3] = pot / (pot + 15 * big_blind)
    out[4] = 3 * least_by / (least_by + pot)
    out[5] = behind / (behind + 0.5 * pot)
    out[6] = behind / (behind + 3 * pot)
    out[7] = 2 * behind / (behind + 20 * pot)
    out[8] = behind == 0
    if limit == FIXED:
        out[9] = min(deal["cap"] - bet // deal["full_raise"], 4) / 2
    out[10] = limit == POT
    out[11] = limit == HALF_POT
    out[12] = limit == NO_LIMIT
    out[13] = count == 2
    out[14] = (count - 2) / 3
    out[15] = to_act / 3
    out[16] = later / 3
    out[17] = all_in / 2
    out[18] = players == 2
    out[19] = bet > big_blind

    draws, raised = deal["draws"], deal["raised"]
    for at in range(min(count, DESCRIBED)):
        seat, first = seats[at], _OF_THE_TABLE + at * _OF_A_SEAT
        stack = min(stacks[seat], deep)
        out[first] = 1
        out[first + 1] = seat > actor
        out[first + 2] = acted_at[seat] != NOT_YET
        out[first + 3] = stack == 0
        out[first + 4] = stack / (stack + pot)
        out[first + 5] = stack / (stack + 10 * pot)
        out[first + 6] = bets[seat] / max(bet, 1)
        out[first + 7] = min(paid[seat] / max(level, 1), 2)
        out[first + 8] = 2 * min(paid[seat], level) / pot
        for nth in range(DRAWS):
            if draws[seat][nth] != NOT_YET:
                out[first + 9 + nth * (MOST_DRAWN + 1) + min(draws[seat][nth], MOST_DRAWN)] = 1
        for nth in range(ROUNDS):
            out[first + _OF_A_SEAT - ROUNDS + nth] = raised[seat][nth]


def _cuts(*worst: str) -> Ints:
    """The last bucket of each kind of hand: "4:87" ends the badugis headed by 8-7."""
    return np.array([BUCKETS.of_strength[CELLS[cell][-1]] for cell in worst])


_FINE = _cuts(
    "4:54", "4:65", "4:76", "4:85", "4:87", "4:96", "4:98", "4:T9", "4:JT", "4:QJ", "4:KQ",
    "3:43", "3:54", "3:65", "3:76", "3:87", "3:T9", "3:KQ", "2:43", "2:76", "2:KQ",
)  # fmt: skip
_COARSE = _cuts("4:76", "4:98", "4:JT", "4:KQ", "3:65", "3:87", "3:KQ")
INPUTS = TABLE_INPUTS + 5 * len(_FINE) + (DESCRIBED - 2) * len(_COARSE)

# A hand's traits are ramps from 0 to 1, each over a span of one of these chances: of beating all
# the rivals, of beating the rest of its own range, and the first again, less the price of a call.
_ALL, _OWN, _MARGIN, _MAIN, _DRAW_ONE, _DRAW_TWO = range(6)
RAMPS = np.array(
    [
        (_ALL, 0, 1), (_ALL, 0, 0.12), (_ALL, 0.4, 0.7), (_ALL, 0.7, 0.9), (_ALL, 0.9, 1),
        (_OWN, 0, 0.2), (_OWN, 0.2, 0.8), (_OWN, 0.8, 1), (_MARGIN, -0.08, 0.08),
        (_MAIN, 0, 1), (_DRAW_ONE, 0, 0.8), (_DRAW_TWO, 0, 0.6),
    ],
    np.float32,
)  # fmt: skip
_RAMP_OF, _RAMP_START = RAMPS[:, 0].astype(np.intp), RAMPS[:, 1:2]
_RAMP_SLOPE = 1 / (RAMPS[:, 2:] - _RAMP_START)
TRAITS = len(RAMPS)


def network_inputs(table: Singles, beaten: Singles) -> tuple[Singles, Singles]:
    """For some turns: the INPUTS numbers of each, and its hands' chances, for `traits`.

    `table` is from `describe`. `beaten` is `model.beaten` of the range of each of the `seats` that
    it gave, DESCRIBED of them or more, and is all ones for NOBODY.
    """
    turns = len(table)
    chances = np.empty((turns, _DRAW_TWO + 1, HANDS), np.float32)
    wins = np.multiply.reduce(beaten[:, 1:], axis=1, out=chances[:, _ALL])
    chances[:, _OWN], chances[:, _MAIN] = beaten[:, 0], beaten[:, 1]
    np.subtract(wins, table[:, _PRICE, None], out=chances[:, _MARGIN])
    draws_to, kept_rows = draw_tables()
    chances[:, _DRAW_ONE:] = (wins @ draws_to.T).take(kept_rows[:2], axis=1)

    points = beaten[:, :2].take(_FINE, axis=2)
    # Roots of the shares between the points, so that a few bluffs differ plainly from none.
    shares = -np.diff(points, prepend=np.float32(1))
    parts: list[NDArray[Any]] = [
        table,
        wins.take(_FINE, axis=1),
        points,
        2 * np.sqrt(np.abs(shares)),
        beaten[:, 2:DESCRIBED].take(_COARSE, axis=2),
    ]
    return np.concatenate([part.reshape(turns, -1) for part in parts], axis=1), chances


def traits(chances: Singles) -> Singles:
    """By turn, trait and bucket."""
    ramps = chances.take(_RAMP_OF, axis=1)
    ramps -= _RAMP_START
    ramps *= _RAMP_SLOPE
    return ramps.clip(0, 1, out=ramps)
