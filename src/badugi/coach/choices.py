"""Which of a seat's actions are worth weighing, and what to call them."""

from collections.abc import Hashable, Iterable
from decimal import Decimal
from itertools import combinations
from operator import le

from badugi.cards import HAND_SIZE, Cards, format_cards
from badugi.game.actions import Action, Call, Draw, Fold, Raise
from badugi.game.moves import move_of
from badugi.game.view import View
from badugi.hands.discards import discard_for
from badugi.ranking import best_subset, evaluate
from badugi.words.money import money
from badugi.words.narrator import action_verb, raise_label

_KEEPS = {4: (3, 2), 3: (3, 2), 2: (2, 1), 1: (1, 0)}
"""By how many cards play: how many a player might keep, if they draw at all."""


def sensible(view: View) -> list[Action]:
    """What a player would think of. The strategies add their own raises to these."""
    options = view.own_options
    if options.drawing:
        keeps = _KEEPS[evaluate(view.hand).size]
        return [Draw(), *(Draw(discard_for(view.hand, HAND_SIZE - keep)) for keep in keeps)]
    return [options.check_or_fold, options.check_or_call]


def kept_by(view: View, draw: Draw) -> Cards:
    return tuple(card for card in view.hand if card not in draw.cards)


def is_dominated(view: View, action: Action) -> bool:
    """Whether an action throws something away for nothing.

    That is to fold when a check is free, to draw to cards that clash, or to keep a card in place
    of a lower one that would do.
    """
    if isinstance(action, Fold):
        return not view.own_options.call
    if not isinstance(action, Draw) or not action.cards or not (kept := kept_by(view, action)):
        return False
    if clash(kept):
        return True
    ranks = [card.rank for card in kept]
    for other in combinations(view.hand, len(kept)):
        lower = [card.rank for card in other]
        if not clash(other) and lower != ranks and all(map(le, lower, ranks)):
            return True
    return False


def clash(cards: Cards) -> bool:
    """Whether two of some cards share a rank or a suit."""
    return best_subset(cards)[1].size < len(cards)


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


def opponents(view: View) -> list[int]:
    """The other seats that are still in."""
    return [seat for seat, live in enumerate(view.live) if live and seat != view.seat]


def effective_stack(view: View) -> int:
    """The most that the seat could still have to put in."""
    deepest = max(view.stacks[seat] + view.bets[seat] for seat in opponents(view))
    return min(max(deepest - view.bets[view.own_seat], 0), view.stacks[view.own_seat])


def label(view: View, action: Action, chip: Decimal = Decimal(1)) -> str:
    """As on a button: "Call", "Raise to 12", "Throw Kd". One chip is worth `chip`."""
    if isinstance(action, Draw):
        return f"Throw {format_cards(action.cards)}" if action.cards else "Stand pat"
    if isinstance(action, Raise) and view.rules.limit != "fixed":
        return f"{raise_label(view.own_options)} {money(action.to * chip)}"
    return action_verb(view.own_options, action).capitalize()
