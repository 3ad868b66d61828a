"""The one way that this package compiles a function with Numba."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast, overload

import numba

F = TypeVar("F", bound=Callable[..., Any])


@overload
def kernel(function: F, /, **options: Any) -> F: ...
@overload
def kernel(**options: Any) -> Callable[[F], F]: ...
def kernel(function: F | None = None, /, **options: Any) -> F | Callable[[F], F]:
    """Compile on first call, without the GIL, and keep the result on disk where that is possible.

    Run kernels on a thread pool: Numba's own `parallel=True` aborts under concurrent callers.
    A cached kernel does not notice a change in another file, so it calls only its own file's,
    unless it is given `cache=False`.
    """
    if function is None:
        return partial(kernel, **options)
    try:
        return cast(F, numba.njit(function, nogil=True, **{"cache": True} | options))
    except RuntimeError:  # no folder is writable
        return cast(F, numba.njit(function, nogil=True, **options | {"cache": False}))
