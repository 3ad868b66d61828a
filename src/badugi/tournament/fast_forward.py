"""Playing a tournament out with nobody to wait for."""

from collections.abc import Callable, Iterator, Sequence

from badugi.tournament.director import Director
from badugi.tournament.floor import Lineup
from badugi.tournament.news import News
from badugi.tournament.suggestions import SECONDS_PER_DEAL


def fast_forward(
    director: Director,
    play: Callable[[Lineup], Sequence[int]],
    seconds_per_deal: float = SECONDS_PER_DEAL,
) -> Iterator[list[News]]:
    """Play until the tournament is finished or paused, and give the news after each deal.

    `play` gives the stacks with which a deal ends. Tables take turns, beginning with the deals
    that are in play. The clock moves as if they all played at once at this pace, and breaks
    take no time. The caller may stop, or change the tournament, between any two steps.
    """
    while director.status == "running" and not director.paused:
        if director.clock.on_break:
            yield director.pass_time(director.clock.left)
            continue
        for number in director.ready_tables():
            director.start_deal(number)
        lineups = [table.lineup for table in director.tables.values() if table.lineup]
        oldest = min(lineups, key=lambda lineup: lineup.number)
        news = director.end_deal(oldest.table, play(oldest))
        yield news + director.pass_time(seconds_per_deal / len(lineups))
