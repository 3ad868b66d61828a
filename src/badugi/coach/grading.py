"""Advice for a turn, and the grade of what was done with it."""

from badugi import solver
from badugi.cards import HAND_SIZE
from badugi.coach import reasons
from badugi.coach.estimates import (
    BUDGETS,
    IN_THE_MIX,
    Estimate,
    estimate,
    solved_spot,
)
from badugi.coach.facts import Facts, in_bands
from badugi.coach.results import Advice, Choice, Effort, Grade, Verdict
from badugi.errors import BadugiError
from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.replaying import replay
from badugi.game.view import View

_MISTAKE, _BLUNDER = 0.5, 1.5  # big blinds lost
_OFF_THE_PATH = "It hardly ever plays your side like this, so its answers here are only rough."
_STRAYED = "The opponent has left the solver's strategy."


def advise(view: View, *, effort: Effort = "full") -> Advice:
    """What to do with this turn. The same view always gets the same answer."""
    _check_turn(view, effort)
    found = estimate(view, None, effort)
    return _advice(Facts(view, found), found, _soundest(found), None)


def grade(view: View, action: Action, *, effort: Effort = "full") -> Grade:
    """What it costs to do this with this turn."""
    _check_turn(view, effort)
    replay(view.events).apply(action)  # the referee refuses what is not allowed
    found = estimate(view, action, effort)
    facts, played = Facts(view, found), found.actions.index(action)
    is_mistake = found.is_beaten(played)
    best = _soundest(found, better_than=played) if is_mistake else played
    advice = _advice(facts, found, best, played if is_mistake else None)
    loss = float(found.values[best] - found.values[played])
    return Grade(
        **vars(advice),
        played=action,
        loss_bb=loss,
        margin_bb=advice.choices[played].margin,
        verdict=_verdict(found, played, loss),
        kind=reasons.kind_of_mistake(facts, action, advice.best) if is_mistake else None,
    )


def _check_turn(view: View, effort: str) -> None:
    if effort not in BUDGETS:
        raise BadugiError(f"there is no effort {effort!r}: choose from {', '.join(BUDGETS)}")
    if not isinstance(view, View) or view.options is None:
        raise BadugiError("the coach needs the view of the seat that is to act")
    if len(view.hand) < HAND_SIZE:
        raise BadugiError("the coach needs to know all four of the seat's cards")


def _soundest(found: Estimate, better_than: int | None = None) -> int:
    """Of the choices that may be best, the strategy's favourite, and not the luckiest estimate."""
    rows = list(range(len(found.actions)))
    if better_than is not None:
        rows = [at for at in rows if found.beats[at, better_than]]
        if found.actions[rows[0]] == Fold():  # whose value is certain
            rows = [at for at in rows if found.values[at] >= found.values[rows[0]]]

    def merit(at: int) -> tuple[bool, float, float]:
        return not found.is_beaten(at), round(_chance(found, at), 1), found.values[at]

    return max(rows, key=merit)


def _chance(found: Estimate, at: int) -> float:
    return found.chances[at] or 0


def _verdict(found: Estimate, played: int, loss: float) -> Verdict:
    if loss:
        return "blunder" if loss >= _BLUNDER else "mistake" if loss >= _MISTAKE else "inaccuracy"
    leads = found.chances[played] is None and found.values.argmax() == played
    return "best" if leads or _chance(found, played) >= IN_THE_MIX else "fine"


def _advice(facts: Facts, found: Estimate, best: int, mistake: int | None) -> Advice:
    action, view = found.actions[best], facts.view
    choices = [
        Choice(each, float(value), 0.0 if each == action else float(margin), chance)
        for each, value, margin, chance in zip(
            found.actions, found.values, found.margins[best], found.chances, strict=True
        )
    ]
    numbers = {}
    if not facts.is_unopened:
        equity = facts.equity(action if isinstance(action, Draw) else None)
        numbers = {"ahead": facts.ahead, "equity": equity}
        numbers |= {"price": facts.price} if facts.price else {}
    return Advice(
        best=action,
        why=_why(facts, found, best, mistake),
        source=found.source,
        method=_method(view, found),
        choices=tuple(choices),
        numbers=numbers,
        ranges={seat: in_bands(found.ranges[seat]) for seat in facts.rivals if numbers},
    )


def _why(facts: Facts, found: Estimate, best: int, mistake: int | None) -> str:
    action = found.actions[best]
    chances = {each: _chance(found, at) for at, each in enumerate(found.actions)}
    mix = {each: chance for each, chance in chances.items() if chance >= IN_THE_MIX}
    is_opening = facts.is_unopened and facts.price
    if is_opening and action in mix and (mistake is None or found.actions[mistake] not in mix):
        return reasons.opening(facts, action, mix[action])
    if mistake is not None:
        return reasons.why_better(facts, action, found.actions[mistake])

    prospects = reasons.prospects(facts, action)
    if found.source == "rollouts" and (rest := 1 - sum(chances.values())) > 2 * IN_THE_MIX:
        return f"{prospects} {reasons.unweighed(facts, rest)}"
    if len(mix) > 1 and action in mix:
        return f"{prospects} {reasons.mixing(facts, mix)}"
    if mix and action not in mix:
        usual = max(mix, key=lambda each: mix[each])
        if isinstance(usual, Raise) and isinstance(action, Raise):
            return f"{prospects} No other size can be shown to do better."
        if is_opening:
            return f"{reasons.opening(facts, usual, mix[usual])} But no loss can be shown."
        return f"{prospects} {reasons.rather(facts, usual)}, but no loss can be shown."
    # Whether to break a badugi is best told by setting the two side by side.
    if facts.view.drawing and facts.strength.size == HAND_SIZE and len(found.actions) > 1:
        other = 1 if best == 0 else 0  # the smallest draw against standing pat, which is first
        if found.beats[best, other]:
            return reasons.why_better(facts, action, found.actions[other])
    return prospects


def _method(view: View, found: Estimate) -> str:
    if found.source == "solver":
        method = "From the solver's strategy for heads-up fixed limit."
        spot = solved_spot(view)
        return f"{method} {_OFF_THE_PATH}" if spot and any(spot.strayed) else method
    method = f"Estimated from {found.rollouts:,} rollouts over the expert's ranges."
    if len(view.live) > 2 or view.rules.limit != "fixed":
        return method
    return f"{solver.why_not(view) or _STRAYED} {method}"
