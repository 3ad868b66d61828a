"""Draw odds, equity and discards, for hands and ranges. `docs/odds.md` describes the method."""

from typing import TYPE_CHECKING

from badugi._lazy import loaded_on_use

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

if TYPE_CHECKING:
    from badugi.odds.discard_choices import Choice, discards
    from badugi.odds.draw_chances import DrawOdds, draw_odds
    from badugi.odds.equities import equity
    from badugi.odds.showdowns import Equities
    from badugi.odds.starting import StartingHand, starting_hands
else:
    __getattr__, __dir__ = loaded_on_use(
        __name__,
        Choice="discard_choices",
        discards="discard_choices",
        DrawOdds="draw_chances",
        draw_odds="draw_chances",
        equity="equities",
        Equities="showdowns",
        StartingHand="starting",
        starting_hands="starting",
    )
