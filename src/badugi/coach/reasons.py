"""Why, in a sentence or two: the plan behind a choice, and what is wrong with another.

Each sentence is picked by its numbers, so that it says only what they bear out.
"""

from collections.abc import Mapping
from typing import NamedTuple

from badugi.cards import RANKS
from badugi.coach.choices import clash, cost, is_dominated, kept_by
from badugi.coach.facts import Facts
from badugi.game.actions import Action, Call, Check, Draw, Fold, Raise
from badugi.game.moves import MoveKind
from badugi.words.grammar import capital, count_of, listed

MAIN_CHOICE = 0.25
"""What the strategy does this often is one of its main choices."""

_NEAR = 0.025  # chances this near are the same, for all that the facts can tell
_SELDOM = 0.1
_HARDLY_EVER = 0.02
_BLUFF = 0.6  # of an even share of the pot: to bet with less is to bluff
_NUMBERS = ("none", "one", "two", "three", "four")


class Reason(NamedTuple):
    text: str
    numbers: dict[str, float]
    """Those that it quotes, by the names that they have in `Advice.numbers`."""


def percent(chance: float) -> str:
    return "under 1%" if chance < 0.005 else "over 99%" if chance > 0.995 else f"{chance:.0%}"


def kind_of_mistake(facts: Facts, played: Action, best: Action) -> str:
    if isinstance(played, Draw) and isinstance(best, Draw):
        if (played.cards and best.cards) or is_dominated(facts.view, played):
            return "wrong-discard"
        if facts.has_badugi:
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
        return "missed-bluff" if _is_bluffing(facts) else "missed-value"
    return "loose-call"


def explain(
    facts: Facts, best: Action, worse: Action | None, mix: Mapping[Action, float]
) -> Reason:
    """The plan behind the best action, and the fault of a worse one, if that was played.

    `mix` has what the strategy often does with this hand, and how often.
    """
    reasons = _Reasons(facts)
    usual = max(mix, key=lambda action: mix[action], default=best)
    # A rare bluff or snow has a plan of its own. A rare call or fold only shades the usual plan.
    has_plan = isinstance(best, Raise | Draw) and best in mix
    shown = best if worse or has_plan or mix.get(best, 0) >= MAIN_CHOICE else usual
    if isinstance(shown, Draw):
        plan, fault = reasons.drawing(shown, worse if isinstance(worse, Draw) else None), ""
    elif facts.is_unopened and facts.price:
        plan = reasons.opening(shown, is_marginal=Fold() in mix and len(mix) > 1)
        fault = reasons.against_opening(shown, worse) if worse else ""
    else:
        plan, fault = reasons.betting(shown), reasons.against(shown, worse) if worse else ""
    if shown != best and type(shown) is not type(best):
        plan = f"Mostly, {plan[0].lower()}{plan[1:]}"
    mixing = reasons.mixing(mix) if worse is None and len(mix) > 1 else ""
    return Reason(" ".join(filter(None, (plan, fault, mixing))), reasons.quoted)


def _is_bluffing(facts: Facts) -> bool:
    return not facts.is_unopened and facts.equity < _BLUFF * facts.even_share


class _Reasons:
    """The sentences for one decision. It keeps each figure that they quote."""

    def __init__(self, facts: Facts) -> None:
        self._facts, self._view, self._hand = facts, facts.view, facts.strength
        self.quoted: dict[str, float] = {}

    def opening(self, best: Action, *, is_marginal: bool) -> str:
        """Before anyone is in, what counts is where a hand stands among those that are played."""
        facts = self._facts
        plays = (
            f"with {count_of(facts.waiting, 'player')} still to act, {facts.strategy} plays "
            f"{self._plays()} of its hands"
        )
        if isinstance(best, Fold):
            place = "on the edge" if is_marginal else "not one of them"
            return f"Fold: {plays}, and {self._hand} is {place}."
        if isinstance(best, Raise):
            place = "on the edge" if is_marginal else "one of them"
            hand = capital(str(self._hand))
            return f"Raise: {plays}. {hand} is {place}, and {self._takes_pot(best)}."
        if facts.has_badugi:
            return f"Call: {plays}, and a limp hides {self._hand} among the draws."
        return f"Call: {plays}, and {self._hand} is worth a cheap first draw."

    def against_opening(self, best: Action, worse: Action) -> str:
        facts = self._facts
        if isinstance(worse, Call):
            if isinstance(best, Raise):
                return "A limp never does, and lets weaker hands draw cheaply."
            if facts.threat is None or facts.threat.bets < 2 * _SELDOM:
                return ""
            return f"A limp is not cheap, as {self._they_bet(facts.threat.bets)}."
        if isinstance(worse, Raise) and isinstance(best, Raise):
            return self._against_size(best, worse)
        if isinstance(worse, Raise):
            return f"{self._outcome_of(worse)}."
        return ""

    def betting(self, best: Action) -> str:
        if isinstance(best, Raise):
            return self._raising(best)
        if isinstance(best, Check):
            return self._checking()
        return self._calling() if isinstance(best, Call) else self._folding()

    def against(self, best: Action, worse: Action) -> str:
        """What is wrong with an action, as far as the plan of the best one has not said it."""
        facts = self._facts
        if isinstance(worse, Raise):
            if isinstance(best, Raise):
                return self._against_size(best, worse)
            return self._against_raising(best, worse)
        if isinstance(worse, Fold) and not facts.price:
            return "Never fold when a check is free."
        if isinstance(worse, Check) and isinstance(best, Raise):
            threat = facts.threat
            if _is_bluffing(facts):
                return "A check gives up on the pot."
            if threat is None or threat.bets < 0.5:
                free = "draw" if self._view.draws_left else "showdown"
                if threat is None:
                    return f"A check gives a free {free}."
                return f"A check risks a free {free}, as {self._they_bet(threat.bets, 'only ')}."
        return ""

    def mixing(self, mix: Mapping[Action, float]) -> str:
        sizes = sum(isinstance(action, Raise) for action in mix)
        if sizes == len(mix):
            return f"{capital(self._facts.strategy)} varies the size."
        shares = [
            f"{self._does(action)} {percent(chance)}"
            for action, chance in mix.items()
            if sizes < 2 or not isinstance(action, Raise)
        ]
        if sizes > 1:
            shares.append(f"otherwise {self._does(list(mix)[-1])}")
        return f"{capital(self._facts.strategy)} mixes here: it {listed(shares)}."

    def _raising(self, bet: Raise) -> str:
        facts, verb = self._facts, capital(self._facts.verb(bet))
        answer = facts.answer_to(bet)
        if answer.called >= 0.5:
            return f"{verb} for value: {self._hand} {self._wins_if_called(bet)}."
        if facts.is_snowing and facts.ahead < facts.even_share:
            if answer.folds < _SELDOM and self._view.draws_left:
                return f"{verb} to keep up the snow: few hands fold yet, but they will later."
            return f"{verb} to keep up the snow: having stood pat, {self._takes_pot(bet)}."
        if not self._view.draws_left and _is_bluffing(facts):
            return f"{verb} as a bluff: {self._wins('only ')}, and {self._as_bluff(bet)}."
        if self._view.draws_left and not facts.has_badugi and facts.next_draw(bet) == 0:
            return (
                f"{verb}, and stand pat as a snow if called: {self._hand} has little to draw to, "
                f"and {self._takes_pot(bet)}."
            )
        if answer.folds < _SELDOM:
            if facts.equity >= facts.even_share:
                return f"{verb} to build the pot: {self._wins()}, more than its share."
            share = facts.share_of_range(MoveKind.RAISE)
            aim = "keep the lead" if share >= 0.5 else "keep them guessing"
            return (
                f"{verb} to {aim}: {facts.strategy} does so with {self._quote('raises', share)} "
                f"of its hands here, and {self._hand} {self._wins_if_called(bet)}."
            )
        if not self._view.draws_left:
            plan = f"{verb} thinly" if answer.called >= 1 / 3 else f"{verb} to take the pot"
        elif facts.ahead >= facts.even_share:
            plan = f"{verb} to make the draws pay or fold"
        else:
            plan = f"{verb} as a semi-bluff"
        return f"{plan}: {self._takes_pot(bet)}, and {self._hand} {self._wins_if_called(bet)}."

    def _checking(self) -> str:
        facts, threat = self._facts, self._facts.threat
        if threat is not None and threat.bets >= _SELDOM:
            bets = self._they_bet(threat.bets)
            if threat.reply == MoveKind.RAISE:
                plan = "Check to raise as a bluff" if _is_bluffing(facts) else "Check to raise"
                return f"{plan}, since {bets}: {self._wins()}."
            if threat.reply == MoveKind.CALL:
                return f"Check and call: {bets}, and {self._wins()}."
            only = "only " * (facts.equity < facts.even_share)
            return f"Check, and fold to a bet: {self._wins(only)}, and {bets}."
        if self._view.draws_left:
            return f"Check, and then {self._then_draw(Check()) or 'draw'}: {self._wins()}."
        if facts.equity < _SELDOM:
            return f"Check and give up: {self._wins('only ')}."
        return f"Check and show down: {self._wins()}."

    def _calling(self) -> str:
        facts = self._facts
        then = self._then_draw(Call()) if self._view.draws_left else ""
        plan = f"Call and {then}" if then else "Call"
        odds = f"{plan}: {self._wins()}, and {self._needs()}"
        if facts.equity > facts.price - _NEAR:
            return f"{odds}."
        is_snow = facts.is_snowing or (then == "stand pat" and not facts.has_badugi)
        if facts.more_bets_may_come and is_snow:
            return f"{odds}. The rest must come from bluffing."
        if facts.more_bets_may_come and then != "stand pat":
            return f"{odds}. The rest comes from the bets that it wins when it improves."
        if facts.rivals_may_drop_out:
            return f"{odds}. That falls short, but some of them may fold before the end."
        return f"{odds}. That falls short, but to fold all such hands would invite bluffs."

    def _folding(self) -> str:
        facts = self._facts
        if facts.equity < facts.price:
            return f"Fold: {self._wins('only ')}, and {self._needs()}."
        odds = f"Fold: {self._wins()}, and {self._needs()}"
        if facts.waiting and self._view.round == 1:
            return (
                f"{odds}, but with {count_of(facts.waiting, 'player')} still to act and three "
                f"rounds to pay for, {facts.strategy} plays only {self._plays()} of its hands."
            )
        if facts.more_bets_may_come:
            return f"{odds}, but it would have to pay more bets to get there."
        if facts.counts_on_callers:
            return f"{odds}, but others are still to act."
        if facts.equity < facts.price + _NEAR:
            return f"{odds}: there is next to nothing in it."
        return f"{odds}, so a call is at least as good here."

    def _against_raising(self, best: Action, bet: Raise) -> str:
        facts, answer = self._facts, self._facts.answer_to(bet)
        verb = facts.verb(bet)
        if _is_bluffing(facts):
            return f"As a bluff, {self._as_bluff(bet)}."
        if not self._view.draws_left and answer.called < _SELDOM:
            return f"Only better hands call a {verb}."
        if answer.called < 0.5 and self._view.draws_left:
            return f"{self._outcome_of(bet)}."
        if answer.called < 0.5:
            return f"Mostly better hands call a {verb}: it {self._wins_if_called(bet, 'only ')}."
        if answer.folds >= 0.25:
            return f"A {verb} drives out the hands that would pay: all fold {self._folds(bet)}."
        if isinstance(best, Check) and facts.threat and facts.threat.bets >= 0.5:
            return f"A {verb} costs you the bets that worse hands would make."
        return f"A {verb} shows your strength, and reopens the betting for the few better hands."

    def _against_size(self, best: Raise, worse: Raise) -> str:
        if worse.to < best.to:
            return "A smaller one lets them in too cheaply."
        if self._facts.answer_to(worse).called < self._facts.answer_to(best).called - _NEAR:
            return "A larger one risks more, and is called by better hands."
        return "A larger one drives out hands that would pay."

    def drawing(self, best: Draw, worse: Draw | None) -> str:
        facts = self._facts
        ours = facts.equity_of(best)
        if worse is not None and is_dominated(self._view, worse):
            return f"{self._fault_of(worse)}. {self.drawing(best, None)}"
        if not best.cards and not facts.has_badugi:
            return self._snowing(worse)
        plan = capital(self._draw_named(best))
        wins = f"{percent(ours)} of showdowns"
        if worse is None:
            if not best.cards:
                return f"{plan}: it is ahead now {self._ahead()} of the time, and wins {wins}."
            if len(best.cards) > 1:
                return f"{plan}: that wins {wins}."
            outs, unseen = facts.outs(best)
            make = "makes" if outs == 1 else "make"
            return (
                f"{plan}: {outs} of the {unseen} unseen cards {make} a badugi, and it wins {wins}."
            )
        theirs = facts.equity_of(worse)
        both = f"{plan}: that wins {wins}, against {percent(theirs)} for {self._other(worse)}"
        if not worse.cards and facts.has_badugi:
            return f"{both}. {capital(str(self._hand))} is ahead now {self._ahead()} of the time."
        if not worse.cards and facts.more_bets_may_come:
            return f"{both}. Snow with the hands that have less to draw to."
        if ours > theirs + _NEAR or not facts.more_bets_may_come:
            return f"{both}."
        if not best.cards:
            return f"{both}, and a pat hand wins more pots by betting."
        if len(best.cards) < len(worse.cards):
            return f"{both}, and taking fewer cards shows strength in the betting."
        return f"{both}, and it makes smoother badugis, which win more bets."

    def _snowing(self, worse: Draw | None) -> str:
        facts = self._facts
        if (folds := facts.snow_wins()) is None:
            return f"Stand pat: {self._hand} wins {percent(facts.equity_of(Draw()))} of showdowns."
        takes = f"the next bet takes the pot {self._quote('folds', folds)} of the time"
        snow = f"Stand pat as a snow: that claims a badugi, and {takes}."
        if worse is None:
            return snow
        return f"{snow} {capital(self._other(worse))} wins {percent(facts.equity_of(worse))}."

    def _fault_of(self, draw: Draw) -> str:
        kept = kept_by(self._view, draw)
        if not clash(kept):
            return "There was a lower card to keep"
        is_pair = len({card.rank for card in kept}) < len(kept)
        return f"Never draw to {'a pair' if is_pair else 'two of a suit'}: only one can play"

    def _draw_named(self, draw: Draw) -> str:
        if not draw.cards:
            return f"stand pat on {self._hand}"
        breaks = "break the badugi and " * self._facts.has_badugi
        return f"{breaks}draw {self._to_what(draw)}"

    def _other(self, draw: Draw) -> str:
        return f"drawing {self._to_what(draw)}" if draw.cards else "standing pat"

    def _to_what(self, draw: Draw) -> str:
        count, kept = _NUMBERS[len(draw.cards)], kept_by(self._view, draw)
        ranks = "-".join(RANKS[card.rank] for card in reversed(kept))
        return f"{count} to {'the ' * (len(kept) == 1)}{ranks}" if kept else count

    def _then_draw(self, action: Action) -> str:
        """Empty if the next draw cannot be told yet."""
        if (count := self._facts.next_draw(action)) is None:
            return ""
        return f"draw {_NUMBERS[count]}" if count else "stand pat"

    def _does(self, action: Action) -> str:
        if isinstance(action, Draw):
            return f"draws {_NUMBERS[len(action.cards)]}" if action.cards else "stands pat"
        return f"{self._facts.verb(action)}s"

    def _as_bluff(self, bet: Raise) -> str:
        """With draws to come a bluff may still win later, so it has no such simple price."""
        if self._view.draws_left:
            return self._takes_pot(bet, "only " * (self._facts.answer_to(bet).folds < 0.25))
        risk = cost(self._view, bet)
        needs = self._quote("bluff", risk / (risk + self._view.pot))
        return f"{self._takes_pot(bet)}, where it needs {needs}"

    def _outcome_of(self, bet: Raise) -> str:
        answer = self._facts.answer_to(bet)
        wins = f"the hand {self._wins_if_called(bet, 'only ' * (answer.called < 0.5))}"
        if answer.folds < _HARDLY_EVER:
            return f"A {self._facts.verb(bet)} hardly ever takes the pot at once, and {wins}"
        return f"{capital(self._takes_pot(bet))}, {'and' if answer.folds < 0.25 else 'but'} {wins}"

    def _wins(self, only: str = "") -> str:
        rivals = len(self._facts.ranges)
        against = f" against {rivals} players" if rivals > 1 else ""
        wins = self._quote("equity", self._facts.equity, only)
        return f"{self._hand} wins {wins} of showdowns{against}"

    def _wins_if_called(self, bet: Raise, only: str = "") -> str:
        called = self._quote("called", self._facts.answer_to(bet).called, only)
        return f"wins {called} of showdowns against a caller"

    def _takes_pot(self, bet: Raise, only: str = "") -> str:
        return f"a {self._facts.verb(bet)} takes the pot at once {self._folds(bet, only)}"

    def _folds(self, bet: Raise, only: str = "") -> str:
        return f"{self._quote('folds', self._facts.answer_to(bet).folds, only)} of the time"

    def _they_bet(self, chance: float, only: str = "") -> str:
        verb = "bet" if self._view.own_options.is_bet else "raise"
        return f"they {verb} {self._quote('bets', chance, only)} of the time"

    def _needs(self) -> str:
        needs = f"a call needs {self._quote('price', self._facts.price)}"
        return f"{needs} if all call" if self._facts.counts_on_callers else needs

    def _ahead(self) -> str:
        return self._quote("ahead", self._facts.ahead)

    def _plays(self) -> str:
        return self._quote("plays", 1 - self._facts.share_of_range(MoveKind.FOLD))

    def _quote(self, name: str, chance: float, only: str = "") -> str:
        self.quoted[name] = chance
        figure = percent(chance)
        return only + figure if figure[0].isdigit() else figure
