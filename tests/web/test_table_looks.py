"""The table at its most crowded, on a phone and a desktop."""

from itertools import product

import pytest

import badugi as bg
from tests.web.browser import DESKTOP, PHONE, check_page
from tests.web.tables import sit_at, stage

pytestmark = pytest.mark.slow

NAMES = [f"{letter * 2} Wwwmmm Long Name" for letter in "ABCDEFGH"]
HANDS = [
    "2c5d6s8h", "3c4d9sJh", "AhAd6cKs", "7c7d7h7s", "2d3s8cQh", "4h5sTdKc", "9c9dJsQd", "As2h3dKd",
]  # fmt: skip

SHORT_SCREENS = [{"width": w, "height": h} for w, h in [(1366, 650), (844, 390), (375, 560)]]
NARROWEST = {"width": 320, "height": 568}
OVERLAPS = """() => {
  const parts = [...document.querySelectorAll(
    ".plate, .held, .wager > span, .caption > span, .middle > *, #controls, .toolbar")]
    .map((node) => [node.className || node.textContent, node.getBoundingClientRect()])
    .filter(([, box]) => box.width && box.height);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return parts.flatMap(([name, box], at) => [
    ...(box.left < 0 || box.right > innerWidth ? [[name, "the edge"]] : []),
    ...parts.slice(at + 1).filter(([, other]) => meet(box, other)).map(([other]) => [name, other]),
  ]);
}"""
LINES = "(node) => Math.round(node.offsetHeight / parseFloat(getComputedStyle(node).lineHeight))"
CUT_OR_BROKEN = r"""(selector) => [...document.querySelectorAll(selector)].flatMap((part) => {
  const faults = part.scrollWidth > part.clientWidth ? [part.textContent] : [];
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\S+/g)) {
    range.setStart(texts.currentNode, word.index);
    range.setEnd(texts.currentNode, word.index + word[0].length);
    if (range.getClientRects().length > 1) faults.push(word[0]);
  }
  return faults;
})"""


def play_until(moment):
    def choose(view):
        is_late_button = view.round == 3 and view.seat == len(view.live) - 1
        if is_late_button and moment == ("drawing" if view.drawing else "betting"):
            return None
        if view.drawing:
            return bg.Draw(view.hand[3:] if view.seat % 3 else ())
        return bg.Raise(1200) if (view.round, view.seat) == (3, 0) else view.options.check_or_call

    return choose


@pytest.mark.parametrize(
    ("players", "moment", "blinds_every"),
    [*product([2, 8], ["betting", "drawing", "showdown"], [0]), (8, "betting", 10)],
)
def test_nothing_overlaps(new_page, server, players, moment, blinds_every):
    name = f"{players}-{moment}-{'tournament' if blinds_every else 'cash'}"
    stacks = [25_000] * players
    stacks[1:-1:4] = [100] * len(stacks[1:-1:4])
    url = stage(
        server, name, NAMES[:players], stacks, HANDS[-players:], play_until(moment),
        limit="none", small_blind=50, big_blind=100, stack=25_000, blinds_every=blinds_every,
    )  # fmt: skip
    page = new_page(PHONE, color_scheme="dark" if players == 2 else "light")
    sit_at(page, url)
    for size in (PHONE, DESKTOP, *SHORT_SCREENS):
        page.set_viewport_size(size)
        if size in (PHONE, DESKTOP):
            check_page(page, f"table-{name}")
        assert page.evaluate(OVERLAPS) == [], size
        assert page.evaluate("document.documentElement.scrollHeight") <= size["height"], size
    page.set_viewport_size(NARROWEST)
    assert page.evaluate(OVERLAPS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROWEST["width"]


def test_the_title_and_the_ledger_are_whole_on_a_phone(new_page, server):
    names = ["Bartholomew Quigley", "Wilhelmina", "Maximiliansson"]
    url = stage(
        server, "whole", names, [25_000, 137_500, 12_500], HANDS[-3:], play_until("showdown"),
        limit="none", small_blind=500, big_blind=1000, ante=100, stack=25_000,
    )  # fmt: skip
    page = new_page(PHONE, bypass_csp=True)
    sit_at(page, url)
    page.add_style_tag(content='* { font-family: "DejaVu Sans" !important }')
    for name in ("Table menu", "Pause"):
        page.get_by_role("button", name=name).click()
    page.set_viewport_size(NARROWEST)
    assert page.locator("#title").evaluate(LINES) <= 2
    for size in (NARROWEST, {"width": 390, "height": 844}, {"width": 667, "height": 375}):
        page.set_viewport_size(size)
        check_page(page, "title")
        assert page.evaluate(CUT_OR_BROKEN, "#title, #subtitle, .figures > *") == [], size
        for name in ("Table menu", "Ledger"):
            page.get_by_role("button", name=name).click()
        check_page(page, "ledger")
        assert page.evaluate(CUT_OR_BROKEN, ".ledger") == [], size
        page.keyboard.press("Escape")
