"""Spots for the trainer. Bots play until one comes up, so its history fits its cards."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from badugi.bots import load
from badugi.bots.expert.hand_kinds import KINDS
from badugi.bots.expert.policy import experts_outlook
from badugi.bots.expert.range_reading import read
from badugi.cards import HAND_SIZE, RANKS
from badugi.game.deal import Deal
from badugi.game.moves import MoveKind
from badugi.game.rules import ROUNDS, Limit, Rules
from badugi.game.view import View
from badugi.ranking import evaluate

_STACK = 200


def _opening(view: View) -> float:
    """Hands that are always folded teach little, so they come up less."""
    if view.round > 1 or view.drawing:
        return 0
    folding = experts_outlook(view).chances(MoveKind.FOLD)[evaluate(view.hand).place - 1]
    return 0.06 if folding > 0.99 else 0.3


def _drawing(view: View) -> float:
    """The question is whether a middling card is worth keeping."""
    strength = evaluate(view.hand)
    if not view.drawing or strength.size == HAND_SIZE:
        return 0
    return 0.3 if strength.ranks[0] >= RANKS.index("7") else 0.01


def _breaking(view: View) -> float:
    """A badugi that would win nearly as often, or more, if it threw its top card."""
    if not view.drawing or evaluate(view.hand).size < HAND_SIZE:
        return 0
    pat, broken, *_ = read(view).situation.equity_by_draw[:, KINDS.of(view.hand)]
    return 1 if broken > 0.75 * pat else 0.01


def _last_round(view: View) -> float:
    if view.round < ROUNDS:
        return 0
    return 0.5 if any(view.bets) else 0.2


TOPICS: dict[str, Callable[[View], float]] = {
    "opening": _opening,
    "drawing": _drawing,
    "breaking": _breaking,
    "last": _last_round,
}
"""For each topic, the chance that a turn is taken as its spot."""


@lru_cache(64)
def drill(topic: str, players: int, limit: Limit, seed: int) -> View:
    """A turn that fits the topic, as its player sees it. The same arguments give the same one."""
    random = Random(f"{topic}/{seed}")
    bot = load("solver", random.getrandbits(32))
    while True:
        deal = Deal(Rules(limit=limit), [_STACK] * players, seed=random.getrandbits(64))
        while deal.actor is not None:
            view = deal.view(deal.actor)
            if random.random() < TOPICS[topic](view):
                return view
            deal.apply(bot.act(view))
