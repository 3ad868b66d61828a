"""The look of every command: its console, and four-colour cards."""

from collections.abc import Container, Iterable

from rich.console import Console
from rich.text import Text

from badugi.cards import RANKS, SUIT_SYMBOLS, Card

WIDTH = 80
"""The columns that every drawing fits."""
SUIT_STYLES = ("green", "bright_blue", "bright_red", "default")


def make_console(*, stderr: bool = False) -> Console:
    """A console that prints users' text as it is, never as markup."""
    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def has_unicode(console: Console) -> bool:
    return console.encoding.startswith("utf")


def card_text(console: Console, card: Card) -> Text:
    face = RANKS[card.rank] + SUIT_SYMBOLS[card.suit] if has_unicode(console) else str(card)
    return Text.assemble((face, f"bold {SUIT_STYLES[card.suit]}"))


def cards_text(
    console: Console, cards: Iterable[Card], plays: Container[Card] | None = None
) -> Text:
    """Cards in a row. Given `plays`, the others are dim and in brackets, which needs no colour."""
    texts = []
    for card in cards:
        text = card_text(console, card)
        if plays is not None and card not in plays:
            text = Text.assemble("(", text, ")", style="dim")
        texts.append(text)
    return Text(" ").join(texts)


def printable(text: str) -> str:
    """The text with "?" for each control character, so that it cannot move the cursor."""
    return "".join(char if char.isprintable() else "?" for char in text)
