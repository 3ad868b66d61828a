"""Short ways to set up and play a deal."""

import badugi as bg
from badugi.cards import DECK


def deck_with(*hands, then=""):
    """A deck that deals these hands to seats 0, 1, ..., and then these cards."""
    rows = [bg.parse_cards(hand) for hand in hands]
    top = [card for column in zip(*rows, strict=True) for card in column] + [*bg.parse_cards(then)]
    return top + [card for card in DECK if card not in top]


def play(deal, script):
    """The tests' one notation for actions, with spaces between.

    f folds, and c checks or calls. A number raises to it, r raises the least and R the most.
    d2 draws two, throwing the highest cards. A bet that comes during a draw ends it with pats.
    """
    for word in script.split():
        if word.startswith("d"):
            _draw(deal, int(word[1:]))
            continue
        while deal.phase == "drawing":
            deal.apply(bg.Draw())
        deal.apply(_bet(deal.options, word))
    return deal


def _draw(deal, count):
    hand = deal.view(deal.actor).hand
    if hand:
        deal.apply(bg.Draw(hand[len(hand) - count :]))
    else:
        deal.draw(count)


def _bet(options, word):
    if word in ("r", "R"):
        return bg.Raise(options.raise_to[0 if word == "r" else -1])
    return {"f": bg.Fold(), "c": options.check_or_call}.get(word) or bg.Raise(int(word))


def check_down(deal):
    while deal.options:
        deal.apply(bg.Draw() if deal.options.drawing else deal.options.check_or_call)
    return deal


def any_action(deal, random):
    """A legal action, with a taste for all-ins and for the long deals that reach a reshuffle."""
    options = deal.options
    if options.drawing:
        count = random.choice([0, 1, 2, 3, 4, 4])
        return bg.Draw(random.sample(deal.view(deal.actor).hand, count))
    chance, amounts = random.random(), options.raise_to
    if chance < 0.25 and amounts:
        return bg.Raise(
            random.choice([amounts[0], amounts[0], amounts[-1], random.choice(amounts)])
        )
    return bg.Fold() if chance > 0.92 else options.check_or_call
