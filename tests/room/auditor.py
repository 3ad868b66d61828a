"""Follows a table from outside, by its frames and the messages that it accepted.

It imports nothing of the room's. Each assertion's message begins with the promise that it checks.
"""

from collections import defaultdict
from dataclasses import dataclass, field

CHAIRS = 8
BOT_SECONDS, RETRY_SECONDS, ROUNDING = 2, 5, 1e-6


@dataclass
class Account:
    chair: int | None = None
    stack: int = 0
    bought: int = 0
    cashed: int = 0
    orders: list = field(default_factory=list)
    owes_blind: bool = False
    free_deals: int = 0

    def move(self, chips):
        self.stack += chips
        self.bought += max(chips, 0)
        self.cashed += max(-chips, 0)


class Auditor:
    def __init__(self):
        self.accounts = defaultdict(Account)
        self.removed = {}  # their names, by id
        self.frame = self.big_blind = None
        self.dealt = self.settled = self.timeouts = self.live_posts = 0
        self.turn, self.earliest, self.latest = None, 0, 0

    def see(self, now, frame, message=None, sender=None):
        """A state frame and, if it made that frame, the message from the player with this id."""
        message = message or {"type": None}
        self.check_blinds(frame)
        self.check_chips(frame, message, sender)
        self.check_removals(frame, message, sender)
        self.check_clock(now, frame)
        self.frame = frame

    def check_chips(self, frame, message, sender):
        table, deal = frame["table"], frame["deal"]
        assert sum(player["net"] for player in table["players"]) == 0, "zero sum"
        if message["type"] == "adjust":
            self.accounts[message["player"]].orders.append(message["chips"])
        if message["type"] == "top_up":
            self.accounts[sender].orders.append("top up")
        has_just_ended = deal and deal["actor"] is None and self.settled < deal["number"]
        if has_just_ended:
            self.settled = deal["number"]
            for id, seat in zip(deal["players"], deal["seats"], strict=True):
                self.accounts[id].stack = seat["stack"]
        full = table["settings"]["stack"]
        for player in table["players"]:
            account = self.accounts[player["id"]]
            while account.orders and player["id"] not in in_play(frame):
                order = account.orders.pop(0)
                least = 0 if order == "top up" else -account.stack
                account.move(max(least, full - account.stack if order == "top up" else order))
            if player["chair"] is None:
                account.move(-account.stack)
            elif account.chair is None:
                account.move(full)
                account.owes_blind = deal is not None
            elif has_just_ended and player["level"] and not account.stack:
                account.move(full)
            account.chair = player["chair"]
            told = player["stack"], player["bought"], player["cashed"]
            assert told == (account.stack, account.bought, account.cashed), "exactly once"

    def check_removals(self, frame, message, sender):
        players, subject = frame["table"]["players"], message.get("player")
        assert sender not in self.removed, f"stays removed: {message} was accepted"
        if message["type"] == "remove" and subject != sender and not players[subject]["level"]:
            self.removed[subject] = players[subject]["name"], self.dealt
        if message["type"] in ("readmit", "make_host"):
            self.removed.pop(subject, None)
        for id, (name, last_deal) in self.removed.items():
            is_playing_out = id in in_play(frame) and self.dealt == last_deal
            assert players[id]["chair"] is None or is_playing_out, "stays removed"
            assert players[id]["name"] == name, "stays removed"

    def check_blinds(self, frame):
        deal = frame["deal"]
        if not deal or deal["number"] == self.dealt:
            return
        self.dealt, start = deal["number"], frame["events"]["list"][0]
        rules, posts = start["rules"], [post for post in start["posts"] if post["kind"] != "ante"]
        (big_seat,) = [post["seat"] for post in posts if post["kind"] == "big"]
        last, self.big_blind = self.big_blind, deal["chairs"][big_seat]
        if last is not None:
            passed = [(last + step) % CHAIRS for step in range(1, (self.big_blind - last) % CHAIRS)]
            assert last != self.big_blind, "blinds: the big one did not move"
            assert not set(passed) & set(deal["chairs"]), "blinds: the big one skipped a player"
            for account in self.accounts.values():
                account.owes_blind |= account.chair in passed
        for seat, id in enumerate(deal["players"]):
            account = self.accounts[id]
            pays_in_full = account.owes_blind or seat == big_seat
            is_small = seat == (big_seat - 1) % len(deal["players"])
            due = rules["big_blind"] if pays_in_full else rules["small_blind"] * is_small
            posted = sum(post["chips"] for post in posts if post["seat"] == seat)
            assert posted == min(due, max(start["stacks"][seat] - rules["ante"], 0)), "blinds"
            self.live_posts += account.owes_blind and seat != big_seat
            account.owes_blind = False
            account.free_deals = 0 if pays_in_full else account.free_deals + 1
            assert account.free_deals < CHAIRS, "blinds: a whole round without the big one"

    def check_clock(self, now, frame):
        self.check_time(now)
        before = self.frame["table"]["players"] if self.frame else []
        for was, player in zip(before, frame["table"]["players"], strict=False):
            if player["away"] and not was["away"]:
                self.timeouts += 1
                assert now + ROUNDING >= self.earliest + self.turn[1], "clock: it ran out early"
        if (turn := timed_turn(frame)) != self.turn:
            self.turn, self.earliest, self.latest = turn, now, now

    def check_time(self, now):
        assert not self.turn or now <= self.latest + self.turn[1] + ROUNDING, "clock: outlasted"

    def note_restart(self, now):
        self.earliest = self.latest = now

    def note_outage(self, until, *, cost_an_action):
        """Nothing could be stored. If the actor tried, they are owed a whole clock from then."""
        self.latest = max(self.latest, until + RETRY_SECONDS)
        if cost_an_action:
            self.earliest = until


def in_play(frame):
    deal = frame["deal"]
    return deal["players"] if deal and deal["actor"] is not None else []


def timed_turn(frame):
    """The turn and its seconds, or None if no clock runs."""
    table, deal = frame["table"], frame["deal"]
    if table["paused"] or not in_play(frame):
        return None
    if table["players"][deal["players"][deal["actor"]]]["level"]:
        return deal["turn"], BOT_SECONDS
    seconds = table["settings"]["clock"]
    if seconds is None:
        people = [p for p in table["players"] if p["chair"] is not None and not p["level"]]
        seconds = 30 if len(people) > 1 else 0
    return (deal["turn"], seconds) if seconds else None
