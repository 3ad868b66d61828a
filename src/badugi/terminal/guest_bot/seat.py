"""What a guest bot makes of the room's frames, and what it says next. It has no socket or clock."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from badugi.errors import BadugiError
from badugi.game.actions import Action
from badugi.game.codec import from_data, to_data
from badugi.game.events import Event, payoffs
from badugi.game.replaying import replay
from badugi.game.view import View
from badugi.room.frames import PROTOCOL, Frame, PlayerState, StateFrame
from badugi.room.refusals import CLOSED_SITE, MEMBERS_ONLY
from badugi.room.stand_in import default_action
from badugi.words.narrator import verdicts
from badugi.words.tournaments import ordinal

Message = dict[str, Any]
_SECONDS_TO_SPARE = 2
_SECONDS_AFTER_A_REFUSAL = 0.3


class Task(NamedTuple):
    """For the bot: a turn to play, or a deal that has ended."""

    deal: int
    turn: str
    view: View


class GuestSeat:
    """It goes by the latest state alone, so a lost connection or a refusal needs no mending.

    `now` is in seconds, on any steady clock. `tell` is given news for the bot's author.
    """

    def __init__(
        self,
        name: str,
        tell: Callable[[str], None],
        assign: Callable[[Task], None],
        most_deals: int | None = None,
    ) -> None:
        self.name, self._tell, self._assign, self._most_deals = name, tell, assign, most_deals
        self.deals = self.net = 0
        self.place: int | None = None
        self.is_done = False
        self._state: StateFrame | None = None
        self._events: list[Event] = []
        self.has_joined = self._is_leaving = False
        self._standing = ""  # as last told
        self._last_ended: int | None = None
        self._task: Task | None = None
        self._action: Action | None = None
        self._due: float | None = None
        self._unanswered: Message | None = None
        self._sent = 0
        self._refusals: Counter[str] = Counter()  # since the last message that was granted
        self._quiet_until = 0.0

    # Hearing

    def hear(self, frame: Frame, now: float) -> None:
        """Raises `BadugiError` if the room turns the bot away."""
        asked = self._unanswered
        if frame["type"] == "state":
            self._follow(frame, now)
        elif frame["type"] == "closed":
            raise BadugiError(_for_a_bots_author(frame["reason"]))
        elif frame["type"] == "refused" and asked and frame["id"] == asked["id"]:
            self._unanswered = None
            self._bear_refusal(asked["type"], frame["reason"], now)
        elif frame["type"] == "done" and asked:
            self._unanswered, self._refusals = None, Counter()
            if asked["type"] == "join":
                self.has_joined = True
            elif asked["type"] == "leave":
                self._say_goodbye()
        if self.has_joined and not self._is_leaving and self._state:
            self._take_stock(self._state)

    def lose_connection(self) -> None:
        self._state = self._unanswered = None

    def _bear_refusal(self, kind: str, reason: str, now: float) -> None:
        if kind == "join":
            raise BadugiError(reason)
        self._quiet_until = now + _SECONDS_AFTER_A_REFUSAL
        self._refusals[reason] += 1
        if self._refusals[reason] == 2:  # the first may just have crossed with a change
            self._tell(f"The room refuses `{kind}`: {reason}. Trying again...")

    def _follow(self, state: StateFrame, now: float) -> None:
        if state["protocol"] != PROTOCOL:
            raise BadugiError(f"that room speaks protocol {state['protocol']}: upgrade badugi")
        self._state, self._due = state, None
        if news := state["events"]:
            self._events[news["start"] :] = [from_data(Event, data) for data in news["list"]]
        deal, own, timer = state["deal"], state["own"], state["timer"]
        if not deal or not own:
            return
        if state["options"]:
            if timer:
                self._due = now + timer["left"] - min(_SECONDS_TO_SPARE, timer["of"] / 4)
            if not self._task or self._task.turn != deal["turn"]:
                self._set_task(deal["number"], deal["turn"], own["seat"])
        elif deal["actor"] is None and deal["number"] != self._last_ended:
            self._last_ended = deal["number"]
            if self.has_joined:  # or else it was an earlier run's
                view = self._set_task(deal["number"], deal["turn"], own["seat"])
                self._note_result(deal["number"], view, [seat["name"] for seat in deal["seats"]])

    def _set_task(self, deal: int, turn: str, seat: int) -> View:
        self._task, self._action = Task(deal, turn, replay(self._events).view(seat)), None
        self._assign(self._task)
        return self._task.view

    def _note_result(self, number: int, view: View, names: list[str]) -> None:
        won, stack = payoffs(view.events)[view.own_seat], view.stacks[view.own_seat]
        self.deals, self.net = self.deals + 1, self.net + won
        self._tell(f"Deal {number}: {won:+,}, leaving {stack:,}. {verdicts(view, names)[0]}")
        if self.deals == self._most_deals:
            self.leave()

    def _take_stock(self, state: StateFrame) -> None:
        """Tell where the bot is, if that has changed, and notice when its game is over."""
        me, table, tournament = _me(state), state["table"], state["tournament"]
        entry = tournament["entry"] if tournament else None
        is_playing = state["deal"] is not None and state["deal"]["actor"] is not None
        if me and me["removed_by"]:
            self._end(f"{me['removed_by']} has removed {self.name}.")
        elif tournament and tournament["status"] == "called_off":
            self._end("The tournament is called off.")
        elif tournament and entry and tournament["status"] == "registering":
            self._stand(f"{self.name} is entered in {tournament['title']}, which has yet to start.")
        elif tournament and entry and entry["table"] and tournament["status"] == "running":
            self._stand(f"{self.name} plays at table {entry['table']} of {tournament['title']}.")
        elif tournament and entry:
            self.place = entry["place"] or entry["rank"]
            so_far = "" if entry["place"] else " so far"
            self._end(
                f"{self.name} finishes {ordinal(self.place)} of {tournament['entries']}{so_far}."
            )
        elif table["closed"]:
            self._end("The server's owner has closed this game.")
        elif table["ended"] and not is_playing:
            self._tell("The game has ended.")
            self.leave()
        elif me and me["id"] in table["waiting_list"]:
            self._stand(f"The table is full, so {self.name} waits for a chair.")
        elif me and me["chair"] is not None:
            title = dict(table["settings"])["title"]  # typed as a model, but it came as JSON
            self._stand(f"{self.name} sits at {title or table['name']}.")
        else:
            self._end(f"{self.name} no longer has a place in this game.")

    def _stand(self, standing: str) -> None:
        if standing != self._standing:
            self._standing = standing
            self._tell(standing)

    def _end(self, why: str) -> None:
        self._tell(why)
        self._is_leaving = self.is_done = True

    def _say_goodbye(self) -> None:
        tournament = self._state["tournament"] if self._state else None
        if tournament and tournament["status"] == "running":
            self._end(
                f"{self.name} sits out, and pays its blinds. The same command brings it back."
            )
        else:
            self._end(f"{self.name} leaves.")

    # Speaking

    def awaits(self, task: Task) -> bool:
        """Whether this turn is still the bot's to decide."""
        return task is self._task and self._action is None and not self._is_leaving

    def decide(self, task: Task, action: Action) -> None:
        if self.awaits(task):
            self._action = action

    def leave(self) -> None:
        self._is_leaving = True

    def next_message(self, now: float) -> Message | None:
        """The one to send now, if any. The next waits for its answer."""
        if not self._state or self._unanswered or self.is_done or now < self._quiet_until:
            return None
        if message := self._wanted(self._state, now):
            self._sent += 1
            self._unanswered = message | {"id": self._sent}
        return self._unanswered

    def _wanted(self, state: StateFrame, now: float) -> Message | None:
        me, table, task = _me(state), state["table"], self._task
        if self._is_leaving:
            self.is_done = not _has_a_place(state)
            return None if self.is_done else {"type": "leave"}
        if me and me["status"] in ("away", "sitting_out", "leaving") and _has_a_place(state):
            return {"type": "come_back"}  # first, or it might join and then be made to leave
        if not self.has_joined or not me:
            return {"type": "join", "name": self.name, "wait": True, "bot": True}
        if state["options"] and task and not table["paused"]:
            if self._action is None and self._due is not None and now >= self._due:
                self._action = default_action(task.view)
                self._tell(f"Deal {task.deal}: {self.name} is late: made to {self._action.tag}.")
            return _act(task.turn, self._action) if self._action else None
        if me["chair"] is not None and not me["stack"] and not state["tournament"]:
            return {"type": "top_up"}
        return None


def _for_a_bots_author(reason: str) -> str:
    """They may well be let in themselves, and wonder why their bot is not."""
    if reason in (CLOSED_SITE, MEMBERS_ONLY):
        return f"{reason}. A guest bot has no profile, so it cannot play there, even if you can"
    return reason


def _me(state: StateFrame) -> PlayerState | None:
    you, players = state["you"], state["table"]["players"]
    return next((player for player in players if you and player["id"] == you["id"]), None)


def _has_a_place(state: StateFrame) -> bool:
    me, tournament = _me(state), state["tournament"]
    if not me or me["removed_by"] or state["table"]["closed"]:
        return False
    if tournament and tournament["status"] == "registering":
        return tournament["entry"] is not None
    return me["chair"] is not None or me["id"] in state["table"]["waiting_list"]


def _act(turn: str, action: Action) -> Message:
    return to_data(action) | {"type": "act", "turn": turn, "action": action.tag}
