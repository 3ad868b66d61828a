"""The lines that players ask about most, at a table of any size."""

from functools import cache

from badugi.board.reports import BoardPreset, PresetKind
from badugi.errors import BadugiError
from badugi.game.betting import CLOCKWISE, big_blind_seat
from badugi.words.grammar import listed
from badugi.words.positions import position_names, short_name

TITLES: dict[PresetKind, str] = {
    "open": "Opening",
    "raised": "Facing a raise",
    "reraised": "Facing a reraise",
    "defend": "Defending the blinds",
    "break": "Breaking",
    "snow": "Snowing",
}


@cache
def presets(players: int) -> list[BoardPreset]:
    """By kind, and then in the order of play. The list is shared: do not change it."""
    order = CLOCKWISE[players][big_blind_seat(players)]
    found: list[BoardPreset] = []

    def add(kind: PresetKind, seat: int, against: int | None, line: list[str]) -> None:
        found.append(
            BoardPreset(kind=kind, title=TITLES[kind], seat=seat, against=against, line=line)
        )

    for first, opener in enumerate(order[:-1]):
        add("open", opener, None, ["fold"] * first)
        for between, answerer in enumerate(order[first + 1 :]):
            raised = [*["fold"] * first, "raise", *["fold"] * between]
            behind = players - len(raised) - 1
            add("defend" if behind < 2 else "raised", answerer, opener, raised)
            add("reraised", opener, answerer, [*raised, "raise", *["fold"] * behind])

    # The button has raised, and only the big blind has called.
    button, big_blind = players - 1, order[-1]
    early = order.index(button)
    called = [*["fold"] * early, "raise", *["fold"] * (players - early - 2), "call", "draw2"]
    add("break", button, big_blind, called)
    add("snow", button, big_blind, [*called, "draw2", "check", "bet", "call", "draw2"])
    return sorted(found, key=lambda preset: list(TITLES).index(preset["kind"]))


def find_preset(players: int, kind: str, seat: int | None, against: int | None) -> BoardPreset:
    """By default the seats are the nearest to the button. Raises `BadugiError` if there is none."""
    of_kind = [preset for preset in presets(players) if preset["kind"] == kind]
    if not of_kind:
        raise BadugiError(f"with {players} players only the blinds face a raise: try defend")
    fitting = [
        it for it in of_kind if seat in (None, it["seat"]) and against in (None, it["against"])
    ]
    if fitting:
        return max(fitting, key=lambda preset: (preset["seat"], preset["against"] or 0))
    names = [short_name(name) for name in position_names(players)]
    seats = list(dict.fromkeys(names[it["seat"]] for it in of_kind))
    if seat is not None and names[seat] not in seats:
        raise BadugiError(f"'{kind}' is for {listed(seats)}, not {names[seat]}")
    rivals = {it["against"]: None for it in of_kind if seat in (None, it["seat"])}
    who = listed([names[rival] for rival in rivals if rival is not None] or ["nobody"])
    raise BadugiError(f"there '{kind}' is against {who}")


def seat_named(text: str, players: int) -> int:
    """Read a position, such as "cutoff" or "CO". Raises `BadugiError` if the table has none."""
    names = position_names(players)
    for seat, name in enumerate(names):
        if text.strip().lower().replace("-", " ") in (name.lower(), short_name(name).lower()):
            return seat
    raise BadugiError(
        f"there is no seat {text!r} among {players} players: "
        f"they are {listed([short_name(name) for name in names])}"
    )
