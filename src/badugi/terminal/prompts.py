"""What a player is offered at the keyboard, and what their answer means."""

import re
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from badugi.cards import Cards, format_cards, parse_cards
from badugi.drawing import usual_discard
from badugi.errors import BadugiError, CardError
from badugi.game.actions import Action, Draw, Fold, Options, Raise
from badugi.game.view import View
from badugi.ranking import evaluate, playing_cards
from badugi.terminal.style import cards_text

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
_WAGER = re.compile(r"(?:r|raise|b|bet)?\s*(?:to)?\s*([0-9][0-9,]{0,30})?")


def offer(console: Console, view: View) -> Text:
    """Two lines: the hand, then the legal actions with their keys."""
    assert view.options is not None
    hand = cards_text(console, view.hand, playing_cards(view.hand))
    keys: list[tuple[str, Text | str]] = []
    if view.drawing:
        usual = usual_discard(view.hand, view.draws_left)
        keys.append(
            ("Enter", Text("throw ") + cards_text(console, usual) if usual else "stand pat")
        )
        keys += [("p", "stand pat")] if usual else []
        keys.append(("1-4", "choose cards"))
    else:
        call, amounts = view.options.call, view.options.raise_to
        verb = "raise to" if view.round == 1 or any(view.bets) else "bet"
        keys += [("f", "fold"), ("c", f"call {call:,}")] if call else [("c", "check")]
        if amounts[1:]:
            keys.append(("r N", f"{verb} {amounts[0]:,}-{amounts[-1]:,}"))
        elif amounts:
            keys.append(("r", f"{verb} {amounts[0]:,}"))
        if amounts[1:] and amounts[-1] == _all_in(view):
            keys.append(("a", "all-in"))
    holding = Text.assemble("You hold ", hand, ": ", (evaluate(view.hand).name, "bold"), "\n")
    return holding + menu(keys)


def menu(keys: list[tuple[str, Text | str]]) -> Text:
    keys = [*keys, ("?", "rules"), ("q", "quit")]
    return Text("  ").join(Text.assemble((f"[{key}]", "cyan"), " ", what) for key, what in keys)


def understand(answer: str, view: View) -> Action:
    """The action that a typed line means. The referee still judges it."""
    assert view.options is not None
    return _draw(answer, view) if view.drawing else _bet(answer, view, view.options)


def _draw(answer: str, view: View) -> Draw:
    if not answer:
        return Draw(usual_discard(view.hand, view.draws_left))
    if answer in ("p", "pat", "stand", "stand pat", "0"):
        return Draw()
    if re.fullmatch(r"[1-4][1-4,\s]*", answer):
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


def _bet(answer: str, view: View, options: Options) -> Action:
    if answer in ("c", "call") or (answer in ("", "k", "x", "check") and not options.call):
        return options.check_or_call
    if answer in ("f", "fold"):
        return Fold()
    to = None
    if answer in ("a", "all", "allin", "all in", "all-in"):
        to = _all_in(view)
        if options.call == view.stacks[view.seat or 0]:
            return options.check_or_call
    elif answer and options.raise_to and (wager := _WAGER.fullmatch(answer)):
        to = int(wager[1].replace(",", "")) if wager[1] else options.raise_to[0]
    if to is None or to not in options.raise_to:
        allowed = str(options)
        raise BadugiError(
            f"you may {allowed if options.call else re.sub('^fold(,| or) ', '', allowed)}"
        )
    return Raise(to)


def _all_in(view: View) -> int:
    assert view.seat is not None
    return view.stacks[view.seat] + view.bets[view.seat]
