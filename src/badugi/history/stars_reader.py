"""Playing a PokerStars deal through the referee, and checking what the site printed."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from badugi.cards import Cards
from badugi.errors import BadugiError
from badugi.game.actions import Call, Check, Fold, Raise
from badugi.game.betting import big_blind_seat
from badugi.game.events import Post, Raised, Returned, Won
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import Rules, check_players
from badugi.history.ending import Reveal, find_rake, reveal_hands, smallest_chip
from badugi.history.record import Record
from badugi.history.skips import Refused
from badugi.history.stars_text import Line, Transcript

_CENT = Decimal("0.01")
_DRAWS = ("discards", "stands pat")
_TURNS = ("folds", "checks", "calls", "bets", "raises", *_DRAWS)
_REVEALS = ("shows", "mucks hand", "doesn't show hand")


class StarsReplay:
    def __init__(self, text: Transcript) -> None:
        self.text = text
        self.names = _dealt_in(text)
        self.seats = {name: seat for seat, name in enumerate(self.names)}
        stacks = [text.players[name].stack for name in self.names]
        chip = smallest_chip([*stacks, *text.stakes, text.rake, *(x.amount for x in text.lines)])
        self.chip = min(chip, _CENT) if text.currency else chip
        self.stacks = [self.chips(stack) for stack in stacks]

    def chips(self, amount: Decimal) -> int:
        chips, rest = divmod(amount, self.chip)
        if rest:
            raise Refused("mismatch", f"{amount} cannot be paid in chips of {self.chip:f}")
        return int(chips)

    def record(self) -> Record:
        text = self.text
        hands: list[Cards] = [()] * len(self.names)
        for line in text.lines:
            if line.verb in _TURNS:
                break
            if line.verb == "dealt":
                hands[self.seats[line.name]] = line.cards
        rules, posts = self._game()
        deal = RecordedDeal(rules, self.stacks, hands=hands, posts=posts)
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
                posts += [Post(seat, "dead", chips - live)] * (chips > live)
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
                raise Refused("illegal", f"{self.names[post.seat]} posts more than their stack")
            if post.kind in ("small", "big") and left[post.seat]:
                due[post.kind] = post.chips  # fixed stakes name the bets, not the blinds
            elif post.kind in due:
                due[post.kind] = max(due[post.kind], post.chips)

        antes = sorted(post.seat for post in posts if post.kind == "ante")
        if antes and antes != list(range(len(left))):
            raise Refused("illegal", "each player must post the ante, once")

        # The site prints no blind for a stack that the ante has emptied.
        big = big_blind_seat(len(left))
        kinds = {post.kind: post.seat for post in posts}
        if "big" not in kinds:
            big = big if "small" in kinds or not left[big] else 0
            if left[big]:
                raise Refused("illegal", "nobody posts the big blind")
            posts.append(Post(big, "big", 0))
        if "small" not in kinds and kinds.get("big", big) == big and not left[1 - big]:
            posts.append(Post(1 - big, "small", 0))
        order = {"ante": 0, "small": 1, "big": 2}
        posts.sort(key=lambda post: (order.get(post.kind, 3), post.seat))
        rules = Rules(
            limit=self.text.limit,
            small_blind=min(due["small"], due["big"]),
            big_blind=due["big"],
            ante=due["ante"],
            cap=self._cap(due["big"]),
        )
        return rules, posts

    def _cap(self, big_blind: int) -> int:
        """The usual cap, unless the site allowed more, as it does at the end of a tournament."""
        cap, draws = Rules().cap, Counter[str]()
        if self.text.limit == "fixed" and big_blind:
            for line in self.text.lines:
                if line.verb in _DRAWS:
                    draws[line.name] += 1
                elif line.to:
                    bet = big_blind * (2 if draws[line.name] >= 2 else 1)
                    cap = max(cap, -(-self.chips(line.to) // bet))
        return cap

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
                    code = error.code if isinstance(error, Refused) else "illegal"
                    raise Refused(code, f"on line {line.number}, {error}") from None

    def _check_turn(self, deal: RecordedDeal, line: Line, drawing: bool) -> None:
        if deal.actor is None or deal.options is None:
            raise Refused("illegal", f"{line.name} {line.verb} after the betting is over")
        if deal.actor != self.seats[line.name] or deal.options.drawing != drawing:
            turn = f"{self.names[deal.actor]} is to {'draw' if deal.options.drawing else 'bet'}"
            raise Refused("illegal", f"{line.name} {line.verb}, but {turn}")

    def _draw(self, deal: RecordedDeal, line: Line, after: Sequence[Line], shuffle: bool) -> None:
        self._check_turn(deal, line, drawing=True)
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

    def _bet(self, deal: RecordedDeal, line: Line) -> None:
        self._check_turn(deal, line, drawing=False)
        options, chips = deal.options, self.chips(line.amount)
        assert options is not None
        to = self.chips(line.to) if line.verb == "raises" else chips
        if line.verb == "folds":
            deal.apply(Fold())
        elif line.verb in ("checks", "calls"):
            if chips != options.call or (line.verb == "calls") != bool(chips):
                owed = f"{options.call * self.chip:f} is owed"
                raise Refused("mismatch", f"{line.name} {line.verb}{_of(line)}, but {owed}")
            deal.apply(Call() if chips else Check())
        elif to not in options.raise_to:
            sizes = sorted({*options.raise_to[:1], *options.raise_to[-1:]})
            allowed = " to ".join(f"{size * self.chip:f}" for size in sizes) or "no raise"
            raise Refused(
                "illegal", f"{line.name} goes to {to * self.chip:f}, but the rules allow {allowed}"
            )
        else:
            deal.apply(Raise(to))
            by = next(event.by for event in reversed(deal.events) if isinstance(event, Raised))
            if by != chips:
                gap = f"the bet goes up by {by * self.chip:f}"
                raise Refused("mismatch", f"{line.name} {line.verb}{_of(line)}, but {gap}")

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
        text, players = self.text, len(self.names)
        printed = {"returned": [0] * players, "collected": [0] * players}
        for line in text.lines:
            if line.verb in printed:
                printed[line.verb][self.seats[line.name]] += self.chips(line.amount)
        returned, pot = [0] * players, 0
        for event in deal.events:
            if isinstance(event, Returned):
                returned[event.seat] += event.chips
            elif isinstance(event, Won):
                pot += event.chips

        def agree(what: str, ours: int, theirs: Decimal | None) -> None:
            if ours * self.chip != theirs:
                reason = f"{what} comes to {ours * self.chip:f}, but the history says {theirs:f}"
                raise Refused("mismatch", reason)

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


def _dealt_in(text: Transcript) -> list[str]:
    """The names in our order of seats: clockwise, from the button's left."""
    if (button := text.button) is None:
        raise Refused("malformed", "the deal has no line that names its table and button")
    active = {line.name for line in text.lines}
    names = [
        name
        for name, player in text.players.items()
        if name in active or text.tournament or not player.sitting_out
    ]
    check_players(len(names))
    return sorted(names, key=lambda name: (text.players[name].number - button - 1) % 100)


def _of(line: Line) -> str:
    return f" {line.amount}" if line.amount else ""
