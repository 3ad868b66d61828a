"""Follows a tournament from outside, by the frames that its readers are sent.

It imports nothing of the room's. Each assertion's message begins with the promise that it checks.
"""

import json

from tests.room.hidden_cards import CARD, may_know


class TournamentAuditor:
    def __init__(self, stack):
        self.stack = stack
        self.stacks = {}  # by player, as their last deal left them
        self.in_play = {}  # the players of each deal, by its number
        self.ended = set()
        self.tables = {}  # by player: where they were last dealt in
        self.places = set()  # those that are settled, as a player and a place
        self.moves = self.cards_seen = 0
        self.is_hurried = False

    def see(self, text, events):
        """Any frame. For a state with a deal, `events` are that deal's, with every card."""
        frame = json.loads(text)
        self.check_cards(text, frame, events)
        self.is_hurried |= bool(frame.get("tournament", {}).get("hurried"))
        if frame["type"] == "tournament":
            self.check_standings(frame)
        elif frame.get("deal") and not self.is_hurried:  # then not every deal is shown
            self.check_deal(frame)

    def check_cards(self, text, frame, events):
        deal, you, allowed = frame.get("deal"), frame.get("you"), set()
        if deal:
            is_dealt_in = you and you["id"] in deal["players"]
            allowed = may_know(events, deal["players"].index(you["id"]) if is_dealt_in else None)
        cards = set(CARD.findall(text))
        assert cards <= allowed, "hidden cards"
        self.cards_seen += len(cards)

    def check_standings(self, frame):
        rows, tournament = frame["entrants"]["rows"], frame["tournament"]
        if len(rows) < frame["entrants"]["total"]:
            return
        assert sum(row["stack"] for row in rows) == tournament["entries"] * self.stack, "chips"
        seated = [row["id"] for row in rows if row["table"]]
        assert len(seated) == len(set(seated)), "one table"
        places = {(row["id"], row["place"]) for row in rows if row["place"]}
        assert self.places <= places, "places stay"
        self.places = places
        if tournament["status"] == "finished":
            assert all(row["place"] for row in rows), "places for all"

    def check_deal(self, frame):
        deal, table = frame["deal"], frame["tournament"]["table"]
        number, players = deal["number"], deal["players"]
        if number not in self.in_play and number not in self.ended:
            assert not set(players) & set().union(*self.in_play.values()), "one table"
            dealt = frame["events"]["list"][0]["stacks"]
            assert dealt == [self.stacks.get(id) or self.stack for id in players], "chips"
            seated = {each["id"] for each in frame["table"]["players"] if each["chair"] is not None}
            assert set(players) == seated, "all are dealt in"
            self.moves += sum(self.tables.get(id, table) != table for id in players)
            self.tables |= dict.fromkeys(players, table)
            self.in_play[number] = players
        if deal["actor"] is None and number in self.in_play:
            self.ended.add(number)
            self.stacks |= zip(
                self.in_play.pop(number), [it["stack"] for it in deal["seats"]], strict=True
            )

    def check_is_shown_own_deal(self, state):
        """For the latest frame of a connection that has asked for no particular table."""
        for number, players in self.in_play.items():
            if state["you"] and state["you"]["id"] in players and not self.is_hurried:
                assert (state["deal"] or {}).get("number") == number, "follows"
