"""Chips and money, written out."""

from collections.abc import Callable
from decimal import Decimal

CURRENCY_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}
CURRENCIES_BY_SYMBOL = {symbol: code for code, symbol in CURRENCY_SYMBOLS.items()}

Worth = Callable[[int], str]
"""Writes a number of chips as what they are worth: `in_chips`, or one made by `in_money`."""


def in_chips(chips: int) -> str:
    return f"{chips:,}"


def in_money(chip: Decimal, currency: str = "") -> Worth:
    """For a game in which one chip is worth `chip`."""
    return lambda chips: money(chips * chip, currency)


def money(amount: Decimal, currency: str = "") -> str:
    """For example "$0.50", "$2", or "1,500" for a currency that has no symbol here."""
    decimals = -int(amount.normalize().as_tuple().exponent)
    decimals = max(decimals, 2) if decimals > 0 else 0
    return f"{CURRENCY_SYMBOLS.get(currency, '')}{amount:,.{decimals}f}"


def signed(amount: Decimal, currency: str = "") -> str:
    """A gain or a loss, with a plus or a true minus sign unless it is zero."""
    sign = "+" if amount > 0 else "−" if amount < 0 else ""
    return sign + money(abs(amount), currency)
