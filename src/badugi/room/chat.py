"""A table's chat."""

from typing_extensions import TypedDict


class ChatLine(TypedDict):
    number: int
    name: str | None
    """None for the table's own notices."""
    text: str
