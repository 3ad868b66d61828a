"""Draw odds, equity and discards, for hands and ranges. `docs/odds.md` describes the method."""

from badugi.odds.chances import DrawOdds, draw_odds
from badugi.odds.choices import Choice, discards
from badugi.odds.equities import equity
from badugi.odds.starting import StartingHand, starting_hands
from badugi.odds.tally import Equities

__all__ = [
    "Choice",
    "DrawOdds",
    "Equities",
    "StartingHand",
    "discards",
    "draw_odds",
    "equity",
    "starting_hands",
]
