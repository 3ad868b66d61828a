"""How the room says no."""

from badugi.errors import BadugiError


class Refused(BadugiError):
    """A request that the room does not grant. Nothing has changed."""
