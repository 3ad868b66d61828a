"""The errors that bad input causes. Each message says what was wrong and what is allowed."""


class BadugiError(ValueError):
    """The root of all our errors."""


class CardError(BadugiError):
    """A mistyped or repeated card, or the wrong number of cards."""


class RulesError(BadugiError):
    """Rules, stacks or a table with which no deal can be played."""


class IllegalAction(BadugiError):
    """An action that the referee refuses. The deal is unchanged."""


class TournamentError(BadugiError):
    """A schedule that cannot work, or a change that a tournament refuses. It is unchanged."""
