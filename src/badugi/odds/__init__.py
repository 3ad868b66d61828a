"""Draw odds, equity and discards, for hands and ranges. `docs/odds.md` describes the method."""

from badugi.odds.discard_choices import Choice, discards
from badugi.odds.draw_chances import DrawOdds, draw_odds
from badugi.odds.equities import equity
from badugi.odds.showdowns import Equities
from badugi.odds.starting import StartingHand, starting_hands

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
