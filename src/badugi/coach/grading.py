"""Advice for a turn, and the grade of what was done with it."""

from badugi.cards import HAND_SIZE
from badugi.coach import reasons
from badugi.coach.choices import is_dominated
from badugi.coach.estimates import BATCHES, NEVER, Estimate, estimate, excess_depth
from badugi.coach.facts import Facts, in_bands
from badugi.coach.guidance import Guidance, guidance, why_not_solved
from badugi.coach.results import Advice, Choice, Effort, Grade, Verdict
from badugi.errors import BadugiError
from badugi.game.actions import Action, Draw, Raise
from badugi.game.replaying import replay
from badugi.game.view import View
from badugi.master.tables import DEEPEST
from badugi.words.grammar import capital, listed
from badugi.words.positions import positions

OFTEN = 0.1
"""What the strategy does this often with a hand is never a mistake."""

_MISTAKE, _BLUNDER = 0.5, 1.5  # big blinds lost
_STRAYED = "The opponent has left the solver's strategy."


def advise(view: View, *, effort: Effort = "full", use_solver: bool = True) -> Advice:
    """What to do with this turn. The same view always gets the same answer.

    Without `use_solver`, `master` speaks even where the solver applies.
    """
    guide = _guide_for(view, effort, use_solver)
    found = estimate(view, guide, None, effort)
    return _advice(Facts(view, guide), found, _favourite(found, _sound(view, found)), None)


def grade(view: View, action: Action, *, effort: Effort = "full", use_solver: bool = True) -> Grade:
    """What it costs to do this with this turn. Raises `IllegalAction` if it is not allowed."""
    guide = _guide_for(view, effort, use_solver)
    replay(view.events).apply(action)
    found = estimate(view, guide, action, effort)
    facts, played = Facts(view, guide), found.actions.index(action)
    verdict, best = _judge(view, found, played)
    advice = _advice(facts, found, best, None if best == played else action)
    is_mistake = verdict in ("inaccuracy", "mistake", "blunder")
    return Grade(
        **vars(advice),
        played=action,
        loss_bb=_loss(found, best, played) if is_mistake else 0.0,
        margin_bb=advice.choices[played].margin,
        verdict=verdict,
        kind=reasons.kind_of_mistake(facts, action, advice.best) if is_mistake else None,
    )


def _guide_for(view: View, effort: str, use_solver: bool) -> Guidance:
    if effort not in BATCHES:
        raise BadugiError(f"there is no effort {effort!r}: choose from {', '.join(BATCHES)}")
    if not isinstance(view, View) or view.options is None:
        raise BadugiError("the coach needs the view of the seat that is to act")
    if len(view.hand) < HAND_SIZE:
        raise BadugiError("the coach needs to know all four of the seat's cards")
    guide = guidance(view, use_solver=use_solver)
    assert guide is not None
    return guide


def _judge(view: View, found: Estimate, played: int) -> tuple[Verdict, int]:
    """The verdict on one of the actions, and the action to advise."""
    sound, action = _sound(view, found), found.actions[played]
    if played in sound:
        is_main = found.chances[played] is None or _share(found, played) >= reasons.MAIN_CHOICE
        return "best" if is_main else "fine", played
    if better := [at for at in sound if found.beats(at, played)]:
        best = _favourite(found, better)
        return _by_size(_loss(found, best, played)), best
    best = _favourite(found, sound)
    if is_dominated(view, action):
        return _by_size(_loss(found, best, played)), best
    chance = found.chances[played]
    is_other_size = all(isinstance(it, Raise) for it in (action, found.actions[best]))
    if chance is None or chance >= NEVER or is_other_size:
        return "fine", played
    return "off-chart", best


def _sound(view: View, found: Estimate) -> list[int]:
    """What the strategy often does or, if it never has this hand here, what is worth most.

    Nothing else is ever advised: a choice that only looks better may just have found a flaw in
    the strategy's own answers to it. Nor is anything that is dominated, whatever its value.
    """
    sane = [at for at, action in enumerate(found.actions) if not is_dominated(view, action)]
    often = [at for at in sane if (found.chances[at] or 0) >= OFTEN]
    return often or [max(sane, key=lambda at: found.values[at])]


def _favourite(found: Estimate, among: list[int]) -> int:
    """The strategy's favourite, and not the luckiest estimate."""
    return max(among, key=lambda at: found.chances[at] or 0)


def _share(found: Estimate, at: int) -> float:
    """How often the strategy makes a choice. Its raises count together, whatever their size."""
    if not isinstance(found.actions[at], Raise):
        return found.chances[at] or 0
    each = zip(found.actions, found.chances, strict=True)
    return sum(chance or 0 for action, chance in each if isinstance(action, Raise))


def _loss(found: Estimate, best: int, played: int) -> float:
    return max(float(found.values[best] - found.values[played]), 0.0)


def _by_size(loss: float) -> Verdict:
    return "blunder" if loss >= _BLUNDER else "mistake" if loss >= _MISTAKE else "inaccuracy"


def _advice(facts: Facts, found: Estimate, best: int, worse: Action | None) -> Advice:
    action = found.actions[best]
    choices = [
        Choice(
            each,
            float(found.values[at]),
            0.0 if at == best else float(found.margins[best, at]),
            found.chances[at],
            facts.equity_of(each) if isinstance(each, Draw) else None,
        )
        for at, each in enumerate(found.actions)
    ]
    mix = {it.action: it.chance for it in choices if it.chance and it.chance >= OFTEN}
    reason = reasons.explain(facts, action, worse, mix)
    numbers, ranges = {}, {}
    if not facts.is_unopened:
        equity = facts.equity_of(action) if isinstance(action, Draw) else facts.equity
        numbers = {"ahead": facts.ahead, "equity": equity}
        numbers |= {"price": facts.price} if facts.price else {}
        ranges = {seat: in_bands(weights) for seat, weights in facts.ranges.items()}
    return Advice(
        best=action,
        why=reason.text,
        source="solver" if facts.guide.is_solved else "rollouts",
        method=_method(facts.guide, found),
        choices=tuple(choices),
        numbers=numbers | reason.numbers,
        ranges=ranges,
        notes=_notes(facts),
    )


def _method(guide: Guidance, found: Estimate) -> str:
    if guide.is_solved:
        return "Solved: from the solver's strategy for heads-up fixed limit."
    method = "Learned: a first estimate, from master's own values."
    if found.rollouts:
        method = f"Learned: from {found.rollouts:,} rollouts of master over whole ranges."
    turn = guide.turn
    if len(turn.live) > 2 or turn.rules.limit != "fixed":
        return method
    usual = guidance(turn)
    is_withheld = usual is not None and usual.is_solved
    return method if is_withheld else f"{why_not_solved(turn) or _STRAYED} {method}"


def _notes(facts: Facts) -> tuple[str, ...]:
    view, strayed, strategy = facts.view, facts.guide.strayed, capital(facts.strategy)
    names = [position.name for position in positions(len(view.live), view.started.posts)]
    # "UTG" is a name by itself, and stays in capitals.
    spoken = [name if name.isupper() else f"the {name.lower()}" for name in names]
    notes = []
    if others := [spoken[seat] for seat in facts.ranges if strayed[seat]]:
        guess = "that range is a guess" if len(others) == 1 else "those ranges are guesses"
        notes.append(f"{strategy} hardly ever plays as {listed(others)} did, so {guess}.")
    if strayed[view.own_seat]:
        notes.append(f"{strategy} hardly ever plays your side like this, so its answers are rough.")
    if excess_depth(view):
        notes.append(f"Master learned on stacks of up to {DEEPEST} big blinds, so this is rough.")
    return tuple(notes)
