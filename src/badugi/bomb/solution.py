"""From the four face-up cards to the answer, or to what is wrong with them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from badugi.bomb.spoken_cards import hear, mistaken_for
from badugi.bomb.tables import FACE_UP, USUAL_RULE_SEED, Line, lines
from badugi.cards import Cards, CardsLike, format_cards
from badugi.errors import CardError
from badugi.ranking import Strength
from badugi.words.hands import why_better

Side = Literal["left", "right"]
Answer = Literal["left", "right", "either"]
SIDES: tuple[Side, Side] = ("left", "right")


@dataclass(frozen=True, slots=True)
class Solution:
    """A round's two hands, face up."""

    left: Line
    right: Line
    rule_seed: int

    @property
    def answer(self) -> Answer:
        """The side to choose. On a tie it is "either"."""
        return stronger(self.left.strength, self.right.strength)

    @property
    def reason(self) -> str:
        """Why that is the answer, as a sentence."""
        return explain(self.left.strength, self.right.strength)

    @property
    def hands(self) -> dict[Side, Line]:
        return {"left": self.left, "right": self.right}


def stronger(left: Strength, right: Strength) -> Answer:
    if left == right:
        return "either"
    return "left" if left > right else "right"


def explain(left: Strength, right: Strength) -> str:
    """Which hand wins and why, as a sentence."""
    answer = stronger(left, right)
    outcome = "The hands tie" if answer == "either" else f"The {answer} hand wins"
    weak, strong = sorted((left, right))
    return f"{outcome}: {why_better(strong, weak)}."


def solve(left: CardsLike, right: CardsLike, *, rule_seed: int = USUAL_RULE_SEED) -> Solution:
    """Solve the module from each hand's two face-up cards, in the order shown.

    Cards that the module could not be showing raise a `CardError` with the likely cause.
    """
    known = lines(rule_seed)
    pairs = {"left": hear(left), "right": hear(right)}
    for side, pair in pairs.items():
        if len(pair) != FACE_UP:
            given = f": {format_cards(pair)}" if pair else ""
            raise CardError(f"the {side} hand shows 2 cards, not {len(pair)}{given}")
    shown = pairs["left"] + pairs["right"]
    for card in shown:
        if shown.count(card) > 1:
            raise CardError(
                f"{card} is given twice, but the module never repeats a card. "
                "One of the two was probably misheard"
            )
    for side, pair in pairs.items():
        if pair not in known:
            alike = " or ".join(map(format_cards, _near_misses(pair, known)))
            hint = f" ({alike} would fit)" if alike else ""
            raise CardError(
                f"the {side} hand's {pair[0]} and {pair[1]} are nowhere neighbours in the table of "
                f"rule seed {rule_seed}. Was a card misheard{hint}, "
                "or has the bomb another rule seed?"
            )
    first, second = known[pairs["left"]], known[pairs["right"]]
    if shared := [str(card) for card in first.cards if card in second.cards]:
        raise CardError(
            f"with rule seed {rule_seed} the hands, {format_cards(first.cards)} and "
            f"{format_cards(second.cards)}, would share {' and '.join(shared)}, which never "
            "happens. Was a card misheard or a pair reversed, or has the bomb another rule seed?"
        )
    return Solution(first, second, rule_seed)


def _near_misses(pair: Cards, known: Mapping[Cards, Line]) -> list[Cards]:
    """The real pairs that are one easy mistake away."""
    first, second = pair
    guesses = [(other, second) for other in mistaken_for(first)]
    guesses += [(first, other) for other in mistaken_for(second)]
    return [guess for guess in guesses if guess in known]
