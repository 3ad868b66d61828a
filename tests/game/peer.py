"""PokerKit, set to our rules, as a second opinion."""

import pokerkit
from pokerkit import Automation, BettingStructure

_AUTOMATIONS = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
    Automation.RUNOUT_COUNT_SELECTION,
)
_STRUCTURES = {
    "fixed": BettingStructure.FIXED_LIMIT,
    "pot": BettingStructure.POT_LIMIT,
    "none": BettingStructure.NO_LIMIT,
}


def pokerkit_game(rules, *, deals_itself=False):
    """Call the result with the stacks and their number to start a deal."""
    dealing = (Automation.CARD_BURNING, Automation.HOLE_DEALING) if deals_itself else ()
    blinds = (rules.small_blind, rules.big_blind)
    game = pokerkit.FixedLimitBadugi(
        _AUTOMATIONS + dealing, True, rules.ante, blinds, rules.min_bet(1), rules.min_bet(4)
    )
    game.betting_structure = _STRUCTURES[rules.limit]
    # It does not count the big blind as a bet, and burns cards.
    caps = [rules.cap - 1] + [rules.cap] * 3 if rules.limit == "fixed" else [None] * 4
    game.streets = tuple(
        pokerkit.Street(
            False,
            street.hole_dealing_statuses,
            0,
            street.draw_status,
            street.opening,
            street.min_completion_betting_or_raising_amount,
            cap,
        )
        for street, cap in zip(game.streets, caps, strict=True)
    )
    return game
