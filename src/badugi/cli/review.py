"""`badugi review`: the coach's grades of the deals in hand histories."""

import signal
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from badugi.cli._options import Files, Json, Played, print_json, records_from
from badugi.errors import BadugiError

if TYPE_CHECKING:
    from badugi.coach.leaks import ObservedDeal
    from badugi.coach.patterns import Observation
    from badugi.coach.results import Decision, Effort, Turn
    from badugi.history import Record, Skip

app = typer.Typer()

MOST_DEALS = 5000
_LATEST_PLAYED = 20
_WORTH_A_PROCESS = {"quick": 400, "full": 16, "deep": 4}  # decisions


@app.command()
def review(
    files: Files = None,
    played: Played = False,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose decisions, if not the file's owner.")
    ] = None,
    last: Annotated[
        int | None,
        typer.Option(
            min=1, max=MOST_DEALS, metavar="N", help="Only the last N deals (--played: 20)."
        ),
    ] = None,
    effort: Annotated[
        Literal["quick", "full", "deep"],
        typer.Option(help="How long rollouts may run: quick runs none."),
    ] = "full",
    everything: Annotated[
        bool, typer.Option("--all", help="Show every decision, not just the mistakes.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Grade each decision: the better choice, what it cost, and why. Then find the leaks."""
    skips: list[Skip] = []
    found = _without_skips(records_from(files or [], played), skips)
    records = _latest(found, player, last or (_LATEST_PLAYED if played else None))

    from badugi.coach import summarize
    from badugi.coach.leak_reports import leak_json
    from badugi.coach.leaks import habits_in, leaks_among
    from badugi.coach.observing import watched_turns
    from badugi.coach.reports import decision_json, summary_json
    from badugi.terminal.played import observe_played
    from badugi.terminal.review import PlayerLeaks, print_review, with_progress
    from badugi.terminal.style import make_console

    turns = [turn for record in records for turn in watched_turns(record, player)]
    studied = list(with_progress(_study_all(turns, effort), len(turns)))
    decisions = [decision for decision, _ in studied if decision]
    observed = _by_player(turns, [observation for _, observation in studied], player)
    if played and not (last or player):  # a leak takes more deals to show than are graded in full
        observed = dict.fromkeys(observed, observe_played(MOST_DEALS))
    leaks = [
        PlayerLeaks(name, len(deals), [leak_json(it) for it in leaks_among(habits_in(deals))])
        for name, deals in observed.items()
    ]
    if as_json:
        print_json(
            {
                "decisions": [decision_json(decision) for decision in decisions],
                "summary": summary_json(summarize(decisions)),
                "leaks": [{**leak, "player": it.player} for it in leaks for leak in it.leaks],
                "skipped": [asdict(skip) for skip in skips],
            }
        )
    else:
        print_review(make_console(), decisions, leaks, len(records), skips, everything=everything)


def _without_skips(found: Iterable["Record | Skip"], skips: list["Skip"]) -> Iterator["Record"]:
    from badugi.history import Skip

    is_empty = True
    for item in found:
        if isinstance(item, Skip):
            skips.append(item)
        else:
            is_empty = False
            yield item
    if is_empty:
        raise BadugiError(f"there is no deal to review: {skips[0]}")


def _latest(found: Iterable["Record"], player: str | None, last: int | None) -> list["Record"]:
    """The player's deals. If nobody has that very name, its letter case does not matter."""
    from badugi.history.names import spelled_as

    exact: deque[Record] = deque(maxlen=last or MOST_DEALS + 1)
    alike = exact.copy()
    for record in found:
        if player is None or player in record.names:
            exact.append(record)
        elif spelled_as(player, record.names):
            alike.append(record)
        if len(exact) > MOST_DEALS:
            break
    records = exact or alike
    if len(records) > MOST_DEALS:
        raise BadugiError(f"a review takes at most {MOST_DEALS:,} deals: choose with --last N")
    if not records:
        raise BadugiError(f"nobody called {player!r} plays in these deals")
    return list(records)


def _by_player(
    turns: list["Turn"], observations: list["Observation"], player: str | None
) -> dict[str, list["ObservedDeal"]]:
    """The records' owner is one player, under whatever names. So is one who was asked for."""
    from badugi.coach.leaks import ObservedDeal

    found: dict[str, list[ObservedDeal]] = {}
    first_name = None
    pairs = zip(turns, observations, strict=True)
    for record, of_deal in groupby(pairs, lambda pair: pair[0].record):
        by_name: dict[str, list[Observation]] = {}
        for turn, observation in of_deal:
            by_name.setdefault(turn.player, []).append(observation)
        for name, own in by_name.items():
            if player is not None or record.seat is not None:
                name = first_name = first_name or name
            found.setdefault(name, []).append(ObservedDeal(record.id, record.timestamp, own))
    return {name: sorted(deals, key=lambda it: it.time or 0) for name, deals in found.items()}


def _study(turn: "Turn", effort: "Effort") -> tuple["Decision | None", "Observation"]:
    from badugi.coach.observing import observe
    from badugi.coach.reviewing import graded, has_cards

    return graded(turn, effort) if has_cards(turn) else None, observe(turn)


def _study_all(
    turns: list["Turn"], effort: "Effort"
) -> Iterator[tuple["Decision | None", "Observation"]]:
    """In order. All cores are used if there is enough to do."""
    import multiprocessing

    from badugi._machine import cores

    study = partial(_study, effort=effort)
    workers = min(cores(), len(turns) // _WORTH_A_PROCESS[effort], 8)
    if workers < 2:
        yield from map(study, turns)
        return
    ignore_ctrl_c = signal.SIGINT, signal.SIG_IGN
    with multiprocessing.get_context("spawn").Pool(workers, signal.signal, ignore_ctrl_c) as pool:
        yield from pool.imap(study, turns)
