"""The wording of a PokerStars history: one deal's lines, taken apart but not yet judged."""

import re
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from badugi.cards import Cards, parse_cards
from badugi.errors import CardError
from badugi.game.events import Post
from badugi.game.rules import Limit
from badugi.history.numerals import from_roman
from badugi.history.skips import SkipError
from badugi.history.stars_notices import check_features, judge_notice
from badugi.history.times import SITE_ZONE, zone_named
from badugi.words.money import CURRENCIES_BY_SYMBOL

LIMITS: dict[Limit, str] = {
    "fixed": "Limit",
    "pot": "Pot Limit",
    "half-pot": "Half Pot Limit",
    "none": "No Limit",
}
STREETS = {1: "FIRST DRAW", 2: "SECOND DRAW", 3: "THIRD DRAW"}
LONGEST_LINE = 500
SUMMARY = "*** SUMMARY ***"
HEADER = re.compile(r"PokerStars(?: [a-z]{1,12}){0,4} ?#([0-9]{1,20}):", re.IGNORECASE)
TABLE = re.compile(r"Table '(.*)' (?:\d+-max )?(?:\(.*\) )?Seat #(\d{1,2}) is the button")

_SUM = r"[$€£₹]?[0-9][0-9,]{0,18}(?:\.[0-9]{1,6})?"
_HEADINGS = {f"*** {name} ***" for name in ("DEALING HANDS", *STREETS.values(), "SHOW DOWN")}
_CLUB = re.compile(r"\s*+\{.*\}")
_TOURNAMENT = re.compile(
    r"\bTournament (#\d+(?:, (?!Badugi )[^\s()]+(?: (?-i:[A-Z]{2,3})(?= ))?)?)", re.IGNORECASE
)
_LEVEL = re.compile(r"\bLevel ([IVXLCDM]{1,15})\b")
_BADUGI = re.compile(r"\bBadugi\b", re.IGNORECASE)
_LIMIT = re.compile(r"\b(?:Fixed )?((?:No |Pot |Half Pot )?Limit)\b", re.IGNORECASE | re.ASCII)
_LIMITS_BY_WORDS = {words.casefold(): limit for limit, words in LIMITS.items()}
_STAKES = re.compile(rf"(?:\(|, )({_SUM})/({_SUM})(?: - \S+ Cap -)?(?: +([A-Z]{{3}}))?")
_TIME = re.compile(r"(\d{4})/(\d\d?)/(\d\d?)[ -]+(\d\d?):(\d\d):(\d\d)(?: \(?([A-Z]+))?")
_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.+) \(({_SUM}) in chips(?:,[^()]*)?\)(.*)")
_ACTION = re.compile(
    rf"""(?P<name>.+):\ (?P<verb>folds|checks|calls|bets|raises|discards|stands\ pat|shows
        |mucks\ hand|doesn't\ show\ hand
        |posts\ (?:the\ ante|small\ blind|big\ blind|small\ &\ big\ blinds))
    (?:\ (?P<amount>{_SUM})(?:\ to\ (?P<to>{_SUM})|\ cards?)?)?
    (?:(?:\ on)?\ \[(?P<cards>[^\[\]]*)\](?:\ \([^()]*\))?)?
    (?:\ and\ is\ all-in)?(?:\ \(disconnect\))?""",
    re.VERBOSE,
)
_DEALT = re.compile(r"(?: \[[^\[\]]*\])? \[([^\[\]]*)\]")
_COLLECTED = re.compile(rf"(.+) collected ({_SUM}) from (?:main |side )?pot(?:-\d)?")
_RETURNED = re.compile(rf"Uncalled bet \(({_SUM})\) returned to (.+)")
_TOTAL = re.compile(rf"Total pot ({_SUM})(?: [^|]*)? \| Rake ({_SUM})( .*)?")
_OUTCOME = re.compile(
    r"(?: \((?:button|small blind|big blind)\))*(?: (mucked|showed) \[([^\[\]]*)\])?"
    rf"(?: (?:and won|collected) \(({_SUM})\))?"
)


class SeatLine(NamedTuple):
    number: int
    stack: Decimal
    sitting_out: bool


class PlayLine(NamedTuple):
    number: int
    name: str
    verb: str
    amount: Decimal = Decimal(0)
    to: Decimal = Decimal(0)
    cards: Cards = ()


@dataclass(slots=True)
class Transcript:
    """All that one deal's text says."""

    id: str
    limit: Limit
    stakes: tuple[Decimal, Decimal]
    tournament: str
    level: int
    currency: str
    time: datetime | None
    table: str = ""
    button: int | None = None
    players: dict[str, SeatLine] = field(default_factory=dict)
    lines: list[PlayLine] = field(default_factory=list)
    """Besides the players' own verbs: "dealt", "reshuffled", "returned" and "collected"."""
    summary: list[PlayLine] = field(default_factory=list)
    """Each player's outcome, with the amount won: "mucked", "showed", or no verb."""
    pot: Decimal | None = None
    rake: Decimal = Decimal(0)


def posting_order(post: Post) -> tuple[int, int]:
    """A key to sort by: antes, the small blind, the big blind, then newcomers' posts."""
    return {"ante": 0, "small": 1, "big": 2}.get(post.kind, 3), post.seat


def transcribe(text: str, first: int) -> Transcript:
    """Take apart one deal, which begins on line `first` of its file.

    Raises `SkipError` if it is of another game, cancelled, unfinished, malformed or unsupported.
    """
    lines = [line.strip()[:LONGEST_LINE] for line in text.split("\n")]
    deal = _header(lines[0], cancelled="Hand cancelled" in lines)
    if SUMMARY not in lines:
        raise SkipError("unfinished", "the deal breaks off before its summary")
    end = lines.index(SUMMARY)
    number = first
    try:
        for number, line in enumerate(lines[1:], first + 1):
            if not line or line in _HEADINGS:
                continue
            if number > first + end:
                _summary_line(deal, number, line)
            elif deal.lines or not _seating_line(deal, line):
                _play_line(deal, number, line)
    except (CardError, SkipError) as error:
        code = error.code if isinstance(error, SkipError) else "malformed"
        raise SkipError(code, f"on line {number}, {error}") from None
    if deal.pot is None:
        raise SkipError("unfinished", "the deal breaks off before its total pot and rake")
    return deal


def _header(line: str, cancelled: bool) -> Transcript:
    """Its forms are many, so each part is looked for, after the name of any club."""
    start = HEADER.match(line)
    at = (_CLUB.match(line, start.end()) or start).end() if start else 0
    limit = _LIMIT.search(line, at)
    if not (start and limit):
        raise SkipError("malformed", "the deal has no first line that names its number and game")
    tournament = _TOURNAMENT.search(line, at, limit.start())
    if not _BADUGI.search(line, at):
        before_limit = line[tournament.end() if tournament else at : limit.start()]
        name = before_limit.rpartition("(")[2].strip(" -,") or "the game"
        if cancelled:
            raise SkipError("cancelled", f"the deal was cancelled, and {name} is not Badugi")
        raise SkipError("other-game", f"{name} is not Badugi")
    if cancelled:
        raise SkipError("cancelled", "the deal was cancelled")
    if not (stakes := _STAKES.search(line, limit.end())):
        raise SkipError("malformed", "the deal's first line names no stakes")
    level = tournament and _LEVEL.search(line, limit.end())
    return Transcript(
        id=start[1],
        limit=_LIMITS_BY_WORDS[limit[1].casefold()],
        stakes=(_money(stakes[1]), _money(stakes[2])),
        tournament=tournament[1] if tournament else "",
        level=from_roman(level[1]) if level else 0,
        currency=stakes[3] or CURRENCIES_BY_SYMBOL.get(stakes[1][0], ""),
        time=_time(_TIME.findall(line, stakes.end())),
    )


def _time(stamps: Iterable[tuple[str, ...]]) -> datetime | None:
    """The site gives its own time; the player's may come first, or stand alone."""
    by_zone = {zone or SITE_ZONE: list(map(int, numbers)) for *numbers, zone in stamps}
    name = next((name for name in ("UTC", SITE_ZONE, *by_zone) if name in by_zone), None)
    if name is None or (zone := zone_named(name)) is None:
        return None
    year, month, day, hour, minute, second = by_zone[name]
    try:
        when = datetime(year, month, day, hour, minute, second, tzinfo=zone).astimezone(UTC)
    except (ValueError, OverflowError):
        raise SkipError("malformed", "the deal's first line has an impossible time") from None
    return when if when.timestamp() else None  # we write the epoch for a time that is not known


def _seating_line(deal: Transcript, line: str) -> bool:
    """Note a line that names the table or a seat, and say whether it was one."""
    if seat := _SEAT.fullmatch(line):
        number, name, note = int(seat[1]), seat[2], seat[4]
        if name in deal.players or any(number == other.number for other in deal.players.values()):
            raise SkipError("malformed", "a seat or a name is listed twice")
        if "out of hand" not in note:
            deal.players[name] = SeatLine(number, _money(seat[3]), "sitting out" in note)
    elif not deal.players and (table := TABLE.match(line)):
        deal.table, deal.button = table[1], int(table[2])
    else:
        return False
    return True


def _play_line(deal: Transcript, number: int, line: str) -> None:
    """A name may read like anything else, so a line counts only if its name is seated."""
    players = deal.players
    if line.startswith("Dealt to ") and (dealt := _dealt(players, number, line)):
        deal.lines.append(dealt)
    elif (action := _ACTION.fullmatch(line)) and action["name"] in players:
        name, verb, amount, to, cards = action.groups("")
        deal.lines.append(PlayLine(number, name, verb, _money(amount), _money(to), _cards(cards)))
    elif line == "The deck is reshuffled":
        deal.lines.append(PlayLine(number, "", "reshuffled"))
    elif (back := _RETURNED.fullmatch(line)) and back[2] in players:
        deal.lines.append(PlayLine(number, back[2], "returned", _money(back[1])))
    elif (won := _COLLECTED.fullmatch(line)) and won[1] in players:
        deal.lines.append(PlayLine(number, won[1], "collected", _money(won[2])))
    elif action and ' said, "' not in line:
        raise SkipError("malformed", f"{reprlib.repr(action['name'])} acts but has no seat")
    else:
        judge_notice(line, players, in_tournament=bool(deal.tournament))


def _dealt(names: Iterable[str], number: int, line: str) -> PlayLine | None:
    for name in sorted(names, key=len, reverse=True):
        start = f"Dealt to {name}"
        if line.startswith(start) and (cards := _DEALT.fullmatch(line, len(start))):
            return PlayLine(number, name, "dealt", cards=_cards(cards[1]))
    return None


def _summary_line(deal: Transcript, number: int, line: str) -> None:
    """Any text may follow a deal, so a line is judged only if it starts as the site's do."""
    if deal.pot is None and (total := _TOTAL.fullmatch(line)):
        deal.pot, deal.rake = _money(total[1]), _money(total[2])
        check_features(total[3] or "")
    elif not line.startswith("Seat "):
        if line.startswith(("Hand was ", *[f"{name} " for name in deal.players])):
            judge_notice(line, deal.players, in_tournament=bool(deal.tournament))
    elif "[" in line or "collected" in line or "cashed" in line:
        for name, player in deal.players.items():
            start = f"Seat {player.number}: {name}"
            if line.startswith(start) and (outcome := _OUTCOME.match(line, len(start))):
                check_features(line[outcome.end() :])
                verb, cards, won = outcome.groups("")
                deal.summary.append(PlayLine(number, name, verb, _money(won), cards=_cards(cards)))


@lru_cache(maxsize=1024)
def _money(text: str) -> Decimal:
    digits = text.lstrip("".join(CURRENCIES_BY_SYMBOL)) or "0"
    if re.fullmatch(r"\d+,\d\d", digits):  # a decimal comma
        return Decimal(digits.replace(",", "."))
    if not re.fullmatch(r"(\d{1,15}|\d{1,3}(,\d{3})+)(\.\d+)?", digits):
        raise SkipError("malformed", f"{text} is not an amount")
    return Decimal(digits.replace(",", ""))


def _cards(text: str) -> Cards:
    return parse_cards(text) if text else ()
