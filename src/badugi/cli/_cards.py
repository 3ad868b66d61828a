"""Cards typed with spaces and no quotes, which the shell hands over as a word each."""

from collections.abc import Iterable

from badugi.cards import DECK, HAND_SIZE, as_cards
from badugi.errors import CardError

_MOST_CARDS = {"--dead": len(DECK), "--vs": HAND_SIZE, "--hand": HAND_SIZE}


def as_hands(words: Iterable[str]) -> list[str]:
    """Join single cards into hands of up to four. A "vs" between hands is dropped."""
    hands: list[list[str]] = []
    is_open = False
    for word in words:
        if is_open and _is_one_card(word):
            hands[-1].append(word)
        elif word.lower() not in ("v", "vs", ","):
            hands.append([word])
        is_open = _is_one_card(word) and len(hands[-1]) < HAND_SIZE
    return [" ".join(hand) for hand in hands]


def join_option_values(arguments: Iterable[str]) -> list[str]:
    """In `--dead 4c 5c` both cards belong to the option, though it takes a single word."""
    joined: list[str] = []
    room = 0
    for word in arguments:
        if room and _is_one_card(word):
            joined[-1] += f" {word}"
            room -= 1
        else:
            begins = joined and joined[-1] in _MOST_CARDS and _is_one_card(word)
            room = _MOST_CARDS[joined[-1]] - 1 if begins else 0
            joined.append(word)
    return joined


def _is_one_card(word: str) -> bool:
    try:
        return len(as_cards(word)) == 1
    except CardError:
        return False
