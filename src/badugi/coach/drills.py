"""Dealing a spot to order.

The strategy plays a line with whole ranges and no cards, steered towards what the filter wants.
One of its turns is picked at which some of the actor's range has a real decision. Only then is that
seat given cards, which fit all that it has done.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from badugi.cards import HAND_SIZE
from badugi.coach.drill_filters import SpotFilter
from badugi.coach.fitting_hands import fitting_hands
from badugi.coach.guidance import Guidance, guidance
from badugi.coach.observing import deed_of
from badugi.coach.patterns import Deed
from badugi.coach.spot_kinds import SpotKind, favourites, spot_kind
from badugi.coach.temptation import SIZES, Temptation
from badugi.errors import BadugiError
from badugi.game.moves import CHECK_OR_CALL, FOLD, Move, MoveKind
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import PLAYERS, ROUNDS, Rules
from badugi.game.view import View
from badugi.hands.draws import Floats
from badugi.ranking import evaluate
from badugi.words.positions import position_names

REAL = 0.15
"""A decision is real if one who knows the strategy roughly errs this often: see `temptation`."""
_NEARLY_REAL = 0.05  # enough for a leak, since this player is known to err there
_LEAST_LOSS = {"solver": 0.02, "master": 0.15}  # big blinds: any less is a close call

_FIRST_ROUND: tuple[SpotKind, ...] = ("opening", "defending", "raised")
_DRAWS: tuple[SpotKind, ...] = ("drawing", "breaking", "snowing")
_STAND_PAT = Move(MoveKind.DRAW, 0)
_RAREST_MOVE = 0.01  # of a range: a line takes no move that is rarer
_FEWEST_REAL = 0.003  # of a range
_MOST_TURNS = 900  # are played in search of one spot
_MOST_LINES = 150
_LINES_OF_A_KIND = 4  # are tried before the next, where any of several will do
_HANDS_TRIED = 30
_FIVES = evaluate("5s 4h 3d 2c").place  # these play unlike their neighbours, to nobody's surprise
_SHARE_OF_TRAPS = 0.7
_SHARE_THREE_WAY, _SHARE_WITH_BIG_BLIND = 0.2, 0.5


class Step(NamedTuple):
    """A turn of a line."""

    guide: Guidance
    past: tuple[tuple[Move, Floats], ...]
    """The actor's earlier moves, each with its chance by strength."""


@lru_cache(64)
def drill(wanted: SpotFilter, seed: int) -> View:
    """A real decision, as its player sees it. The same arguments give the same one.

    If the first half of a short search finds none, an easier or closer one will do. Raises
    `BadugiError` if the second half finds none either.
    """
    random = Random(seed)
    kinds = [kind for kind in wanted.kinds if wanted.seats_for(kind)]
    random.shuffle(kinds)
    # If a leak's deed were always wrong, the answer would be known without a look at the cards.
    wants_trap = random.random() < _SHARE_OF_TRAPS
    turns, second_best = 0, None
    for number in range(_MOST_LINES):
        kind = kinds[number // _LINES_OF_A_KIND % len(kinds)]
        steps = list(_line(wanted, kind, random))
        is_lenient = turns > _MOST_TURNS // 2 or number > _MOST_LINES // 2
        for view in _spots(steps, wanted, kind, random, is_lenient=is_lenient):
            if not (wanted.pattern and wants_trap) or _is_trap(view, wanted.pattern.deed):
                return view
            second_best = second_best or view
        turns += len(steps)
        if turns > (_MOST_TURNS // 4 if second_best else _MOST_TURNS):
            break
    if second_best:
        return second_best
    raise BadugiError("the strategy hardly ever has such a decision: loosen the filters")


def topic_of(view: View) -> SpotKind:
    """The kind of spot, but that a draw is about snowing even if only like hands snow."""
    temptation = _temptation(_guide(view))
    kind = spot_kind(view, temptation.guide.outlook)
    is_tempted = kind == "drawing" and _snows(temptation)[evaluate(view.hand).place - 1] >= REAL
    return "snowing" if is_tempted else kind


def chance_to_err(view: View) -> float:
    """How often one who knows the strategy only roughly goes wrong here."""
    return float(_temptation(_guide(view)).chance_to_err[evaluate(view.hand).place - 1])


def _guide(view: View) -> Guidance:
    guide = guidance(view)
    assert guide is not None
    return guide


_temptation = lru_cache(64)(Temptation)


# The line


def _line(wanted: SpotFilter, kind: SpotKind, random: Random) -> Iterator[Step]:
    """The turns of a new deal, until it is past the kind's round or cannot be steered."""
    rules = Rules(limit=wanted.limit)
    deal = RecordedDeal(rules, [wanted.stack * rules.big_blind] * wanted.players)
    stayers = _stayers(wanted, kind, random)
    needs_limper = kind == "opening" and wanted.pattern and wanted.pattern.deed == "check"
    pasts: list[tuple[tuple[Move, Floats], ...]] = [()] * wanted.players
    while deal.options is not None:
        turn = deal.view(deal.actor)
        if _is_past(turn, kind):
            return
        seat, guide = turn.own_seat, _guide(turn)
        yield Step(guide, pasts[seat])

        moves, mix = guide.outlook.moves, guide.outlook.mix
        shares = zip(moves, (guide.outlook.ranges[seat] @ mix).tolist(), strict=True)
        usual = {move: share for move, share in shares if share >= _RAREST_MOVE}
        steered = _steered(usual, turn, kind, stays=seat in stayers)
        if needs_limper and CHECK_OR_CALL in steered and seat in stayers:
            steered = {CHECK_OR_CALL: 1}
        if not steered:
            return
        [move] = random.choices(list(steered), list(steered.values()))
        pasts[seat] += ((move, mix[:, moves.index(move)]),)
        deal.make(move)


def _stayers(wanted: SpotFilter, kind: SpotKind, random: Random) -> set[int]:
    """The seats that will play the pot. As at a real table, the big blind is often one."""
    asked = random.choice(wanted.seats_for(kind))
    others = [seat for seat in range(wanted.players) if seat != asked]
    random.shuffle(others)
    if random.random() < _SHARE_WITH_BIG_BLIND:
        names = position_names(wanted.players)
        others.sort(key=lambda seat: names[seat] != "Big blind")
    count = wanted.in_pot or PLAYERS[0] + (random.random() < _SHARE_THREE_WAY)
    return {asked, *others[: count - 1]}


def _is_past(turn: View, kind: SpotKind) -> bool:
    if kind in _FIRST_ROUND:
        return turn.drawing
    return kind in (*_DRAWS, "middle") and turn.round == ROUNDS


def _steered(
    shares: dict[Move, float], turn: View, kind: SpotKind, *, stays: bool
) -> dict[Move, float]:
    """Of a range's moves and their shares, those that leave a spot of this kind within reach."""
    if kind == "opening":
        return {move: share for move, share in shares.items() if move.kind != MoveKind.RAISE}
    if not stays and turn.round == 1 and not turn.drawing and turn.own_options.call:
        return {FOLD: 1}
    steered = shares.copy()
    folds = steered.pop(FOLD, 0)
    # A fold becomes a call, or pots would be reraised far more often than real ones. But no limp.
    if CHECK_OR_CALL in steered and (turn.round > 1 or turn.own_options.bet > turn.rules.big_blind):
        steered[CHECK_OR_CALL] += folds
    if kind not in (*_FIRST_ROUND, *_DRAWS):
        all_in = turn.stacks[turn.own_seat] + turn.bets[turn.own_seat]
        steered.pop(Move(MoveKind.RAISE, all_in), None)
    return steered


# The turn and the hand


def _spots(
    steps: list[Step], wanted: SpotFilter, kind: SpotKind, random: Random, *, is_lenient: bool
) -> Iterator[View]:
    """Real decisions at one turn of a line, the more real ones sooner."""
    seats = wanted.seats_for(kind)
    steps = [step for step in steps if _may_ask(step.guide, wanted, kind, seats)]
    random.shuffle(steps)
    least = _NEARLY_REAL if wanted.leak or is_lenient else REAL
    for guide, past in steps:
        realness = _realness(guide, kind, least, is_lenient=is_lenient)
        if realness.any():
            stories = [story for story in fitting_hands(past, random) if realness[story.row]]
            break
    else:
        return
    if not stories:
        return
    rows = [story.row for story in stories]
    weights, answers = realness[rows], _temptation(guide).answers[rows]
    weights /= np.bincount(answers, weights)[answers]  # so that no answer is the likely one
    for story in dict.fromkeys(random.choices(stories, weights.tolist(), k=_HANDS_TRIED)):
        if topic_of(replace(guide.turn, hand=story.hand)) == kind:
            yield story.told_in(guide.turn)


def _may_ask(guide: Guidance, wanted: SpotFilter, kind: SpotKind, seats: list[int]) -> bool:
    """Whether a turn fits, whatever the hand."""
    turn = guide.turn
    if turn.seat not in seats or wanted.in_pot not in (None, sum(turn.live)) or guide.is_rare_line:
        return False
    if turn.drawing:
        return kind in _DRAWS
    found = spot_kind(turn, guide.outlook)
    if found != ("unseen-bet" if kind in ("value", "bluffing") else kind):
        return False
    deeds = [deed_of(turn, found, move) for move in guide.outlook.moves]
    return wanted.pattern is None or wanted.pattern.deed in deeds


def _realness(guide: Guidance, kind: SpotKind, least: float, *, is_lenient: bool) -> Floats:
    """By strength: the chance to err, or 0 unless it is `least` or more and the hand fits the kind.

    It is all 0 if too little of the range is left for a sample of hands to find.
    """
    temptation = _temptation(guide)
    fits = temptation.chance_to_err >= least
    fits[:_FIVES] = False
    if kind == "breaking":
        fits &= SIZES == HAND_SIZE
    elif kind in ("value", "bluffing"):
        fits &= np.equal(favourites(guide.turn, guide.outlook), kind == "value")
    elif kind in _DRAWS:
        fits &= (SIZES < HAND_SIZE) & ((_snows(temptation) >= REAL) == (kind == "snowing"))
    if temptation.held @ fits >= _FEWEST_REAL:  # only then, since this needs the values
        fits &= temptation.least_loss > (0 if is_lenient else _LEAST_LOSS[guide.strategy])
    return np.asarray(temptation.chance_to_err * fits * (temptation.held @ fits >= _FEWEST_REAL))


def _snows(temptation: Temptation) -> Floats:
    """By strength: how often it stands pat, or hands like it do, whichever is more."""
    outlook = temptation.guide.outlook
    pat = outlook.moves.index(_STAND_PAT)
    return np.maximum(outlook.mix[:, pat], temptation.rough_mix[:, pat])


def _is_trap(view: View, deed: Deed) -> bool:
    """Whether a deed is wrong here."""
    guide = _guide(view)
    is_wrong = _temptation(guide).is_wrong[evaluate(view.hand).place - 1]
    kind = spot_kind(view, guide.outlook)
    rights = [move for move, wrong in zip(guide.outlook.moves, is_wrong, strict=True) if not wrong]
    return all(deed_of(view, kind, move) != deed for move in rights)
