"""The Keep Talking module: its solver, its game and its manual, served or as files to keep."""

import json
import re
from base64 import b64encode
from functools import lru_cache
from pathlib import Path
from string import Template
from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from badugi.bomb import reports
from badugi.bomb.manual import CREDIT
from badugi.bomb.module import TO_DISARM, Module
from badugi.bomb.solving import Side
from badugi.bomb.tables import MAX_RULE_SEED, USUAL_RULE_SEED, check_rule_seed
from badugi.web.shell import STATIC, page

router = APIRouter()

_TABS = {
    "solver": ("Solve", "/bomb"),
    "play": ("Play", "/bomb/play"),
    "manual": ("Manual", "/bomb/manual"),
}
_IMPORT = re.compile(r'(?<=from ")\.[./\w]+\.js(?=";)')
_MOST_CHOICES = 1000


class Game(BaseModel):
    """A game so far. The server keeps nothing: it plays the choices again from the seed."""

    rule_seed: int
    seed: int
    strike_limit: int | None = None
    choices: Annotated[list[Side], Field(max_length=_MOST_CHOICES)] = []
    timed_out: bool = False


@router.get("/bomb")
def solver_page(rule_seed: int = USUAL_RULE_SEED) -> HTMLResponse:
    return _page("solver", f"Bomb solver, rule seed {rule_seed}", rule_seed, _answers(rule_seed))


@router.get("/bomb/play")
def play_page(rule_seed: int = USUAL_RULE_SEED) -> HTMLResponse:
    return _page("play", "Defuse the module", check_rule_seed(rule_seed), "null")


@router.get("/bomb/manual")
def manual_page(rule_seed: int = USUAL_RULE_SEED) -> HTMLResponse:
    data = _json(reports.manual_report(rule_seed))
    return _page("manual", f"Bomb manual, rule seed {rule_seed}", rule_seed, data)


@router.get("/bomb/offline")
def solver_download(rule_seed: int = USUAL_RULE_SEED) -> HTMLResponse:
    save = f'attachment; filename="{solver_file_name(rule_seed)}"'
    return HTMLResponse(solver_file(rule_seed), headers={"Content-Disposition": save})


@router.get("/api/bomb/table")
def table(rule_seed: int = USUAL_RULE_SEED) -> reports.Report:
    return reports.table_report(rule_seed)


@router.post("/api/bomb/play")
def play(game: Game) -> reports.Report:
    """What the defuser may see. Hidden cards come only in `last`, once a round is settled."""
    module = Module(rule_seed=game.rule_seed, seed=game.seed, strike_limit=game.strike_limit)
    rounds = [(side, *module.choose(side)) for side in game.choices]
    last = None
    if game.timed_out and module.state == "armed":
        last = reports.solution_report(module.time_out()) | {"choice": None, "correct": False}
    elif rounds:
        side, correct, solution = rounds[-1]
        last = reports.solution_report(solution) | {"choice": side, "correct": correct}
    return {
        "state": module.state,
        "correct": module.correct,
        "to_disarm": TO_DISARM,
        "strikes": module.strikes,
        "shown": [[str(card) for card in pair] for pair in module.shown],
        "last": last,
    }


def solver_file_name(rule_seed: int) -> str:
    return f"badugi-solver-{rule_seed}.html"


def solver_file(rule_seed: int) -> str:
    return _file("solver", "Badugi solver", rule_seed, _answers(rule_seed))


def manual_file(rule_seed: int) -> str:
    return _file("manual", "Badugi manual", rule_seed, _json(reports.manual_report(rule_seed)))


def _page(name: str, title: str, rule_seed: int, data: str) -> HTMLResponse:
    tabs = "".join(
        f'<a href="{path}?rule_seed={rule_seed}"{" aria-current=page" * (key == name)}>{label}</a>'
        for key, (label, path) in _TABS.items()
    )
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


@lru_cache(maxsize=8)
def _answers(rule_seed: int) -> str:
    return _json(reports.answers_report(rule_seed))


def _json(report: reports.Report) -> str:
    return json.dumps(report, separators=(",", ":")).replace("<", "\\u003c")


def _filled(template: str, /, **values: object) -> str:
    return Template(_read(STATIC / "bomb" / f"{template}.html")).substitute(values)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
