"""A stored deal in a few words, and its chips as money."""

from badugi.history.record import Record
from badugi.words.games import LIMIT_NAMES
from badugi.words.money import CURRENCY_SYMBOLS, money


def worth(record: Record, chips: int) -> str:
    return money(chips * record.chip, record.currency)


def game_name(record: Record) -> str:
    """The same for every level of a tournament."""
    rules = record.rules
    limit = LIMIT_NAMES[rules.limit]
    if record.tournament:
        return f"{limit} tournament"
    code = "" if record.currency in CURRENCY_SYMBOLS else record.currency
    blinds = f"{worth(record, rules.small_blind)}/{worth(record, rules.big_blind)}"
    return f"{limit}, blinds {blinds} {code}".strip()
