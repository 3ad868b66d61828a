"""Which of a seat's actions are worth weighing, and what to call them."""

from collections.abc import Hashable, Iterable
from decimal import Decimal

from badugi.cards import HAND_SIZE, Cards, format_cards
from badugi.game.actions import Action, Call, Draw, Fold, Raise
from badugi.game.moves import move_of
from badugi.game.view import View
from badugi.hands.discards import discard_for
from badugi.ranking import best_subset, evaluate
from badugi.words.money import money
from badugi.words.narrator import action_verb, raise_label

_SMALL_BET = 0.4  # of the pot
_KEEPS = {4: (3, 2), 3: (3, 2), 2: (2, 1), 1: (1, 0)}
"""By how many cards play: how many a player might keep, if they draw at all."""


def sensible(view: View) -> list[Action]:
    """What a player would think of. The strategies add their own sizes of bet to these."""
    options = view.own_options
    if options.drawing:
        keeps = _KEEPS[evaluate(view.hand).size]
        return [Draw(), *(Draw(discard_for(view.hand, HAND_SIZE - keep)) for keep in keeps)]
    actions: list[Action] = [Fold()] if options.call else []
    actions.append(options.check_or_call)
    if len(options.raise_to) == 1 or (options.raise_to and view.round > 1):
        actions.append(Raise(options.pot_raise(_SMALL_BET)))
    return actions


def kept_by(view: View, draw: Draw) -> Cards:
    return tuple(card for card in view.hand if card not in draw.cards)


def effect_of(view: View, action: Action) -> Hashable:
    """A key that is equal for actions that come to the same, such as throwing either of a pair."""
    if isinstance(action, Draw) and (kept := kept_by(view, action)):
        plays, strength = best_subset(kept)
        return strength if plays == kept else action
    return action


def distinct(view: View, actions: Iterable[Action]) -> list[Action]:
    """The actions without any that has the effect of an earlier one.

    They are sorted: fold, check or call, and raises by size; or draws by size.
    """
    by_effect: dict[Hashable, Action] = {}
    for action in actions:
        by_effect.setdefault(effect_of(view, action), action)
    return sorted(by_effect.values(), key=move_of)


def cost(view: View, action: Action) -> int:
    """The chips that an action puts in."""
    if isinstance(action, Raise):
        return action.to - view.bets[view.own_seat]
    return view.own_options.call if isinstance(action, Call) else 0


def label(view: View, action: Action, chip: Decimal = Decimal(1)) -> str:
    """As on a button: "Call", "Raise to 12", "Throw Kd". One chip is worth `chip`."""
    if isinstance(action, Draw):
        return f"Throw {format_cards(action.cards)}" if action.cards else "Stand pat"
    if isinstance(action, Raise) and view.rules.limit != "fixed":
        return f"{raise_label(view.own_options)} {money(action.to * chip)}"
    return action_verb(view.own_options, action).capitalize()
