"""Badugi: cards, ranking and the referee. `docs/library.md` describes what is public."""

from typing import TYPE_CHECKING

from badugi._lazy import loaded_on_use
from badugi.cards import Card, parse_cards
from badugi.errors import BadugiError, CardError, IllegalAction, RulesError
from badugi.game.actions import Action, Call, Check, Draw, Fold, Options, Raise
from badugi.game.deal import Deal
from badugi.game.events import (
    Called,
    Checked,
    Dealt,
    Drew,
    Event,
    Folded,
    Mucked,
    Post,
    Raised,
    Returned,
    Showed,
    Started,
    Won,
)
from badugi.game.replaying import RecordedDeal, replay, resume
from badugi.game.rules import Rules
from badugi.game.table import Table
from badugi.game.view import View
from badugi.hands.discards import usual_discard
from badugi.ranking import Strength, evaluate, playing_cards

__version__ = "0.1.0"
__all__ = [
    "Action", "BadugiError", "Call", "Called", "Card", "CardError", "Check", "Checked", "Deal",
    "Dealt", "Draw", "Drew", "Event", "Fold", "Folded", "IllegalAction", "Mucked", "Options",
    "Post", "Raise", "Raised", "RecordedDeal", "Returned", "Rules", "RulesError", "Showed",
    "Started", "Strength", "Table", "View", "Won", "evaluate", "parse_cards", "places",
    "playing_cards", "replay", "resume", "usual_discard",
]  # fmt: skip

if TYPE_CHECKING:
    from badugi.hands.places import places
else:
    __getattr__, __dir__ = loaded_on_use(__name__, places="hands.places")
