"""A stored deal in a few words, and its chips as money."""

from decimal import Decimal

from badugi import words
from badugi.history.record import Record
from badugi.history.stars_text import SYMBOLS


def money(amount: Decimal, currency: str) -> str:
    """For example "$0.50", "$2", or "1,500" for chips."""
    places = -int(amount.normalize().as_tuple().exponent)
    return f"{SYMBOLS.get(currency, '')}{amount:,.{max(places, 2) if places > 0 else 0}f}"


def signed(amount: Decimal, currency: str) -> str:
    return ("+" if amount > 0 else "−" if amount else "") + money(abs(amount), currency)


def worth(record: Record, chips: int) -> str:
    return money(chips * record.chip, record.currency)


def game_name(record: Record) -> str:
    """The same for every level of a tournament."""
    rules = record.rules
    limit = words.LIMIT_NAMES[rules.limit]
    if record.tournament:
        return f"{limit} tournament"
    code = "" if record.currency in SYMBOLS else record.currency
    blinds = f"{worth(record, rules.small_blind)}/{worth(record, rules.big_blind)}"
    return f"{limit}, blinds {blinds} {code}".strip()
