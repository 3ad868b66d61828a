"""Asking bots to act, and naming the one that fails."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb
from typing import Protocol

from badugi.errors import BadugiError, IllegalAction
from badugi.game.actions import Action
from badugi.game.deal import Deal
from badugi.game.view import View


class Bot(Protocol):
    """A bot may also have `finish(view)`, which is called when a deal ends, even if it folded."""

    def act(self, view: View) -> Action: ...


class BotError(BadugiError):
    """A bot could not be loaded, raised an exception, or acted illegally."""


class ProgramError(BotError):
    """A program that plays through the bot protocol has failed."""

    command = ""
    requests = b""
    """The lines that bring it to where it failed, unless it depends on a longer memory."""


class ProxyBot:
    """Stands for a bot that runs elsewhere, and so knows best how to name it when it fails."""

    def failure(self, what: str) -> ProgramError:
        raise NotImplementedError


def play_deal(deal: Deal, bots: Sequence[Bot]) -> Deal:
    """Play a deal to its end, with a bot for each seat."""
    if len(bots) != len(deal.stacks):
        raise BadugiError(f"this deal needs {len(deal.stacks)} bots, one a seat, not {len(bots)}")
    while deal.actor is not None:
        take_turn(deal, bots[deal.actor])
    for seat, bot in enumerate(bots):
        tell_result(deal, seat, bot)
    return deal


def take_turn(deal: Deal, bot: Bot) -> Action:
    action = ask(bot, deal.view(deal.actor))
    play_action(deal, bot, action)
    return action


def ask(bot: Bot, view: View) -> Action:
    try:  # not `blaming`: this is the hot path of every match
        return bot.act(view)
    except ProgramError:
        raise
    except (Exception, SystemExit) as error:
        raise _failure(f"the bot {_name(bot)}", error) from error


def play_action(deal: Deal, bot: Bot, action: Action) -> None:
    try:
        deal.apply(action)
    except IllegalAction as error:
        if isinstance(bot, ProxyBot):
            raise bot.failure(f"acted illegally: {error}") from error
        raise BotError(f"the bot {_name(bot)} acted illegally: {error}") from error


def tell_result(deal: Deal, seat: int, bot: Bot) -> None:
    if finish := getattr(bot, "finish", None):
        with blaming(f"the bot {_name(bot)}"):
            finish(deal.view(seat))


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Turn whatever a user's code raises into one line that says whose it was, and where."""
    try:
        yield
    except ProgramError:
        raise
    except (Exception, SystemExit) as error:
        raise _failure(culprit, error) from error


def _failure(culprit: str, error: BaseException) -> BotError:
    ours = str(Path(__file__).parents[1])
    frames = extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((ours, "<"))]
    theirs = [frame for frame in theirs if Path(frame.filename).name != "contextlib.py"]
    where = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return BotError(f"{culprit} raised {type(error).__name__}: {error}{where}")


def _name(bot: Bot) -> str:
    return f"{type(bot).__module__}:{type(bot).__name__}"
