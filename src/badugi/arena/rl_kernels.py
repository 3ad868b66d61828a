"""`rl_encoding`, compiled for many deals at once, and tested against it step by step."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from badugi._kernels import kernel
from badugi.arena.rl_encoding import ACTIONS, BETS, CALLED, CHECKED, LAST_RAISE, MIDDLING, RAISES
from badugi.cards import DECK, HAND_SIZE, RANKS, SUITS
from badugi.game.moves import MoveKind
from badugi.game.rules import DRAWS
from badugi.hands.masks import Masks
from badugi.hands.places import WORST_PLACE
from badugi.hands.table import SUBSETS, all_hands
from badugi.policy.batch import NOT_YET, Deals
from badugi.policy.followers import Ints, Singles

Records = NDArray[np.void]
_Record = Any

_FOLD, _CALL, _RAISE, _DRAW = map(int, MoveKind)
_LEAST_RAISE, _STAND_PAT, _ACTIONS = BETS.index("least raise"), len(BETS), len(ACTIONS)
_RANKS, _SUITS, _CARDS = len(RANKS), len(SUITS), len(DECK)


@cache
def hand_facts() -> Records:
    """By a hand's index. `plays` has a bit for each of the sorted `cards` that plays."""
    table = all_hands()
    fields = [("cards", "u1", HAND_SIZE), ("plays", "u1"), ("size", "u1"), ("place", "i2")]
    facts, best = np.empty(len(table), fields), table.subset_places.argmin(axis=0)
    facts["cards"], facts["place"] = table.cards.T, table.places
    facts["plays"] = np.array([sum(1 << at for at in subset) for subset in SUBSETS])[best]
    facts["size"] = np.bitwise_count(facts["plays"])
    return facts


@kernel
def decode(deals: Deals, rows: Ints, actions: Ints, kinds: Ints, amounts: Ints) -> None:
    """The move for each row's action, which must be allowed. A draw's amount is a bit a card."""
    for at, row in enumerate(rows):
        action = actions[at]
        if action >= _STAND_PAT:
            kinds[at], amounts[at] = _DRAW, action - _STAND_PAT
        elif action >= _LEAST_RAISE:
            kinds[at], amounts[at] = _RAISE, _raises(deals[row])[action - _LEAST_RAISE]
        else:
            kinds[at], amounts[at] = _CALL if action else _FOLD, 0


@kernel
def _raises(deal: _Record) -> tuple[int, int, int, int]:
    """What each of the four raises goes to."""
    bet, least, most = deal["bet"], deal["least"], deal["most"]
    pot = deal["pot"] + deal["call"] + deal["blinds_short_by"]
    return least, min(max(bet + pot // 2, least), most), min(max(bet + pot, least), most), most


@kernel
def note(
    deals: Deals, rows: Ints, kinds: Ints, amounts: Ints, facts: Records, indices: Ints,
    hands: Masks, thrown: Masks, rounds: Singles,
) -> None:  # fmt: skip
    """Before moves are made: put bets in `rounds`, and take away the cards that are given up."""
    for at, row in enumerate(rows):
        deal, kind, amount = deals[row], kinds[at], amounts[at]
        seat, round = deal["actor"], deal["round"] - 1
        if kind == _FOLD:
            hands[seat, row] = 0
        elif kind == _CALL:
            rounds[row, seat, round, CALLED if deal["call"] else CHECKED] = 1
        elif kind == _RAISE:
            rounds[row, seat, round, RAISES] = (rounds[row, seat, round, RAISES] + 1) / 2
            rounds[row, seat, round, LAST_RAISE] = _squash(deal, amount)
        else:
            cards = facts[indices[seat, row]]["cards"]
            for place in range(HAND_SIZE):
                card = (amount >> place & 1) << cards[place]
                hands[seat, row] ^= card
                thrown[seat, row] |= card


@kernel(error_model="numpy")
def _squash(deal: _Record, chips: int) -> Any:
    return chips / (chips + MIDDLING * deal["big_blind"])


@kernel(error_model="numpy")
def observe(
    deals: Deals, seats: Ints, stacks: Ints, facts: Records, indices: Ints, thrown: Masks,
    rounds: Singles, flat: Singles, out: Records, masks: NDArray[np.int8],
) -> None:  # fmt: skip
    """Write what one seat of each deal sees to `flat`, which `out` views as `LAYOUT`.

    `stacks` are those at the start, and `masks` must be zeros.
    """
    hands = np.empty(len(deals), facts.dtype)
    for row in range(len(deals)):  # a loop of their own lets these misses of the cache overlap
        hands[row] = facts[indices[seats[row], row]]
    for row in range(len(deals)):
        for at in range(flat.shape[1]):  # now, so that the row is written to memory just once
            flat[row, at] = 0
        deal, fields, own = deals[row], out[row], seats[row]
        _encode_cards(hands[row], thrown[own, row], fields)
        _encode_table(deal, own, fields)
        players = deal["players"]
        for at in range(players):
            seat = own + at - (players if own + at >= players else 0)
            told = fields["seats"][at]
            _encode_seat(deal, seat, stacks[seat], told)
            for round in range(deal["round"]):
                for what in range(LAST_RAISE + 1):
                    told["rounds"][round, what] = rounds[row, seat, round, what]

        if own == deal["actor"] and deal["drawing"]:
            for action in range(_STAND_PAT, _ACTIONS):
                masks[row, action] = 1
        elif own == deal["actor"]:
            masks[row, _FOLD], masks[row, _CALL] = deal["call"] > 0, 1
            smaller = 0
            for at, amount in enumerate(_raises(deal)):
                masks[row, _LEAST_RAISE + at] = amount > smaller
                smaller = amount


@kernel(error_model="numpy")
def _encode_cards(hand: _Record, discards: int, fields: _Record) -> None:
    for at in range(HAND_SIZE):
        rank, suit = divmod(hand["cards"][at], _SUITS)
        fields["hand"][at, rank] = fields["hand"][at, _RANKS + suit] = 1
        fields["hand"][at, _RANKS + _SUITS] = hand["plays"] >> at & 1
    fields["size"][hand["size"] - 1] = 1
    fields["strength"] = 1 - (hand["place"] - 1) / (WORST_PLACE - 1)
    for card in range(_CARDS):
        fields["discards"][card] = discards >> card & 1 > 0


@kernel(error_model="numpy")
def _encode_table(deal: _Record, own: int, fields: _Record) -> None:
    fields["limit"][deal["limit"]] = fields["round"][deal["round"] - 1] = 1
    fields["drawing"] = deal["drawing"]
    chips = fields["chips"]
    chips[0] = _squash(deal, deal["pot"])
    if own == deal["actor"]:
        chips[1] = _squash(deal, deal["call"])
        chips[2] = _squash(deal, deal["least"])
        chips[3] = _squash(deal, deal["most"])
        fields["price"] = deal["call"] / (deal["pot"] + deal["call"])


@kernel(error_model="numpy")
def _encode_seat(deal: _Record, seat: int, start: int, told: _Record) -> None:
    live, stack, chips = deal["live"][seat], deal["stacks"][seat], told["chips"]
    told["present"], told["live"], told["all_in"] = 1, live, live & (stack == 0)
    told["button"], told["to_act"] = seat == deal["players"] - 1, seat == deal["actor"]
    chips[0] = _squash(deal, stack)
    chips[1] = _squash(deal, deal["bets"][seat])
    chips[2] = _squash(deal, max(0, start - stack))
    for nth in range(DRAWS):
        count = deal["draws"][seat, nth]
        told["draws"][nth, max(count, 0)] = count != NOT_YET
