"""Finding the rules that a history was played by, which it never states, for both readers."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from badugi.errors import BadugiError
from badugi.game.events import Acted
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import PLAYERS, Customs, Rules, check_players
from badugi.history.record import Record
from badugi.history.skips import SkipError


def play_by_any(
    rules: Rules,
    customs: Iterable[Customs],
    begin: Callable[[Rules], RecordedDeal],
    play: Callable[[RecordedDeal], Record],
) -> Record:
    """The record under the first customs that fit all of it, the result included.

    If none does, raises the refusal of those that got furthest.
    """
    refusals = []
    for each in customs:
        deal = begin(rules if each is rules.customs else replace(rules, customs=each))
        try:
            return play(deal)
        except BadugiError as error:
            refusals.append((sum(isinstance(event, Acted) for event in deal.events), error))
    _, furthest = max(refusals, key=lambda refusal: refusal[0])
    raise furthest


def with_cap_for(rules: Rules, raises: Iterable[tuple[int, int]]) -> Rules:
    """With a cap that allows these raises: each one's round, and what it goes to.

    Rooms allow a fifth bet, or any number heads-up or at the end of a tournament.
    """
    cap = rules.cap
    if rules.limit == "fixed":
        for round, to in raises:
            bet = rules.min_bet(round)
            cap = max(cap, (to + bet - 1) // bet)  # rounded up
    return rules if cap == rules.cap else replace(rules, cap=cap)


def check_seats(players: int) -> None:
    """A larger table than ours breaks no rule, but we cannot play it."""
    try:
        check_players(players)
    except BadugiError as error:
        raise SkipError("unsupported" if players > PLAYERS[-1] else "illegal", str(error)) from None
