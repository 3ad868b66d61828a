"""Advice, grades and charts as typed JSON, the same for the command and the site."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from typing_extensions import TypedDict

from badugi.coach.choices import label
from badugi.coach.results import MISTAKE_NAMES, Advice, Decision, Grade, Source, Turn, Verdict
from badugi.coach.summary import Summary
from badugi.game.actions import Action, Draw, Raise
from badugi.game.view import View
from badugi.words.games import stage
from badugi.words.hands import NamedHand, card_texts, named_hand

_ONE_CHIP = Decimal(1)


class ActionReport(TypedDict):
    action: str
    """fold, check, call, raise or draw."""
    to: int | float | None
    """For a raise, in the deal's money."""
    cards: list[str]
    """Those thrown."""
    label: str


class ChoiceReport(ActionReport):
    value_bb: float
    margin_bb: float
    chance: float | None
    equity: float | None
    """For a draw."""


class RangeReport(TypedDict):
    player: str
    shares: dict[str, float]


class SituationReport(TypedDict):
    stage: str
    hand: NamedHand
    pot_bb: float


class TurnReport(SituationReport):
    deal: str
    player: str
    event: int
    played: ActionReport


class AdviceReport(SituationReport):
    best: ActionReport
    why: str
    source: Source
    method: str
    choices: list[ChoiceReport]
    numbers: dict[str, float]
    ranges: list[RangeReport]
    notes: list[str]


class GradeReport(AdviceReport):
    played: ActionReport
    loss_bb: float
    margin_bb: float
    verdict: Verdict
    kind: str | None
    kind_name: str | None


class DecisionReport(TurnReport, GradeReport):
    pass


class MistakeKindReport(TypedDict):
    kind: str
    name: str
    count: int
    loss_bb: float


class SummaryReport(TypedDict):
    decisions: int
    loss_bb: float
    verdicts: dict[str, int]
    kinds: list[MistakeKindReport]
    """The costliest first."""


class OpeningGrid(TypedDict):
    name: str
    cells: dict[str, list[float]]
    """By the top two ranks that play, such as "87": the chances of a fold, a call and a raise."""


class OpeningChart(TypedDict):
    seat: str
    mix: list[float]
    """The chances of a fold, a call and a raise, over all hands."""
    grids: list[OpeningGrid]


def turn_json(turn: Turn) -> TurnReport:
    return {
        "deal": turn.record.id,
        "player": turn.player,
        "event": turn.at,
        **_situation_json(turn.view),
        "played": _action_json(turn.view, turn.played, turn.record.chip),
    }


def advice_json(
    view: View, advice: Advice, names: Sequence[str], chip: Decimal = _ONE_CHIP
) -> AdviceReport:
    return {
        **_situation_json(view),
        "best": _action_json(view, advice.best, chip),
        "why": advice.why,
        "source": advice.source,
        "method": advice.method,
        "choices": [
            {
                **_action_json(view, choice.action, chip),
                "value_bb": round(choice.value, 3),
                "margin_bb": round(choice.margin, 3),
                "chance": choice.chance and round(choice.chance, 6),
                "equity": choice.equity and round(choice.equity, 6),
            }
            for choice in advice.choices
        ],
        "numbers": _rounded(advice.numbers),
        "ranges": [
            {"player": names[seat], "shares": _rounded(shares)}
            for seat, shares in advice.ranges.items()
        ],
        "notes": list(advice.notes),
    }


def grade_json(
    view: View, grade: Grade, names: Sequence[str], chip: Decimal = _ONE_CHIP
) -> GradeReport:
    return {
        **advice_json(view, grade, names, chip),
        "played": _action_json(view, grade.played, chip),
        "loss_bb": round(grade.loss_bb, 3),
        "margin_bb": round(grade.margin_bb, 3),
        "verdict": grade.verdict,
        "kind": grade.kind,
        "kind_name": grade.kind and MISTAKE_NAMES[grade.kind],
    }


def decision_json(decision: Decision) -> DecisionReport:
    record = decision.record
    graded = grade_json(decision.view, decision.grade, record.names, record.chip)
    return {**turn_json(decision), **graded}


def summary_json(summary: Summary[Any]) -> SummaryReport:
    return {
        "decisions": summary.decisions,
        "loss_bb": round(summary.loss_bb, 3),
        "verdicts": dict(summary.verdicts),
        "kinds": [
            {"kind": kind, "name": MISTAKE_NAMES[kind], "count": count, "loss_bb": round(loss, 3)}
            for kind, (count, loss) in summary.kinds.items()
        ],
    }


def _situation_json(view: View) -> SituationReport:
    return {
        "stage": stage(view),
        "hand": named_hand(view.hand),
        "pot_bb": round(view.pot / view.rules.big_blind, 3),
    }


def _action_json(view: View, action: Action, chip: Decimal) -> ActionReport:
    return {
        "action": action.tag,
        "to": _number(action.to * chip) if isinstance(action, Raise) else None,
        "cards": card_texts(action.cards) if isinstance(action, Draw) else [],
        "label": label(view, action, chip),
    }


def _number(amount: Decimal) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


def _rounded(chances: dict[str, float]) -> dict[str, float]:
    return {name: round(chance, 6) for name, chance in chances.items()}
