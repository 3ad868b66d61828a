"""Which of a seat's actions are worth weighing, and what to call them."""

from collections.abc import Hashable, Iterable
from decimal import Decimal
from itertools import combinations

from badugi.bots.maniac import pot_raise
from badugi.cards import HAND_SIZE, Cards, format_cards
from badugi.game.actions import Action, Call, Draw, Fold, Raise
from badugi.game.view import View
from badugi.ranking import best_subset, evaluate

_SMALL_BET = 0.4  # of the pot


def sensible(view: View) -> list[Action]:
    """What a player would think of. The strategies add their own sizes of bet to these."""
    options = view.options
    assert options is not None
    if options.drawing:
        size = evaluate(view.hand).size
        keeps = range(min(size, HAND_SIZE - 1), max(min(size - 2, 1), -1), -1)
        return [Draw(), *(_best_draw(view.hand, keep) for keep in keeps)]
    actions: list[Action] = [Fold()] if options.call else []
    actions.append(options.check_or_call)
    if len(options.raise_to) == 1 or (options.raise_to and view.round > 1):
        actions.append(Raise(pot_raise(view, _SMALL_BET)))
    return actions


def _best_draw(hand: Cards, keep: int) -> Draw:
    kept = max(combinations(hand, keep), key=lambda cards: best_subset(cards)[1]) if keep else ()
    return Draw(card for card in hand if card not in kept)


def kept_by(view: View, draw: Draw) -> Cards:
    return tuple(card for card in view.hand if card not in draw.cards)


def essence(view: View, action: Action) -> Hashable:
    """Equal for actions that come to the same, such as throwing one king of a pair or the other."""
    if isinstance(action, Draw) and (kept := kept_by(view, action)):
        plays, strength = best_subset(kept)
        return strength if plays == kept else action
    return action


def distinct(view: View, actions: Iterable[Action]) -> list[Action]:
    """The first of each essence, from the meekest bet or the smallest draw up."""
    found: dict[Hashable, Action] = {}
    for action in actions:
        found.setdefault(essence(view, action), action)
    return sorted(found.values(), key=_size)


def _size(action: Action) -> int:
    if isinstance(action, Draw):
        return len(action.cards)
    return action.to if isinstance(action, Raise) else -isinstance(action, Fold)


def cost(view: View, action: Action) -> int:
    """The chips that an action puts in."""
    assert view.seat is not None
    assert view.options is not None
    if isinstance(action, Raise):
        return action.to - view.bets[view.seat]
    return view.options.call if isinstance(action, Call) else 0


def verb(view: View, action: Action) -> str:
    """fold, check, call, bet, raise, pat or draw."""
    if isinstance(action, Draw):
        return "draw" if action.cards else "pat"
    is_bet = isinstance(action, Raise) and view.round > 1 and not any(view.bets)
    return "bet" if is_bet else type(action).__name__.lower()


def label(view: View, action: Action, chip: Decimal = Decimal(1)) -> str:
    """As on a button: "Call", "Raise to 12", "Throw Kd"."""
    word = verb(view, action)
    if isinstance(action, Draw):
        return f"Throw {format_cards(action.cards)}" if action.cards else "Stand pat"
    if isinstance(action, Raise) and view.rules.limit != "fixed":
        return f"{'Bet' if word == 'bet' else 'Raise to'} {action.to * chip:,f}"
    return word.capitalize()
