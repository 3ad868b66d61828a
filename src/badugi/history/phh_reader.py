"""Playing one deal of PHH through the referee."""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time
from decimal import Decimal
from functools import lru_cache, partial
from itertools import takewhile
from typing import cast

from badugi.cards import DECK, HAND_SIZE, Cards
from badugi.errors import BadugiError, CardError
from badugi.game.actions import Call, Check, Fold, Raise
from badugi.game.events import Mucked, Post
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import (
    DRAWS,
    HOUSE,
    PHH,
    POKERSTARS,
    Customs,
    Limit,
    Rulebook,
    Rules,
)
from badugi.history.amounts import (
    UNKNOWN_STACK,
    Amount,
    chips_returned,
    chips_won,
    find_rake,
    smallest_chip,
    to_chips,
)
from badugi.history.customs import check_seats, play_by_any, with_cap_for
from badugi.history.numerals import HIGHEST
from badugi.history.phh_actions import PhhAction, parse_actions
from badugi.history.phh_parser import PhhFields
from badugi.history.phh_writer import VARIANTS, VERSION
from badugi.history.record import Record, are_clockwise
from badugi.history.showdown import Reveal, reveal_hands
from badugi.history.skips import SkipError
from badugi.history.times import zone_named
from badugi.words.money import CURRENCIES_BY_SYMBOL

_LIMITS = {code: limit for limit, code in VARIANTS.items()}
_LISTS = ("starting_stacks", "antes", "blinds_or_straddles", "finishing_stacks", "winnings")
_FOLD, _CHECK, _CALL = Fold(), Check(), Call()
_USUAL_CAP = Rules().cap
_MOST_UNSTATED_RAKE = Decimal("0.15")  # of the pot: a small one may pay a jackpot's drop as well
_PLACE = {"city", "region", "country"}


def replay_phh(fields: PhhFields) -> Record:
    """Play a deal, and check its result. Raises `SkipError`, or the referee's own error."""
    return _PhhReplay(fields).record()


class _PhhReplay:
    def __init__(self, fields: PhhFields) -> None:
        self.fields = fields
        variant = fields.get("variant", str)
        if variant not in _LIMITS:
            raise SkipError("other-game", f"the variant {reprlib.repr(variant)} is not Badugi (FB)")
        self.limit = _LIMITS[variant]
        self.is_ours = "_badugi" in fields.values
        if self.is_ours and fields.get("_badugi", int) > VERSION:
            raise SkipError("unsupported", "a newer release of badugi wrote this deal: upgrade")
        players = len(fields.get("starting_stacks", list))
        check_seats(players)
        for name in ("antes", "blinds_or_straddles", "actions"):
            fields.get(name, list)
        self.names = fields.each("players", str, size=players)
        if not (self.names and (self.is_ours or all(self.names))):  # an unknown name is empty
            names = enumerate(self.names or [""] * players, 1)
            self.names = [name or f"p{number}" for number, name in names]

        self.steps = parse_actions(fields.each("actions", str), players)
        unknown = fields.unknown_stacks()
        lists = [fields.amounts(name, players) if name in fields.values else [] for name in _LISTS]
        amounts = [step.to for step in self.steps if step.to]
        for values in lists:
            amounts += values
        self.chip: Amount = 1
        if "_chip" in fields.values or Decimal in map(type, amounts):
            self.chip = max(0, fields.amount("_chip", 0)) or smallest_chip(map(Decimal, amounts))
            lists = [[self.chips(amount) for amount in values] for values in lists]
        whole = cast("Iterable[tuple[int, ...]]", map(tuple, lists))
        self.stacks, self.antes, self.blinds, finish, winnings = whole
        self.finish = {seat: stack for seat, stack in enumerate(finish) if seat not in unknown}
        self.winnings = winnings if any(winnings) else ()  # noughts are written for "not known"
        self.bet = self.chips(fields.amount("small_bet" if self.limit == "fixed" else "min_bet"))
        if unknown:
            deep = UNKNOWN_STACK * self.bet
            self.stacks = tuple(deep if at in unknown else s for at, s in enumerate(self.stacks))

    def chips(self, amount: Amount) -> int:
        return to_chips(amount, self.chip)

    def record(self) -> Record:
        dealing = list(takewhile(lambda step: step.verb == "dh", self.steps))
        hands = _hands(dealing, len(self.names))
        rules, posts = self._game()
        begin = partial(RecordedDeal, stacks=self.stacks, hands=hands, posts=posts)
        play = partial(self._played, self.steps[len(dealing) :])
        return play_by_any(rules, self._customs(posts), begin, play)

    def _customs(self, posts: Sequence[Post]) -> list[Customs]:
        """Our own files state them. Where nothing tells, a short blind is called as PHH says."""
        fields = self.fields
        if self.is_ours:
            if "_rulebook" not in fields.values:
                return [HOUSE]
            away = tuple(number - 1 for number in fields.each("_away", int))
            return [Customs(cast(Rulebook, fields.get("_rulebook", str)), away)]
        big = next(post.seat for post in posts if post.kind == "big")
        is_short = self.stacks[big] < sum(post.chips for post in posts if post.seat == big)
        return [PHH, HOUSE, POKERSTARS] if is_short else [HOUSE, PHH, POKERSTARS]

    def _played(self, steps: list[PhhAction], deal: RecordedDeal) -> Record:
        fields, players = self.fields, len(self.names)
        reveals = self._play(deal, steps)
        if reveals or not deal.over:
            self._show_down(deal, reveals)

        chairs = _chairs(*fields.each("seats", int, size=players))
        symbol = fields.text("currency_symbol")
        currency = fields.text("currency") or CURRENCIES_BY_SYMBOL.get(symbol, symbol)
        tournament = "" if currency else fields.text("event")
        level = fields.values.get("level")  # a deal is not lost for an odd one
        return Record(
            deal.events,
            self.names,
            id=fields.text("hand"),
            time=_time(fields),
            table=fields.text("table"),
            chairs=chairs,
            tournament=tournament,
            level=level if tournament and type(level) is int and 0 < level <= HIGHEST else 0,
            currency=currency,
            chip=Decimal(self.chip),
            raked=self._raked(deal),
        )

    def _game(self) -> tuple[Rules, tuple[Post, ...]]:
        fields, bet = self.fields, self.bet
        if self.limit == "fixed" and self.chips(fields.amount("big_bet")) != 2 * bet:
            raise SkipError("unsupported", "the big bet must be twice the small bet")
        ante = min(self.antes)
        if min(self.stacks) < ante and not (
            self.is_ours or fields.get("ante_trimming_status", bool, default=False)
        ):
            ante = 0  # a short stack may win the whole antes, as it may dead money
        cap = fields.get("_cap", int, default=_USUAL_CAP)
        small_blind = max(1, bet // 2)
        if "_small_blind" in fields.values:
            small_blind = self.chips(fields.amount("_small_blind"))
        rules, posts = _stakes(self.limit, self.antes, self.blinds, small_blind, bet, ante, cap)
        if self.is_ours:
            return rules, posts
        big = next(post for post in posts if post.kind == "big")
        if big.chips != bet and self.stacks[big.seat] - ante > min(big.chips, bet):
            raise SkipError("unsupported", "the big blind must be the size of the smallest bet")
        return with_cap_for(rules, self._raises()), posts

    def _raises(self) -> Iterator[tuple[int, int]]:
        draws = [0] * len(self.names)
        for step in self.steps:
            if step.verb == "sd":
                draws[step.seat] += 1
            elif step.to:
                yield 1 + draws[step.seat], self.chips(step.to)

    def _play(self, deal: RecordedDeal, steps: list[PhhAction]) -> list[PhhAction]:
        """Play the bets and draws, and give the shows and mucks."""
        reshuffled = self.fields.each("_reshuffled", int)
        reveals: list[PhhAction] = []
        draws, owed = 0, [0] * len(self.names)  # the replacements that each seat is still to get
        for at, step in enumerate(steps):
            text, seat, verb, to, _, size = step
            if verb == "dh":
                owed[seat] -= size
                continue
            options, actor = deal.options, deal.actor
            is_betting = options is not None and not options.drawing
            try:
                if verb == "sm":
                    reveals.append(step)
                elif verb == "cc" and not is_betting and _is_last_with_chips(deal, seat):
                    pass  # some writers have them check, though nobody could answer a bet
                elif not options or actor is None:
                    raise SkipError("illegal", "the betting is over")
                elif seat != actor:
                    raise SkipError("illegal", f"p{actor + 1} is to act")
                elif verb == "cc":
                    deal.apply(_CALL if options.call else _CHECK)
                elif verb == "sd":
                    draws += 1
                    _draw(deal, step, steps[at + 1 :] if size else (), draws in reshuffled)
                    owed[seat] += size
                    if reveals:  # a hand that was shown before a draw is not the final one
                        reveals = [early for early in reveals if early.seat != seat]
                elif verb == "f":
                    deal.apply(_FOLD)
                else:
                    deal.apply(Raise(self.chips(to)))
            except BadugiError as error:
                raise SkipError("illegal", f"{text!r} cannot be played: {error}") from None
        if any(owed) and deal.phase in ("showdown", "over"):
            seat = next(seat for seat, cards in enumerate(owed) if cards)
            raise SkipError("illegal", f"p{seat + 1} is not dealt as many cards as were thrown")
        return reveals

    def _show_down(self, deal: RecordedDeal, steps: Sequence[PhhAction]) -> None:
        mucked = {}
        if notes := self.fields.each("_mucked", str):
            shows = parse_actions([note.replace(" ", " sm ", 1) for note in notes], len(self.names))
            mucked = {step.seat: step.cards for step in shows}
        reveals = []
        for step in steps:
            if step.size:
                cards = step.cards if len(step.cards) == HAND_SIZE else deal.view(step.seat).hand
                if len(cards) < HAND_SIZE and not (deal.over or self.finish or self.winnings):
                    raise SkipError(
                        "unfinished", f"p{step.seat + 1} shows cards that are not known"
                    )
                reveals.append(Reveal(step.seat, cards, shown=True))
            else:
                reveals.append(Reveal(step.seat, mucked.get(step.seat, ()), shown=False))
        for seat in reveal_hands(deal, self._unknown_winner_last(deal, reveals)):
            view = deal.view(seat)
            if sum(isinstance(event, Mucked) for event in view.events) == sum(view.live) - 1:
                deal.muck(seat)  # the last hand wins unseen
            elif len(view.hand) == HAND_SIZE:
                deal.show(seat)
            else:
                raise SkipError("unfinished", f"the deal ends before p{seat + 1} shows or mucks")

    def _unknown_winner_last(self, deal: RecordedDeal, reveals: list[Reveal]) -> list[Reveal]:
        """If the result pays a hand that is not known, the losers give theirs up before it."""
        if all(len(reveal.cards) == HAND_SIZE for reveal in reveals if reveal.shown) or deal.over:
            return reveals
        paid = dict(enumerate(self.winnings))
        paid |= {seat: stack - deal.stacks[seat] for seat, stack in self.finish.items()}
        winners = [reveal for reveal in reveals if paid.get(reveal.seat, 0) > 0]
        if all(len(reveal.cards) == HAND_SIZE for reveal in winners):
            return reveals
        if len(winners) > 1:  # who took which pot cannot be told
            raise SkipError("unsupported", "the pots are shared with a hand that is not known")
        return [*(each._replace(shown=False) for each in reveals if each not in winners), *winners]

    def _raked(self, deal: RecordedDeal) -> list[int]:
        stated = self.fields.amount("_rake") if "_rake" in self.fields.values else 0
        is_paid_in_full = tuple(self.finish.values()) == deal.stacks
        if not stated and (is_paid_in_full or not (self.finish or self.winnings)):
            return []
        chip, won = Decimal(self.chip), chips_won(deal.events, len(self.names))
        collected = list(self.winnings or won)
        for seat, returned in enumerate(chips_returned(deal.events, len(won))):
            if returned and collected[seat] > won[seat]:  # some sites count it as winnings
                collected[seat] -= returned
        for seat, stack in self.finish.items():
            extra = stack - deal.stacks[seat]
            collected[seat] = won[seat] + extra
            if extra and not won[seat]:
                gap = f"{abs(extra) * chip:f} {'more' if extra > 0 else 'less'}"
                raise SkipError("mismatch", f"{self.names[seat]} finishes with {gap} than is due")

        raked = find_rake(deal, collected, self.names, chip)
        if self.is_ours:
            adds_up = sum(raked) * chip == stated
        else:  # the standard has no field for the rake
            adds_up = 0 <= sum(raked) <= sum(won) * _MOST_UNSTATED_RAKE
        if not adds_up:
            paid = f"{sum(collected) * chip:f} is paid"
            raise SkipError("mismatch", f"the pot holds {sum(won) * chip:f}, but {paid}")
        return raked


@lru_cache(maxsize=64)
def _stakes(
    limit: Limit,
    antes: tuple[int, ...],
    blinds: tuple[int, ...],
    small_blind: int,
    big_blind: int,
    ante: int,
    cap: int,
) -> tuple[Rules, tuple[Post, ...]]:
    """A blind below 0 is a newcomer's live post, and an ante above the others' is dead money."""
    seats = order = range(len(blinds))
    if len(seats) == 2:
        antes, blinds, order = antes[::-1], blinds[::-1], order[::-1]
    posters = sorted((seat for seat in order if blinds[seat] > 0), key=lambda seat: blinds[seat])
    if len(posters) not in (1, 2):
        raise SkipError("unsupported", "a deal needs one or two blinds, and no straddle")
    posts = [Post(seat, "ante", ante) for seat in seats if ante]
    if len(posters) == 2:
        small_blind = blinds[posters[0]]
        posts.append(Post(posters[0], "small", small_blind))
    posts.append(Post(posters[-1], "big", blinds[posters[-1]]))
    for seat in seats:
        extras = Post(seat, "dead", antes[seat] - ante), Post(seat, "live", -blinds[seat])
        posts += [post for post in extras if post.chips > 0]
    rules = Rules(limit=limit, small_blind=small_blind, big_blind=big_blind, ante=ante, cap=cap)
    return rules, tuple(posts)


@lru_cache(maxsize=64)
def _chairs(*numbers: int) -> tuple[int, ...]:
    chairs = tuple(number - 1 for number in numbers)
    return chairs if are_clockwise(chairs) else ()


def _hands(dealing: Iterable[PhhAction], players: int) -> list[Cards]:
    """The known cards of each seat, which must be dealt four."""
    hands: list[Cards] = [()] * players
    sizes = [0] * players
    for step in dealing:
        hands[step.seat] += step.cards
        sizes[step.seat] += step.size
    for seat, size in enumerate(sizes):
        if size != HAND_SIZE:
            raise SkipError("malformed", f"p{seat + 1} is dealt {size} cards, not 4")
    return hands


def _is_last_with_chips(deal: RecordedDeal, seat: int) -> bool:
    view = deal.view(None)
    return [at for at, live in enumerate(view.live) if live and view.stacks[at]] == [seat]


def _draw(
    deal: RecordedDeal, step: PhhAction, later: Sequence[PhhAction], reshuffled: bool
) -> None:
    """Play a discard, with the replacements that `later` steps deal to its seat."""
    received: Cards = ()
    discards, dealing = [step], False
    for other in later:  # with everyone all-in, no bet stands between this draw and the next
        if other.verb == "dh":
            dealing = True
            if other.seat == step.seat:
                received += other.cards
        elif other.verb == "sd" and not dealing:
            discards.append(other)
        else:
            break
    try:
        deal.draw(step.size, step.cards, received, reshuffled=reshuffled)
    except CardError:
        # A dealer who burns cards, and takes all the discards first, runs out sooner than ours
        # and may deal a card that a later seat has only just thrown.
        view = deal.view(None)
        used = HAND_SIZE * len(view.live) + sum(map(sum, view.draws)) + DRAWS
        if used + sum(other.size for other in discards) <= len(DECK):
            raise
        thrown = {card for other in discards[1:] for card in other.cards}
        deal.draw(step.size, step.cards, set(received) - thrown, reshuffled=True)


def _time(fields: PhhFields) -> datetime | None:
    """None if there is no date, or if the time of day is in a zone that cannot be told."""
    if not {"year", "month", "day"} <= fields.values.keys():
        return None
    year, month, day = (fields.get(name, int) for name in ("year", "month", "day"))
    names = list(filter(None, map(fields.text, ("time_zone", "time_zone_abbreviation"))))
    zone = next(filter(None, map(zone_named, names)), None)
    is_local = names or fields.values.keys() >= _PLACE
    if zone is None and is_local and "time" in fields.values:
        return None
    clock = fields.get("time", time, default=time())
    try:
        return datetime.combine(date(year, month, day), clock, zone or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise SkipError("malformed", f"there is no date {year}-{month}-{day}") from None
