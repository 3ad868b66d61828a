"""Bots: anything with `act(view)`. `docs/bots.md` says how to write one."""

from badugi.bots.loading import load
from badugi.bots.playing import Bot, BotError, play_deal

__all__ = ["Bot", "BotError", "load", "play_deal"]
