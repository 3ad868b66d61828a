"""Debian's Caddy, which signs its own certificates and asks no real authority."""

import os
import socket

from tests.integration.machines import wait_for

NAME = "cards.example.org"
URL = f"https://{NAME}"
OWN_AUTHORITY = "{\n\tlocal_certs\n\tskip_install_trust\n\tadmin off\n}\n"


def start_caddy(machine, caddyfile, folder):
    """Gives the file of its authority's certificate, once the site has one of its own."""
    (folder / "Caddyfile").write_text(OWN_AUTHORITY + caddyfile)
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    environment = {"PATH": os.environ["PATH"], **homes}
    with (log := folder / "log").open("w") as file:
        caddy = machine.start("caddy", "run", cwd=folder, env=environment, stderr=file)
    wait_for(lambda: caddy.poll() is not None or "releasing lock" in log.read_text())
    assert caddy.poll() is None, log.read_text()
    return folder / "caddy/pki/authorities/local/root.crt"


def point_name_at(address, monkeypatch):
    """Within this process, `NAME` is then the only name, and leads to that address."""
    look_up = socket.getaddrinfo
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda name, *rest, **more: look_up({NAME: address}[name], *rest, **more),
    )
