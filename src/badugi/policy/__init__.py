"""Strategies for all hands at once, in the one form that the coach and other tools work with."""
