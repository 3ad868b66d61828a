"""The address that friends are given, which is never one that only this machine can use."""

import errno
import socket
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil
from starlette.requests import HTTPConnection

from badugi.errors import BadugiError

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun")


@dataclass
class Network:
    public_url: str | None = None
    home_url: str | None = None
    """Where the home network reaches this server, if it does."""
    listen_at: Callable[[str], Awaitable[str]] | None = None
    """Starts to listen at one more address, and gives its URL."""

    def invitation_base(self, request: HTTPConnection) -> str | None:
        if self.public_url or is_local(request.url.hostname):
            return self.public_url or self.home_url
        return f"{request.url.scheme}://{request.url.netloc}"

    def may_open(self, request: HTTPConnection) -> bool:
        """Only the person at this machine may, and not through a proxy that runs on it."""
        is_proxied = any(name in request.headers for name in ("forwarded", "x-forwarded-for"))
        is_here = bool(request.client and is_local(request.client.host)) and not is_proxied
        return is_here and self.listen_at is not None and self.invitation_base(request) is None

    async def open(self, request: HTTPConnection) -> None:
        if not (self.listen_at and self.may_open(request)):
            raise BadugiError(
                "only the person at the server's own machine can let the network join"
            )
        address = home_address()
        if address is None:
            raise BadugiError("this machine is not on a network: connect it, and try again")
        self.home_url = await self.listen_at(address)


def is_local(host: str | None) -> bool:
    """Whether this name or number means "this machine" to whoever uses it."""
    try:
        address = ip_address(host or "")
    except ValueError:
        return (host or "localhost").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def home_address() -> str | None:
    """This machine's likeliest address on a home network."""
    status = psutil.net_if_stats()
    found = [
        (name.startswith(_VIRTUAL), not each.address.startswith("192.168."), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in status and status[name].isup
        if not is_local(each.address) and not ip_address(each.address).is_link_local
    ]
    return min(found)[2] if found else None


def check_public_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip().rstrip("/"))
        is_plain = parts.hostname and parts.port != 0 and not (parts.path or parts.query)
    except ValueError:
        is_plain = False
    if not is_plain or parts.scheme not in ("http", "https") or is_local(parts.hostname):
        raise BadugiError(
            "--public-url is the address that friends use, with no path, "
            f"such as https://cards.example.org, not {url!r}"
        )
    return f"{parts.scheme}://{parts.netloc}".lower()


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadugiError(
                f"port {port} is in use: if that is a card room, open {url_of(host, port)}; "
                "otherwise choose another with `badugi serve --port`"
            ) from None
        raise BadugiError(f"cannot listen at {host}, port {port}: {error}") from None
    # Connections inherit this. Without it, a second small frame waits 40 ms behind the first.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
