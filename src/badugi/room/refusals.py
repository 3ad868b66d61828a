"""How the room says no."""

from badugi.errors import BadugiError

CLOSED_SITE = "this card room is for invited people only"
MEMBERS_ONLY = "this game is only for the members of its club"


class Refused(BadugiError):
    """A request that the room does not grant. Nothing has changed."""


class MembersOnly(Refused):
    """The game is for a club's members, and the one who asks is none of them."""

    def __init__(self, reason: str = MEMBERS_ONLY) -> None:
        super().__init__(reason)
