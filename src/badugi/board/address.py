"""A spot as its address holds it, and the address of a deal's view."""

import re
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from urllib.parse import urlencode

from badugi.board.amounts import exactly, read_chips
from badugi.cards import HAND_SIZE, Cards
from badugi.errors import BadugiError
from badugi.game.betting import usual_posts
from badugi.game.events import Acted, Drew, Event, Post, Raised, Started
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import Customs, Limit, Rulebook, Rules, check_players
from badugi.game.view import View
from badugi.history.hindsight import hindsight, moments
from badugi.solver.lines import Words, parse_line
from badugi.solver.tree import DRAW_WORDS
from badugi.words.hands import card_texts

BETWEEN_HANDS = "_"
_BLINDS = re.compile(r"([0-9]{1,12})[/-]([0-9]{1,12})")
_POST = re.compile(r"(ante|small|big|live|dead)([0-9])(?::(.+))?")
_SEATS = re.compile(r"[0-7]{0,8}")


@dataclass(frozen=True, kw_only=True)
class BoardAddress:
    """The query of `/board`, as it was typed. Amounts are in big blinds; `docs/board.md` has more.

    Seats are numbered as in a deal: from 0, at the button's left.
    """

    players: int = 6
    limit: Limit = "fixed"
    stacks: str = "100"
    """One for everyone, or one for each seat, with commas between."""
    ante: str = "0"

    # Only a real deal needs these.
    blinds: str = "50-100"
    """In chips. Every amount is a whole number of chips."""
    cap: int = 4
    posts: str = ""
    """Unless they are the usual ones: `small0,big1,live3:1`, by kind, seat and amount."""
    rulebook: Rulebook = "house"
    away: str = ""
    """The digits of the seats in `Customs.away`."""

    line: str = ""
    at: int | None = None
    """How many of the line's actions have been played, if not all."""
    seat: int | None = None
    """Who holds the hand. If nobody does, it is looked up for whoever is to act."""
    hand: str = ""
    """A seat's may be several, with `_` between: as dealt, and after each draw."""

    solve: int | None = None
    """The number of actions after which the rest of the deal is solved."""
    first_range: str = ""
    second_range: str = ""
    """Of the two seats that are left there, in their order. By default, as they have played."""

    @property
    def query(self) -> dict[str, str]:
        """Without what is at its default."""
        given = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: str(value) for field, value in given if value != field.default}

    @property
    def url(self) -> str:
        return f"/board?{urlencode(self.query, safe=',:')}".rstrip("?")

    @property
    def played(self) -> Words:
        """The words of the line up to `at`, unchecked."""
        return parse_line(self.line)[: None if self.at is None else max(self.at, 0)]

    def new_deal(self) -> RecordedDeal:
        """The table before any action, with nobody's cards. Raises `BadugiError` if none can be."""
        check_players(self.players)
        rules = self._rules()
        return RecordedDeal(rules, self._stacks(rules), posts=self._posts(rules))

    def _rules(self) -> Rules:
        blinds = _BLINDS.fullmatch(self.blinds)
        if not blinds:
            raise BadugiError(f"{reprlib.repr(self.blinds)} is not two blinds, such as 50-100")
        if not _SEATS.fullmatch(self.away):
            raise BadugiError(f"{reprlib.repr(self.away)} is not a list of seats, such as 03")
        small, big = map(int, blinds.groups())
        return Rules(
            limit=self.limit,
            small_blind=small,
            big_blind=big,
            ante=read_chips(self.ante or "0", big, "an ante"),
            cap=self.cap,
            customs=Customs(self.rulebook, tuple(map(int, self.away))),
        )

    def _stacks(self, rules: Rules) -> list[int]:
        texts = self.stacks.replace(",", " ").split() or [""]
        if len(texts) not in (1, self.players):
            raise BadugiError(
                f"give one stack for everyone or one for each of the {self.players} players, "
                f"not {len(texts)}"
            )
        stacks = [read_chips(text, rules.big_blind, "a stack") for text in texts]
        if not all(stacks):
            raise BadugiError(f"a stack is at least {exactly(1, rules.big_blind)} big blinds")
        return stacks * (self.players // len(stacks))

    def _posts(self, rules: Rules) -> list[Post] | None:
        if not self.posts:
            return None
        due = {"ante": rules.ante, "small": rules.small_blind, "big": rules.big_blind}
        posts = []
        for text in self.posts.split(","):
            found = _POST.fullmatch(text)
            if not found:
                raise BadugiError(f"{reprlib.repr(text)} is not a post, such as big1 or live3:1")
            kind, seat, amount = found.groups("")
            chips = due[kind] if kind in due else read_chips(amount, rules.big_blind, "a post")
            posts.append(Post(int(seat), kind, chips))  # type: ignore[arg-type]
        if not any(post.kind == "ante" for post in posts):  # so that the ante can be changed
            posts[:0] = [post for post in usual_posts(rules, self.players) if post.kind == "ante"]
        return posts


def address_of(view: View) -> BoardAddress:
    """The spot that a view is at, with its seat's cards. A link goes to its `url`."""
    started, rules = view.started, view.rules
    stacks = [exactly(stack, rules.big_blind) for stack in started.stacks]
    address = BoardAddress(
        players=len(stacks),
        limit=rules.limit,
        stacks=stacks[0] if len(set(stacks)) == 1 else ",".join(stacks),
        ante=exactly(rules.ante, rules.big_blind),
        blinds=f"{rules.small_blind}-{rules.big_blind}",
        cap=rules.cap,
        posts=_unusual_posts(started),
        rulebook=rules.customs.rulebook,
        away="".join(map(str, rules.customs.away)),
        line="-".join(word_of(it, rules) for it in view.events if isinstance(it, Acted)),
    )
    if view.seat is None:
        return address
    return replace(address, seat=view.seat, hand=hands_text(_hands_held(view.events, view.seat)))


def address_since(start: View, view: View) -> BoardAddress:
    """The address of a deal that was resumed at `start`, with its line stepped back to there.

    Such a deal's events do not tell the hand that it was resumed with, but the views do.
    """
    seat = view.own_seat
    hands = [*[()] * len(start.draws[seat]), start.hand]
    for event in view.events[len(start.events) :]:
        if isinstance(event, Drew) and event.seat == seat:
            hands.append(tuple(sorted({*hands[-1], *event.received} - {*event.discarded})))
    address = address_of(replace(view, seat=None))
    return replace(address, at=len(start.moves), seat=seat, hand=hands_text(hands))


def word_of(event: Acted, rules: Rules) -> str:
    """An action in a line. A bet has its amount, unless the limit fixes that."""
    if isinstance(event, Drew):
        return DRAW_WORDS[event.count]
    if isinstance(event, Raised):
        amount = "" if rules.limit == "fixed" else exactly(event.to, rules.big_blind)
        return ("bet" if event.is_bet else "raise") + amount
    return event.tag


def hands_text(hands: Sequence[Cards]) -> str:
    """A seat's hand as dealt and after each draw, as `BoardAddress.hand` has them."""
    return BETWEEN_HANDS.join("".join(card_texts(hand)) for hand in hands).rstrip(BETWEEN_HANDS)


def _hands_held(events: Sequence[Event], seat: int) -> list[Cards]:
    """As dealt and after each draw. One that the events do not tell whole is empty."""
    steps = list(moments(events))
    by_draws = {
        len(step.view.draws[seat]): hands[seat]
        for step, hands in zip(steps, hindsight(steps, events), strict=True)
    }
    return [hand if len(hand) == HAND_SIZE else () for hand in by_draws.values()]


def _unusual_posts(started: Started) -> str:
    """Empty if they are the usual ones. The antes are left out if everyone paid one."""
    rules, posts = started.rules, started.posts
    usual = RecordedDeal(rules, started.stacks).view(None).started.posts
    if posts == usual:
        return ""
    antes = tuple(post for post in usual if post.kind == "ante")
    texts = []
    for post in posts[len(antes) :] if posts[: len(antes)] == antes else posts:
        is_free = post.kind in ("live", "dead")
        amount = f":{exactly(post.chips, rules.big_blind)}" if is_free else ""
        texts.append(f"{post.kind}{post.seat}{amount}")
    return ",".join(texts)
