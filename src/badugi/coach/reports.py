"""Advice and grades as JSON, the same for the command and the site."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from badugi.cards import Cards
from badugi.coach.choices import label
from badugi.coach.grading import Advice, Grade
from badugi.coach.reasons import KINDS
from badugi.coach.reviewing import Decision, Summary, Turn
from badugi.game.actions import Action, Draw, Raise
from badugi.game.view import View
from badugi.ranking import best_subset
from badugi.words.games import stage

Data = dict[str, Any]


def action_json(view: View, action: Action, chip: Decimal) -> Data:
    to = action.to * chip if isinstance(action, Raise) else None
    return {
        "action": type(action).__name__.lower(),
        "to": None if to is None else int(to) if to == int(to) else float(to),
        "cards": _texts(action.cards) if isinstance(action, Draw) else [],
        "label": label(view, action, chip),
    }


def _spot_json(view: View) -> Data:
    plays, strength = best_subset(view.hand)
    return {
        "stage": stage(view),
        "hand": {"cards": _texts(view.hand), "plays": _texts(plays), "name": strength.name},
        "pot_bb": round(view.pot / view.rules.big_blind, 3),
    }


def turn_json(turn: Turn) -> Data:
    return {
        "deal": turn.record.id,
        "player": turn.player,
        "event": turn.at,
        **_spot_json(turn.view),
        "played": action_json(turn.view, turn.played, turn.record.chip),
    }


def advice_json(
    view: View, advice: Advice, names: Sequence[str], chip: Decimal = Decimal(1)
) -> Data:
    data: Data = {
        **_spot_json(view),
        "best": action_json(view, advice.best, chip),
        "why": advice.why,
        "source": advice.source,
        "method": advice.method,
        "choices": [
            {
                **action_json(view, choice.action, chip),
                "value_bb": round(choice.value, 3),
                "margin_bb": round(choice.margin, 3),
                "chance": choice.chance and round(choice.chance, 6),
            }
            for choice in advice.choices
        ],
        "numbers": _rounded(advice.numbers),
        "ranges": [
            {"player": names[seat], "shares": _rounded(shares)}
            for seat, shares in advice.ranges.items()
        ],
    }
    if isinstance(advice, Grade):
        data |= {
            "played": action_json(view, advice.played, chip),
            "loss_bb": round(advice.loss_bb, 3),
            "margin_bb": round(advice.margin_bb, 3),
            "verdict": advice.verdict,
            "kind": advice.kind,
            "kind_name": advice.kind and KINDS[advice.kind],
        }
    return data


def decision_json(decision: Decision) -> Data:
    record = decision.record
    return turn_json(decision) | advice_json(
        decision.view, decision.grade, record.names, record.chip
    )


def summary_json(summary: Summary) -> Data:
    return {
        "decisions": summary.decisions,
        "loss_bb": round(summary.loss_bb, 3),
        "verdicts": dict(summary.verdicts),
        "kinds": [
            {"kind": kind, "name": KINDS[kind], "count": count, "loss_bb": round(loss, 3)}
            for kind, (count, loss) in summary.kinds.items()
        ],
    }


def _texts(cards: Cards) -> list[str]:
    return [str(card) for card in cards]


def _rounded(chances: dict[str, float]) -> dict[str, float]:
    return {name: round(chance, 6) for name, chance in chances.items()}
