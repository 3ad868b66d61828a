"""What happened in a deal, and what a player may do, in the same words on every screen."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from badugi.cards import Cards, format_cards
from badugi.game.actions import Action, Draw, Options, Raise
from badugi.game.events import (
    Called,
    Checked,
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
from badugi.game.view import View
from badugi.ranking import Strength, evaluate
from badugi.words.grammar import listed
from badugi.words.hands import beats, why_better
from badugi.words.money import Worth, in_chips

YOU = "You"
"""A player of this name is spoken to: "You call"."""
_POSTS = {
    "ante": "the ante",
    "small": "the small blind",
    "big": "the big blind",
    "live": "a live blind",
    "dead": "a dead blind",
}


class Deed(NamedTuple):
    """What one player did. The cards stand apart, so that a page can draw them."""

    verb: str
    """As said to "You": fold, check, call, bet, raise, draw, stand, post, take, show or muck."""
    detail: str = ""
    cards: Cards = ()
    """Those taken in a draw, shown or mucked, as far as they are known."""
    thrown: Cards = ()

    def phrase(self, who: str = "") -> str:
        """With no subject and no cards: "raises to 10, all-in"."""
        return f"{_verb(who, self.verb)} {self.detail}".rstrip()


def deed(event: Event | Post, worth: Worth = in_chips) -> Deed | None:
    """None for the dealing, which needs no words, and for a win, which `verdicts` tells of."""
    all_in = ", all-in" if getattr(event, "all_in", False) else ""
    match event:
        case Post():
            return Deed("post", f"{_POSTS[event.kind]}, {worth(event.chips)}")
        case Folded():
            return Deed("fold")
        case Checked():
            return Deed("check")
        case Called():
            return Deed("call", worth(event.chips) + all_in)
        case Raised() if event.is_bet:
            return Deed("bet", worth(event.to) + all_in)
        case Raised():
            return Deed("raise", f"to {worth(event.to)}{all_in}")
        case Drew() if event.count:
            return Deed("draw", str(event.count), event.received, event.discarded)
        case Drew():
            return Deed("stand", "pat")
        case Returned():
            return Deed("take", f"back {worth(event.chips)}, uncalled")
        case Showed():
            return Deed("show", cards=event.cards)
        case Mucked():
            return Deed("muck", cards=event.cards)
        case _:
            return None


def narrate(event: Event | Post, names: Sequence[str], worth: Worth = in_chips) -> list[str]:
    """An event as lines of a log, cards and all."""
    if isinstance(event, Started):
        antes = [f"Everyone antes {worth(event.rules.ante)}"] if event.rules.ante else []
        blinds = [post for post in event.posts if post.kind != "ante"]
        return antes + [line for post in blinds for line in narrate(post, names, worth)]
    done = deed(event, worth)
    if done is None:
        return []
    name = names[event.seat]  # type: ignore[union-attr]  # every deed is some seat's
    line = f"{name} {done.phrase(name)}"
    if isinstance(event, Drew):
        if done.cards and done.thrown:
            line += f": {format_cards(done.cards)} for {format_cards(done.thrown)}"
        if event.reshuffled:
            return ["The discards are shuffled back into the deck", line]
    elif done.cards:
        line += f" {format_cards(done.cards)}"
        if isinstance(event, Showed):
            line += f", {evaluate(done.cards)}"
    return [line]


def caption(event: Event) -> str:
    """A bet or a draw in a word or two, to stand beside the player: "Raise", "Drew 2"."""
    if isinstance(event, Drew):
        return f"Drew {event.count}" if event.count else "Pat"
    done = deed(event)
    return done.verb.capitalize() if done else ""


def action_verb(options: Options, action: Action) -> str:
    """fold, check, call, bet, raise, pat or draw."""
    if isinstance(action, Draw) and not action.cards:
        return "pat"
    return "bet" if isinstance(action, Raise) and options.is_bet else action.tag


def raise_label(options: Options) -> str:
    """What goes before the amount on a button: "Bet" or "Raise to"."""
    return "Bet" if options.is_bet else "Raise to"


def verdicts(view: View, names: Sequence[str], worth: Worth = in_chips) -> list[str]:
    """Who won each pot of an ended deal, and why. Pots with the same winners go together."""
    showdown: dict[int, Strength] = {}
    for event in view.events:
        if isinstance(event, Won):
            break  # a hand shown afterwards decided nothing
        if isinstance(event, Showed):
            showdown[event.seat] = evaluate(event.cards)

    def winners_of(number: int) -> list[int]:
        return [won.seat for won in view.wins if won.pot == number]

    sentences, pots = [], view.pots
    for winners, run in groupby(range(len(pots)), winners_of):
        numbers = list(run)
        pot, chips = pots[numbers[0]], sum(pots[number].chips for number in numbers)
        who = listed([names[seat] for seat in winners])
        verb = "split" if len(winners) > 1 else _verb(who, "win")
        prize = f"{who} {verb} {_pots_name(numbers, len(pots))} of {worth(chips)}"
        best = showdown.get(winners[0])
        beaten = [showdown[seat] for seat in pot.seats if seat in showdown and seat not in winners]
        if best is None and pot.seats[1:]:  # a record may pay a hand that it does not know
            sentences.append(f"{prize} at the showdown.")
        elif best is None:
            sentences.append(f"{prize}: everyone else folded.")
        elif len(winners) > 1:
            sentences.append(f"{prize} with {best}: {why_better(best, best)}.")
        elif beaten:
            sentences.append(f"{prize}. {beats(best, max(beaten))}")
        else:
            sentences.append(f"{prize} with {best}.")
    return sentences


def _pots_name(numbers: Sequence[int], in_all: int) -> str:
    if len(numbers) == in_all:
        return "the pot"
    if numbers[0] == 0:
        return "the main and side pots" if numbers[1:] else "the main pot"
    return "side pots" if numbers[1:] else "the side pot" if in_all == 2 else "a side pot"


def _verb(name: str, verb: str) -> str:
    return verb if name == YOU else verb + "s"
