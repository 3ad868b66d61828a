"""Lines: public histories such as "raise call draw2 draw1", and where they lead in the tree."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from badugi.cards import HAND_SIZE, Cards
from badugi.errors import BadugiError
from badugi.game.actions import Action, Draw, Fold, Options, Raise
from badugi.game.events import Called, Checked, Drew, Folded, Raised
from badugi.game.rules import Rules
from badugi.game.view import View
from badugi.hands.discards import discard_for
from badugi.solver.tree import (
    BIG_BLIND,
    BUTTON,
    CHOICE_NODE,
    CUT_NODE,
    DRAW_WORDS,
    TRANSITION_NODE,
    Node,
)
from badugi.words.games import LIMIT_NAMES
from badugi.words.positions import position_names

Words = tuple[str, ...]
"""A line: a word for each action."""

SEAT_NAMES = tuple(name.lower() for name in position_names(2))
SHIPPED_CAP = 4
_LONGEST = 2000  # characters: enough for eight players who cap every round
_WORD = re.compile(
    r"(?:re-?raise|raise|bet)s?(?: to)? ?\d*\.?\d+|re-?raises?|all[ -]in|stands?[ -]pat"
    r"|draws?[ -]?\d+\+?|[^\s,;/>→.\-–—\ufeff]+"
)
_BEFORE_AN_AMOUNT = re.compile(r"^(?:re)?(raise|bet)s?(?:to)?(?=[\d.])")
_SPELLINGS = {
    **{word + "s": word for word in ("fold", "check", "call", "bet", "raise", "pat")},
    **{"limp": "call", "limps": "call", "reraise": "raise", "reraises": "raise"},
    **{"standpat": "pat", "standspat": "pat"},
    **{
        f"{verb}{count}": name
        for verb in ("", "d", "draw", "draws")
        for count, name in enumerate(DRAW_WORDS)
    },
}


class LineError(BadugiError):
    """A line that cannot happen, or a deal to which the strategy does not apply."""


def parse_line(line: str | Iterable[str]) -> Words:
    """Read a line as people type it: `raise call draw2 pat`, or `Raise, call, draw 2, 0`.

    A bet or a raise keeps its amount, if it has one: "raises to 2.5" gives `raise2.5`.
    """
    text = line if isinstance(line, str) else " ".join(line)
    if len(text) > _LONGEST:
        raise LineError(f"that line is too long to happen: {reprlib.repr(text)}")
    found = _WORD.findall(unicodedata.normalize("NFKC", text).lower())
    words = (_BEFORE_AN_AMOUNT.sub(r"\1", re.sub(r"[ +-]", "", word)) for word in found)
    return tuple(_SPELLINGS.get(word, word) for word in words)


def misfit(rules: Rules, players: int, *, cap: int = SHIPPED_CAP) -> str | None:
    """Why the strategy does not apply at such a table, as a sentence, or None if it does.

    It was solved with a small blind of half. Anything from a third to two thirds is accepted:
    once the button has called or raised, the pot is the same whatever the small blind was.
    """
    if players != 2:
        solved = f"two players, not {players}"
    elif rules.limit != "fixed":
        solved = f"fixed limit, not {LIMIT_NAMES[rules.limit].lower()}"
    elif rules.ante:
        solved = "a game with no ante"
    elif rules.cap != cap:
        solved = f"a cap of {cap} bets, not {rules.cap}"
    elif not rules.big_blind <= 3 * rules.small_blind <= 2 * rules.big_blind:
        solved = "a small blind of about half the big blind"
    else:
        return None
    return f"The solver's strategy is for {solved}."


def why_not(view: View, *, cap: int = SHIPPED_CAP) -> str | None:
    """Why the strategy does not apply at this point of a deal, as a sentence, or None."""
    if reason := misfit(view.rules, len(view.stacks), cap=cap):
        return reason
    posts = {(post.seat, post.kind) for post in view.started.posts}
    if posts != {(BUTTON, "small"), (BIG_BLIND, "big")}:
        return "The solver's strategy is for the two usual blinds, and no other posts."
    options = view.options
    calls_all_in = options is not None and view.stacks[view.own_seat] <= options.call
    if not view.over and (calls_all_in or not all(view.stacks)):
        return "The solver's strategy is for deep stacks, and a player is out of chips."
    if any(isinstance(event, Called | Raised) and event.all_in for event in view.events):
        return "The solver's strategy is for deep stacks, and a player went all-in."
    return None


def line_of(view: View) -> Words:
    """The line that a deal has followed so far."""
    words = []
    for event in view.events:
        match event:
            case Drew():
                words.append(DRAW_WORDS[event.count])
            case Raised():
                words.append("bet" if event.is_bet else "raise")
            case Called():
                words.append("call")
            case Checked():
                words.append("check")
            case Folded():
                words.append("fold")
    return tuple(words)


def draw_count(node: Node, action: int, size: int) -> int:
    """How many cards a hand of this size takes. The last action throws all that do not play."""
    return max(action, HAND_SIZE - size) if action == len(node.actions) - 1 else action


def action_named(name: str, hand: Cards, options: Options) -> Action:
    """The referee's action for a word of a line."""
    if name in DRAW_WORDS:
        return Draw(discard_for(hand, DRAW_WORDS.index(name)))
    if name in ("bet", "raise"):
        return Raise(options.raise_to[0])
    return Fold() if name == "fold" else options.check_or_call


class TreePosition(NamedTuple):
    """Where a line has led: to a choice, or to the end of a deal."""

    parts: tuple[Node, ...]
    node: Node
    line: Words = ()
    part: int = 0
    choice: int = 0
    """Its number among the choices of its part."""

    def index_of(self, word: str) -> int:
        """Which of the node's actions a word names. Raises `LineError` if none."""
        node = self.node
        if node.is_draw and word in DRAW_WORDS:
            return min(DRAW_WORDS.index(word), len(node.actions) - 1)
        if word in node.actions:
            return node.actions.index(word)
        where = f"after '{' '.join(self.line)}'" if self.line else "at the start"
        if node.kind != CHOICE_NODE:
            raise LineError(f"{reprlib.repr(word)} cannot come {where}: the deal is over")
        *others, final = DRAW_WORDS if node.is_draw else node.actions
        allowed = f"{', '.join(others)} or {final}" if others else final
        raise LineError(
            f"{reprlib.repr(word)} cannot come {where}: the {SEAT_NAMES[node.seat]} may {allowed}"
        )

    def after(self, word: str) -> "TreePosition":
        """The position after one more action. Raises `LineError` if it cannot come here."""
        action, line = self.index_of(word), (*self.line, word)
        node = self.node.children[action]
        node = node.children[0] if node.kind == TRANSITION_NODE else node
        if node.kind == CUT_NODE:
            return TreePosition(self.parts, self.parts[node.part], line, node.part)
        return TreePosition(self.parts, node, line, self.part, self.first_choice(action))

    def first_choice(self, action: int) -> int:
        """The number of the first choice beneath an action."""
        return self.choice + 1 + sum(child.choices for child in self.node.children[:action])


def follow(parts: tuple[Node, ...], line: Iterable[str]) -> list[TreePosition]:
    """The position before each action of a line, and the one after the last."""
    positions = [TreePosition(parts, parts[0])]
    for word in line:
        positions.append(positions[-1].after(word))
    return positions
