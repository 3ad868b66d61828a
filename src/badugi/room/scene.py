"""A view as data to draw, with every name and sum worked out: a page knows no rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from badugi import words
from badugi.cards import Cards
from badugi.drawing import usual_discard
from badugi.game.actions import Options
from badugi.game.events import Called, Checked, Drew, Raised
from badugi.game.view import View
from badugi.ranking import best_subset

Data = dict[str, Any]
_usual_discard = lru_cache(4096)(usual_discard)  # asked again at each action of a draw


@lru_cache(4096)
def hand(cards: Cards) -> Data:
    plays, strength = best_subset(cards)
    return {"cards": texts(cards), "plays": texts(plays), "name": strength.name}


def texts(cards: Cards) -> list[str]:
    return [str(card) for card in cards]


def scene(view: View, names: Sequence[str]) -> Data:
    """What everyone at the table can see."""
    seats: list[Data] = [
        {"name": name, "stack": stack, "bet": bet, "live": live, "draws": words.draws_so_far(draws)}
        for name, stack, bet, live, draws in zip(
            names, view.stacks, view.bets, view.live, view.draws, strict=True
        )
    ]
    for seat, said in _last_words(view).items():
        seats[seat]["said"] = said
    if view.over:
        for seat, cards in view.shown.items():
            seats[seat]["hand"] = hand(cards)
        for won in view.wins:
            seats[won.seat]["won"] = seats[won.seat].get("won", 0) + won.chips
    has_side_pots = view.over or not all(view.stacks)
    pots = [pot.chips for pot in view.pots] if has_side_pots else [view.pot - sum(view.bets)]
    return {
        "stage": words.stage(view),
        "round": view.round,
        "drawing": view.drawing,
        "actor": view.actor,
        "pot": sum(pots) if view.over else view.pot,
        "pots": pots,
        "seats": seats,
    }


def _last_words(view: View) -> dict[int, str]:
    """What each seat last did, since the last time that everyone did something else."""
    said: dict[int, str] = {}
    for event in () if view.over else reversed(view.events):
        if isinstance(event, Drew):
            word = f"Drew {event.count}" if event.count else "Pat"
            if event.round + (not view.drawing) < view.round:
                break
        elif isinstance(event, (Checked, Called, Raised)):
            if view.drawing or event.round < view.round:
                break
            word = "Check" if isinstance(event, Checked) else "Call"
            if isinstance(event, Raised):
                word = "Bet" if event.by == event.to else "Raise"
        else:
            continue
        said.setdefault(event.seat, word)
    return said


def own(view: View) -> Data:
    """What only this seat can see."""
    data = {"seat": view.seat, "hand": hand(view.hand), "discards": texts(view.discards)}
    if view.drawing:
        data["usual"] = texts(_usual_discard(view.hand, view.draws_left))
    elif view.options:
        data["options"] = _betting(view, view.options)
    return data


def _betting(view: View, options: Options) -> Data:
    data: Data = {"call": options.call, "raise": None}
    if amounts := options.raise_to:
        bet = view.bets[view.seat or 0] + options.call
        least, most, pot = amounts[0], amounts[-1], view.pot + options.call
        all_in = view.bets[view.seat or 0] + view.stacks[view.seat or 0]
        sizes = {bet + pot // 2: "½ pot", bet + 3 * pot // 4: "¾ pot", bet + pot: "Pot"}
        presets = {least: "Min", most: "Max"} | {to: sizes[to] for to in sizes if to in amounts}
        presets |= {all_in: "All-in"} if all_in in amounts else {}
        data["raise"] = {
            "verb": "Raise to" if bet else "Bet",
            "least": least,
            "most": most,
            "presets": [{"name": presets[to], "to": to} for to in sorted(presets)],
        }
    return data


def log(view: View, names: Sequence[str], start: int = 0) -> list[Data]:
    """The lines for the events from `start` on, to a reader who is "You"."""
    names = ["You" if seat == view.seat else name for seat, name in enumerate(names)]
    lines: list[Data] = []
    last_win = view.wins[-1] if view.over else None
    for at, event in enumerate(view.events[start:], start):
        before = view.events[at - 1]
        if isinstance(event, Drew) and not (
            isinstance(before, Drew) and before.round == event.round
        ):
            lines.append({"kind": "heading", "text": words.DRAW_NAMES[event.round]})
        lines += [{"kind": "action", "text": text} for text in words.narrate(event, names)]
        if event is last_win:
            lines += [{"kind": "result", "text": text} for text in words.verdicts(view, names)]
    return lines
