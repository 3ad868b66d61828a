"""Strategies for all hands at once. `docs/policy.md` says how to read one, and how to write one."""

from badugi.game.moves import Move, MoveKind
from badugi.policy.protocol import Outlook, Policy
from badugi.policy.public_deal import options_at

__all__ = ["Move", "MoveKind", "Outlook", "Policy", "options_at"]
