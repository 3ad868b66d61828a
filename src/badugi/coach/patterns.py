"""What a leak can be: one deed, done too often in one kind of spot."""

from typing import Literal, NamedTuple

from badugi.coach.spot_kinds import SpotKind

Deed = Literal["fold", "check", "call", "bet", "raise", "pat", "draw", "break"]
"""To `break` is to throw a card that plays. Where cards are unseen, any draw is a `draw`."""


class Pattern(NamedTuple):
    spot: SpotKind
    deed: Deed
    name: str
    """As a leak."""
    did: str
    """The deed, as in "limped 8 times"."""
    answer: str
    """What an opponent can do about it."""

    @property
    def key(self) -> str:
        """For JSON and addresses, such as "opening-call"."""
        return f"{self.spot}-{self.deed}"


# fmt: off
_PATTERNS = (
    Pattern("opening", "fold", "Opening too few hands", "folded",
            "Fold more when they do come in."),
    Pattern("opening", "call", "Limping", "limped",
            "Raise their limps."),
    Pattern("opening", "raise", "Opening too many hands", "raised",
            "Reraise them more, and defend more hands."),
    Pattern("opening", "check", "Letting limpers off", "checked",
            "Complete the small blind with more hands."),
    Pattern("defending", "fold", "Giving up the blinds", "folded",
            "Raise their blinds with more hands."),
    Pattern("defending", "call", "Calling too much from the blinds", "called",
            "Steal less, and bet more hands for value after the draw."),
    Pattern("defending", "raise", "Reraising too much from the blinds", "reraised",
            "Call and raise back with more hands."),
    Pattern("raised", "fold", "Folding too much to a raise", "folded",
            "Raise more hands ahead of them."),
    Pattern("raised", "call", "Calling too many raises", "called",
            "Bet more hands for value after the draw."),
    Pattern("raised", "raise", "Reraising too much", "reraised",
            "Call and raise back with more hands."),
    Pattern("middle", "check", "Checking too much between draws", "checked",
            "Take the free draws, and believe their bets."),
    Pattern("middle", "bet", "Betting too much between draws", "bet",
            "Check to raise them."),
    Pattern("middle", "fold", "Folding too much between draws", "folded",
            "Keep betting at them."),
    Pattern("middle", "call", "Calling too much between draws", "called",
            "Bet more hands for value, and snow less."),
    Pattern("middle", "raise", "Raising too much between draws", "raised",
            "Call and raise back with more hands."),
    Pattern("value", "check", "Missing value bets", "checked",
            "Believe their last bets."),
    Pattern("value", "bet", "Betting hands that should check", "bet",
            "Bet when they check."),
    Pattern("bluffing", "check", "Missing bluffs", "checked",
            "Believe their last bets."),
    Pattern("bluffing", "bet", "Bluffing too much", "bet",
            "Call their last bets with more hands."),
    Pattern("unseen-bet", "check", "Checking too much at the end", "checked",
            "Believe their last bets."),
    Pattern("unseen-bet", "bet", "Betting too much at the end", "bet",
            "Call their last bets with more hands."),
    Pattern("calling", "fold", "Folding too much at the end", "folded",
            "Bluff them after the last draw."),
    Pattern("calling", "call", "Calling too much at the end", "called",
            "Stop bluffing, and bet more hands for value."),
    Pattern("calling", "raise", "Raising too much at the end", "raised",
            "Call their last raises with more hands."),
    Pattern("drawing", "draw", "Drawing to rough hands", "kept every card that played",
            "Bet good badugis for value."),
    Pattern("drawing", "break", "Throwing good cards", "threw a card that played",
            "Read less weakness into their draws."),
    Pattern("drawing", "pat", "Snowing with the wrong hands", "stood pat",
            "Call them down when they stand pat."),
    Pattern("breaking", "pat", "Breaking too seldom", "stood pat",
            "Raise their pat hands with good badugis."),
    Pattern("breaking", "break", "Breaking too often", "broke",
            "Raise and stand pat, to make them break."),
    Pattern("snowing", "draw", "Snowing too seldom", "drew",
            "Believe them when they stand pat."),
    Pattern("snowing", "pat", "Snowing too often", "stood pat",
            "Call them down when they stand pat."),
    Pattern("unseen-draw", "pat", "Standing pat too often", "stood pat",
            "Call them down when they stand pat."),
    Pattern("unseen-draw", "draw", "Standing pat too seldom", "drew",
            "Believe them when they stand pat."),
)
# fmt: on
PATTERNS: dict[tuple[SpotKind, Deed], Pattern] = {(it.spot, it.deed): it for it in _PATTERNS}
"""A decision is a chance for each pattern of its spot whose deed is open, and shows at most one."""


class Observation(NamedTuple):
    """One decision, beside what the strategy would have done."""

    event: int
    """The action's index in its record's events."""
    position: str
    stage: str
    hand: str
    """The cards, or empty if they are unseen."""
    spot: SpotKind
    deed: Deed
    chances: dict[Deed, float]
    """The strategy's, of each deed that was open: with the same cards, or else over the range."""
    cost_bb: float | None
    """What the move gave up against the strategy's mix. None where the cards are unseen."""
