"""What this machine can give, and the processes that use it."""

import multiprocessing
import os
import threading
from pathlib import Path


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


def leave_with_parent() -> None:
    """In a child process: end as soon as its parent does, however that ends."""

    def wait_and_leave() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait_and_leave, daemon=True).start()
