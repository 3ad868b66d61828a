import pytest

from badugi.room.profiles.devices import label_of
from badugi.room.profiles.names import is_reserved, looks

CYRILLIC_A, SMALL_CYRILLIC_E = "\u0410", "\u0435"


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Ann", "ANN"),
        ("Ann", f"{CYRILLIC_A}nn"),
        ("Peter", f"P{SMALL_CYRILLIC_E}ter"),
        ("Bob", "\u0412\u03bfb"),  # Cyrillic and Greek
        ("KATE", "\u039a\u0391\u03a4\u0395"),
        ("Bill", "BiII"),
        ("Bill", "Bi11"),
        ("Bill", "Bi||"),
        ("Ian", "lan"),
        ("Ian", "ian"),
        ("Bob", "B0B"),
        ("Tom", "Torn"),
        ("TOM", "torn"),
        ("Zoe", "Zoë"),
        ("Bob", "Bøb"),
        ("Michal", "Michał"),
        ("Ann Lee", "AnnLee"),
        ("Ann", "A\u200dnn"),
        ("Ann", "\uff21nn"),
        ("Ann", "\U0001d400nn"),
        ("Al", "A\u05d5"),  # a letter that is read leftwards
        ("Strasse", "Straße"),
    ],
)
def test_names_that_look_alike(name, twin):
    assert looks(name) & looks(twin)


def test_names_that_do_not():
    names = ["Ann", "Anne", "Ann 2", "Ali", "All", "Mia", "Nia", "Анна", "Инна", "민수", "민서"]
    names += ["राम", "रमा", "はな", "ばな", "李明", "李朋", "🃏", "🎲", "Jo", "Jo!"]
    seen = [look for name in names for look in looks(name)]
    assert len(seen) == len(set(seen))


def test_bots_and_nobody_keep_their_names():
    for name in [
        "Otter",
        "0tter",
        "otter 12",
        "Wren2",
        "lbis",
        "Former player (2)",
        "You",
        "GUEST",
    ]:
        assert is_reserved(name), name
    for name in ["Otterly", "Wren Smith", "Young", "42"]:
        assert not is_reserved(name), name


def test_a_device_is_named_by_its_browser_and_system():
    webkit = "AppleWebKit/537.36 (KHTML, like Gecko)"
    agents = {
        f"Mozilla/5.0 (Linux; Android 10; K) {webkit} Chrome/126.0 Mobile Safari/537.36": (
            "Chrome on Android"
        ),
        f"Mozilla/5.0 (Windows NT 10.0) {webkit} Chrome/126.0 Safari/537.36 Edg/126.0": (
            "Edge on Windows"
        ),
        "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1": "Safari on iPhone",
        "<script>": "A browser",
    }
    assert {agent: label_of(agent) for agent in agents} == agents
