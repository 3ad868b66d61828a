from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import accumulate
from statistics import stdev

import pytest

import badugi as bg
from badugi.history import Record, statistics
from badugi.history.outcome import outcomes
from badugi.history.stats import Rate


def test_a_deal_counted_from_its_text(cash, one):
    ann, zoe, cy = statistics([one(cash)]).values()
    assert (ann.name, ann.own_deals, cy.own_deals) == ("Ann", 1, 0)
    assert (ann.entered, ann.raised, cy.raised) == (Rate(1, 1), Rate(0, 1), Rate(1, 1))
    assert zoe.reached_showdown == cy.won_showdown == Rate(1, 1)
    assert zoe.won_showdown == Rate(0, 1)
    assert zoe.drawn == [[0, 0, 1, 0, 0], [0, 1, 0, 0, 0], [1, 0, 0, 0, 0]]
    assert ann.pats == [Rate(0, 1), Rate(1, 1), Rate(1, 1)]
    assert (ann.snowed, zoe.snowed) == (Rate(0, 1), Rate(1, 1))  # she mucked three cards, pat
    assert cy.by_position["button"].bb == cy.by_day[date(2024, 7, 2)].bb == 4.4
    assert cy.result.margin is None


def test_a_walk_and_a_hand_shown_afterwards_are_no_chances():
    deal = bg.Deal(bg.Rules(), [9, 9], seed=1)
    deal.apply(bg.Fold())
    deal.show(0)
    found = statistics([Record(deal.events, ["big", "button"])])
    assert found["big"].entered == found["big"].won_showdown == Rate(0, 0)
    assert found["big"].entered.share is None
    assert found["button"].entered == Rate(0, 1)
    assert list(found["button"].by_position) == ["button"]


def test_units_are_kept_apart(cash, one):
    record = one(cash)
    chips = replace(record, currency="", tournament="#1", chip=1)
    found = statistics([record, record, replace(record, currency="EUR"), chips], players=["Cy"])
    assert list(found) == ["Cy"]
    assert found["Cy"].money == {
        "USD": (Decimal("2.20"), 2),
        "EUR": (Decimal("1.10"), 1),
        "tournament chips": (110, 1),
    }
    assert found["Cy"].result.bb_per_100 == pytest.approx(440)


def test_results_and_their_curve_agree_with_plain_sums(played):
    stats = statistics(iter(played), players=["Player 1"])["Player 1"]
    results = [bg.replay(r.events).payoffs[1] / r.rules.big_blind for r in played[:300]]
    results += [record.payoffs[1] / record.rules.big_blind for record in played[300:]]
    totals = list(accumulate(results))
    assert stats.result.margin == pytest.approx(196 * stdev(results) / len(results) ** 0.5)
    assert [point.deals for point in stats.curve] == list(range(16, 2001, 16))
    uneven = statistics(played[:1203], players=["Player 1"])["Player 1"]
    assert [point.deals for point in uneven.curve] == [*range(8, 1203, 8), 1203]
    assert all(point.bb == pytest.approx(totals[point.deals - 1]) for point in stats.curve)
    for parts in (stats.by_day, stats.by_position):
        assert sum(part.bb for part in parts.values()) == pytest.approx(totals[-1])


def flat(data, path=""):
    if not isinstance(data, (dict, list)):
        return {path: data}
    parts = data.items() if isinstance(data, dict) else enumerate(data)
    return {at: it for key, part in parts for at, it in flat(part, f"{path}/{key}").items()}


@pytest.mark.parametrize(("cut", "end"), [(1, 150), (90, 150), (333, 700)])
def test_merged_statistics_are_those_of_all_the_deals(played, cut, end):
    whole, merged, later = (
        statistics(part, players=["Player 1"])["Player 1"]
        for part in (played[:end], played[:cut], played[cut:end])
    )
    merged.merge(later)
    if end > 200:  # the curve is thinned, so its points may be others
        totals = [0, *accumulate(it.payoffs[1] / it.rules.big_blind for it in played[:end])]
        assert [it.bb for it in merged.curve] == pytest.approx(
            [totals[it.deals] for it in merged.curve]
        )
        assert 100 <= len(merged.curve) <= 200
        assert merged.curve[-1].deals == end
        merged.curve = whole.curve
    assert flat(merged.as_json()) == pytest.approx(flat(whole.as_json()))


def test_positions(played):
    full = next(record for record in played if len(record.names) == 8)
    assert [outcome.position for outcome in outcomes(full).values()] == [
        "small blind", "big blind", "early", "early", "middle", "middle", "cutoff", "button",
    ]  # fmt: skip
