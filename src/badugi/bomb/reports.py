"""What the bomb's pages and `--json` are given. It is all worked out here: no page ranks a hand."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from badugi.bomb import manual, spoken_cards
from badugi.bomb.practice import TO_DISARM, BombState, Module
from badugi.bomb.solution import Answer, Side, Solution, explain, stronger
from badugi.bomb.tables import Line, lines, table
from badugi.cards import DECK, Cards, format_cards
from badugi.ranking import Strength
from badugi.words.hands import NamedHand, card_texts, named_hand


class BombTable(TypedDict):
    rule_seed: int
    rows: list[list[str]]


class BombHand(NamedHand):
    idle: list[str]
    """A sentence for each card that does not play."""


class BombLine(BombHand):
    cells: Sequence[Sequence[int]]
    route: str


class BombSolution(TypedDict):
    answer: Answer
    reason: str
    hands: list[BombLine]
    """The left hand, then the right."""


class RankedBombLine(BombLine):
    strength: int
    """Its number among this table's strengths, from the weakest."""


class SpokenCards(TypedDict):
    """The words and patterns of `spoken_cards.py`, so that a page hears cards in the same way."""

    ranks: dict[str, str]
    suits: dict[str, str]
    said: str
    filler: str
    side: str
    advice: str
    advice_on_sides: str
    alike: dict[str, list[str]]


class BombAnswers(BombTable):
    """Two hands' answer and reason are `verdicts[outcomes[left.strength][right.strength]]`."""

    hands: dict[str, RankedBombLine]
    """By their face-up cards, as in "6d Qh"."""
    outcomes: list[list[int]]
    verdicts: Sequence[Sequence[str]]
    speech: SpokenCards


class BombLesson(TypedDict):
    title: str
    text: str
    verb: str
    hands: list[BombHand]


class BombManual(BombTable):
    introduction: str
    steps: Sequence[str]
    example: BombSolution
    primer: list[BombLesson]


class BombRound(BombSolution):
    choice: Side | None
    """None if the time ran out."""
    correct: bool


class DefuserView(TypedDict):
    """What the defuser may see. Hidden cards come only in `last`, once a round is settled."""

    state: BombState
    correct: int
    to_disarm: int
    strikes: int
    shown: list[list[str]]
    last: BombRound | None


def table_report(rule_seed: int) -> BombTable:
    return {"rule_seed": rule_seed, "rows": [card_texts(row) for row in table(rule_seed)]}


def answers_report(rule_seed: int) -> BombAnswers:
    """Every answer of a rule seed, for a solver that works offline. This is slow: keep it."""
    strengths = sorted({line.strength for line in lines(rule_seed).values()})
    numbers = {strength: number for number, strength in enumerate(strengths)}
    verdicts: dict[tuple[Answer, str], int] = {}

    def verdict_number(left: Strength, right: Strength) -> int:
        verdict = stronger(left, right), explain(left, right)
        return verdicts.setdefault(verdict, len(verdicts))

    outcomes = [[verdict_number(left, right) for right in strengths] for left in strengths]
    return {
        **table_report(rule_seed),
        "hands": {
            format_cards(shown): {**_line(line), "strength": numbers[line.strength]}
            for shown, line in lines(rule_seed).items()
        },
        "outcomes": outcomes,
        "verdicts": list(verdicts),
        "speech": {
            "ranks": spoken_cards.RANK_WORDS,
            "suits": spoken_cards.SUIT_WORDS,
            "said": spoken_cards.SAID,
            "filler": spoken_cards.FILLER,
            "side": spoken_cards.NAMED_SIDE,
            "advice": spoken_cards.HOW_TO_WRITE,
            "advice_on_sides": spoken_cards.HOW_TO_NAME_SIDES,
            "alike": {str(card): card_texts(spoken_cards.mistaken_for(card)) for card in DECK},
        },
    }


def manual_report(rule_seed: int) -> BombManual:
    return {
        **table_report(rule_seed),
        "introduction": manual.INTRODUCTION,
        "steps": manual.STEPS,
        "example": _solution(manual.worked_example(rule_seed)),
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


def play_report(module: Module, choices: Sequence[Side], *, timed_out: bool) -> DefuserView:
    """Make the choices on a module, let its time run out if it did, and say how it stands.

    Raises `IllegalAction` for a choice that comes after the game's end.
    """
    last: BombRound | None = None
    rounds = [module.choose(side) for side in choices]
    if timed_out and module.state == "armed":
        last = {**_solution(module.time_out()), "choice": None, "correct": False}
    elif rounds:
        correct, solution = rounds[-1]
        last = {**_solution(solution), "choice": choices[-1], "correct": correct}
    return {
        "state": module.state,
        "correct": module.correct,
        "to_disarm": TO_DISARM,
        "strikes": module.strikes,
        "shown": [card_texts(pair) for pair in module.shown],
        "last": last,
    }


def _solution(solution: Solution) -> BombSolution:
    return {
        "answer": solution.answer,
        "reason": solution.reason,
        "hands": [_line(line) for line in solution.hands.values()],
    }


def _line(line: Line) -> BombLine:
    return {**_hand(line.cards), "cells": line.cells, "route": line.route}


def _hand(cards: Cards) -> BombHand:
    return {**named_hand(cards), "idle": manual.idle_notes(cards)}
