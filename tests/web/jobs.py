"""Jobs for the runner's tests. Files tell the test where a job is, and tell the job to go on."""

import os
import time

from fastapi import HTTPException

from badugi.errors import BadugiError
from badugi.web.worker import stop_if_unwanted

calls = []


class Particular(BadugiError):
    def __init__(self, *, line):
        super().__init__(f"line {line} is wrong")
        self.line = line


def note(name):
    """Gives all that this worker has noted."""
    calls.append(name)
    return calls


def hold(folder):
    (folder / "pid").write_text(str(os.getpid()))
    (folder / "started").touch()
    while not (folder / "go").exists():
        stop_if_unwanted()
        time.sleep(0.005)


def ignore_everything(folder):
    (folder / "pid").write_text(str(os.getpid()))
    (folder / "started").touch()
    time.sleep(600)


def fail(kind):
    raise {
        "ours": Particular(line=7),
        "http": HTTPException(status_code=404, detail="no such spot"),
        "bug": KeyError("oops"),
    }[kind]
