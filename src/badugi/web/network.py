"""Where the server listens, and the address that friends are given.

That address is never one that only this machine can use.
"""

import errno
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import psutil
from starlette.requests import HTTPConnection

from badugi.errors import BadugiError

_ALL_IPV4, _ALL_IPV6 = "0.0.0.0", "::"
_FAR_AWAY = ("203.0.113.1", 9)  # reserved for examples, so only a default route leads there


class Network:
    """The server's listening sockets, which share one port, and what an invitation shows."""

    def __init__(self, public_url: str | None = None, proxies: Iterable[str] = ()) -> None:
        """Raises `BadugiError` at a URL that friends cannot use, or a proxy that is no address."""
        self.public_url = public_url and _check_public_url(public_url)
        self.proxies = ["127.0.0.1", "::1", *map(_check_proxy, proxies)]
        """Those who are believed when they say who a visitor is, and that they came by TLS."""
        self.listeners: list[socket.socket] = []
        self._chosen: str | None = None

    def listen_at(self, host: str, port: int) -> None:
        """Raises `BadugiError` if the system refuses. As a host, `::` takes in IPv4 too."""
        self.listeners.append(listen(host, port))
        if host == _ALL_IPV6:
            self.listeners.append(listen(_ALL_IPV4, self.port))

    def invite_at(self, address: str | None) -> None:
        """Show this one of `home_addresses` in invitations, or else the first, and listen there.

        The server goes on listening at earlier ones, where friends may be playing.
        Raises `BadugiError` if this machine has no such address.
        """
        addresses = list(home_addresses())
        if not addresses:
            raise BadugiError("this machine is not on a network: connect it, and try again")
        if address and address not in addresses:
            raise BadugiError(
                f"{address!r} is not this machine's address on a network: "
                f"choose from {', '.join(addresses)}"
            )
        address = address or addresses[0]
        if not self._listens_at(address):
            self.listen_at(address, self.port)
        self._chosen = address

    def close(self) -> None:
        for listener in self.listeners:
            listener.close()

    @property
    def port(self) -> int:
        return int(self.listeners[0].getsockname()[1])

    @property
    def own_url(self) -> str:
        """For a browser on this machine."""
        return url_of(self.listeners[0].getsockname()[0], self.port)

    def friends_url(self) -> str | None:
        """Where friends reach the server now, if they can. A laptop may have changed networks."""
        if self.public_url:
            return self.public_url
        reached = [address for address in home_addresses() if self._listens_at(address)]
        if not reached:
            return None
        return url_of(self._chosen if self._chosen in reached else reached[0], self.port)

    def invitation_base(self, request: HTTPConnection) -> str | None:
        """`friends_url`, unless the asker has come by an address that friends can use too."""
        if self.public_url or is_local(request.url.hostname):
            return self.friends_url()
        return f"{request.url.scheme}://{request.url.netloc}"

    def may_choose(self, request: HTTPConnection) -> bool:
        """Whether the asker may `invite_at`: the person at this machine, and not by a proxy."""
        is_proxied = any(name in request.headers for name in ("forwarded", "x-forwarded-for"))
        is_here = bool(request.client and is_local(request.client.host)) and not is_proxied
        return is_here and is_local(request.url.hostname) and not self.public_url

    def _listens_at(self, address: str) -> bool:
        return any(each.getsockname()[0] in (address, _ALL_IPV4) for each in self.listeners)


def is_local(host: str | None) -> bool:
    """Whether this name or number means "this machine" to whoever uses it."""
    try:
        address = ip_address(host or "")
    except ValueError:
        return (host or "localhost").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def home_addresses() -> dict[str, str]:
    """This machine's IPv4 addresses on networks, each with the name of its adapter.

    The default route's comes first, and next those that home routers usually give out.
    """
    status, routed = psutil.net_if_stats(), _default_route_address()
    adapters = {
        each.address: name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in status and status[name].isup
        if not is_local(each.address) and not ip_address(each.address).is_link_local
    }
    ranked = sorted(adapters, key=lambda it: (it != routed, not it.startswith("192.168.")))
    return {address: adapters[address] for address in ranked}


def _default_route_address() -> str | None:
    """Nothing is sent: to connect a UDP socket is only to have the system choose its route."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        unused.connect(_FAR_AWAY)
        return str(unused.getsockname()[0])
    return None


def _check_public_url(url: str) -> str:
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


def _check_proxy(proxy: str) -> str:
    try:
        return str(ip_network(proxy, strict=False))
    except ValueError:
        raise BadugiError(
            "--trusted-proxy is the proxy's address or its network, "
            f"such as 10.0.0.2 or 172.18.0.0/16, not {proxy!r}"
        ) from None


def listen(host: str, port: int) -> socket.socket:
    """Raises `BadugiError`, with advice, if the system refuses."""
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
    if host in (_ALL_IPV4, _ALL_IPV6):
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
