"""Hands and events in plain words, the same on every screen."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from badugi.cards import RANKS, Card, Cards, format_cards
from badugi.game.events import (
    Called,
    Checked,
    Drew,
    Event,
    Folded,
    Mucked,
    Post,
    Raised,
    Returned,
    Showed,
    Started,
    Won,
)
from badugi.game.rules import Limit, Rules
from badugi.game.view import View
from badugi.ranking import Strength, best_subset, evaluate

LIMIT_NAMES: dict[Limit, str] = {
    "fixed": "Fixed limit",
    "pot": "Pot limit",
    "half-pot": "Half-pot limit",
    "none": "No limit",
}
DRAW_NAMES = {1: "First draw", 2: "Second draw", 3: "Last draw"}
_POSTS = {
    "small": "the small blind",
    "big": "the big blind",
    "live": "a live blind",
    "dead": "a dead blind",
}


def game_name(rules: Rules) -> str:
    ante = f", ante {rules.ante}" if rules.ante else ""
    return f"{LIMIT_NAMES[rules.limit]}, blinds {rules.small_blind}/{rules.big_blind}{ante}"


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def draws_so_far(counts: Sequence[int]) -> str:
    """For example "2, 1, pat"."""
    return ", ".join(str(count) if count else "pat" for count in counts)


def stage(view: View) -> str:
    """Where a deal stands, in a few words."""
    if view.over:
        return "Showdown" if sum(view.live) > 1 else "Deal over"
    if view.drawing:
        return DRAW_NAMES[view.round]
    return f"{DRAW_NAMES[view.round]} next" if view.draws_left else "Last bets"


def why_better(winner: Strength, loser: Strength) -> str:
    """Why the first strength beats the second, or that they tie."""
    if winner == loser:
        return "the cards that play have the same ranks, and the rest never count"
    if winner.size > loser.size:
        cards = ("one card", "two cards", "three cards", "four cards")
        return f"{cards[winner.size - 1]} beat {cards[loser.size - 1].split()[0]}"
    for nth, (low, high) in enumerate(zip(winner.ranks, loser.ranks, strict=True)):
        if low != high:
            which = ("top", "second", "third", "last")[nth]
            return f"its {which} card is lower, {RANKS[low]} against {RANKS[high]}"
    raise AssertionError("strengths with the same ranks are equal")


def beats(winner: Strength, loser: Strength) -> str:
    return f"{capital(winner.name)} beats {loser}: {why_better(winner, loser)}."


def why_idle(hand: Cards) -> Iterator[tuple[Card, str]]:
    """Each card that does not play, with the reason."""
    plays, _ = best_subset(hand)
    for card in sorted(set(hand) - set(plays)):
        clash = next(other for other in plays if card.rank == other.rank or card.suit == other.suit)
        yield card, f"same {'rank' if card.rank == clash.rank else 'suit'} as {clash}"


def verdicts(
    view: View, names: Sequence[str], worth: Callable[[int], str] = "{:,}".format
) -> list[str]:
    """Who won each pot of an ended deal, and why. Pots with the same winners go together."""
    showdown: dict[int, Strength] = {}
    for event in view.events:
        if isinstance(event, Won):
            break  # a hand shown afterwards decided nothing
        if isinstance(event, Showed):
            showdown[event.seat] = evaluate(event.cards)

    def winners_of(number: int) -> list[int]:
        return [won.seat for won in view.wins if won.pot == number]

    sentences, pots = [], view.pots
    for winners, run in groupby(range(len(pots)), winners_of):
        numbers = list(run)
        pot, chips = pots[numbers[0]], sum(pots[number].chips for number in numbers)
        who = listed([names[seat] for seat in winners])
        verb = "split" if len(winners) > 1 else _verb(who, "win")
        prize = f"{who} {verb} {_pots_name(numbers, len(pots))} of {worth(chips)}"
        best = showdown.get(winners[0])
        beaten = [showdown[seat] for seat in pot.seats if seat in showdown and seat not in winners]
        if best is None:
            sentences.append(f"{prize}: everyone else {'mucked' if pot.seats[1:] else 'folded'}.")
        elif len(winners) > 1:
            sentences.append(f"{prize} with {best}: {why_better(best, best)}.")
        elif beaten:
            sentences.append(f"{prize}. {beats(best, max(beaten))}")
        else:
            sentences.append(f"{prize} with {best}.")
    return sentences


def narrate(event: Event, names: Sequence[str]) -> list[str]:
    """An event as lines of a log. A player named "You" is spoken to."""

    def says(seat: int, verb: str, rest: str = "", all_in: bool = False) -> str:
        words = (names[seat], _verb(names[seat], verb), rest)
        return " ".join(filter(None, words)) + (", all-in" if all_in else "")

    def posts(post: Post) -> str:
        return says(post.seat, "post", f"{_POSTS[post.kind]}, {post.chips:,}")

    match event:
        case Started():
            antes = [f"Everyone antes {event.rules.ante:,}"] if event.rules.ante else []
            return antes + [posts(post) for post in event.posts if post.kind != "ante"]
        case Folded():
            return [says(event.seat, "fold")]
        case Checked():
            return [says(event.seat, "check")]
        case Called():
            return [says(event.seat, "call", f"{event.chips:,}", event.all_in)]
        case Raised() if event.by == event.to:
            return [says(event.seat, "bet", f"{event.to:,}", event.all_in)]
        case Raised():
            return [says(event.seat, "raise", f"to {event.to:,}", event.all_in)]
        case Drew() if not event.count:
            return [says(event.seat, "stand", "pat")]
        case Drew():
            shuffle = ["The discards are shuffled back into the deck"] if event.reshuffled else []
            known = event.discarded and event.received
            swap = f": {format_cards(event.received)} for {format_cards(event.discarded)}"
            return [*shuffle, says(event.seat, "draw", f"{event.count}{swap if known else ''}")]
        case Returned():
            return [says(event.seat, "take", f"back {event.chips:,}, uncalled")]
        case Showed():
            hand = f"{format_cards(event.cards)}, {evaluate(event.cards)}"
            return [says(event.seat, "show", hand)]
        case Mucked():
            return [says(event.seat, "muck", format_cards(event.cards))]
        case _:  # the dealing needs no words, and `verdicts` tells of the wins
            return []


def _pots_name(numbers: Sequence[int], in_all: int) -> str:
    if len(numbers) == in_all:
        return "the pot"
    if numbers[0] == 0:
        return "the main and side pots" if numbers[1:] else "the main pot"
    return "side pots" if numbers[1:] else "the side pot" if in_all == 2 else "a side pot"


def _verb(name: str, verb: str) -> str:
    return verb if name == "You" else verb + "s"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
