"""What a player is offered at the keyboard, and what their answer means."""

import re
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from badugi.cards import Cards, format_cards, parse_cards
from badugi.errors import BadugiError, CardError
from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.view import View
from badugi.hands.discards import usual_discard
from badugi.ranking import evaluate, playing_cards
from badugi.terminal.style import cards_text
from badugi.words.narrator import raise_label

RULES = """\
Badugi in brief

Make the lowest hand of four cards with four different suits and four different
ranks: a badugi. Aces are low, and the best hand is A-2-3-4.

  Of cards that share a suit or a rank, only one plays.
  More cards beat fewer: any badugi beats any three-card hand.
  Between hands of one size the lower top card wins, then the next.

A deal goes bet, draw, bet, draw, bet, draw, bet, showdown. In a draw you may
swap any of your cards, or none: that is standing pat.

On the table, (D) is the button, and [2, 1, pat] is what a player drew.
A card with a dotted edge or in brackets does not play.

  Betting   c check or call   r bet or raise (r 12 raises to 12)
            f fold            a all-in, where the limit allows it
  Drawing   Enter makes the usual discard, and p stands pat.
            Or type what to throw, by number (3 4) or by name (Kd Qs).
  Always    ? these rules     q leave
"""
HELP_WORDS = ("?", "h", "help", "rules")
QUIT_WORDS = ("q", "quit", "exit")
_PAT_WORDS = ("p", "pat", "stand", "stand pat", "0")
_CHECK_WORDS = ("", "k", "x", "check")
_ALL_IN_WORDS = ("a", "all", "allin", "all in", "all-in")
_RAISE = re.compile(r"(?:r|raise|b|bet)?\s*(?:to)?\s*(?P<amount>[0-9][0-9,]{0,30})?")
_CARD_NUMBERS = re.compile(r"[1-4][1-4,\s]*")

Keys = list[tuple[str, Text | str]]
"""What to type, and what it does."""


def offer(console: Console, view: View) -> Text:
    """Two lines for the seat that is to act: its hand, then the legal actions with their keys."""
    hand = cards_text(console, view.hand, playing_cards(view.hand))
    holding = Text.assemble("You hold ", hand, ": ", (evaluate(view.hand).name, "bold"), "\n")
    return holding + menu(_draw_keys(console, view) if view.drawing else _bet_keys(view))


def menu(keys: Keys) -> Text:
    """One line of keys, with those for the rules and for leaving."""
    keys = [*keys, ("?", "rules"), ("q", "quit")]
    return Text("  ").join(Text.assemble((f"[{key}]", "cyan"), " ", what) for key, what in keys)


def understand(answer: str, view: View) -> Action:
    """The action that a line in lower case means, for the seat that is to act.

    Raises `BadugiError`, which says what may be typed, if it means none that is on offer.
    """
    return _read_draw(answer, view) if view.drawing else _read_bet(answer, view)


def _draw_keys(console: Console, view: View) -> Keys:
    if usual := usual_discard(view.hand, view.draws_left):
        throw = Text("throw ") + cards_text(console, usual)
        return [("Enter", throw), ("p", "stand pat"), ("1-4", "choose cards")]
    return [("Enter", "stand pat"), ("1-4", "choose cards")]


def _bet_keys(view: View) -> Keys:
    options = view.own_options
    keys: Keys = [("c", "check")]
    if options.call:
        keys = [("f", "fold"), ("c", f"call {options.call:,}")]
    if not options.raise_to:
        return keys
    verb = raise_label(options).lower()
    least, most = options.raise_to[0], options.raise_to[-1]
    if least == most:
        return [*keys, ("r", f"{verb} {least:,}")]
    keys.append(("r N", f"{verb} {least:,}-{most:,}"))
    if most == _all_in(view):
        keys.append(("a", "all-in"))
    return keys


def _read_draw(answer: str, view: View) -> Draw:
    if not answer:
        return Draw(usual_discard(view.hand, view.draws_left))
    if answer in _PAT_WORDS:
        return Draw()
    if _CARD_NUMBERS.fullmatch(answer):
        return Draw(card for at, card in enumerate(view.hand, start=1) if str(at) in answer)
    cards: Cards = ()
    with suppress(CardError):
        cards = parse_cards(answer)
    if not cards:
        raise BadugiError(
            f"type the cards to throw by number (3 4) or by name ({view.hand[-1]}), or p for none"
        )
    if missing := [card for card in cards if card not in view.hand]:
        raise BadugiError(f"you hold {format_cards(view.hand)}, not {format_cards(missing)}")
    return Draw(cards)


def _read_bet(answer: str, view: View) -> Action:
    options = view.own_options
    if answer in ("c", "call") or (answer in _CHECK_WORDS and not options.call):
        return options.check_or_call
    if answer in ("f", "fold"):
        return Fold()
    to = None
    if answer in _ALL_IN_WORDS:
        if options.call == view.stacks[view.own_seat]:
            return options.check_or_call
        to = _all_in(view)
    elif answer and options.raise_to and (typed := _RAISE.fullmatch(answer)):
        to = int(typed["amount"].replace(",", "")) if typed["amount"] else options.raise_to[0]
    if to is not None and to in options.raise_to:
        return Raise(to)
    allowed = str(options)
    if not options.call:  # folding is legal, but is not worth suggesting
        allowed = allowed.removeprefix("fold, ").removeprefix("fold or ")
    raise BadugiError(f"you may {allowed}")


def _all_in(view: View) -> int:
    """The amount of a raise that takes the whole stack."""
    return view.stacks[view.own_seat] + view.bets[view.own_seat]
