"""What the coach's process does for the site. Each job takes plain values, and gives JSON."""

from badugi.coach import advise, grade
from badugi.coach.charts import opening_charts, seat_names
from badugi.coach.drills import drill
from badugi.coach.estimates import Effort
from badugi.coach.reports import advice_json, decision_json, turn_json
from badugi.coach.reviewing import turns
from badugi.errors import BadugiError
from badugi.game.actions import Action
from badugi.game.rules import Limit
from badugi.game.view import View
from badugi.history import Record
from badugi.room import scene
from badugi.web.untyped import Data
from badugi.words.games import game_name

Drill = tuple[str, int, Limit, int]


def list_turns(record: Record) -> Data:
    return {"turns": [turn_json(turn) for turn in turns(record)]}


def grade_turn(record: Record, event: int, effort: Effort) -> Data:
    for turn in turns(record):
        if turn.at == event:
            return decision_json(turn.graded(effort))
    raise BadugiError(f"event {event} of this deal is no decision that the coach can grade")


def hint(view: View, names: tuple[str, ...], effort: Effort) -> Data:
    return advice_json(view, advise(view, effort=effort), names)


def deal_spot(which: Drill) -> Data:
    view = drill(*which)
    names = seat_names(len(view.live))
    return {
        "game": game_name(view.rules),
        "scene": scene.scene(view, names),
        "own": scene.own_seat(view),
        "log": scene.log_lines(view, names),
    }


def study_spot(which: Drill) -> Data:
    """Run the rollouts while the player thinks, so that the grade finds them ready."""
    advise(drill(*which))
    return {}


def grade_spot(which: Drill, action: Action, effort: Effort) -> Data:
    view = drill(*which)
    return advice_json(view, grade(view, action, effort=effort), seat_names(len(view.live)))


def charts(players: int, limit: Limit) -> Data:
    return {"charts": opening_charts(players, limit)}
