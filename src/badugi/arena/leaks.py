"""How a bot is being beaten: where the chips go, and who plays otherwise than `master` would."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from badugi.bots.playing import Bot, take_turn, tell_result
from badugi.game.deal import Deal
from badugi.game.events import Started
from badugi.game.moves import Move, MoveKind, move_of
from badugi.game.view import View
from badugi.master.policy import shipped_policy
from badugi.ranking import evaluate

Act = Literal["fold", "raise", "bet", "pat"]
"""Folding to a bet or raising it; betting when nobody has; and standing pat."""
Ending = Literal["bot folds", "probe folds", "showdown"]
ENDINGS: tuple[Ending, ...] = ("bot folds", "probe folds", "showdown")
_SURE = 3.5  # standard errors: some thirty tendencies are looked at, and none should be luck
_PLAIN = 0.05  # the least gap that is worth a word


@dataclass(frozen=True)
class Tendency:
    """How often a player did something in one round, of the times that it could."""

    act: Act
    round: int
    chances: int
    share: float
    masters_share: float
    """How often `master` would have, at the same turns with the same cards."""
    stands_out: bool
    """Whether the gap is large, and more than luck."""


@dataclass(frozen=True)
class Study:
    """Some deals with real cards. Tendencies come with the most excess actions first."""

    deals: int
    winnings: dict[Ending, float]
    """The challenger's, in mbb a deal over all the deals, by how they ended for it."""
    bot: list[Tendency]
    challenger: list[Tendency]


class _Tally:
    def __init__(self) -> None:
        self._turns: dict[tuple[Act, int], list[tuple[bool, float]]] = defaultdict(list)

    def note(self, view: View, made: Move) -> None:
        outlook = shipped_policy().read(view)
        assert outlook is not None
        mix = outlook.mix[evaluate(view.hand).place - 1]
        for act, counts in _acts_at(view).items():
            chance = sum(it for move, it in zip(outlook.moves, mix, strict=True) if counts(move))
            self._turns[act, view.round].append((counts(made), float(chance)))

    def tendencies(self) -> list[Tendency]:
        found = []
        for (act, round), turns in self._turns.items():
            did, would = (sum(column) for column in zip(*turns, strict=True))
            variance = 1 + sum(chance * (1 - chance) for _, chance in turns)
            stands_out = abs(did - would) > max(_SURE * variance**0.5, _PLAIN * len(turns))
            count = len(turns)
            found.append(Tendency(act, round, count, did / count, would / count, stands_out))
        return sorted(found, key=lambda it: -abs(it.share - it.masters_share) * it.chances)


def _acts_at(view: View) -> dict[Act, Callable[[Move], bool]]:
    """The acts that the actor could make, and the moves that count as each."""
    options = view.own_options
    if options.drawing:
        return {"pat": lambda move: move.amount == 0}
    acts: dict[Act, Callable[[Move], bool]] = {}
    if options.call:
        acts["fold"] = lambda move: move.kind == MoveKind.FOLD
    if options.raise_to:
        acts["raise" if options.call else "bet"] = lambda move: move.kind == MoveKind.RAISE
    return acts


def study(
    challenger: Bot,
    bots: Sequence[Bot],
    started: Started,
    deals: int,
    seed: int,
    progress: Callable[[float], object] = lambda share: None,
) -> Study:
    """Play the challenger from each seat in turn, among copies of a bot. Raises `BotError`."""
    random, ours, theirs = Random(seed), _Tally(), _Tally()
    chips: Counter[Ending] = Counter()
    for number in range(deals):
        seat, clockwise = number % len(started.stacks), [challenger, *bots]
        seated = clockwise[-seat:] + clockwise[:-seat]
        deal = Deal(started.rules, started.stacks, seed=random.getrandbits(64))
        while deal.actor is not None:
            view = deal.view(deal.actor)
            made = move_of(take_turn(deal, seated[deal.actor]))
            if view.live[seat]:  # what comes after the challenger's fold wins it nothing
                (ours if view.seat == seat else theirs).note(view, made)
        for each, bot in enumerate(seated):
            tell_result(deal, each, bot)
        chips[_ending(deal.view(seat))] += deal.payoffs[seat]
        progress((number + 1) / deals)
    winnings = {it: 1000 * chips[it] / (deals * started.rules.big_blind) for it in ENDINGS}
    return Study(deals, winnings, theirs.tendencies(), ours.tendencies())


def _ending(view: View) -> Ending:
    if not view.live[view.own_seat]:
        return "probe folds"
    return "showdown" if sum(view.live) > 1 else "bot folds"
