"""Bots that misbehave, or that tell what they see. Tests copy this file to the current folder."""

import os
import random
import re
import signal
from pathlib import Path

import badugi as bg
from badugi.bots.caller import CallerBot


class Rogue(CallerBot):
    """After 40 deals, goes wrong when it holds the ace of spades."""

    deals = 0

    def act(self, view):
        if self.deals >= 40 and bg.Card("As") in view.hand:
            return self.misbehave()
        return super().act(view)

    def finish(self, view):
        self.deals += 1


class Raises(Rogue):
    def misbehave(self):
        return 1 / 0


class Cheats(Rogue):
    def misbehave(self):
        return bg.Raise(10**6)


class Hangs(Rogue):
    def misbehave(self):
        re.match("(a+)+$", "a" * 99 + "b")  # without ever letting another thread run


class Crashes(Rogue):
    def misbehave(self):
        os._exit(7)


class Asks(Rogue):
    def misbehave(self):
        input()


class Signals(CallerBot):
    """Says when the match is well under way, and in which process."""

    deals = 0

    def finish(self, view):
        self.deals += 1
        if self.deals == 100:
            with Path("blocks").open("a") as file:
                print(os.getpid(), file=file)


class Chatty(CallerBot):
    """Prints, and uses the global generator."""

    def __init__(self):
        print("hello")

    def act(self, view):
        if view.options.call and random.random() < 0.3:
            return bg.Fold()
        return super().act(view)


class Remembers(CallerBot):
    """Fails if it is shown the same cards twice."""

    def __init__(self):
        self.seen = set()

    def finish(self, view):
        hands = frozenset(view.shown.values())
        assert hands not in self.seen
        self.seen.add(hands)


class KilledOnce(CallerBot):
    """Plays as `caller` does, but the first process to get far enough is killed."""

    deals = 0

    def finish(self, view):
        self.deals += 1
        if self.deals == 50 and not Path("killed").exists():
            Path("killed").touch()
            self.kill()

    def kill(self):
        os.kill(os.getpid(), signal.SIGKILL)


class KillsDaskWorker(KilledOnce):
    def kill(self):
        assert str(os.getppid()) in Path("dask-pids").read_text().split()
        os.kill(os.getppid(), signal.SIGKILL)
