"""A finished deal, with who played it, when, and for what."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from hashlib import blake2b
from typing import cast

from badugi.errors import BadugiError
from badugi.game.events import (
    Called,
    Checked,
    Dealt,
    Drew,
    Event,
    Folded,
    Mucked,
    Raised,
    Showed,
    Started,
    Won,
    payoffs,
    seen_by,
)
from badugi.game.rules import Rules
from badugi.history.numerals import HIGHEST

_CHAIRS = range(10)
_MOST_DIGITS = 18  # of a number that is sure to fit in 64 bits
_KEY_LETTERS: dict[type, str] = {Folded: "f", Checked: "c", Called: "c"}


@dataclass(frozen=True)
class Record:
    """`Record(view.events, names)` is one seat's record; with `deal.events` it has every card.

    Events count in whole chips, and `nets` and `rake` in money. A name that is repeated gets a
    number: "book", "book (2)". Raises `BadugiError` if the deal is not whole, or the other
    fields do not fit it.
    """

    events: Sequence[Event]
    names: Sequence[str]
    """By seat."""
    _: KW_ONLY
    id: str = ""
    """The site's number for the deal. Left out, it is made from the deal itself."""
    seat: int | None = None
    """Whose view this is. Given, others' hidden cards are dropped; left out, the events tell."""
    time: datetime | None = None
    """Kept in UTC, to the second. A time with no zone is taken as local."""
    table: str = ""
    chairs: Sequence[int] = ()
    """Each seat's place at the table, from 0, if that is known."""
    tournament: str = ""
    level: int = 0
    """The tournament's level, from 1, or 0 if that is not known."""
    currency: str = ""
    """A code such as "USD", or empty for tournament and play chips."""
    chip: Decimal = Decimal(1)
    """What one chip is worth."""
    raked: Sequence[int] = ()
    """The chips kept back from each seat's winnings; less than 0 for another's odd chip."""

    def __post_init__(self) -> None:
        events = tuple(self.events)
        if not (events and isinstance(events[0], Started) and _is_over(events)):
            raise BadugiError("a record needs the events of a whole deal, from start to payout")
        players = len(events[0].stacks)
        raked = tuple(self.raked) or (0,) * players
        chairs = tuple(self.chairs) or tuple(range(players))
        for what, values in (("names", self.names), ("chairs", chairs), ("rakes", raked)):
            if len(values) != players:
                raise BadugiError(f"this deal needs {players} {what}, not {len(values)}")
        if self.seat is not None and self.seat not in range(players):
            raise BadugiError(f"there is no seat {self.seat}: they run from 0 to {players - 1}")
        if self.chairs and not are_clockwise(chairs):
            raise BadugiError(f"chairs are numbered from 0 to 9, clockwise, not {chairs}")
        chip = self.chip if type(self.chip) is Decimal else Decimal(str(self.chip))
        if not (chip.is_finite() and chip > 0):
            raise BadugiError(f"a chip must be worth more than 0, not {self.chip}")
        if type(self.level) is not int or not 0 <= self.level <= HIGHEST:
            raise BadugiError(f"a level is a whole number up to {HIGHEST:,}, not {self.level!r}")

        if self.time and not 1900 <= self.time.year < 9999:  # so that every time zone can tell it
            raise BadugiError(f"a deal cannot have been played in the year {self.time.year}")

        settled = {
            "events": events if self.seat is None else seen_by(self.seat, events),
            "seat": _only_viewer(events) if self.seat is None else self.seat,
            "names": distinct(self.names),
            "time": self.time and self.time.astimezone(UTC).replace(microsecond=0),
            "chairs": chairs,
            "chip": chip,
            "raked": raked,
        }
        self.__dict__.update(settled)
        self.__dict__["id"] = str(self.id) or self._own_number()

    @property
    def started(self) -> Started:
        return cast(Started, self.events[0])

    @property
    def rules(self) -> Rules:
        return self.started.rules

    @property
    def timestamp(self) -> int | None:
        """`time`, in seconds since 1970."""
        return int(self.time.timestamp()) if self.time else None

    @property
    def payoffs(self) -> tuple[int, ...]:
        """Each seat's net result in chips, after rake."""
        before_rake = payoffs(self.events)
        return tuple([net - rake for net, rake in zip(before_rake, self.raked, strict=True)])

    @property
    def nets(self) -> tuple[Decimal, ...]:
        """Each seat's net result in money, after rake."""
        return tuple([chips * self.chip for chips in self.payoffs])

    @property
    def rake(self) -> Decimal:
        return sum(self.raked) * self.chip

    @property
    def key(self) -> str:
        """The same for the same deal, in either format and in every release: 32 hex digits.

        An id alone will not do, since many files count their deals from 1. With no time to tell
        such deals apart, the names and the known cards do. Stores keep keys, so nothing that
        goes into one may ever change.
        """
        mark = int(self.time.timestamp()) if self.time else (self.names, self._cards())
        text = ascii((as_number(self.id), mark, self._play()))
        return blake2b(text.encode(), digest_size=16).hexdigest()

    def _own_number(self) -> str:
        return as_number(ascii((self.names, str(self.time), self._play(), self._cards())))

    def _play(self) -> str:
        """What everybody saw, in money: how finely that is cut into chips does not matter."""
        words = [_money(stack, self.chip) for stack in self.started.stacks]
        for event in self.events:
            if type(event) in _KEY_LETTERS:
                words.append(_KEY_LETTERS[type(event)])
            elif type(event) is Drew:
                words.append(f"d{event.count}")
            elif type(event) is Raised:
                words.append(f"r{_money(event.to, self.chip)}")
        return " ".join(words)

    def _cards(self) -> str:
        """Every known card, in the order of the events."""
        piles = list(cast(Dealt, self.events[1]).hands)
        for event in self.events:
            if type(event) is Drew:
                piles += event.discarded, event.received
            elif type(event) is Showed or type(event) is Mucked:
                piles.append(event.cards)
        return " ".join([bytes(pile).hex() if pile else "" for pile in piles])


def as_number(text: str) -> str:
    """The text if it is a number that fits in 64 bits, or else 15 digits that stand for it."""
    if text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS:
        return text
    digest = blake2b(ascii(text).encode(), digest_size=8).digest()
    return str(10**14 + int.from_bytes(digest) % (9 * 10**14))


def are_clockwise(chairs: Sequence[int]) -> bool:
    """Whether these are different chairs, in an order that goes round the table once."""
    previous = (*chairs[-1:], *chairs[:-1])
    steps_back = sum(map(operator.le, chairs, previous))
    return steps_back == 1 and min(chairs) in _CHAIRS and max(chairs) in _CHAIRS


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names, with a number after each that is repeated: "book", "book (2)"."""
    taken: list[str] = []
    for name in names:
        unique, number = name, 1
        while unique in taken:
            number += 1
            unique = f"{name} ({number})"
        taken.append(unique)
    return tuple(taken)


@lru_cache(maxsize=1024)
def _money(chips: int, chip: Decimal) -> str:
    return f"{(chips * chip).normalize():f}"


def _is_over(events: Sequence[Event]) -> bool:
    return Won in map(type, reversed(events))


def _only_viewer(events: Sequence[Event]) -> int | None:
    """The seat whose hidden cards the events hold, if there is just one."""
    seats = {seat for seat, hand in enumerate(cast(Dealt, events[1]).hands) if hand}
    if len(seats) == 1:
        seats |= {e.seat for e in events if type(e) is Drew and (e.discarded or e.received)}
    return seats.pop() if len(seats) == 1 else None
