"""What this machine can give, and the processes that use it."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def cores() -> int:
    """Those that this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def typed_path(name: str | os.PathLike[str]) -> Path:
    """A path as a person typed it. `~` is their home, but `~old.probe` is just a name."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for an unknown user)


def keep_freed_memory() -> None:
    """Have the allocator keep the memory of passing arrays, and not fetch it anew for each.

    glibc keeps blocks up to the size of the largest that it has seen freed, if under 32 MiB.
    """
    bytes(30 * 2**20)


def take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output, moved out of bots' way: what they print goes to standard error."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return streams


@contextmanager
def killing_descendants(pid: int) -> Iterator[None]:
    """After the block, kill all that descended from this process before it, in whatever group."""
    import psutil

    descendants = []
    with suppress(psutil.Error):
        descendants = psutil.Process(pid).children(recursive=True)
    try:
        yield
    finally:
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()


def leave_with_parent() -> None:
    """In a child process: end as soon as its parent does, however that ends."""

    def wait_and_leave() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait_and_leave, daemon=True).start()
