"""Playing a PokerStars deal through the referee, and checking what the site printed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

from badugi.cards import Cards
from badugi.errors import BadugiError
from badugi.game.actions import Call, Check, Fold, Options, Raise
from badugi.game.betting import big_blind_seat
from badugi.game.deal import Phase
from badugi.game.events import Post
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import HOUSE, PHH, Customs, Rules
from badugi.history.amounts import chips_returned, chips_won, find_rake, smallest_chip, to_chips
from badugi.history.customs import check_seats, play_by_any, with_cap_for
from badugi.history.record import Record
from badugi.history.showdown import Reveal, reveal_hands
from badugi.history.skips import SkipError, code_of
from badugi.history.stars_parser import PlayLine, Transcript, posting_order

_CENT = Decimal("0.01")
_DRAWS = ("discards", "stands pat")
_TURNS = ("folds", "checks", "calls", "bets", "raises", *_DRAWS)
_REVEALS = ("shows", "mucks hand", "doesn't show hand")


def replay_stars(text: Transcript) -> Record:
    """Play a deal, and check its result. Raises `SkipError`, or the referee's own error."""
    return _StarsReplay(text).record()


class _StarsReplay:
    def __init__(self, text: Transcript) -> None:
        self.text = text
        self.names = _dealt_in(text)
        self.seats = {name: seat for seat, name in enumerate(self.names)}
        stacks = [text.players[name].stack for name in self.names]
        chip = smallest_chip([*stacks, *text.stakes, text.rake, *(x.amount for x in text.lines)])
        self.chip = min(chip, _CENT) if text.currency else chip
        self.stacks = [self.chips(stack) for stack in stacks]

    def chips(self, amount: Decimal) -> int:
        return to_chips(amount, self.chip)

    def record(self) -> Record:
        text = self.text
        hands: list[Cards] = [()] * len(self.names)
        for line in text.lines:
            if line.verb in _TURNS:
                break
            if line.verb == "dealt":
                hands[self.seats[line.name]] = line.cards
        rules, posts = self._game()
        begin = partial(RecordedDeal, stacks=self.stacks, hands=hands, posts=posts)
        return play_by_any(rules, self._customs(), begin, self._played)

    def _customs(self) -> Iterator[Customs]:
        """The last is for a deal of PHH that has been converted."""
        yield HOUSE
        turns = [line for line in self.text.lines if line.verb in _TURNS]
        first_verbs = {line.name: line.verb for line in reversed(turns)}
        away = [
            seat
            for name, seat in self.seats.items()
            if self.text.players[name].sitting_out and first_verbs.get(name) == "folds"
        ]
        yield Customs("pokerstars", tuple(away))
        yield PHH

    def _played(self, deal: RecordedDeal) -> Record:
        text = self.text
        self._play(deal)
        self._show_down(deal)
        return Record(
            deal.events,
            self.names,
            id=text.id,
            time=text.time,
            table=text.table,
            chairs=[text.players[name].number - 1 for name in self.names],
            tournament=text.tournament,
            level=text.level,
            currency=text.currency,
            chip=self.chip,
            raked=self._check_result(deal),
        )

    def _posts(self) -> list[Post]:
        """The first big blind is the real one. What follows it comes from newcomers."""
        posts: list[Post] = []
        big = None
        for line in self.text.lines:
            if not line.verb.startswith("posts"):
                continue
            seat, chips = self.seats[line.name], self.chips(line.amount)
            if line.verb == "posts the ante":
                posts.append(Post(seat, "ante", chips))
            elif line.verb == "posts small blind":
                late = big is not None or any(post.kind == "small" for post in posts)
                posts.append(Post(seat, "dead" if late else "small", chips))
            elif line.verb == "posts big blind":
                posts.append(Post(seat, "big" if big is None else "live", chips))
                big = chips if big is None else big
            else:
                live = min(chips, max(big or 0, self._stated_blinds()[1]))
                if chips > live:
                    posts.append(Post(seat, "dead", chips - live))
                posts.append(Post(seat, "live", live))
        return posts

    def _stated_blinds(self) -> tuple[int, int]:
        low, high = map(self.chips, self.text.stakes)
        return (max(1, low // 2), low) if self.text.limit == "fixed" else (low, high)

    def _game(self) -> tuple[Rules, list[Post]]:
        posts, left = self._posts(), self.stacks.copy()
        due = dict(zip(("small", "big"), self._stated_blinds(), strict=True), ante=0)
        for post in posts:
            left[post.seat] -= post.chips
            if left[post.seat] < 0:
                raise SkipError("illegal", f"{self.names[post.seat]} posts more than their stack")
            if post.kind in ("small", "big") and left[post.seat]:
                due[post.kind] = post.chips  # fixed stakes name the bets, not the blinds
            elif post.kind in due:
                due[post.kind] = max(due[post.kind], post.chips)

        antes = sorted(post.seat for post in posts if post.kind == "ante")
        if antes and antes != list(range(len(left))):
            raise SkipError("illegal", "each player must post the ante, once")

        posts += _unprinted_blinds(posts, left)
        posts.sort(key=posting_order)
        rules = Rules(
            limit=self.text.limit,
            small_blind=min(due["small"], due["big"]),
            big_blind=due["big"],
            ante=due["ante"],
        )
        return with_cap_for(rules, self._raises()), posts

    def _raises(self) -> Iterator[tuple[int, int]]:
        draws = Counter[str]()
        for line in self.text.lines:
            if line.verb in _DRAWS:
                draws[line.name] += 1
            elif line.to:
                yield 1 + draws[line.name], self.chips(line.to)

    def _play(self, deal: RecordedDeal) -> None:
        lines, reshuffled = self.text.lines, False
        for at, line in enumerate(lines):
            if line.verb == "reshuffled":
                reshuffled = True
            elif line.verb == "dealt":
                reshuffled = False  # it came amid the draw that these cards end
            elif line.verb in _TURNS:
                try:
                    if line.verb in _DRAWS:
                        self._draw(deal, line, lines[at + 1 : at + 3], reshuffled)
                        reshuffled = reshuffled and not line.amount
                    else:
                        self._bet(deal, line)
                except BadugiError as error:
                    raise SkipError(code_of(error), f"on line {line.number}, {error}") from None

    def _check_turn(self, deal: RecordedDeal, line: PlayLine, phase: Phase) -> Options:
        """The options of the line's player, who must be the one to act in this phase."""
        actor, options = deal.actor, deal.options
        if actor is None or not options:
            raise SkipError("illegal", f"{line.name} {line.verb} after the betting is over")
        if actor != self.seats[line.name] or deal.phase != phase:
            turn = f"{self.names[actor]} is to {'draw' if options.drawing else 'bet'}"
            raise SkipError("illegal", f"{line.name} {line.verb}, but {turn}")
        return options

    def _draw(
        self, deal: RecordedDeal, line: PlayLine, after: Sequence[PlayLine], shuffle: bool
    ) -> None:
        self._check_turn(deal, line, "drawing")
        if line.verb == "stands pat":
            deal.draw(0)
            return
        received: Cards = ()
        for nth, other in enumerate(after):
            if other.verb == "dealt" and other.name == line.name:
                received, shuffle = other.cards, shuffle or nth > 0
            if other.verb != "reshuffled":
                break
        deal.draw(int(line.amount), line.cards, received, reshuffled=shuffle)

    def _bet(self, deal: RecordedDeal, line: PlayLine) -> None:
        options = self._check_turn(deal, line, "betting")
        chips = self.chips(line.amount)
        to = self.chips(line.to) if line.verb == "raises" else chips
        if line.verb == "folds":
            deal.apply(Fold())
        elif line.verb in ("checks", "calls"):
            if chips != options.call or (line.verb == "calls") != bool(chips):
                owed = f"{options.call * self.chip:f} is owed"
                raise SkipError(
                    "mismatch", f"{line.name} {line.verb}{_amount_of(line)}, but {owed}"
                )
            deal.apply(Call() if chips else Check())
        elif to not in options.raise_to:
            sizes = sorted({*options.raise_to[:1], *options.raise_to[-1:]})
            allowed = " to ".join(f"{size * self.chip:f}" for size in sizes) or "no raise"
            raise SkipError(
                "illegal", f"{line.name} goes to {to * self.chip:f}, but the rules allow {allowed}"
            )
        else:
            by = to - options.bet
            # Over a short big blind, the site may count from what was really put in.
            if chips != by and chips != to - max(deal.view(None).bets):
                gap = f"the bet goes up by {by * self.chip:f}"
                raise SkipError("mismatch", f"{line.name} {line.verb}{_amount_of(line)}, but {gap}")
            deal.apply(Raise(to))

    def _show_down(self, deal: RecordedDeal) -> None:
        text = self.text
        summary = [line for line in text.summary if line.verb and line.name in self.seats]
        told = {line.name: line.cards for line in summary if line.verb == "mucked"}
        reveals = [
            Reveal(
                self.seats[line.name],
                line.cards or told.get(line.name, ()),
                shown=line.verb in ("shows", "folds", "showed"),
            )
            for line in [*text.lines, *summary]
            if line.verb in (*_REVEALS, "showed", "mucked") or (line.cards and line.verb == "folds")
        ]
        for seat in reveal_hands(deal, reveals):
            deal.muck(seat)  # the payout is checked next

    def _check_result(self, deal: RecordedDeal) -> list[int]:
        """Compare the printed sums with the referee's, and give each seat's rake."""
        text, players = self.text, len(self.names)
        printed = {"returned": [0] * players, "collected": [0] * players}
        for line in text.lines:
            if line.verb in printed:
                printed[line.verb][self.seats[line.name]] += self.chips(line.amount)
        returned, pot = chips_returned(deal.events, players), sum(chips_won(deal.events, players))

        def agree(what: str, ours: int, theirs: Decimal | None) -> None:
            if ours * self.chip != theirs:
                reason = f"{what} comes to {ours * self.chip:f}, but the history says {theirs:f}"
                raise SkipError("mismatch", reason)

        agree("the pot", pot, text.pot)
        for name, ours, theirs in zip(self.names, returned, printed["returned"], strict=True):
            if theirs:
                agree(f"the uncalled bet of {name}", ours, theirs * self.chip)
        raked = find_rake(deal, printed["collected"], self.names, self.chip)
        agree("the rake", sum(raked), text.rake)
        for line in text.summary:
            if line.amount:
                won = printed["collected"][self.seats[line.name]] if line.name in self.seats else 0
                agree(f"what {line.name} collects", won, line.amount)
        return raked


def _unprinted_blinds(posts: Sequence[Post], stacks_left: Sequence[int]) -> list[Post]:
    """The site prints no blind for a stack that the ante has emptied."""
    posters = {post.kind: post.seat for post in posts}
    big = big_blind_seat(len(stacks_left))
    blinds = []
    if "big" not in posters:
        if "small" not in posters and stacks_left[big]:
            big = 0  # there is no small blind, so the big one is first after the button
        if stacks_left[big]:
            raise SkipError("illegal", "nobody posts the big blind")
        blinds.append(Post(big, "big", 0))
    small = 1 - big  # the blinds are seats 0 and 1, either way round
    has_posted = any(post.seat == small and post.kind != "ante" for post in posts)
    is_emptied = not stacks_left[small] and not has_posted
    if "small" not in posters and posters.get("big", big) == big and is_emptied:
        blinds.append(Post(small, "small", 0))
    return blinds


def _dealt_in(text: Transcript) -> list[str]:
    """The names in our order of seats: clockwise, from the button's left."""
    if (button := text.button) is None:
        raise SkipError("malformed", "the deal has no line that names its table and button")
    active = {line.name for line in text.lines}
    names = [
        name
        for name, player in text.players.items()
        if name in active or text.tournament or not player.sitting_out
    ]
    check_seats(len(names))
    numbers = {name: text.players[name].number for name in names}
    return sorted(names, key=lambda name: (numbers[name] <= button, numbers[name]))


def _amount_of(line: PlayLine) -> str:
    return f" {line.amount}" if line.amount else ""
