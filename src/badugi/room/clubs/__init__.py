"""Clubs: their members, the games that they plan, and the calendar of those."""
