"""A stand-in for a bare Debian server, which changes nothing on this machine.

Its folders are under a temporary one, its network is a loopback of its own, and its one user is
whoever runs the tests. In place of systemd, it reads the units and starts their commands itself.
"""

import getpass
import os
import re
import shlex
import string
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.integration.caddy import NAME, start_caddy
from tests.integration.machines import Machine

_FOLDERS = re.compile(r"(?<![\w/.])(?=/(opt|etc|var)/)")


class Debian:
    def __init__(self, root, cleanup):
        self.root, self.machine, self.running = root, Machine(cleanup), {}
        self.users, self.enabled, self.authority = set(), set(), None
        for folder in ("etc/caddy", "etc/default", "etc/systemd/system", "opt", "var/backups"):
            (root / folder).mkdir(parents=True)
        self._environment = {
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "PYTHONPATH": sysconfig.get_path("purelib"),  # so pip finds the libraries installed
            "CURL_HOME": str(root),
        }

    def here(self, text):
        """With each of the server's paths in its place on this machine."""
        return _FOLDERS.sub(str(self.root), text)

    def write(self, path, text):
        Path(self.here(path)).write_text(text)

    def run(self, line):
        """Run a line as root would, and give what it prints."""
        match shlex.split(line):
            case ["apt-get", *_]:
                return ""  # .ci/run has done so
            case ["useradd", *_, name]:
                self.users.add(name)
                return ""
            case ["systemctl", *words]:
                return self._systemctl(*words)
        for name in self.users:
            line = re.sub(rf"(?<= -[ou] ){name}\b", getpass.getuser(), line)
        command = ["bash", "-o", "pipefail", "-c", self.here(line)]
        if "/pip " in line:  # it fetches the tool that builds a wheel, as this machine is set up to
            return _output(command, os.environ | self._environment)
        with self.machine.inside():
            return _output(command, self._environment)

    def unit(self, name):
        """Its settings. One that is repeated has its last value."""
        text = self.here((self.root / "etc/systemd/system" / name).read_text())
        return dict(re.findall(r"^(\w+)=(.*)", text, re.MULTILINE))

    def _systemctl(self, *words):
        match words:
            case ["enable", "--now", *names]:
                for name in names:
                    assert self.unit(name)["WantedBy"]
                    self.enabled.add(name)
                    if name.endswith(".service"):
                        self._start(name)
            case ["restart", "caddy.service"]:
                folder = self.root / "etc/caddy"
                caddyfile = (folder / "Caddyfile").read_text()
                self.authority = start_caddy(self.machine, caddyfile, folder)
                curlrc = f"cacert = {self.authority}\nresolve = {NAME}:443:127.0.0.1\n"
                (self.root / ".curlrc").write_text(curlrc)
            case ["start", name]:
                self._start(name)
            case ["stop", name]:
                process = self.running.pop(name)
                process.terminate()
                assert process.wait(90) == 0
            case _:
                assert words == ("daemon-reload",)
        return ""

    def _start(self, name):
        unit = self.unit(name)
        assert unit["User"] in self.users
        for key, parent in (("StateDirectory", "var/lib"), ("CacheDirectory", "var/cache")):
            if key in unit:
                (self.root / parent / unit[key]).mkdir(parents=True, exist_ok=True)
        assert all(Path(path).is_dir() for path in unit.get("ReadWritePaths", "").split())
        settings = unit.get("Environment", "").split()
        if "EnvironmentFile" in unit:
            settings += Path(unit["EnvironmentFile"]).read_text().split()
        environment = self._environment | dict(each.split("=", 1) for each in settings)
        command = string.Template(unit["ExecStart"]).substitute(environment).split()
        process = self.machine.start(*command, env=environment, cwd="/")
        if unit["Type"] == "oneshot":
            assert process.wait(120) == 0
        else:
            self.running[name] = process


def _output(command, environment):
    done = subprocess.run(command, env=environment, cwd="/", capture_output=True, text=True)
    assert done.returncode == 0, f"{command[-1]}\n{done.stdout}{done.stderr}"
    return done.stdout
