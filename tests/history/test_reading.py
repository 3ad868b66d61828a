import io
import pickle
import tracemalloc
from datetime import UTC, datetime
from decimal import Decimal

import pytest

import badugi as bg
from badugi.history import Record, Skip, read, read_text, splitting, to_phh, to_stars, write


def codes(items):
    return [item.code if isinstance(item, Skip) else "read" for item in items]


def test_a_cash_deal(cash, one):
    record = one(cash)
    assert (record.id, record.table, record.currency) == ("1001", "Vega II", "USD")
    assert (record.names, record.seat, record.chairs) == (("Ann", "Zoë: [x]", "Cy"), 0, (1, 2, 6))
    assert record.time == datetime(2024, 7, 2, 0, 15, tzinfo=UTC)
    assert record.rules == bg.Rules(small_blind=10, big_blind=25)
    assert record.nets == (0, Decimal("-1.25"), Decimal("1.10"))
    assert record.rake == Decimal("0.15")
    assert bg.Mucked(1, bg.parse_cards("Ac 2d 3h Kh")) in record.events


def test_a_date_that_could_not_be_written_again_is_refused(phh):
    (skip,) = read_text(f"year = 1\nmonth = 1\nday = 1\n{phh}")
    assert "in the year 1" in skip.reason


def test_a_phh_deal(phh, one):
    record = one(phh)
    assert (record.names, record.nets, record.seat) == (("Ann", "Zoë"), (10, -10), 0)


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no bom": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: text.encode("cp1252"),
    "mixed line ends": lambda text: text.replace("\n", "  \r\n", 9).encode(),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "double spaced": lambda text: text.replace("\n", "\r\r\n").encode(),
    "indented": lambda text: ("\n" + text).replace("\n", "\n    ").encode(),
    "from a web page": lambda text: text.replace(" ", "\xa0").encode(),
    "in a letter": lambda text: f"Look at this:\n```\n{text}```\nOuch!\n".encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them(cash, phh, one, save):
    for text in (cash, phh):
        assert list(read(save(text))) == [one(text)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Hand #1001: ", "Game #1001:"),
        ("Hand #1001: ", "Home Game Hand #1001: {Hold'em Limit (Club)}"),
        ("Badugi Limit (", "8-Game (Badugi Limit, "),
        ("2024/07/01 20:15:00 ET", "2024/07/02 2:15:00 CET [2024/07/01 20:15:00 ET]"),
        ("$10 in chips)", "$10 in chips, $2.50 bounty)"),
        ("is sitting out", "out of hand (moved from another table into small blind)"),
        ("*** SHOW DOWN ***\n", ""),
        ("Visitor joins", 'Cy said, "PokerStars Hand #5: Ann: bets $1"\nVisitor joins'),
    ],
)
def test_the_sites_other_wordings(cash, one, old, new):
    assert old in cash
    assert one(cash.replace(old, new)) == one(cash)


@pytest.mark.parametrize(("symbol", "currency"), [("€", "EUR"), ("£", "GBP"), ("", "")])
def test_currencies(cash, one, symbol, currency):
    (record,) = read(cash.replace("$", symbol).replace(" USD", "").encode("cp1252"))
    assert (record.currency, record.nets) == (currency, one(cash).nets)


@pytest.mark.parametrize(
    ("old", "new", "code", "reason"),
    [
        ("Badugi Limit", "Badeucy Limit", "other-game", "Badeucy is not Badugi"),
        ("*** DEALING HANDS ***", "Hand cancelled", "cancelled", "cancelled"),
        ("*** SUMMARY ***", "", "unfinished", "before its summary"),
        ("Zoë: [x]: checks", "", "unfinished", "before its end"),
        ("Ann: calls $0.40", "Ann: calls $0.45", "mismatch", "line 13, Ann calls 0.45, but 0.40"),
        ("Ann: calls $0.40", "", "illegal", "but Ann is to bet"),
        ("Ann: bets $0.50", "Ann: bets $0.75", "illegal", "the rules allow 0.50"),
        ("Rake $0.15", "Rake $0.10", "mismatch", "the rake comes to 0.15"),
        ("pot $3.10", "pot $3.20", "mismatch", "the pot comes to 3.10"),
        ("won ($1.70)", "won ($1.75)", "mismatch", "what Cy collects"),
        ("Cy collected", "Ann collected", "mismatch", "Ann wins 1.30 by the rules"),
        ("3s 4h 5d 6c", "Ks 4h 5d 6c", "mismatch", "wins"),
        ("3s 4h 5d 6c", "As 4h 5d 6c", "illegal", "As is in two places"),
        ("[7c]", "[7x]", "malformed", "line 17"),
        ("Seat 7: Cy ($0.60 in chips)", "", "malformed", "'Cy' acts but has no seat"),
        ("Ann: posts", "Cy: posts the ante $0.01\nAnn: posts", "illegal", "the ante, once"),
        ("PokerStars Hand", "", "malformed", "first line"),
    ],
)
def test_faults_in_pokerstars_text(cash, one, old, new, code, reason):
    assert reason in one(cash.replace(old, new), code).reason


@pytest.mark.parametrize(
    ("old", "new", "code", "reason"),
    [
        ('"FB"', '"NT"', "other-game", "'NT' is not Badugi"),
        ("small_bet = 2", "", "malformed", "small_bet is missing"),
        ("small_bet = 2", "small_bet = = 2", "malformed", "line 4"),
        ("big_bet = 4", "big_bet = 6", "unsupported", "twice the small bet"),
        ("[100, 100]", "[nan, 100]", "malformed", "a known amount"),
        ('"p1 cbr 2", ', "", "illegal", "p1 is to act"),
        ('"p1 cbr 2"', '"p1 cbr 3"', "illegal", "cannot raise to 3"),
        ('"d dh p1 4c", ', "", "illegal", "not dealt as many cards"),
        ('"d dh p1 4c"', '"d dh p1 As"', "illegal", "two places"),
        (', "p2 sm 5s6h7d8c"', "", "unfinished", "before p2 shows"),
        ("5s6h7d8c", "????????", "unfinished", "not known"),
        ("players", "finishing_stacks = [110, 91]\nplayers", "mismatch", "Zoë finishes with 1"),
        ("players", "finishing_stacks = [111, 90]\nplayers", "mismatch", "Ann wins 20"),
        ("players", "winnings = [0, 20]\nplayers", "mismatch", "Ann wins 20"),
        ("players", "winnings = [12, 0]\nplayers", "mismatch", "but 12 is paid"),
        ("players", "_badugi = 3\nplayers", "unsupported", "newer release"),
    ],
)
def test_faults_in_phh(phh, one, old, new, code, reason):
    assert old in phh
    assert reason in one(phh.replace(old, new), code).reason


def test_phh_may_leave_its_rake_to_be_worked_out(phh, one):
    record = one(phh + "finishing_stacks = [109.5, 90]")
    assert (record.nets, record.rake) == ((9.5, -10), 0.5)


def test_a_broken_deal_costs_no_other(cash, phh):
    second = cash.replace("#1001", "#1002")
    text = cash[:700] + second + phh + phh.replace("Ann", "Al") + cash
    items = list(read_text(text, name="night.txt"))
    assert codes(items) == ["unfinished", "read", "read", "read", "read"]
    assert (items[0].file, items[0].line) == ("night.txt", 1)

    items = list(read_text(f"[1]\n{phh[:150]}\n[2]\n{phh}[2._notes]\nvariant_ = 1\n[3]\n{cash}"))
    assert codes(items) == ["unfinished", "read", "read"]


def test_twins_in_one_file_are_two_deals_unless_they_share_a_number(phh):
    twins = f"[1]\n{phh}[2]\n{phh}".encode()
    assert codes(read(twins * 2, twins)) == ["read"] * 2 + ["duplicate"] * 4
    assert codes(read(twins.replace(b"antes", b"hand = 7\nantes"))) == ["read", "duplicate"]


def test_reading_twice_adds_nothing_in_whatever_format(cash, phh, one):
    for text in (cash, phh):
        copies = [text, "# a note\n" + text, to_phh(one(text)), to_stars(one(text))]
        assert codes(read(*[copy.encode() for copy in copies])) == ["read"] + ["duplicate"] * 3


def test_keys_never_change(cash, phh, one):
    """Stores keep them."""
    assert [one(cash).key, one(phh).key] == [
        "eee1984803137d3e54d31a98d970826e",
        "bc935afc1d682a4bb11a3c67073bb709",
    ]


def test_different_deals_with_one_number_are_both_read(phh):
    texts = [phh + "hand = 1", phh.replace("5s6h", "5h6s") + "hand = 1"]
    assert codes(read(*[text.encode() for text in texts])) == ["read", "read"]


@pytest.mark.parametrize(
    "data", [b"", b"hello", bytes(range(256)) * 99, b"[tool]\nname = 1", b"x" * 5_000_000], ids=len
)
def test_a_file_with_no_deal_says_what_was_expected(data):
    (skip,) = read(data)
    assert skip.code == "no-deals"
    assert "expected PokerStars text" in skip.reason


def test_limits(cash, tmp_path, monkeypatch):
    chatty = cash.replace("Visitor", 'Cy said, "hi"\n' * 9000)
    assert codes(read_text(chatty + cash)) == ["too-large", "read"]
    monkeypatch.setattr(splitting, "MAX_FILE", 1000)
    (tmp_path / "big.txt").write_bytes(cash.encode())
    assert codes(read(tmp_path / "big.txt", cash.encode())) == ["too-large"] * 2


def test_folders_and_paths(cash, phh, tmp_path):
    (tmp_path / "2024").mkdir()
    assert codes(read(tmp_path)) == ["no-deals"]
    for name, text in {"2024/a.TXT": cash, "b.phh": phh, "c.txt": "", "d.png": "x"}.items():
        (tmp_path / name).write_bytes(text.encode())
    assert codes(read(str(tmp_path))) == ["read", "read", "no-deals"]
    with pytest.raises(bg.BadugiError, match="No such file"):
        read(tmp_path, tmp_path / "missing.txt")
    with pytest.raises(bg.BadugiError, match="read_text"):
        read(cash)


def test_reading_streams(cash):
    stream = io.BytesIO(cash.encode() * 5000)
    tracemalloc.start()
    try:
        assert isinstance(next(read(stream)), Record)
        assert tracemalloc.get_traced_memory()[1] < len(stream.getvalue()) / 5
    finally:
        tracemalloc.stop()
    assert stream.tell() < 100_000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_another_process_can_go_on_splitting_from_any_byte(cash, phh, encoding):
    data = f"{cash}\n{phh}".replace("\n", "\r\n").encode(encoding)
    splitter, found = splitting.Splitter(), []
    for block in [data[:2], *(data[at : at + 1] for at in range(2, len(data))), b""]:
        splitter = pickle.loads(pickle.dumps(splitter))
        found += splitter.feed(block)
    assert [it.text().strip() for it in found] == [cash.strip(), phh.strip()]


def test_a_failed_write_leaves_the_old_file(cash, one, tmp_path):
    def records():
        yield from [one(cash)] * 3
        raise KeyboardInterrupt

    path = tmp_path / "deals.phhs"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write(records(), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_record_needs_a_whole_deal_and_its_names():
    deal = bg.Deal(bg.Rules(), [9, 9], seed=1)
    with pytest.raises(bg.BadugiError, match="whole deal"):
        Record(deal.events, ["a", "b"])
    deal.apply(bg.Fold())
    with pytest.raises(bg.BadugiError, match="needs 2 names"):
        Record(deal.events, ["a"])
    with pytest.raises(bg.BadugiError, match="clockwise"):
        Record(deal.events, ["a", "b"], chairs=[3, 3])
    assert Record(deal.events, ["a", "a"]).names == ("a", "a (2)")
