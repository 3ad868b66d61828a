"""Whether a known hand would do better by throwing its high cards early."""

from dataclasses import replace
from typing import Unpack

from badugi.cards import HAND_SIZE, RANKS
from badugi.hands.masks import mask_of
from badugi.odds.equities import Effort, answer, part_of
from badugi.odds.query import KING, Query
from badugi.odds.report_types import KeepTip
from badugi.odds.showdowns import Equities, is_clearly_better

_RANKS_TRIED = [RANKS.index(rank) for rank in "86T"]
_ROUGH = Effort(samples=None, margin=0.003)
_LEAST_GAIN = 0.01


def keep_tips(query: Query, result: Equities, **effort: Unpack[Effort]) -> list[KeepTip]:
    """A tip for each hand that would gain a point or more on `result`, the query's answer."""
    trials = [
        (seat, rank)
        for seat in range(len(query.players))
        for rank in _RANKS_TRIED
        if _would_change(query, seat, rank)
    ]
    best: dict[int, Equities] = {}
    tips = {}
    for at, (seat, rank) in enumerate(trials):
        changed = query.with_player(seat, replace(query.players[seat], keep=rank))
        tried = answer(changed, **part_of(effort, at, len(trials)) | _ROUGH)
        before = best.get(seat, result)
        is_worth_telling = tried.equity[seat] > before.equity[seat] + _LEAST_GAIN
        if is_worth_telling and is_clearly_better(tried, before, seat):
            best[seat] = tried
            tips[seat] = KeepTip(hand=seat, keep=RANKS[rank], equity=tried.equity[seat])
    return list(tips.values())


def _would_change(query: Query, seat: int, rank: int) -> bool:
    """Whether keeping nothing above this rank could make the seat draw differently."""
    player, kept = query.players[seat], query.opening(seat)
    if query.draws < 2 or player.range or player.keep < KING or kept.bit_count() == HAND_SIZE:
        return False
    high = mask_of(card for card in player.cards if card.rank > rank)
    may_catch_a_high_card = kept.bit_count() < HAND_SIZE - 1
    return bool(kept & high) or may_catch_a_high_card
