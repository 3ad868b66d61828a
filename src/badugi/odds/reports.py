"""Answers as plain data: what `--json` prints, and what the terminal and the page show."""

from collections.abc import Callable, Iterable
from typing import Any, Unpack

import numpy as np

from badugi.cards import HAND_SIZE, RANKS, Card
from badugi.errors import CardError
from badugi.odds.chances import DrawOdds
from badugi.odds.choices import keep_tips, rank_discards
from badugi.odds.equities import Effort, answer
from badugi.odds.masks import WORST, cards_of
from badugi.odds.query import Query
from badugi.ranking import STRENGTHS, best_subset

Report = dict[str, Any]

_WORST_PLACES = {(s.size, RANKS[s.ranks[0]]): s.place for s in STRENGTHS}
RUNGS = [{"size": size, "top": top, "place": place} for (size, top), place in _WORST_PLACES.items()]
"""Strengths grouped by their size and top card, best first, each with its worst place."""
_RUNG_STARTS = [0, *_WORST_PLACES.values()][:-1]


def odds_report(odds: DrawOdds) -> Report:
    ends = [place - 1 for place in _WORST_PLACES.values()]
    return {
        "badugi_by_draw": odds.badugi_by_draw,
        "pot_odds": odds.pot_odds,
        "kept": _names(odds.kept),
        "discard": _names(odds.discard),
        "outs": _names(odds.outs),
        "unseen": odds.unseen,
        "policy": odds.policy,
        "rungs": RUNGS,
        "or_better": odds.or_better[:, ends].tolist(),
    }


def equity_report(query: Query, **effort: Unpack[Effort]) -> Report:
    _check_stub(query)
    result = answer(query, **effort)
    tips = keep_tips(query, result, **effort | Effort(progress=_finished(effort)))
    return {
        "equity": result.equity,
        "exact": result.exact,
        "margin": result.margin,
        "margins": result.margins,
        "wins": result.wins,
        "ties": result.ties,
        "samples": result.samples,
        "policy": result.policy,
        "tips": [{"hand": tip.seat, "keep": tip.keep, "equity": tip.equity} for tip in tips],
        "rungs": RUNGS,
        "finishes": np.add.reduceat(result.finishes, _RUNG_STARTS, axis=1).tolist(),
        **_question(query),
    }


def discard_report(query: Query, **effort: Unpack[Effort]) -> Report:
    _check_stub(query)
    choices = rank_discards(query, **effort)
    policy = next(choice.policy for choice in choices if choice.discard)
    if badugi := query.players[0].badugi:
        policy += " If you stand pat, you stay pat"
        seen = badugi <= query.to_beat and any(
            not other.pat and (other.badugi or WORST) > badugi for other in query.players[1:]
        )
        if seen:
            policy += ", and the others know to break a worse badugi. If they stand pat on any"
            policy += " badugi, down to a K, standing pat is worth more"
        policy += "."
    return {
        "choices": [
            {
                "discard": _names(choice.discard),
                "kept": _names(choice.kept),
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


def _question(query: Query) -> Report:
    hands = [
        {
            "name": player.name,
            "cards": _names(sorted(player.cards)),
            "kept": _names(cards_of(query.opening(seat))),
            "strength": best_subset(player.cards)[1].name if player.cards else None,
            "combinations": len(query.pools[seat][0]) if player.range else None,
        }
        for seat, player in enumerate(query.players)
    ]
    return {"hands": hands, "draws": query.draws, "dead": _names(query.dead)}


def _check_stub(query: Query) -> None:
    """A real deal can empty its stub, and the library follows it. Typed in, it is a slip."""
    complete = all(len(player.cards) in (0, HAND_SIZE) for player in query.players)
    if query.draws and complete and not query.spare_cards:
        raise CardError("too few cards left: the hands and the dead cards leave none to draw")


def _finished(effort: Effort) -> Callable[[float], object] | None:
    """Progress after the main run: the bar stays full, and the callback can still raise."""
    progress = effort.get("progress")
    return (lambda _: progress(1)) if progress else None


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]
