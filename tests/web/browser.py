"""What the browser tests share."""

import os
import time
from pathlib import Path

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 375, "height": 667}
HOME_NETWORK_NAME = "cardroom.test"  # not loopback to the page, so it is no secure context

# Run in every page. DejaVu Sans is the widest common font, so what fits in it fits in the others.
WIDEST_FONT = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`:root {
    --font: "DejaVu Sans", sans-serif !important;
    --code-font: "DejaVu Sans Mono", monospace !important;
  }`);
  document.adoptedStyleSheets = [sheet];
}"""
_LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")


def layout_faults(page):
    """A line for each thing that scrolls sideways, and for each figure that is cut off."""
    return page.evaluate(_LAYOUT_FAULTS, page.viewport_size["width"])


def press(page, name):
    """The last such button, so that a dialog's comes before the page's."""
    page.get_by_role("button", name=name).last.click()


def double_tap(page, target, between):
    """Tap one place twice as a finger does, with the page changing as `between()` waits for.

    The second tap is dated 150 ms after the first, however slow the machine is.
    """
    target.scroll_into_view_if_needed()
    box, start = target.bounding_box(), time.time()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session = page.context.new_cdp_session(page)
    for timestamp, then in ((start, between), (start + 0.15, lambda: None)):
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": timestamp}
            session.send("Input.dispatchTouchEvent", touch)
        then()
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")


def check_page(page, name):
    """Nothing scrolls sideways, and axe finds no serious fault.

    With SCREENSHOTS set to a folder, the page's picture is saved there too.
    """
    from axe_playwright_python.sync_playwright import Axe

    width = page.viewport_size["width"]
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    faults = [
        (fault["id"], [(node["target"], node["failureSummary"]) for node in fault["nodes"]])
        for fault in Axe().run(page).response["violations"]
        if fault["impact"] in ("serious", "critical")
    ]
    assert not faults
