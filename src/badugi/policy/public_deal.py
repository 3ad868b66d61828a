"""A deal as the whole table knows it, in which to try what a policy would do next."""

from badugi.game.actions import Options
from badugi.game.replaying import RecordedDeal
from badugi.game.view import View


def without_cards(view: View) -> RecordedDeal:
    """A new deal with the same bets and draws as the view's, and nobody's cards."""
    started = view.started
    deal = RecordedDeal(started.rules, started.stacks, posts=started.posts)
    for move in view.moves:
        deal.make(move)
    return deal


def options_at(view: View) -> Options | None:
    """What the actor may do, from anyone's view. None if nobody is to bet or draw."""
    return view.options or without_cards(view).options
