"""Run Badugi from this folder, with nothing installed but Python.

    python3 run.py           open the card room
    python3 run.py play      or any other command of `badugi`
    python3 run.py test      run the tests

The first run installs what is needed into .venv, beside this file, and touches nothing else.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def install(extras: str) -> None:
    """Install unless that has been done for this folder and these dependencies."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + extras.encode()
    stamp = VENV / ("installed-" + hashlib.sha256(wanted).hexdigest()[:16])
    if stamp.exists() and Path(PYTHON).exists():
        return
    print("Installing into .venv. This happens once, and takes a minute or so.", file=sys.stderr)
    if not succeeds(PYTHON, "-m", "pip", "--version"):
        shutil.rmtree(VENV, ignore_errors=True)
        if not os.access(ROOT, os.W_OK):
            sys.exit(f"Cannot write to {ROOT}: copy it to a folder of your own.")
        if not succeeds(sys.executable, "-m", "venv", str(VENV)):
            sys.exit(
                "Python's venv module is missing or incomplete. On Debian or Ubuntu, "
                f"run: sudo apt install python3.{sys.version_info.minor}-venv"
            )
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--prefer-binary", "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above. Is the network reachable?")
    stamp.touch()


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Badugi needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        workers = min((os.cpu_count() or 1) + 1, 4)  # one to spare, since browser tests wait a lot
        command = [PYTHON, "-m", "pytest", "-n", str(workers), *arguments[1:]]
    else:
        install("")
        command = [PYTHON, "-P", "-m", "badugi", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the game to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
