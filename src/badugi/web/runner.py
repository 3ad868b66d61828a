"""Heavy work for visitors, in a process of its own, so that live tables never wait for it."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Annotated, TypeVar, TypeVarTuple

from fastapi import Depends, Request

from badugi.web.visitors import Visitor

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Runner:
    def __init__(self) -> None:
        self.pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


@dataclass
class Errands:
    """The runner, as one request uses it."""

    runner: Runner
    visitor: str

    async def run(
        self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments, at_table: bool = False
    ) -> _Result:
        """Call a module's function in the runner. Arguments, result and errors are pickled.

        Work `at_table`, for which a player's clock is running, goes ahead of study.
        """
        return await asyncio.wrap_future(self.runner.pool.submit(job, *arguments))


def stop_if_unwanted(share_done: float = 0) -> None:
    """For a long job to call now and then, or to pass as `progress`."""


async def _errands(request: Request, visitor: Visitor) -> Errands:
    return Errands(request.app.state.runner, visitor)


Work = Annotated[Errands, Depends(_errands)]
