import pytest

from badugi import CardError, parse_cards
from badugi.bomb import manual, solve
from badugi.bomb.reports import answers_report
from badugi.bomb.spoken_cards import hear
from badugi.cards import DECK, format_cards
from tests.bomb import reference


@pytest.mark.slow
def test_every_legal_pair_of_seed_1_is_solved_as_the_reference_solves_it():
    report = answers_report(1)
    hands = [
        (hand, set(hand), parse_cards(hand), report["hands"][" ".join(hand[:2])]["strength"])
        for hand in reference.walk(reference.REAL_TABLES[1])
    ]
    solved = 0
    for left, taken, left_cards, row in hands:
        for right, _, right_cards, column in hands:
            if taken.isdisjoint(right):
                solution = solve(left_cards[:2], right_cards[:2])
                for_pages, _ = report["verdicts"][report["outcomes"][row][column]]
                assert (solution.left.cards, solution.right.cards) == (left_cards, right_cards)
                assert solution.answer == for_pages == reference.answer(left, right)
                solved += 1
    assert solved == 463_328


@pytest.mark.parametrize(
    ("cards", "route"),
    [
        pytest.param("6d Qh Tc 6h", "row 1, column 1, going right", id="straight"),
        pytest.param("6d Ah Jc 5c", "row 1, column 1, going down and right", id="diagonal"),
        pytest.param("Qh 6d Qd Ac", "row 1, column 2, going left, over the edge", id="wrapped"),
        pytest.param("6d 7c Ah 4d", "row 1, column 1, going up, over the edge", id="wrapped up"),
        pytest.param(
            "6d 9s 3h 8s",
            "row 1, column 1, going up and left, over the edge",
            id="diagonal wrapped through a corner",
        ),
        pytest.param(
            "Qh Ac 9s Ah",
            "row 2, column 8, going up and right, over the edge",
            id="diagonal wrapped twice",
        ),
    ],
)
def test_a_line_is_followed(cards, route):
    line = solve(cards[:5], "Kc 4s").left
    assert (format_cards(line.cards), line.route) == (cards, f"from {route}")


def test_on_a_tie_either_side_is_right():
    solution = solve("6d Qd", "6s Ad")
    assert solution.left.strength.name == solution.right.strength.name == "three-card 6-2-A"
    assert solution.answer == "either"
    assert solution.reason.startswith("The hands tie")


def test_the_rule_seed_chooses_the_table():
    solution = solve("6c 2c", "9c 7s", rule_seed=2)
    assert format_cards(solution.left.cards + solution.right.cards) == "6c 2c 3d 6d 9c 7s 9s Qd"
    assert (solution.answer, solution.rule_seed) == ("right", 2)


@pytest.mark.parametrize(
    ("left", "right", "message"),
    [
        ("6d Ks", "8s 7h", r"left hand's 6d and Ks are nowhere.*\(7d Ks would fit\).*rule seed\?"),
        ("8s 7h", "Kc Ad", r"right hand's Kc and Ad are nowhere.*seed 1\. Was a card misheard,"),
        ("6d Qh", "4d Tc", "6d Qh Tc 6h and 4d Tc 2d Qs, would share Tc,.*misheard.*rule seed"),
        ("6d Qh", "Qh Tc", "Qh is given twice.*misheard"),
        ("6d 6d", "8s 7h", "6d is given twice"),
        ("6d", "8s 7h", "the left hand shows 2 cards, not 1: 6d"),
        ("6d Qh", "", "the right hand shows 2 cards, not 0"),
        ("ace of cubs 2h", "8s 7h", "'ace of cubs' is not a card"),
    ],
)
def test_impossible_cards_are_named_with_a_likely_cause(left, right, message):
    with pytest.raises(CardError, match=message):
        solve(left, right)


def test_every_card_is_understood_as_said():
    ranks = "ace two three four five six seven eight nine ten jack queen king"
    suits = ("clubs", "diamonds", "hearts", "spades")
    assert hear(", ".join(f"{rank} of {suit}" for rank in ranks.split() for suit in suits)) == DECK


@pytest.mark.parametrize("text", reference.WAYS_TO_SAY_A_ROUND)
def test_a_round_may_name_its_sides_in_either_order(text, cli):
    assert cli("bomb", "solve", text, "--json") == cli("bomb", "solve", "6dQh", "8s7h", "--json")


@pytest.mark.parametrize("text", reference.UNCLEAR_ROUNDS)
def test_sides_that_are_unclear_are_not_guessed(text, cli):
    status, _, error = cli("bomb", "solve", text)
    assert status != 0
    assert "name each side before its two cards" in error


@pytest.mark.parametrize("text", reference.WAYS_TO_SAY)
def test_cards_are_understood_however_they_are_put(text):
    assert format_cards(hear(text)) == "Ac Th"


@pytest.mark.parametrize("text", reference.NO_CARDS)
def test_what_is_nearly_a_card_is_not_guessed(text):
    with pytest.raises(CardError, match="is not a card"):
        hear(text)


def test_the_primer_ranks_its_examples_rightly():
    for lesson in manual.PRIMER:
        answer = reference.answer(*(tuple(map(str, hand)) for hand in lesson.hands))
        assert answer == {"beats": "left", "ties": "either"}[lesson.verb]


def test_the_worked_example_is_a_legal_round_that_wraps():
    for rule_seed in range(30):
        example = manual.worked_example(rule_seed)
        assert solve(example.left.shown, example.right.shown, rule_seed=rule_seed) == example
        assert example.right.wraps
