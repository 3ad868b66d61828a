"""A match: who plays what, and for how long."""

import os
import secrets
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from badugi._machine import cores, typed_path
from badugi.arena.cluster import play_on_cluster
from badugi.arena.local import play_locally
from badugi.arena.results import Result, Scoreboard
from badugi.arena.rotations import ROTATIONS_IN_A_PART, MatchPart, Rotation, starting_stack
from badugi.bots.loading import MOST_PROGRAMS, is_program
from badugi.errors import BadugiError
from badugi.game.rules import Rules, check_players, whole_number

MOST_WORKERS = 256


class Match:
    """Bots, named as for `load`, play each set of cards once from every seat: a rotation.

    `deals` is rounded up to whole rotations. `stack` is in chips, 100 big blinds unless given,
    and is restored for each deal. `timeout` is the seconds that a bot has for one decision.
    With `adjust`, the result is also given less the luck of the draws.
    Raises `BadugiError` for a bad setting. The bots are not loaded until they play.
    """

    def __init__(
        self,
        bots: Sequence[str],
        *,
        rules: Rules | None = None,
        deals: int = 10_000,
        stack: int | None = None,
        seed: int | None = None,
        timeout: float = 10,
        adjust: bool = True,
    ) -> None:
        if isinstance(bots, str) or not all(isinstance(name, str) for name in bots):
            raise BadugiError("give a list of bots' names, such as ['book', 'my_module:MyBot']")
        check_players(len(bots))
        if not timeout > 0:
            raise BadugiError(f"the timeout must be more than 0 seconds, not {timeout}")
        self.bots = tuple(bots)
        self.rules = rules or Rules()
        whole_rotations, left_over = divmod(
            whole_number(deals, "the number of deals", 1), len(bots)
        )
        self.deals = len(bots) * (whole_rotations + 1 if left_over else whole_rotations)
        self.stack = starting_stack(stack, self.rules)
        self.seed = secrets.randbelow(10**9) if seed is None else seed
        self.timeout = timeout
        self.adjust = adjust

    @property
    def note(self) -> str | None:
        """What to know before reading the result: that `solver` is out of its own game."""
        if "solver" not in self.bots:
            return None
        from badugi.bots.solver import misfit

        return misfit(self.rules, len(self.bots))

    def play(
        self,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        save: str | os.PathLike[str] | None = None,
    ) -> Result:
        """Play on this machine's cores, or on a Dask cluster. `save` names a new `.phhs` file.

        Raises `BadugiError` if a bot fails, naming it and the deal.
        """
        for result in self.results(workers=workers, scheduler=scheduler, save=save):
            last = result
        return last

    def results(
        self,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        save: str | os.PathLike[str] | None = None,
    ) -> Generator[Result, None, None]:
        """The same as `play`, but giving the result so far several times a second."""
        batches = play_parts(parts_of(self, saving=save is not None), self.bots, workers, scheduler)
        scoreboard = Scoreboard(self.bots, self.rules.big_blind)
        with _new_file(save) as file, closing(batches):
            for batch in filter(None, batches):
                for rotation in batch:
                    scoreboard.add(rotation.nets, rotation.adjusted)
                if file:
                    _write(file, "".join(text for each in batch for text in each.histories))
                yield scoreboard.result()


def parts_of(match: Match, *, saving: bool = False, first: int = 0) -> Iterator[MatchPart]:
    """The parts of a match, from the one that holds the `first` rotation, counting from 0."""
    rotations, folder = range(match.deals // len(match.bots)), Path.cwd()
    for start in rotations[first - first % ROTATIONS_IN_A_PART :: ROTATIONS_IN_A_PART]:
        yield MatchPart(
            match.bots,
            match.rules,
            match.stack,
            match.seed,
            rotations[start : start + ROTATIONS_IN_A_PART],
            match.timeout,
            saving,
            folder,
            match.adjust,
        )


def play_parts(
    parts: Iterator[MatchPart], table: Sequence[str], workers: int | None, scheduler: str | None
) -> Generator[list[Rotation], None, None]:
    """Their rotations in order, played here or on Dask. No part has more programs than `table`."""
    if scheduler is None:
        return play_locally(parts, _worker_count(workers, table))
    if workers is not None:
        raise BadugiError("give workers or a scheduler, not both: a cluster has its own workers")
    return play_on_cluster(parts, scheduler)


def _worker_count(workers: int | None, bots: Sequence[str]) -> int:
    if workers is None:
        programs = len(bots) * sum(map(is_program, bots))  # in each worker, one for each seating
        return min(cores(), MOST_PROGRAMS // programs) if programs else cores()
    if whole_number(workers, "the number of workers", 1) > MOST_WORKERS:
        raise BadugiError(f"one machine runs at most {MOST_WORKERS} workers, not {workers}")
    return workers


@contextmanager
def _new_file(name: str | os.PathLike[str] | None) -> Iterator[TextIO | None]:
    if name is None:
        yield None
        return
    path = typed_path(name)
    if path.suffix.lower() != ".phhs":
        raise BadugiError(f"deals are saved as PHH: give a name that ends in .phhs, not {path}")
    try:
        file = path.open("x", encoding="utf-8")
    except FileExistsError:
        raise BadugiError(f"{path} exists already: remove it, or choose another name") from None
    except OSError as error:
        raise BadugiError(f"cannot write {path}: {error.strerror}") from None
    try:
        yield file
    finally:
        with suppress(OSError):  # `_write` has reported it
            file.close()
        if not path.stat().st_size:  # no deal was played, so do not stand in the next run's way
            path.unlink()


def _write(file: TextIO, text: str) -> None:
    try:
        file.write(text)
        file.flush()
    except OSError as error:
        raise BadugiError(f"cannot write {file.name}: {error.strerror}") from None
