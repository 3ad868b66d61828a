"""A deal as the whole table knows it, in which to try what a policy would do next."""

from badugi.game.actions import Options
from badugi.game.events import Started
from badugi.game.replaying import RecordedDeal
from badugi.game.view import View


def at_start(started: Started) -> RecordedDeal:
    """A new deal with these rules, stacks and posts, and nobody's cards."""
    return RecordedDeal(started.rules, started.stacks, posts=started.posts)


def without_cards(view: View) -> RecordedDeal:
    """A new deal with the same bets and draws as the view's, and nobody's cards."""
    deal = at_start(view.started)
    for move in view.moves:
        deal.make(move)
    return deal


def options_at(view: View) -> Options | None:
    """What the actor may do, from anyone's view. None if nobody is to bet or draw."""
    return view.options or without_cards(view).options
