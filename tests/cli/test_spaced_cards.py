import pytest


@pytest.mark.parametrize(
    ("spaced", "clean"),
    [
        ("odds As2h3d --dead 4c 5c", "odds As2h3d --dead 4c5c"),
        ("odds --dead 4c 5c As2h3d", "odds As2h3d --dead 4c5c"),
        ("equity As2h3dKs 9s8h7d6c --dead 4c 5c", "equity As2h3dKs 9s8h7d6c --dead 4c5c"),
        ("equity As 2h 3d Ks 9s 8h 7d 6c", "equity As2h3dKs 9s8h7d6c"),
        ("equity As 2h 3d vs 9s 8h 7d 6c", "equity As2h3d 9s8h7d6c"),
        ("discard Js 3h 2d Ac --vs 9s 8h 7d 6c", "discard Js3h2dAc --vs 9s8h7d6c"),
    ],
)
def test_cards_typed_with_spaces_ask_the_same_question(cli, spaced, clean):
    answers = [cli(*command.split(), "--draws", 1, "--json")[:2] for command in (spaced, clean)]
    assert answers[0][0] == 0
    assert answers[0] == answers[1]
