"""What the browser tests share."""

import os
from pathlib import Path

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 375, "height": 667}
HOME_NETWORK_NAME = "cardroom.test"  # not loopback to the page, so it is no secure context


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
