"""The Keep Talking module: its solver, its game and its manual, served or as files to keep."""

import json
import re
from base64 import b64encode
from pathlib import Path
from string import Template
from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from badugi.bomb import reports
from badugi.bomb.manual import CREDIT
from badugi.bomb.practice import Module
from badugi.bomb.solution import Side
from badugi.bomb.tables import MAX_RULE_SEED, USUAL_RULE_SEED, check_rule_seed
from badugi.web.runner import Errands, Work
from badugi.web.shell import STATIC, page

router = APIRouter()
STREAMED = (reports.BombAnswers, reports.BombManual)  # they come inside the pages

_TABS = {
    "solver": ("Solve", "/bomb"),
    "play": ("Play", "/bomb/play"),
    "manual": ("Manual", "/bomb/manual"),
}
_IMPORT = re.compile(r'(?<=from ")\.[./\w]+\.js(?=";)')
_MOST_CHOICES = 1000
_MOST_KEPT = 8
_kept_answers: dict[int, str] = {}


class BombGame(BaseModel):
    """A game so far. The server keeps nothing: it plays the choices again from the seed."""

    rule_seed: int
    seed: int
    strike_limit: int | None = None
    choices: Annotated[list[Side], Field(max_length=_MOST_CHOICES)] = []
    timed_out: bool = False


@router.get("/bomb")
async def solver_page(work: Work, rule_seed: int = USUAL_RULE_SEED) -> HTMLResponse:
    answers = await _answers(rule_seed, work)
    return _page("solver", f"Bomb solver, rule seed {rule_seed}", rule_seed, answers)


@router.get("/bomb/play")
def play_page(rule_seed: int = USUAL_RULE_SEED) -> HTMLResponse:
    return _page("play", "Defuse the module", check_rule_seed(rule_seed), "null")


@router.get("/bomb/manual")
def manual_page(rule_seed: int = USUAL_RULE_SEED) -> HTMLResponse:
    data = _json(reports.manual_report(rule_seed))
    return _page("manual", f"Bomb manual, rule seed {rule_seed}", rule_seed, data)


@router.get("/bomb/offline")
async def solver_download(work: Work, rule_seed: int = USUAL_RULE_SEED) -> HTMLResponse:
    save = f'attachment; filename="{solver_file_name(rule_seed)}"'
    answers = await _answers(rule_seed, work)
    return HTMLResponse(solver_file(rule_seed, answers), headers={"Content-Disposition": save})


@router.get("/api/bomb/table")
def table(rule_seed: int = USUAL_RULE_SEED) -> reports.BombTable:
    return reports.table_report(rule_seed)


@router.post("/api/bomb/play")
def play(game: BombGame) -> reports.DefuserView:
    module = Module(rule_seed=game.rule_seed, seed=game.seed, strike_limit=game.strike_limit)
    return reports.play_report(module, game.choices, timed_out=game.timed_out)


def answers_json(rule_seed: int) -> str:
    """Every answer of a rule seed, as the solver's page holds them."""
    return _json(reports.answers_report(rule_seed))


def solver_file_name(rule_seed: int) -> str:
    return f"badugi-solver-{rule_seed}.html"


def solver_file(rule_seed: int, answers: str) -> str:
    """The solver as one HTML file, given that rule seed's `answers_json`."""
    return _file("solver", "Badugi solver", rule_seed, answers)


def manual_file(rule_seed: int) -> str:
    return _file("manual", "Badugi manual", rule_seed, _json(reports.manual_report(rule_seed)))


def _page(name: str, title: str, rule_seed: int, data: str) -> HTMLResponse:
    tabs = ""
    for key, (label, path) in _TABS.items():
        current = " aria-current=page" if key == name else ""
        tabs += f'<a href="{path}?rule_seed={rule_seed}"{current}>{label}</a>'
    bar = _filled("bar", tabs=tabs, rule_seed=rule_seed, most=MAX_RULE_SEED)
    return page(f"bomb/{name}", title, body=bar + _body(name, rule_seed, data))


def _file(name: str, title: str, rule_seed: int, data: str) -> str:
    """A page with its styles and scripts inside it, which needs no server."""
    sheets = ("site.css", "cards.css", "bomb/bomb.css", f"bomb/{name}.css")
    return _filled(
        "file",
        title=f"{title}, rule seed {rule_seed}",
        name=name,
        styles="\n".join(_read(STATIC / sheet) for sheet in sheets),
        imports=_json({"imports": _scripts(STATIC / "bomb" / f"{name}.js")}),
        body=_body(name, rule_seed, data),
    )


def _scripts(path: Path) -> dict[str, str]:
    """An import map for a script and all that it imports, each by its file's name."""
    source = _read(path)
    bare = _IMPORT.sub(lambda imported: Path(imported[0]).name, source)
    scripts = {path.name: f"data:text/javascript;base64,{b64encode(bare.encode()).decode()}"}
    for imported in _IMPORT.findall(source):
        scripts |= _scripts(path.parent / imported)
    return scripts


def _body(name: str, rule_seed: int, data: str) -> str:
    return (
        f"{_filled(name, rule_seed=rule_seed, credit=CREDIT)}"
        f'<script id="data" type="application/json">{data}</script>'
    )


async def _answers(rule_seed: int, work: Errands) -> str:
    """`answers_json`, from the runner unless it is kept. All else here takes milliseconds."""
    if rule_seed not in _kept_answers:
        answers = await work.run(answers_json, check_rule_seed(rule_seed))
        _kept_answers[rule_seed] = answers
        if len(_kept_answers) > _MOST_KEPT:
            del _kept_answers[next(iter(_kept_answers))]  # the oldest
        return answers
    return _kept_answers[rule_seed]


def _json(data: object) -> str:
    """JSON that is safe inside a script element."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _filled(template: str, /, **values: object) -> str:
    return Template(_read(STATIC / "bomb" / f"{template}.html")).substitute(values)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
