"""Many deals as one array of records, without their cards. `play` moves them on."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from badugi.game.events import Started
from badugi.game.rules import DRAWS, LIMITS, PLAYERS, ROUNDS

SEATS = PLAYERS[-1]
NOBODY = -1
NOT_YET = -1
FIXED, POT, HALF_POT, NO_LIMIT = (LIMITS.index(it) for it in ("fixed", "pot", "half-pot", "none"))

DEAL = np.dtype(
    [
        ("big_blind", np.int64),
        ("cap", np.int64),
        ("pot", np.int64),  # this round's bets included
        ("bet", np.int64),  # to match
        ("full_raise", np.int64),
        ("blinds_short_by", np.int64),
        # The actor's options. With no raise allowed, `least` and `most` are 0.
        ("call", np.int64),
        ("least", np.int64),
        ("most", np.int64),
        ("stacks", np.int64, SEATS),
        ("bets", np.int64, SEATS),
        ("paid", np.int64, SEATS),  # in the whole deal, dead posts aside
        ("acted_at", np.int64, SEATS),  # the bet as each seat last left it, or NOT_YET
        ("live", np.uint8, SEATS),
        ("draws", np.int8, (SEATS, DRAWS)),  # the cards taken, or NOT_YET
        ("raised", np.uint8, (SEATS, ROUNDS)),
        ("players", np.int8),
        ("limit", np.int8),  # an index in LIMITS
        ("round", np.int8),
        ("drawing", np.bool_),
        ("actor", np.int8),  # NOBODY once only the payout is left
    ],
    align=True,
)
Deals = NDArray[np.void]
"""An array of `DEAL`."""


def posted(starts: Iterable[Started]) -> Deals:
    """A deal for each event, as its posts leave it, for `play.start`. `actor` is the big blind."""
    starts = list(starts)
    deals = np.zeros(len(starts), DEAL)
    deals["round"], deals["acted_at"], deals["draws"] = 1, NOT_YET, NOT_YET
    for deal, started in zip(deals, starts, strict=True):
        rules, players = started.rules, len(started.stacks)
        deal["players"], deal["limit"], deal["cap"] = players, LIMITS.index(rules.limit), rules.cap
        deal["big_blind"] = deal["bet"] = deal["full_raise"] = rules.big_blind
        stacks, bets, paid = deal["stacks"], deal["bets"], deal["paid"]
        stacks[:players], deal["live"][:players] = started.stacks, True
        full_blinds = {"small": rules.small_blind, "big": rules.big_blind}
        for post in started.posts:
            stacks[post.seat] -= post.chips
            bets[post.seat] += post.chips if post.is_bet else 0
            paid[post.seat] += 0 if post.kind == "dead" else post.chips
            deal["pot"] += post.chips
            deal["blinds_short_by"] += full_blinds.get(post.kind, post.chips) - post.chips
            if post.kind == "big":
                deal["actor"] = post.seat
    return deals
