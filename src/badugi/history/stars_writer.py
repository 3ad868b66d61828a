"""Writing a deal as PokerStars would have, for trackers to read."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime

from badugi.cards import HAND_SIZE, RANKS, Cards, format_cards
from badugi.game.events import (
    Called,
    Checked,
    Dealt,
    Drew,
    Folded,
    Mucked,
    Raised,
    Returned,
    Showed,
    Won,
)
from badugi.game.rules import PLAYERS
from badugi.history.numerals import to_roman
from badugi.history.record import Record, as_number, distinct
from badugi.history.stars_parser import HEADER, LIMITS, STREETS, SUMMARY, posting_order
from badugi.history.times import SITE_ZONE, zone_named
from badugi.ranking import evaluate
from badugi.words.grammar import count_of
from badugi.words.money import CURRENCY_SYMBOLS

_LONGEST_NAME = 100
_FOLDS = ("before the Draw", "after the 1st Draw", "after the 2nd Draw", "after the 3rd Draw")
_POSTS = {"ante": "the ante", "small": "small blind", "big": "big blind"}
_POSTS |= {"dead": _POSTS["small"], "live": _POSTS["big"]}


def to_stars(record: Record) -> str:
    """One deal as PokerStars text, with the blank lines that part it from the next."""
    return "\n".join(_StarsWriter(record).lines()) + "\n\n\n\n"


class _StarsWriter:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.names = distinct(_one_line(name) or "Player" for name in record.names)
        self.code = record.currency if re.fullmatch("[A-Z]{3}", record.currency) else ""
        self.symbol = CURRENCY_SYMBOLS.get(self.code, "")
        self.numbers = [chair + 1 for chair in record.chairs]
        self.seats = sorted(range(len(self.names)), key=lambda seat: self.numbers[seat])
        self.outcomes: dict[int, str] = {}

        kept = list(record.raked)
        self.wins = []
        for event in record.events:
            if isinstance(event, Won):
                rake = min(kept[event.seat], event.chips)
                kept[event.seat] -= rake
                self.wins.append(Won(event.seat, event.chips - rake, event.pot))
        self.pots = 1 + self.wins[-1].pot

    def money(self, chips: int) -> str:
        """As the site writes it: $2, $2.50, $2.125."""
        whole, _, fraction = f"{chips * self.record.chip:f}".partition(".")
        if fraction := fraction.rstrip("0"):
            return f"{self.symbol}{whole}.{fraction:0<2}"
        return self.symbol + whole

    def lines(self) -> Iterator[str]:
        record = self.record
        yield self._header()
        play_money = "" if record.currency or record.tournament else "(Play Money) "
        yield (
            f"Table '{_one_line(record.table) or 'Badugi'}' {max(PLAYERS[-1], *self.numbers)}-max "
            f"{play_money}Seat #{self.numbers[-1]} is the button"
        )
        for seat in self.seats:
            stack = self.money(record.started.stacks[seat])
            away = " is sitting out" if seat in record.rules.customs.away else ""
            yield f"Seat {self.numbers[seat]}: {self.names[seat]} ({stack} in chips){away}"
        yield from self._posts()
        yield from self._play()
        yield from self._summary()

    def _header(self) -> str:
        record, rules = self.record, self.record.rules
        low, high = rules.small_blind, rules.big_blind
        if rules.limit == "fixed":  # its stakes are the bets
            low, high = rules.big_blind, 2 * rules.big_blind
        stakes = f"{self.money(low)}/{self.money(high)} {self.code}"
        game = f"Badugi {LIMITS[rules.limit]}"
        if title := record.tournament:
            if not re.fullmatch(r"#[0-9]+, [^\s()]{1,40}( [A-Z]{2,3})?", title):
                title = f"#{as_number(title.removeprefix('#'))}, 0+0"
            game = f"Tournament {title} {game} - Level {to_roman(record.level or 1)}"
        else:
            game = f" {game}"
        when = record.time or datetime.fromtimestamp(0, UTC)
        utc, site = (
            f"{time.year:04}/{time:%m/%d %H:%M:%S}"
            for time in (when, when.astimezone(zone_named(SITE_ZONE)))
        )
        number, times = as_number(record.id), f"{utc} UTC [{site} {SITE_ZONE}]"
        return f"PokerStars Hand #{number}: {game} ({stakes.strip()}) - {times}"

    def _posts(self) -> Iterator[str]:
        started = self.record.started
        left = list(started.stacks)
        extras = [(post.seat, post.kind) for post in started.posts]
        dead = 0
        for post in sorted(started.posts, key=lambda post: (posting_order(post), post.kind)):
            left[post.seat] -= post.chips
            if post.kind == "dead" and (post.seat, "live") in extras:
                dead += post.chips  # the site prints the two as one
            elif post.chips:
                what = "small & big blinds" if dead else _POSTS[post.kind]
                line = f"{self.names[post.seat]}: posts {what} {self.money(post.chips + dead)}"
                yield line + _all_in(not left[post.seat])
                dead = 0

    def _play(self) -> Iterator[str]:
        hands: list[Cards] = []
        paid, heading = False, ""
        bettors = {post.seat for post in self.record.started.posts if post.kind != "ante"}
        for event in self.record.events[1:]:
            name = self.names[getattr(event, "seat", 0)]
            if isinstance(event, (Drew, Showed, Mucked)) and not paid:
                street = STREETS[event.round] if isinstance(event, Drew) else "SHOW DOWN"
                if street != heading:
                    heading = street
                    yield f"*** {heading} ***"
            match event:
                case Dealt():
                    hands = list(event.hands)
                    yield "*** DEALING HANDS ***"
                    for seat in self.seats:
                        if hands[seat]:
                            yield f"Dealt to {self.names[seat]} {_cards(hands[seat])}"
                case Folded(seat=seat):
                    idle = " (didn't bet)" if event.round == 1 and seat not in bettors else ""
                    self.outcomes[seat] = f"folded {_FOLDS[event.round - 1]}{idle}"
                    yield f"{name}: folds"
                case Checked():
                    yield f"{name}: checks"
                case Called():
                    bettors.add(event.seat)
                    yield f"{name}: calls {self.money(event.chips)}{_all_in(event.all_in)}"
                case Raised():
                    bettors.add(event.seat)
                    verb = "bets" if event.is_bet else f"raises {self.money(event.by)} to"
                    yield f"{name}: {verb} {self.money(event.to)}{_all_in(event.all_in)}"
                case Drew(seat=seat):
                    kept = tuple(card for card in hands[seat] if card not in event.discarded)
                    hands[seat] = kept + event.received
                    yield from _draw(name, event, kept)
                case Returned():
                    yield f"Uncalled bet ({self.money(event.chips)}) returned to {name}"
                case Showed():
                    if not paid:
                        self.outcomes[event.seat] = self._showed(event)
                    yield f"{name}: shows {_cards(event.cards)} ({_strength(event.cards)})"
                case Mucked():
                    self.outcomes[event.seat] = f"mucked {_cards(event.cards)}".strip()
                    wins_unseen = self._won(event.seat) and not event.cards
                    yield f"{name}: doesn't show hand" if wins_unseen else f"{name}: mucks hand"
                case Won() if not paid:
                    paid = True
                    for win in sorted(self.wins, key=lambda win: -win.pot):
                        prize = f"{self.money(win.chips)} from {self._pot_name(win.pot)}"
                        yield f"{self.names[win.seat]} collected {prize}"

    def _won(self, seat: int) -> int:
        return sum(win.chips for win in self.wins if win.seat == seat)

    def _showed(self, event: Showed) -> str:
        won = self._won(event.seat)
        result = f"won ({self.money(won)})" if won else "lost"
        return f"showed {_cards(event.cards)} and {result} with a {_strength(event.cards)}"

    def _pot_name(self, pot: int) -> str:
        if self.pots == 1:
            return "pot"
        if pot == 0:
            return "main pot"
        return "side pot" if self.pots == 2 else f"side pot-{pot}"

    def _summary(self) -> Iterator[str]:
        yield SUMMARY
        rake = sum(self.record.raked)
        pots = [sum(win.chips for win in self.wins if win.pot == pot) for pot in range(self.pots)]
        parts = "".join(
            f" {self._pot_name(pot).capitalize()} {self.money(chips)}."
            for pot, chips in enumerate(pots)
            if self.pots > 1
        )
        yield f"Total pot {self.money(sum(pots) + rake)}{parts} | Rake {self.money(rake)}"
        for seat in self.seats:
            roles = ["button"] if seat == len(self.names) - 1 else []
            roles += [
                _POSTS[post.kind]
                for post in self.record.started.posts
                if post.seat == seat and post.kind in ("small", "big")
            ]
            who = " ".join([self.names[seat], *(f"({role})" for role in roles)])
            outcome = self.outcomes.get(seat, "")
            if self._won(seat) and outcome in ("", "mucked"):
                outcome = f"collected ({self.money(self._won(seat))})"
            yield f"Seat {self.numbers[seat]}: {who} {outcome}"


def _draw(name: str, draw: Drew, kept: Cards) -> Iterator[str]:
    if not draw.count:
        yield f"{name}: stands pat" + (f" on {_cards(kept)}" if len(kept) == HAND_SIZE else "")
        return
    if draw.reshuffled:
        yield "The deck is reshuffled"
    count = count_of(draw.count, "card")
    yield f"{name}: discards {count} {_cards(draw.discarded)}".rstrip()
    if draw.received:
        yield " ".join(filter(None, [f"Dealt to {name}", _cards(kept), _cards(draw.received)]))


def _one_line(text: str) -> str:
    """The format has no quoting, so a name must not end its line or start another deal."""
    breaks = ("Cc", "Cs", "Zl", "Zp")
    text = "".join(
        " " if char in "\xa0\ufeff" or unicodedata.category(char) in breaks else char
        for char in text[:_LONGEST_NAME]
    )
    return HEADER.sub(lambda header: header[0].replace("#", "No."), text).strip()


def _cards(cards: Cards) -> str:
    return f"[{format_cards(cards)}]" if cards else ""


def _strength(hand: Cards) -> str:
    best = evaluate(hand)
    kind = "Badugi" if best.size == HAND_SIZE else f"{best.size}-card"
    return f"{kind}: {','.join(RANKS[rank] for rank in best.ranks)}"


def _all_in(all_in: bool) -> str:
    return " and is all-in" if all_in else ""
