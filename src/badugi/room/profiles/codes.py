"""The secrets in links and codes. Only their digests are stored, and wrong tries are limited."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from badugi.room.refusals import Refused
from badugi.room.timing import Clock, allowances
from badugi.store import links
from badugi.store.database import Store

WRONG_TRIES, TRIES_A_MINUTE = 20, 1
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is misread when it is retyped


class NotValid(Refused):
    """The one answer to a link or code that is wrong, used or expired. It never tells which."""

    def __init__(self) -> None:
        super().__init__("that link or code does not work: it may be wrong, used or too old")


class TooManyTries(Refused):
    def __init__(self) -> None:
        super().__init__("too many wrong tries: wait a few minutes")


def new_secret() -> str:
    """For a link. Put it after the `#`, which a browser sends to no server, log or other site."""
    return secrets.token_urlsafe(16)


def new_id(length: int = 12) -> str:
    """Random letters that are easy to retype."""
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


class Tries:
    """Limits the wrong links and codes from each address."""

    def __init__(self, clock: Clock) -> None:
        self._allowance = allowances(clock, TRIES_A_MINUTE, WRONG_TRIES)

    @contextmanager
    def attempt(self, address: str) -> Iterator[None]:
        """It counts if `NotValid` is raised within. Past the limit, raises `TooManyTries`."""
        allowance, is_wrong = self._allowance(address), False
        if not allowance.take():  # beforehand, or many could be tried at once
            raise TooManyTries
        try:
            yield
        except NotValid:
            is_wrong = True
            raise
        finally:
            if not is_wrong:
                allowance.take(-1)


class OneTimeLinks:
    """The links for one purpose. Each stands for a subject, such as a profile, and works once."""

    def __init__(self, store: Store, clock: Clock, purpose: str) -> None:
        self._store, self._clock, self._purpose = store, clock, purpose

    async def make(self, subject: str, seconds: int) -> str:
        """The secret of a link that lasts so long. The subject's earlier one stops working."""
        secret, now = new_secret(), int(self._clock.date())
        change = links.replacing(self._purpose, subject, digest(secret), now, now + seconds)
        await asyncio.wrap_future(self._store.write([change]))
        return secret

    def subject_of(self, secret: str) -> str:
        """Look, without using the link up. Raises `NotValid`."""
        now = int(self._clock.date())
        subject = links.subject_of(self._store, self._purpose, digest(secret), now)
        if subject is None:
            raise NotValid
        return subject

    @property
    def unused(self) -> int:
        return links.unused(self._store, self._purpose, int(self._clock.date()))

    async def withdraw_all(self) -> None:
        await asyncio.wrap_future(self._store.write([links.withdrawing_all(self._purpose)]))

    async def use(self, secret: str) -> str:
        """Use the link up, and give its subject. Raises `NotValid`."""
        subject = self.subject_of(secret)
        if not await asyncio.wrap_future(self._store.write([links.using(digest(secret))])):
            raise NotValid
        return subject
