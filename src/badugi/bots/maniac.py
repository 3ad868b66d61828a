"""The sparring partner that finds out who folds too much."""

from badugi.drawing import usual_discard
from badugi.game.actions import Action, Draw, Raise
from badugi.game.view import View


class ManiacBot:
    """Raises the pot, or as near as is allowed, whenever it may. Makes the usual discard."""

    def act(self, view: View) -> Action:
        options = view.options
        assert options is not None
        if options.drawing:
            return Draw(usual_discard(view.hand, view.draws_left))
        if not options.raise_to:
            return options.check_or_call
        return Raise(pot_raise(view, 1))


def pot_raise(view: View, share: float) -> int:
    """The allowed amount that is nearest to a raise by that share of the pot, after calling."""
    assert view.options is not None
    allowed = view.options.raise_to
    wanted = max(view.bets) + round(share * (view.pot + view.options.call))
    return min(max(wanted, allowed[0]), allowed[-1])
