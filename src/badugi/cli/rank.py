"""`badugi rank`."""

from typing import Annotated

import typer

from badugi.cards import parse_hand
from badugi.cli._cards import as_hands
from badugi.cli._options import Json, print_json
from badugi.ranking import STRENGTHS, evaluate, playing_cards
from badugi.words.hands import beats, card_texts, why_better, why_idle

app = typer.Typer()


@app.command()
def rank(
    hands: Annotated[list[str], typer.Argument(help="Four cards each, as in As2h3d4c.")],
    as_json: Json = False,
) -> None:
    """Rank hands, say which cards play, and which hand wins."""
    parsed = [parse_hand(hand) for hand in as_hands(hands) or [""]]
    strengths = [evaluate(hand) for hand in parsed]
    best = max(strengths)
    winners = [at for at, strength in enumerate(strengths) if strength == best]
    if as_json:
        report = [
            {
                "cards": card_texts(hand),
                "place": strength.place,
                "size": strength.size,
                "name": strength.name,
                "plays": card_texts(playing_cards(hand)),
            }
            for hand, strength in zip(parsed, strengths, strict=True)
        ]
        print_json({"hands": report, "winners": winners})
        return

    from badugi.terminal.style import cards_text, make_console

    console = make_console()
    is_tie = len(winners) > 1
    for at, (hand, strength) in enumerate(zip(parsed, strengths, strict=True)):
        line = cards_text(console, sorted(hand), playing_cards(hand))
        line.truncate(19, pad=True)
        line.append(f"{strength.name:<18}", "bold")
        line.append(f"place {strength.place:,} of {len(STRENGTHS):,}")
        if at in winners and len(parsed) > 1:
            line.append("  ties" if is_tie else "  wins", "bold green")
        console.print(line)
        for card, reason in why_idle(hand):
            console.print(f"  {card} does not play: {reason}", style="dim")
    if is_tie:
        console.print(f"\nA tie: {why_better(best, best)}.")
    elif len(parsed) > 1:
        console.print(f"\n{beats(best, sorted(strengths)[-2])}")
