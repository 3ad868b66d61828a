import re

import pytest
from playwright.sync_api import expect

from badugi import CardError
from badugi.bomb import solve
from badugi.bomb.spoken_cards import HOW_TO_NAME_SIDES
from badugi.cards import format_cards
from tests.bomb.reference import (
    NO_CARDS,
    REAL_TABLES,
    UNCLEAR_ROUNDS,
    WAYS_TO_SAY,
    WAYS_TO_SAY_A_ROUND,
    walk,
)
from tests.web.browser import PHONE, check_page


def cards(page, selector):
    return page.locator(f"{selector} [data-card]").evaluate_all(
        "cards => cards.map(card => card.dataset.card)"
    )


def tap(page, *keys):
    for key in keys:
        page.tap(f"#keys [value='{key}']")


def type_in(page, text):
    page.fill("#typed", text)
    page.press("#typed", "Enter")


def test_the_solver_takes_four_taps_on_a_phone(phone):
    phone.goto("/bomb")
    expect(phone.locator("#keys")).to_be_in_viewport(ratio=1)
    tap(phone, "6d")
    followers = {hand[1] for hand in walk(REAL_TABLES[1]) if hand[0] == "6d"}
    assert set(cards(phone, "#keys :enabled")) == followers
    tap(phone, "Qh", "8s", "7h")
    expect(phone.locator("#answer")).to_contain_text("← LeftRule seed 1")
    assert " ".join(cards(phone, "#hands")) == "6d Qh Tc 6h 8s 7h 2h Qs"
    assert cards(phone, "td.left") == ["6d", "Qh", "Tc", "6h"]
    assert cards(phone, "td.right") == ["8s", "7h", "2h", "Qs"]
    assert phone.locator("#hands .idle").count() == 3
    check_page(phone, "bomb-solver")

    phone.press(".skip", "Enter")  # it changes the address, which also holds the cards
    phone.tap("#swap-0")
    assert cards(phone, ".hand.left") == ["Qh", "6d", "Qd", "Ac"]
    phone.tap("#slot-3")
    expect(phone.locator("#answer")).to_be_empty()
    tap(phone, "6h")
    assert cards(phone, ".hand.right") == ["8s", "6h", "2c", "3h"]

    phone.locator("#typed").press_sequentially("A")  # the next round has begun
    expect(phone.locator("#answer")).to_be_empty(timeout=1000)
    type_in(phone, "right 8s 6h, left Qh 6d")
    assert cards(phone, ".hand.left") == ["Qh", "6d", "Qd", "Ac"]
    phone.fill("#rule-seed", "2")
    expect(phone.locator("#answer")).to_be_hidden(timeout=1000)
    phone.press("#rule-seed", "Enter")
    expect(phone.locator("#fault")).to_contain_text("rule seed 2")  # the cards were kept
    expect(phone.locator("#answer")).to_be_empty()
    phone.tap("#clear")
    assert cards(phone, "#hands") == []
    expect(phone.locator("#fault")).to_be_empty()
    phone.get_by_role("link", name="Learn").tap()
    phone.get_by_role("link", name="Bomb", exact=True).tap()
    expect(phone).to_have_title(re.compile("rule seed 2"))


def test_the_saved_solver_works_offline_and_agrees_with_the_library(new_page, client, tmp_path):
    download = client.get("/bomb/offline?rule_seed=2")
    assert "badugi-solver-2.html" in download.headers["content-disposition"]
    saved = tmp_path / "solver.html"
    saved.write_bytes(download.content)
    page, requests = new_page(PHONE, offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(saved.as_uri())
    type_in(page, "6♣ 2c, nine of clubs, seven of spades")
    expect(page.locator("#answer")).to_contain_text("Right →Rule seed 2")
    type_in(page, "9c 7s 6c 2c 3d")
    expect(page.locator("#fault")).to_have_text("The module shows 4 cards, not 5.")
    expect(page.locator("#answer")).to_be_empty()
    assert [url for url in requests if not url.startswith("data:")] == [saved.as_uri()]

    def library(left, right):
        try:
            solution = solve(left, right, rule_seed=2)
        except CardError as error:
            return str(error)
        return f"{solution.answer} {solution.reason} {format_cards(solution.left.cards)}"

    hands = walk(REAL_TABLES[2])
    pairs = [" ".join(hand[:2]) for hand in hands] + [" ".join(hand[::3]) for hand in hands[::4]]
    rounds = [(left, pairs[37 * at % len(pairs)]) for at, left in enumerate(pairs)]
    rounds += [(text, "6c 2c") for text in WAYS_TO_SAY + NO_CARDS if text != "<b>"]
    expected = [library(*cards) for cards in rounds]
    for kind in ("left", "right", "either", "given twice", "would fit", "share", "not a card"):
        assert any(kind in outcome for outcome in expected)
    said = [*WAYS_TO_SAY_A_ROUND, *UNCLEAR_ROUNDS]
    heard = ["6d Qh 8s 7h"] * len(WAYS_TO_SAY_A_ROUND) + [HOW_TO_NAME_SIDES] * len(UNCLEAR_ROUNDS)
    assert heard == page.evaluate(
        """async (said) => {
          const { hearRound } = await import("answers.js");
          const { speech } = (await import("table.js")).pageData();
          const hear = async (text) => hearRound(speech, text).join(" ");
          return Promise.all(said.map((text) => hear(text).catch((error) => error.message)));
        }""",
        said,
    )
    assert expected == page.evaluate(
        """async (rounds) => {
          const { hear, lookUp } = await import("answers.js");
          const answers = (await import("table.js")).pageData();
          return rounds.map((round) => {
            try {
              const cards = round.flatMap((text) => hear(answers.speech, text));
              const { fault, verdict, lines } = lookUp(answers, cards);
              return fault ?? [verdict.answer, verdict.reason, ...lines[0].cards].join(" ");
            } catch (error) {
              return error.message;
            }
          });
        }""",
        rounds,
    )


def test_a_disarm_with_a_strike_on_the_way(page):
    page.goto("/bomb/play?seed=1")
    page.click("#start")
    rounds = [
        ("left", "Correct.", 1),
        ("left", "Strike.", 1),
        ("right", "Correct.", 2),
        ("right", "Correct. Disarmed!", 3),
    ]
    for at, (side, verdict, correct) in enumerate(rounds):
        if at:
            page.click("#next")
        expect(page.locator("#felt .back")).to_have_count(4)
        assert page.locator("td.left, td.right").count() == 0
        page.click(f".seat.{side}")
        expect(page.locator("#verdict h2")).to_have_text(verdict)
        if verdict == "Strike.":
            page.reload()
        expect(page.locator(f".seat.{side} .chip")).to_be_visible()
        expect(page.locator("#lights .lit")).to_have_count(correct)
        assert set(cards(page, "td.left")) == set(cards(page, ".seat.left"))
    expect(page.locator("#strikes")).to_have_attribute("aria-label", "Strikes: 1")


def test_a_defuser_has_no_table_and_can_blow_up(phone):
    phone.clock.install()
    phone.goto("/bomb/play?seed=1")
    phone.select_option("#players", "2")
    phone.select_option("#timer", "60")
    phone.select_option("#strike-limit", "1")
    phone.get_by_role("button", name="Send the manual to a device").click()
    expect(phone.get_by_role("button", name="Let this network join")).to_be_visible()
    phone.keyboard.press("Escape")
    phone.tap("#start")
    expect(phone.locator("#felt .back")).to_have_count(4)
    assert cards(phone, "main") == ["Qh", "Ac", "Ks", "4h"]
    phone.keyboard.press("ArrowRight")
    expect(phone.locator("#verdict h2")).to_have_text("Strike. Boom!")
    check_page(phone, "bomb-exploded")

    phone.tap("#start")
    expect(phone.locator("#verdict")).to_be_empty()
    phone.clock.fast_forward(61_000)
    expect(phone.locator("#verdict h2")).to_have_text("Time is up. Boom!")
    expect(phone.locator("#clock")).to_have_text("0:00")


def test_the_server_holds_the_hidden_cards_back_until_the_choice(client):
    def sent(choices):
        game = {"rule_seed": 1, "seed": 1, "choices": choices}
        return set(
            re.findall(r"\b[2-9ATJQK][cdhs]\b", client.post("/api/bomb/play", json=game).text)
        )

    assert sent([]) == {"Qh", "Ac", "Ks", "4h"}
    first_round = {"Qh", "Ac", "9s", "Ah", "Ks", "4h", "4d", "Jd"}
    assert sent(["left"]) == first_round | {"6s", "2s", "Ac", "3c"}


def test_the_manual_prints_on_two_sheets(phone, cli, tmp_path):
    saved = tmp_path / "manual.html"
    assert cli("bomb", "manual", "--rule-seed", 2, "--out", saved)[0] == 0
    for address in (saved.as_uri(), "/bomb/manual?rule_seed=2"):
        phone.goto(address)
        assert " ".join(cards(phone, "#table")) == " ".join(REAL_TABLES[2])
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", phone.pdf(format=paper))) == 2


@pytest.mark.parametrize("path", ["/bomb", "/bomb/play", "/bomb/manual", "/bomb/offline"])
def test_a_rule_seed_out_of_range_is_explained(client, path):
    response = client.get(path, params={"rule_seed": 2**31})
    assert response.status_code == 400
    assert "from 0 to 2,147,483,647" in response.text
