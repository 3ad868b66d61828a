"""The rules of betting, compiled, for batches of deals that have no cards.

This restates `game/betting.py` and `game/pots.py`, and is tested against the referee turn by turn.
Nothing else that is compiled may state them. It trusts its caller to make only legal moves.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from badugi._kernels import kernel
from badugi.game.moves import MoveKind
from badugi.game.rules import ROUNDS
from badugi.policy.batch import FIXED, NO_LIMIT, NOBODY, NOT_YET, POT, SEATS, Deals

_FOLD, _RAISE, _DRAW = int(MoveKind.FOLD), int(MoveKind.RAISE), int(MoveKind.DRAW)
_Deal = Any  # one record


@kernel
def start(deals: Deals) -> None:
    """Find the first actor of each deal that `batch.posted` made."""
    for deal in deals:
        _next_bettor(deal, deal["actor"])


@kernel
def advance(deals: Deals, kinds: NDArray[np.int64], amounts: NDArray[np.int64]) -> None:
    """Make a move in each deal: a `MoveKind`, and the amount that it raises to or draws."""
    for at, deal in enumerate(deals):
        _move(deal, kinds[at], amounts[at])


@kernel
def advance_some(
    deals: Deals, rows: NDArray[np.int64], kinds: NDArray[np.int64], amounts: NDArray[np.int64]
) -> None:
    """As `advance`, with a move for each of these rows alone."""
    for at, row in enumerate(rows):
        _move(deals[row], kinds[at], amounts[at])


@kernel
def _move(deal: _Deal, kind: int, amount: int) -> None:
    seat = deal["actor"]
    if kind == _DRAW:
        deal["draws"][seat, deal["round"] - 1] = amount
        _next_drawer(deal, seat)
        return
    if kind == _FOLD:
        deal["live"][seat] = False
    else:
        chips = deal["call"]
        if kind == _RAISE:
            if deal["limit"] != FIXED:
                deal["full_raise"] = max(deal["full_raise"], amount - deal["bet"])
            deal["bet"] = amount
            deal["raised"][seat, deal["round"] - 1] = True
            chips = amount - deal["bets"][seat]
        deal["stacks"][seat] -= chips
        deal["bets"][seat] += chips
        deal["paid"][seat] += chips
        deal["pot"] += chips
        deal["acted_at"][seat] = deal["bet"]
    _next_bettor(deal, seat)


@kernel
def pay_out(deals: Deals, ended: NDArray[np.int64], places: NDArray[np.int16]) -> None:
    """Give each pot of the `ended` deals to its best hands. `places` go by seat, then by deal."""
    claims = np.empty(len(places), np.int16)
    no_claim = np.iinfo(np.int16).max
    for at, row in enumerate(ended):
        deal = deals[row]
        level, taken = -1, 0
        while taken < deal["pot"]:
            level, so_far = _next_pot(deal, level)
            best, winners = no_claim, 0
            for seat in range(len(claims)):
                is_in = deal["live"][seat] and deal["paid"][seat] >= level
                claims[seat] = places[seat, at] if is_in else no_claim
                best = min(best, claims[seat])
            for claim in claims:
                winners += claim == best
            share, odd = divmod(so_far - taken, winners)
            for seat in range(len(claims)):
                if claims[seat] == best:
                    deal["stacks"][seat] += share + (odd > 0)
                    odd -= 1
            taken = so_far
        deal["pot"] = 0


@kernel(fastmath=True)
def winnings(
    deals: Deals,
    ended: NDArray[np.int64],
    rows: NDArray[np.int64],
    beaten: NDArray[np.float32],
    out: NDArray[np.float32],
) -> None:
    """What each live seat expects from the pots of the `ended` deals, with each hand.

    `beaten[rows[deal, seat]]` is how often each hand beats that seat's range, with a tie as half.
    The result goes to `out[deal, seat]`. It is exact but for ties of three or more.
    """
    share = np.empty(beaten.shape[1], np.float32)
    for at in ended:
        deal = deals[at]
        live, paid = deal["live"], deal["paid"]
        for seat in range(SEATS):
            if live[seat]:
                out[at, seat] = 0
        level, taken = -1, 0
        while taken < deal["pot"]:
            level, so_far = _next_pot(deal, level)
            for seat in range(SEATS):
                if live[seat] and paid[seat] >= level:
                    share[:] = so_far - taken
                    for other in range(SEATS):
                        if other != seat and live[other] and paid[other] >= level:
                            beats = beaten[rows[at, other]]
                            for hand in range(len(share)):
                                share[hand] *= beats[hand]
                    won = out[at, seat]
                    for hand in range(len(share)):
                        won[hand] += share[hand]
            taken = so_far


@kernel
def _next_pot(deal: _Deal, above: int) -> tuple[int, int]:
    """The least that a live seat paid beyond `above`, and the chips in the pots up to that."""
    level, highest = np.iinfo(np.int64).max, 0
    for seat in range(SEATS):
        if deal["live"][seat] and deal["paid"][seat] > above:
            level, highest = min(level, deal["paid"][seat]), max(highest, deal["paid"][seat])
    chips = deal["pot"]
    if level < highest:
        for seat in range(SEATS):
            chips -= max(deal["paid"][seat] - level, 0)
    return level, chips


@kernel
def _next_bettor(deal: _Deal, after: int) -> None:
    if not _find_bettor(deal, after):
        _close_round(deal)


@kernel
def _next_drawer(deal: _Deal, after: int) -> None:
    for seat in range(after + 1, deal["players"]):
        if deal["live"][seat]:
            deal["actor"] = seat
            return
    deal["drawing"] = False
    deal["round"] += 1
    is_big_bet = deal["limit"] == FIXED and deal["round"] > 2
    deal["full_raise"] = deal["big_blind"] * (2 if is_big_bet else 1)
    _next_bettor(deal, deal["players"] - 1)


@kernel
def _find_bettor(deal: _Deal, after: int) -> bool:
    """Give the turn to the first seat clockwise that still has a say, if there is one."""
    players, live, stacks, bets = deal["players"], deal["live"], deal["stacks"], deal["bets"]
    for step in range(1, players + 1):
        seat = (after + step) % players
        if live[seat] and stacks[seat] and deal["acted_at"][seat] < deal["bet"]:
            # The last player with chips is asked only to answer a larger bet.
            for other in range(players):
                if other != seat and live[other] and (stacks[other] or bets[other] > bets[seat]):
                    _offer(deal, seat)
                    return True
    return False


@kernel
def _offer(deal: _Deal, seat: int) -> None:
    stack, bet, size = deal["stacks"][seat], deal["bet"], deal["full_raise"]
    deal["actor"] = seat
    deal["call"] = min(bet - deal["bets"][seat], stack)
    deal["least"] = deal["most"] = 0
    if deal["call"] == stack or not _may_raise(deal, seat):
        return
    all_in = stack + deal["bets"][seat]
    pot = deal["pot"] + deal["call"] + deal["blinds_short_by"]
    least = bet + size
    if deal["limit"] == FIXED:
        least = most = (bet // size + 1) * size
    elif deal["limit"] == NO_LIMIT:
        most = all_in
    else:
        most = bet + (pot if deal["limit"] == POT else pot // 2)
    deal["least"] = min(least, all_in)
    deal["most"] = min(max(least, most), all_in)


@kernel
def _may_raise(deal: _Deal, seat: int) -> bool:
    bet, size, before = deal["bet"], deal["full_raise"], deal["acted_at"][seat]
    if deal["limit"] == FIXED:
        if bet // size >= deal["cap"]:
            return False
        reopened = 2 * (bet - before) >= size or bet // size > before // size
    else:
        reopened = bet - before >= size
    if before != NOT_YET and not reopened:
        return False
    for other in range(deal["players"]):
        can_answer = deal["stacks"][other] + deal["bets"][other] > bet
        if other != seat and deal["live"][other] and can_answer:
            return True
    return False


@kernel
def _close_round(deal: _Deal) -> None:
    """Give back what nobody matched, and go on to the draw or the payout."""
    paid = deal["paid"]
    top, second = paid.argmax(), 0
    for seat in range(SEATS):
        if seat != top:
            second = max(second, paid[seat])
    unmatched = paid[top] - second
    paid[top] -= unmatched
    deal["stacks"][top] += unmatched
    deal["pot"] -= unmatched

    deal["bets"][:] = 0
    deal["acted_at"][:] = NOT_YET
    deal["bet"] = deal["blinds_short_by"] = deal["call"] = deal["least"] = deal["most"] = 0
    if deal["live"].sum() == 1 or deal["round"] == ROUNDS:
        deal["actor"] = NOBODY
    else:
        deal["drawing"] = True
        deal["actor"] = deal["live"].argmax()
