"""Answering a question with a report, for the commands and the page."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Unpack, cast

import numpy as np

from badugi.cards import HAND_SIZE, RANKS
from badugi.errors import CardError
from badugi.hands.masks import cards_of
from badugi.hands.places import WORST_PLACE
from badugi.odds.discard_choices import rank_discards
from badugi.odds.draw_chances import DrawOdds
from badugi.odds.equities import Effort, answer
from badugi.odds.keep_tips import keep_tips
from badugi.odds.query import Query
from badugi.odds.report_types import (
    ContenderReport,
    DiscardReport,
    DrawReport,
    EquityReport,
    QueryReport,
    Rung,
    StartingReport,
    StartingRow,
)
from badugi.odds.starting import MARGIN, starting_hands
from badugi.ranking import STRENGTHS, best_subset
from badugi.words.hands import card_texts

_WORST_PLACES = {(s.size, RANKS[s.ranks[0]]): s.place for s in STRENGTHS}
RUNGS = [Rung(size=size, top=top, place=place) for (size, top), place in _WORST_PLACES.items()]
"""Strengths grouped by their size and top card, best first, each with its worst place."""
_RUNG_STARTS = [0, *_WORST_PLACES.values()][:-1]


def odds_report(odds: DrawOdds) -> DrawReport:
    ends = [place - 1 for place in _WORST_PLACES.values()]
    return {
        "badugi_by_draw": list(odds.badugi_by_draw),
        "target": odds.target,
        "hit_by_draw": list(odds.hit_by_draw),
        "pot_odds": list(odds.pot_odds),
        "kept": card_texts(odds.kept),
        "discard": card_texts(odds.discard),
        "outs": card_texts(odds.outs),
        "unseen": odds.unseen,
        "policy": odds.policy,
        "rungs": RUNGS,
        "or_better": odds.or_better[:, ends].tolist(),
    }


def equity_report(query: Query, **effort: Unpack[Effort]) -> EquityReport:
    _check_stub(query)
    result = answer(query, **effort)
    tips = keep_tips(query, result, **effort | Effort(progress=_finished(effort)))
    return {
        "equity": list(result.equity),
        "exact": result.exact,
        "margin": result.margin,
        "margins": list(result.margins),
        "wins": list(result.wins),
        "ties": list(result.ties),
        "samples": result.samples,
        "policy": result.policy,
        "tips": tips,
        "rungs": RUNGS,
        "finishes": np.add.reduceat(result.finishes, _RUNG_STARTS, axis=1).tolist(),
        **_question(query),
    }


def discard_report(query: Query, **effort: Unpack[Effort]) -> DiscardReport:
    query = query.with_own_cards()
    _check_stub(query)
    choices = rank_discards(query, **effort)
    policy = next(choice.policy for choice in choices if choice.discard)
    if badugi := query.players[0].badugi:
        policy += " If you stand pat, you stay pat"
        seen = badugi <= query.to_beat and any(
            not other.pat and (other.badugi or WORST_PLACE) > badugi for other in query.players[1:]
        )
        if seen:
            policy += ", and the others know to break a worse badugi. If they stand pat on any"
            policy += " badugi, down to a K, standing pat is worth more"
        policy += "."
    return {
        "choices": [
            {
                "discard": card_texts(choice.discard),
                "kept": card_texts(choice.kept),
                "equity": choice.equity,
                "margin": choice.margin,
                "close": choice.close,
            }
            for choice in choices
        ],
        "exact": not any(choice.margin for choice in choices),
        "margin": max(choice.margin for choice in choices),
        "policy": policy,
        **_question(query),
    }


def starting_report(progress: Callable[[float], object] | None = None) -> StartingReport:
    rows = [cast(StartingRow, asdict(row)) for row in starting_hands(progress=progress)]
    return {"rows": rows, "margin": MARGIN}


def _question(query: Query) -> QueryReport:
    hands: list[ContenderReport] = [
        {
            "name": player.name,
            "cards": card_texts(sorted(player.cards)),
            "kept": card_texts(cards_of(query.opening(seat))),
            "strength": best_subset(player.cards)[1].name if player.cards else None,
            "combinations": len(query.pools[seat][0]) if player.range else None,
        }
        for seat, player in enumerate(query.players)
    ]
    return {"hands": hands, "draws": query.draws, "dead": card_texts(query.dead)}


def _check_stub(query: Query) -> None:
    """Refuse a question that leaves no card to draw: typed in, it is almost surely a slip."""
    complete = all(len(player.cards) in (0, HAND_SIZE) for player in query.players)
    if query.draws and complete and not query.spare_cards:
        raise CardError("too few cards left: the hands and the dead cards leave none to draw")


def _finished(effort: Effort) -> Callable[[float], object] | None:
    """Progress after the main run: the bar stays full, and the callback can still raise."""
    progress = effort.get("progress")
    return (lambda _: progress(1)) if progress else None
