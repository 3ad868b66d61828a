"""The part of the strategy that is set by play, and not by theory.

Each threshold in `strategy` has a dial that moves it. A dial's setting is a sum over the cues of
a situation, with weights for each round, which `style.toml` holds. They were tuned by play, and
are frozen, so that the expert stays a fixed yardstick.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from badugi.game.rules import ROUNDS, Rules
from badugi.hands.draws import Floats

PATH = Path(__file__).with_name("style.toml")
VERSION = 1


class Cues(NamedTuple):
    """What a player would say of a situation. Each is roughly from 0 to 1, or from -1 to 1."""

    always: float
    facing_bet: float
    facing_raise: float
    facing_reraise: float
    price: float
    position: float
    initiative: float
    stronger_range: float
    rival_pat: float
    own_pat: float
    both_pat: float
    own_long_draw: float
    more_rivals: float
    players_waiting: float
    ring_game: float
    depth: float


class Dials(NamedTuple):
    """0 is what theory suggests, and 1 a moderate step towards doing more of it."""

    open: float
    complete: float
    raise_badugi: float
    raise_draw: float
    bluff: float
    play_fast: float
    call_badugi: float
    call_draw: float
    defend: float
    stay_pat: float
    snow: float
    keep_more: float


SHAPE = (ROUNDS, len(Dials._fields), len(Cues._fields))


class Style:
    def __init__(self, weights: Floats) -> None:
        self.weights = weights

    def dials(self, round: int, cues: Cues) -> Dials:
        return Dials(*(self.weights[round - 1] @ np.array(cues)).tolist())


def family(rules: Rules) -> str:
    return "fixed" if rules.limit == "fixed" else "big_bet"


@cache
def tuned_styles() -> dict[str, Style]:
    tables = tomllib.loads(PATH.read_text(encoding="utf-8"))
    assert tables.pop("version") == VERSION
    styles = {name: Style(np.zeros(SHAPE)) for name in tables}
    for name, dials in tables.items():
        for dial, cues in dials.items():
            for cue, by_round in cues.items():
                at = Dials._fields.index(dial), Cues._fields.index(cue)
                styles[name].weights[:, *at] = by_round
    return styles
