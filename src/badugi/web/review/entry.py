"""A deal that is being entered, as its page shows it."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from badugi.game.actions import Options
from badugi.game.deal import Phase
from badugi.history.entry import DealEntry, EnteredDeal
from badugi.history.hindsight import moment_of
from badugi.history.record import Record
from badugi.room.scene import Scene
from badugi.web.review.replay import MoveLine, move_lines, picture
from badugi.words.hands import card_texts
from badugi.words.narrator import raise_label, verdicts

Question = Literal["bet", "draw", "show", "nothing"]
_ASKS: dict[Phase, Question] = {
    "betting": "bet",
    "drawing": "draw",
    "showdown": "show",
    "over": "nothing",
}


class EntryRaise(TypedDict):
    verb: str
    only: str | Literal[False]
    """The amount written out, if there is no choice of it."""
    least: str
    most: str
    step: str
    """These three are plain decimals, for a number field."""


EntryState = TypedDict(
    "EntryState",
    {
        "scene": Scene,
        "moves": list[MoveLine],
        "seen": list[str],  # the cards that cannot come again
        "verdicts": list[str],
        "asks": Question,
        "call": NotRequired[str | Literal[0]],
        "raise": NotRequired[EntryRaise],
    },
)


def entry_record(entry: DealEntry) -> Record:
    """A job for the runner. Raises `BadugiError` unless the deal is over."""
    return EnteredDeal(entry).record()


def entry_state(entry: DealEntry) -> EntryState:
    """A job for the runner: the table, the moves so far, and what the next step may be."""
    entered = EnteredDeal(entry)
    deal, names, worth = entered.deal, entered.names, entered.worth
    now = moment_of(deal)
    held = [card for hand in now.hands for card in hand]
    state: EntryState = {
        "scene": picture(now, names, worth),
        "moves": move_lines(deal.events, worth, entered.unseen_winners),
        "seen": card_texts([*deal.view(entered.seat).discards, *held]),
        "verdicts": verdicts(now.view, names, worth) if deal.over else [],
        "asks": _ASKS[deal.phase],
    }
    if deal.phase == "betting" and (options := deal.options):
        state["call"] = worth(options.call) if options.call else 0
        if options.raise_to:
            state["raise"] = _raise_offer(options, entered)
    return state


def _raise_offer(options: Options, entered: EnteredDeal) -> EntryRaise:
    least, most = options.raise_to[0], options.raise_to[-1]
    return {
        "verb": raise_label(options),
        "only": entered.worth(least) if least == most else False,
        "least": str(least * entered.chip),
        "most": str(most * entered.chip),
        "step": str(entered.chip),
    }
