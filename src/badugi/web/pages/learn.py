"""The manual, as pages of the site."""

import re
from functools import cache
from pathlib import Path

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse, RedirectResponse
from markdown_it import MarkdownIt

import badugi
from badugi.web.shell import page

_PACKAGE = Path(badugi.__file__).parent
# A wheel carries the docs inside the package. In a checkout they lie beside src/.
_DOCS = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parents[1] / "docs"
_FOR_PLAYERS = {
    "guide": "Beginner's guide",
    "rules": "Rules",
    "advice": "Solver's advice",
    "hosting": "Hosting",
}
router = APIRouter()


@router.get("/learn")
def start() -> Response:
    return RedirectResponse("/learn/guide")


@router.get("/learn/{name}")
def learn(name: str) -> Response:
    files = {path.name.removesuffix(".md"): path for path in _DOCS.glob("*.*")}
    if name not in files:
        raise HTTPException(404, "the manual has no such page")
    if files[name].suffix != ".md":
        return FileResponse(files[name])
    text = files[name].read_text(encoding="utf-8")
    tabs = "".join(
        f'<a href="/learn/{key}"{" aria-current=page" if key == name else ""}>{label}</a>'
        for key, label in _FOR_PLAYERS.items()
    )
    body = f'<nav class="segments" aria-label="Manual">{tabs}</nav><article>{_html(text)}</article>'
    return page("learn/learn", text.partition("\n")[0].lstrip("# "), body=body)


@cache  # the pages are a fixed few
def _html(markdown: str) -> str:
    html: str = MarkdownIt("js-default").render(markdown)
    html = re.sub(r'(href="[\w-]+)\.md', r"\1", html)
    html = re.sub(r'href="http://localhost:\d+/', 'href="/', html)  # the site, wherever it runs
    html = re.sub(r'<a href="\.\./.*?">(.*?)</a>', r"\1", html)  # the site serves only the manual
    html = re.sub(r' style="text-align:(\w+)"', r' class="\1"', html)  # the policy allows no style
    html = re.sub(r"<(h[23])>(.*?)</", lambda m: f'<{m[1]} id="{_anchor(m[2])}">{m[2]}</', html)
    html = html.replace("<pre>", '<pre tabindex="0">')
    html = html.replace("<table>", '<div class="wide" tabindex="0"><table>')
    return html.replace("</table>", "</table></div>")


def _anchor(heading: str) -> str:
    return re.sub(r"<.*?>|[^\w -]", "", heading.lower()).replace(" ", "-")
