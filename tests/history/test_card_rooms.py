"""A record is read by its own card room's rules, or else skipped for its true cause."""

import warnings
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest
from pokerkit import Automation, FixedLimitBadugi, HandHistory

import badugi as bg
from badugi.history import to_phh, to_stars
from badugi.store.encoding import decode_record, encode_record
from badugi.web.review.replay import replayer

NETS = {
    "all-in-sitter-folds.txt": {"Alder": 75, "Birch": -25, "Cedar": -50},
    "raise-over-short-blind.txt": {"Alder": 110, "Birch": -50, "Cedar": -60},
    "call-of-short-all-in.txt": {"Alder": 140, "Birch": -80, "Cedar": -60},
    "unmatchable-raise.txt": {"Alder": 300, "Birch": -200, "Cedar": -100},
    "coin-buy-in.txt": {"Alder": -50, "Birch": 50},
    "unknown-stacks.phh": {"p1": -1, "p2": -2, "p3": 3},
    "fifth-bet.phh": {"p1": -1, "p2": 13, "p3": -12},
}


def sample(name):
    return (Path(__file__).with_name("rooms") / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", NETS)
def test_a_rooms_deal_is_read_and_comes_back_from_everywhere(name, one):
    record = replace(one(sample(name)), table="Oak")
    assert dict(zip(record.names, record.nets, strict=True)) == NETS[name]
    assert bg.replay(record.events).payoffs == record.payoffs
    assert replayer(record)
    assert decode_record(encode_record(record)) == record
    assert one(to_phh(record)) == record
    assert one(to_stars(record)) == record


@pytest.mark.parametrize("name", ["all-in-sitter-folds.txt", "unmatchable-raise.txt"])
def test_our_own_tables_keep_their_rules(name, one):
    started, *events = one(sample(name)).events
    house = bg.Rules(small_blind=started.rules.small_blind, big_blind=started.rules.big_blind)
    with pytest.raises(bg.IllegalAction):
        bg.replay([replace(started, rules=house), *events])


@pytest.mark.parametrize("name", [name for name in NETS if name.endswith(".txt")][:4])
def test_the_coach_grades_every_seat_of_a_rooms_deal(name, one):
    from badugi.coach import review

    hands = "Dealt to Alder [As 2h 3d 4c]\nDealt to Birch [5s 6h 7d 8c]\n"
    if "sitter" in name:
        hands += "Dealt to Cedar [9s Th Jd Qc]\n"
    elif "raise-over" in name:
        hands = hands.replace("Birch", "Cedar")
    record = one(sample(name).replace("HANDS ***\n", f"HANDS ***\n{hands}"))
    assert len({decision.view.seat for decision in review(record, effort="quick")}) >= 2


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "reason"),
    [
        ("all-in-sitter-folds.txt", " is sitting out", "", "illegal", "but Cedar is to bet"),
        ("all-in-sitter-folds.txt", "pot 125", "pot 120", "mismatch", "the pot comes to 125"),
        ("raise-over-short-blind.txt", "raises 140", "raises 130", "mismatch", "goes up by"),
        ("call-of-short-all-in.txt", "calls 30", "calls 20", "mismatch", "is owed"),
        ("unmatchable-raise.txt", "100 to 300", "150 to 350", "illegal", "goes to 350"),
        ("fifth-bet.phh", "cbr 10", "cbr 11", "illegal", "cannot raise to 11"),
        ("fifth-bet.phh", "[1, 2, 0]", "[1, 3, 0]", "unsupported", "big blind"),
    ],
)
def test_a_rooms_rules_excuse_no_fault(name, old, new, code, reason, one):
    assert reason in one(sample(name).replace(old, new), code).reason


@pytest.mark.parametrize(
    "header",
    [
        "Tournament #900, 250 SC Badugi Limit - Level IV",
        "Tournament #900, 500FPP Badugi Fixed Limit - Level IV",
        "Tournament #900, Freeroll  Badugi Limit - Level IV",
        "Tournament #900, Badugi Limit - Level IV",
        "Tournament #900, $1+$1+$0.20 USD - Badugi Limit - Match Round I, Level IV",
        "Zoom Tournament #900, 900+100 10-Game (Badugi Limit) - Level IV",
        "{Hold'em (Club)} TOURNAMENT #900, 1,000 FPP BADUGI LIMIT - LEVEL IV",
    ],
)
def test_the_game_is_found_in_any_header(header, one):
    text = sample("coin-buy-in.txt")
    record = one(text.replace("Tournament #900, 250 SC Badugi Limit - Level IV", header))
    assert (record.nets, record.tournament[:4]) == ((50, -50), "#900")


def test_a_clubs_name_is_not_its_game(one):
    text = sample("coin-buy-in.txt").replace("Badugi", "Razz").replace("Tour", "{Badugi} Tour")
    assert one(text, "other-game").reason == "Razz is not Badugi"


@pytest.mark.parametrize(
    ("name", "feature"), [("cash-out.txt", "cashing out"), ("run-twice.txt", "running it twice")]
)
def test_a_feature_that_we_lack_is_the_reason(name, feature, one):
    assert feature in one(sample(name), "unsupported").reason


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Cy: posts straddle $0.50", "unsupported"),
        ("Cy: calls $0.10 and has reached the $0.60 cap", "unsupported"),
        ("Ann pays $0.05 for All-in Insurance", "unsupported"),
        ("Ann is given 2 by the house", "malformed"),
        ("Nobody collected $1 from pot", "malformed"),
        ("Ann wins the $2 bounty for eliminating Cy", "malformed"),  # this is no tournament
        ('Ann said, "I cashed out the hand for $5"', None),
        ("Agent 007 was removed from the table for failing to post", None),
        ("Ann waves", None),
    ],
)
def test_no_line_that_moves_money_is_passed_over(cash, one, line, code):
    one(cash.replace("*** SUMMARY", f"{line}\n*** SUMMARY"), code)


def test_the_summary_is_judged_too_but_not_a_letter_after_it(cash, one):
    assert "jackpot" in one(cash.replace("$0.15", "$0.10 | Jackpot $0.05"), "unsupported").reason
    one(f"{cash}Ann receives $3\n", "malformed")
    assert one(f"{cash}\nI lost $3 here, and then cashed out.\n***** # 2 *****\n") == one(cash)


@pytest.mark.parametrize(
    ("zone", "utc"),
    [
        ("time_zone_abbreviation = 'ET'", (2, 3, 0)),
        ("time_zone_abbreviation = 'EDT'", (2, 2, 0)),
        ("time_zone_abbreviation = 'GMT-0910'", (2, 7, 10)),
        ("time_zone = 'Asia/Tokyo'\ntime_zone_abbreviation = 'IST'", (1, 13, 0)),
        ("", (1, 22, 0)),
        ("time_zone_abbreviation = 'IST'", None),  # India, Ireland or Israel
        ("time_zone = 'Mars/Olympus'", None),
        ("city = 'Reno'\nregion = 'Nevada'\ncountry = 'United States'", None),
    ],
)
def test_a_time_is_right_or_unknown(zone, utc, one):
    text = sample("zone-abbreviation.phh").replace("time_zone_abbreviation = 'ET'", zone)
    assert one(text).time == (utc and datetime(2026, 3, *utc, tzinfo=UTC))


def test_the_sites_time_may_be_in_the_players_zone_alone(cash, one):
    assert one(cash.replace("20:15:00 ET", "17:15:00 PT")) == one(cash)


@pytest.mark.parametrize(
    ("winnings", "net"),
    [
        ("[0, 0, 0]", 3),  # not known
        ("[0, 0, 7]", 3),  # with the bet that was returned
        ("[0, 0, 4.45]", Decimal("2.45")),  # less a rake and a jackpot's drop
    ],
)
def test_winnings_as_the_public_dataset_writes_them(winnings, net, one):
    text = f"{sample('unknown-stacks.phh')}winnings = {winnings}\ncurrency_symbol = '$'\n"
    record = one(text + "players = ['', 'Bo', '']")
    assert (record.nets[2], record.currency, record.names) == (net, "USD", ("p1", "Bo", "p3"))
    assert "starting_stacks = [inf, inf, inf]" in to_phh(record)
    assert one(to_phh(record)) == record


@pytest.mark.parametrize("shows", ['"p1 sm As2h3d4c", "p2 sm ????????"', '"p2 sm ??", "p1 sm"'])
def test_a_hand_that_is_not_known_wins_if_the_result_says_so(phh, one, shows):
    text = phh.replace('"p1 sm As2h3d4c", "p2 sm 5s6h7d8c"', shows)
    record = one(f"{text}winnings = [0, 19]")
    assert record.nets == (-10, 9)
    assert one(to_phh(record)).nets == one(to_stars(record)).nets == record.nets


def test_the_stacks_that_are_known_are_checked(one):
    text = sample("unknown-stacks.phh").replace("[inf, inf,", "[50, inf,")
    assert one(f"{text}finishing_stacks = [49, inf, inf]").nets == (-1, -2, 3)
    one(f"{text}finishing_stacks = [48, inf, inf]", "mismatch")


def test_a_ninth_player_is_unsupported(one):
    text = sample("unknown-stacks.phh").replace("inf, inf, inf", "9, " * 9)
    assert "2 to 8 players" in one(text, "unsupported").reason


def pokerkit_deals(count, chance):
    """Between short stacks, where its rules are not ours."""
    game = FixedLimitBadugi(tuple(Automation), True, 0, (60, 120), 120, 240)
    for _ in range(count):
        stacks = [12 * chance.randint(1, chance.choice([15, 90])) for _ in range(4)]
        state = game(stacks[: (players := chance.randint(2, 4))], players)
        with warnings.catch_warnings(action="ignore"):
            while state.status:
                if state.can_stand_pat_or_discard():
                    state.stand_pat_or_discard()
                elif chance.random() < 0.5 and state.can_complete_bet_or_raise_to():
                    state.complete_bet_or_raise_to()
                elif chance.random() < 0.1 and state.can_fold():
                    state.fold()
                else:
                    state.check_or_call()
        yield HandHistory.from_game_state(game, state).dumps(), tuple(state.payoffs)


def test_pokerkits_short_stacks_are_read_by_its_rules(one, monkeypatch):
    chance, rulebooks = Random(4), Counter()
    monkeypatch.setattr("pokerkit.state.shuffle", chance.shuffle)
    monkeypatch.setattr("pokerkit.utilities.shuffle", chance.shuffle)
    for text, payoffs in pokerkit_deals(80, chance):
        record = one(text)
        assert record.payoffs == payoffs, text
        assert one(to_phh(record)) == record
        assert one(to_stars(record)).key == record.key
        rulebooks[record.rules.customs.rulebook] += 1
    assert rulebooks["phh"] > 20
