"""Places and levels, written out."""

from badugi.game.rules import ROUNDS, Rules

_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def ordinal(place: int) -> str:
    """For example "1st", "12th" or "23rd"."""
    is_teen = place % 100 // 10 == 1
    return f"{place}{'th' if is_teen else _ORDINAL_ENDINGS.get(place % 10, 'th')}"


def stakes_name(rules: Rules) -> str:
    """What a level is called: its bets in fixed limit, and else its blinds. "100/200, ante 10"."""
    small, big = rules.small_blind, rules.big_blind
    if rules.limit == "fixed":
        small, big = rules.min_bet(1), rules.min_bet(ROUNDS)
    ante = f", ante {rules.ante:,}" if rules.ante else ""
    return f"{small:,}/{big:,}{ante}"
