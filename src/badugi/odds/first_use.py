"""The wait on first use, while Numba compiles the kernels."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from badugi.odds.draw_chances import draw_odds
from badugi.odds.equities import equity


@contextmanager
def on_compile(tell: Callable[[], object]) -> Iterator[None]:
    """Call `tell`, once, if a kernel is not on disk and has to be compiled."""
    from numba.core import event

    tell_once = cache(tell)

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            tell_once()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


@cache
def warm_up() -> None:
    """Load every kernel, so that no later question waits for one."""
    equity(["As2h3d", "4c5d6h"], samples=1, threads=1)
    equity(["As2h3d", "4c5d6h7s"], draws=2)
    draw_odds("As2h3d", draws=1)
