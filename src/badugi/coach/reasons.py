"""Why, in a sentence. Each says only what its numbers bear out."""

from badugi.cards import HAND_SIZE, RANKS
from badugi.coach.choices import cost, kept_by
from badugi.coach.estimates import IN_THE_MIX
from badugi.coach.facts import Facts
from badugi.coach.rollouts import BLUFF
from badugi.game.actions import Action, Call, Draw, Fold, Raise
from badugi.ranking import best_subset
from badugi.words.grammar import capital, count_of

_NEAR = 0.025  # chances this near are the same, for all that the facts can tell
_NUMBERS = ("none", "one", "two", "three", "four")


def percent(chance: float) -> str:
    return "under 1%" if chance < 0.005 else "over 99%" if chance > 0.995 else f"{chance:.0%}"


def kind_of_mistake(facts: Facts, played: Action, best: Action) -> str:
    if isinstance(played, Draw) and isinstance(best, Draw):
        if played.cards and best.cards:
            return "wrong-discard"
        if facts.strength.size == HAND_SIZE:
            return "bad-break" if played.cards else "missed-break"
        return "missed-snow" if played.cards else "bad-snow"
    is_first = facts.view.round == 1
    if isinstance(played, Fold):
        return "tight-open" if is_first else "tight-fold"
    if isinstance(best, Fold) and is_first:
        return "loose-open"
    if isinstance(played, Raise):
        return "bet-size" if isinstance(best, Raise) else "overplay"
    if isinstance(best, Raise):
        is_good = facts.is_unopened or facts.equity() >= BLUFF * facts.even_share
        return "missed-value" if is_good else "missed-bluff"
    return "loose-call"


def why_better(facts: Facts, best: Action, worse: Action) -> str:
    """Why one action beats another, given that it does."""
    if isinstance(best, Draw) and isinstance(worse, Draw):
        return _why_draw(facts, best, worse)
    wins, is_favourite = _wins(facts), facts.equity() >= facts.even_share
    if isinstance(best, Raise):
        if isinstance(worse, Raise):
            sizes = [cost(facts.view, bet) / facts.view.pot for bet in (best, worse)]
            return (
                f"{wins}, and makes more by putting in {sizes[0]:.0%} of the pot than "
                f"{sizes[1]:.0%}: everyone folds {percent(facts.folds(best))} of the time, "
                f"against {percent(facts.folds(worse))}."
            )
        if is_favourite:
            return f"{wins}, more than its share, so it wants a larger pot."
        if facts.folds(best) < 0.1 and facts.view.draws_left:
            return f"{wins}, but a show of strength now pays in the later rounds."
        return f"{wins}, but {_takes_pot(facts, best)}."
    if isinstance(worse, Raise):
        if not is_favourite:
            return f"{wins}, and {_takes_pot(facts, worse)}: too little for what it risks."
        rather = f"{facts.verb(best)}ing"
        return f"{wins}, and {_takes_pot(facts, worse)}; even so, {rather} does better."
    if Call() not in (best, worse):
        return f"Checking costs nothing, and {_wins(facts, start=False)}."
    return _why_price(facts, best == Call())


def _why_price(facts: Facts, should_call: bool) -> str:
    wins, needs, spare = _wins(facts), _needs(facts), facts.equity() - facts.price
    if abs(spare) < _NEAR or (spare > 0) == should_call:
        return f"{wins}, and {needs}."
    if should_call:
        return f"{wins}, and {needs}, but it gains more than that in the play that follows."
    return f"{wins}, and {needs}, but the bets that may follow cost more than that leaves."


def _why_draw(facts: Facts, best: Draw, worse: Draw) -> str:
    ours, theirs = facts.equity(best), facts.equity(worse)
    if not best.cards and facts.strength.size < HAND_SIZE and ours < theirs + _NEAR:
        return (
            f"{capital(_drawing(facts, worse))} wins {_about(theirs)} of showdowns. Standing pat "
            "does better as a snow: it claims a badugi, so a bet can win without one."
        )
    both = (
        f"{capital(_drawing(facts, best))} wins {_about(ours)} of showdowns, "
        f"while {_drawing(facts, worse)} wins {percent(theirs)}"
    )
    if ours < theirs + _NEAR:
        return f"{both}; the first makes more in the betting that follows."
    if facts.strength.size == HAND_SIZE and not worse.cards:
        return f"{both}: {facts.strength} is ahead now {percent(facts.ahead)} of the time."
    return f"{both}."


def prospects(facts: Facts, action: Action) -> str:
    """What is at stake in an action, with no word on whether it is best."""
    if isinstance(action, Draw):
        wins = (
            f"{capital(_drawing(facts, action))} wins {_about(facts.equity(action))} of showdowns"
        )
        if len(action.cards) != 1:
            return f"{wins}."
        outs, unseen = facts.outs(action)
        make = "makes" if outs == 1 else "make"
        return f"{wins}; {outs} of the {unseen} unseen cards {make} a badugi."
    if isinstance(action, Raise):
        return f"{_wins(facts)}, and {_takes_pot(facts, action)}."
    has_price = facts.price and not facts.is_unopened
    return f"{_wins(facts)}, and {_needs(facts)}." if has_price else f"{_wins(facts)}."


def opening(facts: Facts, action: Action, chance: float) -> str:
    """Before anyone is in, what counts is where a hand stands among those that are played."""
    doing = "folds" if isinstance(action, Fold) else f"{facts.verb(action)}s with"
    how_often = "" if chance > 1 - IN_THE_MIX else f" {percent(chance)} of the time"
    return (
        f"With {count_of(facts.waiting, 'player')} still to act, {facts.strategy} plays "
        f"{percent(facts.hands_played)} of its hands, and {doing} {facts.strength}{how_often}."
    )


def mixing(facts: Facts, chances: dict[Action, float]) -> str:
    shares = [f"{_does(facts, action)} {percent(chance)}" for action, chance in chances.items()]
    return f"{capital(facts.strategy)} mixes here: it {', '.join(shares[:-1])} and {shares[-1]}."


def rather(facts: Facts, action: Action) -> str:
    return f"{capital(facts.strategy)} {_does(facts, action)} here"


def unweighed(facts: Facts, chance: float) -> str:
    bluffs = "snows" if facts.view.drawing else "bluffs"
    return f"The expert {bluffs} here {percent(chance)} of the time; the coach never asks for that."


def _does(facts: Facts, action: Action) -> str:
    if isinstance(action, Draw):
        return f"draws {_NUMBERS[len(action.cards)]}" if action.cards else "stands pat"
    return f"{facts.verb(action)}s"


def _about(chance: float) -> str:
    return ("about " if 0.005 <= chance <= 0.995 else "") + percent(chance)


def _wins(facts: Facts, start: bool = True) -> str:
    rivals = len(facts.rivals)
    against = f" against {rivals} players" if rivals > 1 else ""
    against = " against a random hand" if facts.is_unopened else against
    wins = f"{facts.strength} wins {_about(facts.equity())} of showdowns{against}"
    return capital(wins) if start else wins


def _needs(facts: Facts) -> str:
    needs = f"a call needs {percent(facts.price)}"
    return f"{needs} if all call" if facts.counts_on_callers else needs


def _takes_pot(facts: Facts, bet: Raise) -> str:
    return f"a {facts.verb(bet)} takes the pot at once {percent(facts.folds(bet))} of the time"


def _drawing(facts: Facts, draw: Draw) -> str:
    kept = kept_by(facts.view, draw)
    if not draw.cards:
        return f"standing pat on {facts.strength}"
    drawing = f"drawing {_NUMBERS[len(draw.cards)]}"
    if not kept:
        return drawing
    ranks = "-".join(RANKS[card.rank] for card in reversed(kept))
    if len(kept) == 1:
        return f"{drawing} to a lone {ranks}"
    clash = " (which clash)" if best_subset(kept)[0] != kept else ""
    return f"{drawing} to {ranks}{clash}"
