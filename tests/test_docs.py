import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in TEXTS[page]], ids=str)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = TEXTS[page].replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner().run(examples)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_every_link_leads_somewhere():
    for page, text in TEXTS.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), f"{page.name} links to {file}"
            headings = re.findall(r"^#+ (.*)", TEXTS.get(target, ""), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in ["", *anchors], f"{page.name} links to {file}#{anchor}"


def names_in_code(text):
    """Those that a page sets as code in its own sentences and tables, or calls in an example."""
    pieces = re.split(r"^```.*$", text, flags=re.MULTILINE)
    prose, examples = "".join(pieces[::2]), "".join(pieces[1::2])
    spans = " ".join(re.findall(r"`([^`]+)`", prose))
    return {*re.findall(r"\w+", spans), *re.findall(r"(\w+)\(", examples)}


def test_a_word_in_passing_is_no_documentation():
    text = "A Deal has a `View`.\n```\n# Rules\nbg.evaluate(hand)\n```\nThe Table.\n"
    assert names_in_code(text) == {"View", "evaluate"}


PACKAGES = {
    "badugi": "library",
    "badugi.arena": "bots",
    "badugi.arena.rl": "rl",
    "badugi.bomb": "bomb",
    "badugi.bots": "bots",
    "badugi.coach": "coach",
    "badugi.history": "histories",
    "badugi.odds": "odds",
    "badugi.policy": "policy",
    "badugi.solver": "solver",
}


@pytest.mark.parametrize(("package", "page"), PACKAGES.items())
def test_every_public_name_is_documented_on_its_packages_page(package, page):
    documented = names_in_code(TEXTS[ROOT / "docs" / f"{page}.md"])
    assert set(import_module(package).__all__) - documented == set()
