"""Reading one deal of PHH."""

import re
import reprlib
import tomllib
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, tzinfo
from decimal import ROUND_DOWN, Decimal
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from badugi.cards import HAND_SIZE, Cards, parse_cards
from badugi.errors import BadugiError, CardError
from badugi.game.actions import Fold, Raise
from badugi.game.events import Mucked, Post, PostKind, Won
from badugi.game.record import RecordedDeal
from badugi.game.rules import DRAWS, Rules, check_players
from badugi.history.ending import Reveal, find_rake, reveal_hands, smallest_chip
from badugi.history.phh_writer import VARIANTS, VERSION
from badugi.history.record import Record, are_clockwise
from badugi.history.skips import Refused

T = TypeVar("T")
_LIMITS = {code: limit for limit, code in VARIANTS.items()}
_ACTION = re.compile(r"(?:d (dh) p([1-9])|p([1-9]) (f|cc|cbr|sd|sm))(?: (.+))?")
_LARGEST, _FINEST = 10**15, Decimal("1e-6")
_POKERKIT_CAP = 5  # it does not count the big blind as a bet
_MOST_UNSTATED_RAKE = Decimal("0.1")  # of the pot


class _Step(NamedTuple):
    text: str
    seat: int
    verb: str
    to: Decimal = Decimal(0)
    cards: Cards = ()
    size: int = 0
    """How many cards, the unknown ones included."""


class _Fields:
    """A deal's TOML, with each value checked as it is taken."""

    def __init__(self, text: str, line: int) -> None:
        try:
            fields = tomllib.loads(text, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            if "end of document" in str(error):
                raise Refused("unfinished", "the deal breaks off before its end") from None
            cause = re.sub(r"line (\d+)", lambda at: f"line {int(at[1]) + line - 1}", str(error))
            raise Refused("malformed", f"this is not valid TOML: {cause[:200]}") from None
        while len(fields) == 1 and isinstance(inner := next(iter(fields.values())), dict):
            fields = inner
        self.values: dict[str, Any] = fields

    def get(self, name: str, *kinds: type[T], default: T | None = None) -> T:
        value: T | None = self.values.get(name, default)
        if value is None:
            raise Refused("malformed", f"the field {name} is missing")
        if type(value) not in kinds:
            raise Refused("malformed", f"{name} cannot be {reprlib.repr(value)}")
        return value

    def text(self, name: str) -> str:
        return str(self.get(name, str, int, default=""))

    def each(self, name: str, *kinds: type[T], size: int | None = None) -> list[T]:
        """An optional list; given a size, one with a value for each player."""
        values: list[T] = self.get(name, list, default=[])
        if size is not None and name in self.values and len(values) != size:
            raise Refused("malformed", f"{name} has {len(values)} values for {size} players")
        for value in values:
            if type(value) not in kinds:
                raise Refused("malformed", f"{name} cannot hold {reprlib.repr(value)}")
        return values

    def amount(self, name: str, default: int | None = None) -> Decimal:
        return _amount(self.get(name, int, Decimal, default=default), name)

    def amounts(self, name: str, size: int | None = None) -> list[Decimal]:
        return [_amount(value, name) for value in self.each(name, int, Decimal, size=size)]


def read_phh(text: str, line: int) -> Record:
    fields = _Fields(text, line)
    variant = fields.get("variant", str)
    if variant not in _LIMITS:
        raise Refused("other-game", f"the variant {reprlib.repr(variant)} is not Badugi (FB)")
    if fields.get("_badugi", int, default=0) > VERSION:
        raise Refused("unsupported", "a newer release of badugi wrote this deal: upgrade")
    for name in ("antes", "blinds_or_straddles", "starting_stacks", "actions"):
        fields.get(name, list)

    stacks = fields.amounts("starting_stacks")
    players = len(stacks)
    check_players(players)
    names = fields.each("players", str, size=players) or [f"p{n + 1}" for n in range(players)]
    steps = [step for action in fields.each("actions", str) if (step := _step(action))]
    if beyond := [step for step in steps if step.seat >= players]:
        raise Refused("malformed", f"{beyond[0].text!r} names nobody among {players} players")
    chip = _chip(fields, steps)
    chips = [_chips(stack, chip) for stack in stacks]
    rules, posts = _game(fields, chips, steps, chip)

    hands: list[Cards] = [()] * players
    dealing = next((at for at, step in enumerate(steps) if step.verb != "dh"), len(steps))
    for step in steps[:dealing]:
        hands[step.seat] += step.cards
    for seat in range(players):
        if (dealt := sum(s.size for s in steps[:dealing] if s.seat == seat)) != HAND_SIZE:
            raise Refused("malformed", f"p{seat + 1} is dealt {dealt} cards, not 4")
    deal = RecordedDeal(rules, chips, hands=hands, posts=posts)
    _show_down(deal, _play(deal, steps[dealing:], chip, fields), fields)

    chairs = [number - 1 for number in fields.each("seats", int, size=players)]
    currency = fields.text("currency")
    return Record(
        deal.events,
        names,
        id=fields.text("hand"),
        time=_time(fields),
        table=fields.text("table"),
        chairs=chairs if are_clockwise(chairs) else (),
        tournament="" if currency else fields.text("event"),
        currency=currency,
        chip=chip,
        raked=_raked(deal, fields, names, chip),
    )


def _amount(value: Any, name: str) -> Decimal:
    try:
        amount = Decimal(value)
        if abs(amount) < _LARGEST:
            if type(value) is int or int(amount.as_tuple().exponent) >= -6:
                return amount
            # Floating point and thirds of a pot leave long tails.
            return round(amount, 10).quantize(_FINEST, ROUND_DOWN)
    except ArithmeticError:
        pass
    raise Refused("malformed", f"{name} needs a known amount of up to 15 digits")


def _chips(amount: Decimal, chip: Decimal) -> int:
    chips, rest = divmod(amount, chip)
    if rest:
        raise Refused("mismatch", f"{amount.normalize():f} cannot be paid in chips of {chip:f}")
    return int(chips)


def _chip(fields: _Fields, steps: Sequence[_Step]) -> Decimal:
    if (chip := fields.amount("_chip", 0)) > 0:
        return chip
    lists = ("antes", "blinds_or_straddles", "starting_stacks", "finishing_stacks", "winnings")
    amounts = [amount for name in lists for amount in fields.amounts(name)]
    return smallest_chip(amounts + [step.to for step in steps if step.to])


def _step(action: str) -> _Step | None:
    if len(action) > 32:  # keep comments, of any length, out of the cache
        action = action.partition("#")[0].strip()
    if len(action) > 64:
        raise Refused("malformed", f"{reprlib.repr(action)} is not an action of Badugi")
    return _short_step(action)


@lru_cache(maxsize=4096)
def _short_step(action: str) -> _Step | None:
    text = " ".join(action.partition("#")[0].split())
    if not text:
        return None
    match = _ACTION.fullmatch(text)
    if match is None or (match[4] in ("f", "cc") and match[5]):
        raise Refused("malformed", f"{text!r} is not an action of Badugi")
    verb, seat, rest = match[1] or match[4], int(match[2] or match[3]) - 1, match[5] or ""
    if verb == "cbr":
        return _Step(text, seat, verb, _amount(rest, repr(text)))
    if (verb, rest) == ("sm", "-"):  # shows the cards that were dealt
        return _Step(text, seat, verb, size=HAND_SIZE)
    known, unknown = re.subn(r"\?[?cdhs]|[2-9TJQKA]\?", "", rest)
    try:
        cards = parse_cards(known)
    except CardError as error:
        raise Refused("malformed", f"in {text!r}, {error}") from None
    return _Step(text, seat, verb, cards=cards, size=len(cards) + unknown)


def _game(
    fields: _Fields, stacks: Sequence[int], steps: Sequence[_Step], chip: Decimal
) -> tuple[Rules, list[Post]]:
    limit, players = _LIMITS[fields.get("variant", str)], len(stacks)
    bet = _chips(fields.amount("small_bet" if limit == "fixed" else "min_bet"), chip)
    if limit == "fixed" and _chips(fields.amount("big_bet"), chip) != 2 * bet:
        raise Refused("unsupported", "the big bet must be twice the small bet")
    order = [1, 0] if players == 2 else range(players)  # heads-up, both lists run backwards
    antes, blinds = (
        dict(zip(order, (_chips(x, chip) for x in fields.amounts(name, players)), strict=True))
        for name in ("antes", "blinds_or_straddles")
    )
    posters = sorted((seat for seat in blinds if blinds[seat] > 0), key=lambda seat: blinds[seat])
    if len(posters) not in (1, 2):
        raise Refused("unsupported", "a deal needs one or two blinds, and no straddle")
    *small, big = posters

    ante = min(antes.values())
    trimmed = fields.get("ante_trimming_status", bool, default=False) or "_badugi" in fields.values
    if not trimmed and min(stacks) < ante:
        ante = 0  # a short stack may win the whole antes, as it may dead money
    posts = [Post(seat, "ante", ante) for seat in range(players) if ante]
    extras: list[tuple[int, PostKind, int]] = []
    for seat in range(players):
        extras += (seat, "dead", antes[seat] - ante), (seat, "live", -blinds[seat])
    posts += [Post(seat, "small", blinds[seat]) for seat in small] + [Post(big, "big", blinds[big])]
    posts += [Post(*extra) for extra in extras if extra[2] > 0]

    small_blind = _chips(fields.amount("_small_blind", 0), chip) or max(1, bet // 2)
    small_blind = blinds[small[0]] if small else small_blind
    cap = fields.get("_cap", int, default=Rules().cap)
    if "_badugi" not in fields.values and limit == "fixed":
        first_draw = next((at for at, step in enumerate(steps) if step.verb == "sd"), len(steps))
        if any(step.to > cap * bet * chip for step in steps[:first_draw]):
            cap = _POKERKIT_CAP
    return Rules(limit=limit, small_blind=small_blind, big_blind=bet, ante=ante, cap=cap), posts


def _play(deal: RecordedDeal, steps: list[_Step], chip: Decimal, fields: _Fields) -> list[_Step]:
    """Play the bets and draws, and give the shows and mucks."""
    reshuffled = fields.each("_reshuffled", int)
    reveals: list[_Step] = []
    draws, owed = 0, [0] * len(deal.stacks)  # the replacements that each seat is still to get
    for at, step in enumerate(steps):
        try:
            options = deal.options
            if step.verb == "dh":
                owed[step.seat] -= step.size
            elif step.verb == "sm":
                reveals.append(step)
            elif step.verb == "cc" and (options is None or options.drawing) and _alone(deal, step):
                pass
            elif options is None or step.seat != deal.actor:
                turn = "the betting is over" if options is None else f"p{_actor(deal)} is to act"
                raise Refused("illegal", turn)
            elif step.verb == "sd":
                draws += 1
                _draw(deal, step, steps[at + 1 :], draws in reshuffled)
                owed[step.seat] += step.size
                reveals = [reveal for reveal in reveals if reveal.seat != step.seat]
            elif step.verb == "cc":
                deal.apply(options.check_or_call)
            else:
                deal.apply(Fold() if step.verb == "f" else Raise(_chips(step.to, chip)))
        except BadugiError as error:
            raise Refused("illegal", f"{step.text!r} cannot be played: {error}") from None
    if any(owed) and deal.options is None:
        seat = next(seat for seat, cards in enumerate(owed) if cards)
        raise Refused("illegal", f"p{seat + 1} is not dealt as many cards as were thrown")
    return reveals


def _actor(deal: RecordedDeal) -> int:
    return (deal.actor or 0) + 1


def _alone(deal: RecordedDeal, step: _Step) -> bool:
    """Some writers have the last player with chips check, though nobody could answer a bet."""
    view = deal.view(None)
    return [at for at, live in enumerate(view.live) if live and view.stacks[at]] == [step.seat]


def _draw(deal: RecordedDeal, step: _Step, later: Sequence[_Step], reshuffled: bool) -> None:
    received: Cards = ()
    thrown: Cards = ()
    for other in _same_draw(later) if step.size else ():
        if other.verb == "sd":
            thrown += other.cards
        elif other.seat == step.seat:
            received += other.cards
    try:
        deal.draw(step.size, step.cards, received, reshuffled=reshuffled)
    except CardError:
        # A dealer who burns cards, and takes all the discards first, runs out sooner than ours
        # and may deal a card that a later seat has only just thrown.
        view = deal.view(None)
        used = HAND_SIZE * len(view.live) + sum(map(sum, view.draws)) + step.size + DRAWS
        if used + sum(other.size for other in _same_draw(later) if other.verb == "sd") <= 52:
            raise
        kept = [card for card in received if card not in thrown]
        deal.draw(step.size, step.cards, kept, reshuffled=True)


def _same_draw(later: Sequence[_Step]) -> Iterator[_Step]:
    """The rest of a draw. With everyone all-in, no bet stands between it and the next."""
    dealing = False
    for step in later:
        if step.verb != "dh" and (dealing or step.verb != "sd"):
            return
        dealing = step.verb == "dh"
        yield step


def _show_down(deal: RecordedDeal, steps: Sequence[_Step], fields: _Fields) -> None:
    mucked = {}
    for note in fields.each("_mucked", str):
        if step := _step(note.replace(" ", " sm ", 1)):
            mucked[step.seat] = step.cards
    reveals = []
    for step in steps:
        if step.size:
            cards = step.cards if len(step.cards) == HAND_SIZE else deal.view(step.seat).hand
            if len(cards) < HAND_SIZE and not deal.over and not _states_result(fields):
                raise Refused("unfinished", f"p{step.seat + 1} shows cards that are not known")
            reveals.append(Reveal(step.seat, cards, shown=True))
        else:
            reveals.append(Reveal(step.seat, mucked.get(step.seat, ()), shown=False))
    for seat in reveal_hands(deal, reveals):
        view = deal.view(seat)
        if sum(isinstance(event, Mucked) for event in view.events) == sum(view.live) - 1:
            deal.muck(seat)  # the last hand wins unseen
        elif len(view.hand) == HAND_SIZE:
            deal.show(seat)
        else:
            raise Refused("unfinished", f"the deal breaks off before p{seat + 1} shows or mucks")


def _states_result(fields: _Fields) -> bool:
    return "finishing_stacks" in fields.values or "winnings" in fields.values


def _raked(deal: RecordedDeal, fields: _Fields, names: Sequence[str], chip: Decimal) -> list[int]:
    won = [0] * len(names)
    for event in deal.events:
        if isinstance(event, Won):
            won[event.seat] += event.chips
    if finish := fields.amounts("finishing_stacks", len(names)):
        ends = zip(won, deal.stacks, finish, strict=True)
        collected = [chips - ours + _chips(theirs, chip) for chips, ours, theirs in ends]
    else:
        collected = [_chips(x, chip) for x in fields.amounts("winnings", len(names))] or won
    for name, due, paid in zip(names, won, collected, strict=True):
        if finish and paid and not due:
            gap = f"{abs(paid) * chip:f} {'more' if paid > 0 else 'less'}"
            raise Refused("mismatch", f"{name} finishes with {gap} than the actions leave")

    raked = find_rake(deal, collected, names, chip)
    if "_badugi" in fields.values:
        adds_up = sum(raked) * chip == fields.amount("_rake", 0)
    else:  # the standard has no field for the rake
        adds_up = 0 <= sum(raked) <= sum(won) * _MOST_UNSTATED_RAKE
    if not adds_up:
        raise Refused(
            "mismatch", f"the pot holds {sum(won) * chip:f}, but {sum(collected) * chip:f} is paid"
        )
    return raked


def _time(fields: _Fields) -> datetime | None:
    if not {"year", "month", "day"} <= fields.values.keys():
        return None
    year, month, day = (fields.get(name, int) for name in ("year", "month", "day"))
    clock, name = fields.get("time", time, default=time()), fields.text("time_zone")
    try:
        zone: tzinfo = UTC if name in ("", "UTC") else ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        zone = UTC
    try:
        return datetime.combine(date(year, month, day), clock, zone).astimezone(UTC)
    except (ValueError, OverflowError):
        raise Refused("malformed", f"there is no date {year}-{month}-{day}") from None
