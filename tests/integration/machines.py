"""Machines on a home network, as Linux network namespaces. Nothing leads out of it.

They need root and iproute2. Without those the tests fail, since a skip would pass for a success.
"""

import ctypes
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

ROUTER = "10.0.0.1"
_NETWORK_NAMESPACE = 0x40000000  # CLONE_NEWNET


def ip(words):
    subprocess.run(["ip", *words.split()], check=True)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def is_listening(address, port):
    with suppress(OSError), socket.create_connection((address, port), timeout=5):
        return True
    return False


class Machine:
    """It is taken apart, and its programs are ended, when `cleanup` closes."""

    def __init__(self, cleanup):
        self.name, self._cleanup = f"badugi-{secrets.token_hex(4)}", cleanup
        ip(f"netns add {self.name}")
        cleanup.callback(ip, f"netns delete {self.name}")
        self.ip("link set lo up")

    def ip(self, words):
        ip(f"-n {self.name} {words}")

    def cable(self, adapter, address, other):
        """Add an adapter that leads to another machine. Gives the name of the far end."""
        far_end = f"to-{secrets.token_hex(4)}"
        self.ip(f"link add {adapter} type veth peer name {far_end} netns {other.name}")
        self.ip(f"address add {address}/24 dev {adapter}")
        self.ip(f"link set {adapter} up")
        other.ip(f"link set {far_end} up")
        return far_end

    @contextmanager
    def inside(self):
        """The sockets and processes that this thread opens meanwhile are this machine's."""
        with (
            Path("/proc/thread-self/ns/net").open() as before,
            Path("/run/netns", self.name).open() as here,
        ):
            _enter(here)
            try:
                yield
            finally:
                _enter(before)

    def start(self, *command, **options):
        with self.inside():
            process = self._cleanup.enter_context(subprocess.Popen(command, **options))
        self._cleanup.callback(process.terminate)
        return process

    def serve(self, *flags):
        """Run `badugi serve`, and give the addresses that it prints: its own, then friends'."""
        command = [sys.executable, "-m", "badugi", "serve", *flags]
        addresses = []
        for line in self.start(*command, stdout=subprocess.PIPE, text=True).stdout:
            if "Ctrl-C" in line:
                return addresses
            addresses.append(line.split()[-1])
        raise AssertionError("the room did not open")


class Home:
    def __init__(self, cleanup):
        self._cleanup, self.router = cleanup, Machine(cleanup)
        self.router.ip("link add switch type bridge")
        self.router.ip(f"address add {ROUTER}/24 dev switch")
        self.router.ip("link set switch up")

    def add(self, address, decoys=None):
        """A machine on the Wi-Fi. `decoys` are the addresses of adapters that lead nowhere."""
        machine = Machine(self._cleanup)
        for adapter, unreachable in (decoys or {}).items():
            machine.cable(adapter, unreachable, Machine(self._cleanup))
        self.router.ip(f"link set {machine.cable('Wi-Fi', address, self.router)} master switch")
        machine.ip(f"route add default via {ROUTER}")
        return machine


def _enter(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _NETWORK_NAMESPACE):
        raise OSError(os.strerror(ctypes.get_errno()))
