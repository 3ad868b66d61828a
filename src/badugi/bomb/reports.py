"""What a page needs to know, as JSON. It is all worked out here, so that no page ranks a hand."""

from badugi.bomb import manual, speech
from badugi.bomb.solving import Solution, explain, stronger
from badugi.bomb.tables import Line, lines, table
from badugi.cards import DECK, Cards, format_cards
from badugi.ranking import Strength, evaluate, playing_cards
from badugi.words.hands import why_idle

Report = dict[str, object]


def table_report(rule_seed: int) -> Report:
    return {"rule_seed": rule_seed, "rows": [_names(row) for row in table(rule_seed)]}


def solution_report(solution: Solution) -> Report:
    return {
        "answer": solution.answer,
        "reason": solution.reason,
        "hands": [_line(line) for line in solution.hands.values()],
    }


def answers_report(rule_seed: int) -> Report:
    """Every answer of a rule seed: `verdicts[outcomes[left.strength][right.strength]]`."""
    strengths = sorted({line.strength for line in lines(rule_seed).values()})
    numbers = {strength: number for number, strength in enumerate(strengths)}
    verdicts: dict[tuple[str, str], int] = {}

    def outcome(left: Strength, right: Strength) -> int:
        return verdicts.setdefault((stronger(left, right), explain(left, right)), len(verdicts))

    return table_report(rule_seed) | {
        "hands": {
            format_cards(shown): _line(line) | {"strength": numbers[line.strength]}
            for shown, line in lines(rule_seed).items()
        },
        "outcomes": [[outcome(left, right) for right in strengths] for left in strengths],
        "verdicts": list(verdicts),
        "speech": {
            "ranks": speech.RANK_WORDS,
            "suits": speech.SUIT_WORDS,
            "said": speech.SAID,
            "filler": speech.FILLER,
            "advice": speech.HOW_TO_WRITE,
            "alike": {str(card): _names(speech.mistaken_for(card)) for card in DECK},
        },
    }


def manual_report(rule_seed: int) -> Report:
    return table_report(rule_seed) | {
        "introduction": manual.INTRODUCTION,
        "steps": manual.STEPS,
        "example": solution_report(manual.worked_example(rule_seed)),
        "primer": [
            {
                "title": lesson.title,
                "text": lesson.text,
                "verb": lesson.verb,
                "hands": [_hand(hand) for hand in lesson.hands],
            }
            for lesson in manual.PRIMER
        ],
    }


def _line(line: Line) -> Report:
    return _hand(line.cards) | {"cells": line.cells, "route": line.route}


def _hand(cards: Cards) -> Report:
    return {
        "cards": _names(cards),
        "plays": _names(playing_cards(cards)),
        "name": evaluate(cards).name,
        "idle": [f"{card} is out: {why}" for card, why in why_idle(cards)],
    }


def _names(cards: Cards) -> list[str]:
    return [str(card) for card in cards]
