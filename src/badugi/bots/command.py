"""The COMMAND of `run:COMMAND`: splitting it, and explaining why it does not start."""

import errno
import os
import re
import shlex
import sys
from pathlib import Path

from badugi.errors import BadugiError

_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""")
_FOR_A_SHELL = re.compile(r"^\s*\w+=|[|&;<>$]+")
# Alone, each would wait in silence for a script.
_INTERPRETER = re.compile(r"python[\d.]*|node|perl|ruby|php|lua")


def arguments_of(command: str) -> str | list[str]:
    """For `Popen`. Raises `BadugiError` if it cannot be what its author meant."""
    try:
        words = shlex.split(command, posix=sys.platform != "win32")
    except ValueError as error:
        raise BadugiError(f"does not start: {str(error).lower()} in its command") from None
    if not words:
        raise BadugiError('has no command: give one, as in "run:node bot.js"')
    if len(words) == 1 and _INTERPRETER.fullmatch(words[0]):
        raise BadugiError(f'has no script: quote the whole name, as in "run:{words[0]} FILE"')
    if syntax := _FOR_A_SHELL.search(_QUOTED.sub("''", command)):
        raise BadugiError(f"does not start: `{syntax[0]}` needs a shell, as in \"run:sh -c '...'\"")
    return command if sys.platform == "win32" else list(map(os.path.expanduser, words))


def why_not_started(error: OSError | ValueError) -> str:
    """What `Popen` raised, as advice."""
    if not isinstance(error, OSError):
        return str(error)
    name = error.filename or ""
    is_a_file, is_a_path = os.path.isfile(name), "/" in name  # noqa: PTH113  (never raises)
    remedy = "name its interpreter before it"
    match error.errno:
        case errno.ENOENT if is_a_file and is_a_path:
            if Path(name).read_bytes().partition(b"\n")[0].endswith(b"\r"):
                return f"{name} has Windows line ends, which spoil its #! line"
            return f"the interpreter that {name} asks for is missing: check its #! line"
        case errno.ENOENT if is_a_file:
            return f"{name} is not on the PATH: write ./{name}, or {remedy}"
        case errno.ENOENT if is_a_path:
            return f"there is no program {name}. A path with spaces needs quotes of its own"
        case errno.ENOENT:
            return f"there is no program {name}"
        case errno.EACCES if is_a_file:
            return f"{name} is not executable: use chmod +x, or {remedy}"
        case errno.ENOEXEC:
            return f"{name} is no program for this machine: give it a #! line, or {remedy}"
    return error.strerror or str(error)
