"""Setting up tables for the browser tests."""

import re

from playwright.sync_api import expect

from badugi.game.deal import Deal
from badugi.room import stored_form
from badugi.room.current_deal import CurrentDeal
from badugi.room.settings import Settings
from badugi.room.table_game import TableGame
from badugi.store import tables
from badugi.web.visitors import COOKIE, visitor_of
from tests.game.play import deck_with

SECRET = "s" * 43


def stage(server, table_id, names, stacks, hands, choose, bots=(), **settings):
    """Store a table in mid-deal, played until `choose(view)` gives None.

    Names, stacks and hands are by seat. The button has SECRET; the others', their initial 43 times.
    Those who are named in `bots` are easy bots.
    """
    settings = Settings(seats=len(names), clock=0, **settings)
    visitors = [visitor_of(name[0] * 43) for name in names[:-1]] + [visitor_of(SECRET)]
    game = TableGame.hosted_by(visitors[0], names[0], settings)
    for seat, (visitor, name) in enumerate(zip(visitors, names, strict=True)):
        game.join(visitor, name, sit=True, chair=seat)
        game.adjust(game.roster.find(visitor), stacks[seat] - settings.stack)
    for player in game.seated:
        if player.name in bots:
            player.visitor, player.level = None, "easy"
    game.started, game.host.player = True, game.seated[-1]
    table, deal = game.seating.table, Deal(settings.rules, stacks, seed=1, deck=deck_with(*hands))
    table.chairs, table.deal = tuple(range(len(names))), deal
    game.current = CurrentDeal(1, deal, game.seated, list(names), table.chairs, 1_700_000_000)
    while not deal.over and (action := choose(deal.view(deal.actor))):
        game.act(action)
    tables.save(server.room.store, table_id, stored_form.to_state(game)).result()
    return f"{server.url}/t/{table_id}"


def sit_at(page, url, secret=SECRET):
    page.context.add_cookies([{"name": COOKIE, "value": secret, "url": url.partition("/t/")[0]}])
    page.add_init_script("localStorage.introduced = true")
    page.goto(url)
    expect(page.locator(".chair .card").first).to_be_visible()


def own_cards(page):
    cards = page.locator('[data-spot="bottom"] .card')
    expect(cards).to_have_count(4)
    return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")


def call_down(pages, press=None):
    """Check, call and stand pat, on whichever page has the turn, until a deal has ended."""
    for _ in range(600):
        if pages[0].locator("#speech").get_by_text(re.compile(" pots? of ")).count():
            return
        for page in pages:
            button = page.locator("#controls.my-turn").get_by_role(
                "button", name=re.compile(r"^(Check|Call|Stand pat|Draw)")
            )
            if button.count():
                press(page) if press else button.evaluate_all("all => all[0]?.click()")
        pages[0].wait_for_timeout(50)
    raise AssertionError("the deal does not end")
