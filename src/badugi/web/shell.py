"""The frame round every page: its head, and the site's menu."""

import json
from contextvars import ContextVar
from html import escape
from pathlib import Path
from string import Template

from fastapi.responses import HTMLResponse

from badugi.web.vocabulary import VOCABULARY

STATIC = Path(__file__).parent / "static"
_MENU = {
    "room": ("Play", "/"),
    "review": ("Review", "/review"),
    "train": ("Train", "/train"),
    "odds": ("Odds", "/odds"),
    "board": ("Board", "/board"),
    "bomb": ("Bomb", "/bomb"),
    "learn": ("Learn", "/learn/guide"),
}
_SECTIONS = {"tournament": "room", "club": "room", "season": "room", "lobby": "room"}
"""The menu's entry for each part that has none of its own."""
signed_in_as = ContextVar("signed_in_as", default="")
"""The name of the profile that asks for the page. `Visitors` sets it for each request."""


def page(name: str, title: str, *, body: str | None = None, status: int = 200) -> HTMLResponse:
    """The page `static/<name>.html`, or the trusted HTML in `body`, inside the frame.

    A name is `<part>/<page>`. The page gets `<part>/<part>.css`, and its own `.css` and `.js`,
    whichever of them exist.
    """
    part = name.partition("/")[0]
    sheets = dict.fromkeys([f"{part}/{part}.css", f"{name}.css"])
    head = [f'<link rel="stylesheet" href="/static/{s}">' for s in sheets if (STATIC / s).exists()]
    if (STATIC / f"{name}.js").exists():
        head.append(f'<script type="module" src="/static/{name}.js"></script>')
    section = _SECTIONS.get(part, part)
    menu = [
        f'<a href="{href}"{" aria-current=page" if key == section else ""}>{label}</a>'
        for key, (label, href) in _MENU.items()
    ]
    html = Template(_read("shell.html")).substitute(
        title=escape(title),
        vocabulary=json.dumps(VOCABULARY),
        head="\n".join(head),
        menu="\n".join(menu),
        profile=escape(signed_in_as.get()),
        at_profile=" aria-current=page" if part == "profile" else "",
        page=name.replace("/", "-"),
        body=_read(f"{name}.html") if body is None else body,
    )
    return HTMLResponse(html, status)


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
