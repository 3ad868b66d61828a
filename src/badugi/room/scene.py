"""A view as data to draw, with every name and sum worked out: a page knows no rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from badugi.cards import Cards, format_cards
from badugi.game.actions import share_of
from badugi.game.events import Called, Checked, Drew, Raised, Showed
from badugi.game.view import View
from badugi.hands.discards import usual_discard
from badugi.words.games import DRAW_NAMES, draws_so_far, stage
from badugi.words.hands import NamedHand, card_texts, named_hand
from badugi.words.narrator import YOU, caption, deed, narrate, raise_label, verdicts

Amount = int | str
"""Chips. The review pages have money in their place, written out."""
_POT_RAISES = {"½ pot": 0.5, "¾ pot": 0.75, "Pot": 1}
_usual_discard = lru_cache(4096)(usual_discard)  # asked again at each action of a draw


class SceneSeat(TypedDict):
    name: str
    stack: Amount
    bet: Amount
    live: bool
    drawn: Sequence[int]
    """How many cards it took on each draw so far."""
    draws: str
    """The same in words."""
    said: NotRequired[str]
    hand: NotRequired[NamedHand]
    won: NotRequired[Amount]


class Scene(TypedDict):
    """What everyone at the table can see."""

    stage: str
    round: int
    drawing: bool
    actor: int | None
    pot: Amount
    pots: Sequence[Amount]
    seats: list[SceneSeat]


class RaisePreset(TypedDict):
    name: str
    to: int


class RaiseOffer(TypedDict):
    verb: str
    least: int
    most: int
    presets: list[RaisePreset]


BettingOffer = TypedDict("BettingOffer", {"call": int, "raise": RaiseOffer | None})


class OwnSeat(TypedDict):
    """What only one seat can see."""

    seat: int
    hand: NamedHand
    discards: list[str]
    usual: NotRequired[list[str]]
    """During a draw: the usual discard."""
    options: NotRequired[BettingOffer]
    """On its turn to bet."""


class LogLine(TypedDict):
    kind: Literal["heading", "action", "result"]
    text: str
    event: NotRequired[str]
    """On an action's line, the type of its event. The antes and blinds are of the `start`."""
    pieces: NotRequired[list[str | list[str]]]
    """If the text names cards, the same in pieces, of which the lists are cards."""


def scene(view: View, names: Sequence[str]) -> Scene:
    seats: list[SceneSeat] = [
        {
            "name": name,
            "stack": view.stacks[seat],
            "bet": view.bets[seat],
            "live": view.live[seat],
            "drawn": view.draws[seat],
            "draws": draws_so_far(view.draws[seat]),
        }
        for seat, name in enumerate(names)
    ]
    if view.over:
        for seat, cards in view.shown.items():
            seats[seat]["hand"] = named_hand(cards)
        wins = view.wins
        for seat in {won.seat for won in wins}:
            seats[seat]["won"] = sum(won.chips for won in wins if won.seat == seat)
    else:
        for seat, event in _last_actions(view).items():
            seats[seat]["said"] = caption(event)
    has_side_pots = view.over or not all(view.stacks)
    pots = [pot.chips for pot in view.pots] if has_side_pots else [view.pot - sum(view.bets)]
    return {
        "stage": stage(view),
        "round": view.round,
        "drawing": view.drawing,
        "actor": view.actor,
        "pot": sum(pots) if view.over else view.pot,
        "pots": pots,
        "seats": seats,
    }


def _last_actions(view: View) -> dict[int, Checked | Called | Raised | Drew]:
    """Each seat's latest in the draw that is going on, or in this round and the draw before it."""
    latest_draw = view.round if view.drawing else view.round - 1
    found: dict[int, Checked | Called | Raised | Drew] = {}
    for event in reversed(view.events):
        if isinstance(event, Drew):
            is_recent = event.round == latest_draw
        elif isinstance(event, (Checked, Called, Raised)):
            is_recent = event.round == view.round and not view.drawing
        else:
            continue
        if not is_recent:
            break
        found.setdefault(event.seat, event)
    return found


def own_seat(view: View) -> OwnSeat:
    own: OwnSeat = {
        "seat": view.own_seat,
        "hand": named_hand(view.hand),
        "discards": card_texts(view.discards),
    }
    if view.drawing:
        own["usual"] = card_texts(_usual_discard(view.hand, view.draws_left))
    elif view.options:
        offer = _raise_offer(view) if view.options.raise_to else None
        own["options"] = {"call": view.options.call, "raise": offer}
    return own


def _raise_offer(view: View) -> RaiseOffer:
    seat, options = view.own_seat, view.own_options
    least, most = options.raise_to[0], options.raise_to[-1]
    names = {least: "Min", most: "Max"}  # of two names for one amount, the later is kept
    for name, share in _POT_RAISES.items():
        names[options.bet + share_of(options.pot, share)] = name
    names[view.bets[seat] + view.stacks[seat]] = "All-in"
    return {
        "verb": raise_label(options),
        "least": least,
        "most": most,
        "presets": [{"name": names[to], "to": to} for to in sorted(names) if least <= to <= most],
    }


def log_lines(view: View, names: Sequence[str], start: int = 0) -> list[LogLine]:
    """The lines for the events from `start` on, to a reader who is "You"."""
    names = [YOU if seat == view.seat else name for seat, name in enumerate(names)]
    lines: list[LogLine] = []
    last_win = view.wins[-1] if view.over else None
    for at, event in enumerate(view.events[start:], start):
        if isinstance(event, Drew):
            before = view.events[at - 1]
            if not isinstance(before, Drew) or before.round != event.round:
                lines.append({"kind": "heading", "text": DRAW_NAMES[event.round]})
        for text in narrate(event, names):
            lines.append({"kind": "action", "text": text, "event": event.tag})
        if isinstance(event, (Drew, Showed)) and (done := deed(event)) and done.cards:
            lines[-1]["pieces"] = _pieces(lines[-1]["text"], done.cards, done.thrown)
        if event is last_win:
            for text in verdicts(view, names):
                lines.append({"kind": "result", "text": text})
    return lines


def _pieces(text: str, *runs: Cards) -> list[str | list[str]]:
    """Cut a line at these runs of cards. From its end, since a player may be called "As"."""
    pieces: list[str | list[str]] = []
    for cards in filter(None, reversed(runs)):
        text, _, after = text.rpartition(format_cards(cards))
        pieces = [card_texts(cards), after, *pieces]
    return [piece for piece in (text, *pieces) if piece]
