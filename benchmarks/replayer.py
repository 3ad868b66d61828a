"""The cost of a deal against its length, and of an export's batches: python -m benchmarks.replayer

Each ratio is the cost for a deal four times as long: about 4 if it is linear, and 16 if quadratic.
"""

import shutil
import tempfile
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

import badugi as bg
from badugi.coach.reviewing import turns
from badugi.game.replaying import replay
from badugi.history import Record, to_phh, to_stars
from badugi.room.scene import log_lines
from badugi.store import deals
from badugi.store.database import Store, apply
from badugi.web.review.listing import listed_deal
from badugi.web.review.replay import replayer
from badugi.web.visitors import COOKIE, visitor_of
from tests.web.serving import running

RAISES = (1725, 6900)
DEALS = 100_000
SECRET = "b" * 43
JOBS = {
    "the replayer": replayer,
    "the list's line": listed_deal,
    "the coach's turns": lambda record: list(turns(record)),
    "the table's log": lambda record: log_lines(replay(record.events).view(0), record.names),
    "the PHH export": to_phh,
    "the PokerStars export": to_stars,
}
STEP_THROUGH = """(steps) => {
  for (let step = 0; step < steps; step++) document.getElementById("later").click();
}"""


def raising_war(raises):
    """No limit, with the least raise each time. A third player is all-in, for side pots."""
    deal = bg.Deal(bg.Rules(limit="none"), [10**6, 3, 10**6], seed=1)
    for _ in range(raises):
        deal.apply(bg.Raise(deal.options.raise_to[0]) if deal.options.raise_to else bg.Call())
    deal.apply(bg.Fold())
    while not deal.over:
        deal.apply(bg.Draw())
    return Record(deal.events, ["Ann", "Bob", "Cy"], seat=0)


def cpu_seconds(job, *arguments):
    times = []
    for _ in range(3):
        start = time.process_time()
        job(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def megabytes(job, *arguments):
    tracemalloc.start()
    job(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def compared(short, long, unit):
    return f"{short:.3g} {unit} and {long:.3g} {unit}, ratio {long / short:.1f}"


def on_the_server(records):
    for name, job in JOBS.items():
        times = compared(*(1000 * cpu_seconds(job, record) for record in records), "ms")
        memory = compared(*(megabytes(job, record) for record in records), "MB")
        print(f"{name}: {times}; {memory}")


def in_the_page(records, folder):
    """By Chromium's own count of its main thread's time. A step should cost the same in both."""
    from playwright.sync_api import sync_playwright

    def measure(browser, record):
        page = browser.new_page()
        page.context.add_cookies([{"name": COOKIE, "value": SECRET, "url": server.url}])
        page.route("**/api/coach/**", lambda route: route.abort())
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def metric(name):
            found = session.send("Performance.getMetrics")["metrics"]
            return next(it["value"] for it in found if it["name"] == name)

        page.goto(f"{server.url}/review/deal/{record.key}")
        page.wait_for_selector("#moves [aria-current]", state="attached", timeout=0)
        opening = metric("TaskDuration")
        session.send("HeapProfiler.collectGarbage")
        heap, before = metric("JSHeapUsedSize"), metric("TaskDuration")
        page.evaluate(STEP_THROUGH, 50)
        return 1000 * opening, heap / 2**20, 1000 * (metric("TaskDuration") - before) / 50

    with running(folder) as server, sync_playwright() as playwright:
        deals.add(server.room.store, visitor_of(SECRET), records, "import")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        opening, heap, step = zip(*(measure(browser, it) for it in records), strict=True)
    print(f"the page: opening {compared(*opening, 'ms')}; {compared(*heap, 'MB')}")
    print(f"the page: one step {compared(*step, 'ms')}")


def export_batches(folder):
    """The deals have no time, so they all tie in the order."""
    record, oldest = raising_war(3), deals.Filter(order="oldest")
    copies = (deals.insertion("ann", replace(record, id=str(n)), "import") for n in range(DEALS))
    with Store(folder) as store:
        store.write([lambda connection: apply(copies, connection)]).result()

        def batch(start):
            return deals.load(store, "ann", deals.places(store, "ann", oldest, deals.BATCH, start))

        places = deals.places(store, "ann", oldest, DEALS)
        ends = (1000 * cpu_seconds(batch, places[at]) for at in (0, -deals.BATCH - 1))
        print(f"the first and the last batch of {DEALS:,} deals: {compared(*ends, 'ms')}")


if __name__ == "__main__":
    wars = [raising_war(raises) for raises in RAISES]
    print(f"Deals of {RAISES[0]:,} and {RAISES[1]:,} raises")
    on_the_server(wars)
    with tempfile.TemporaryDirectory() as scratch:
        if shutil.which("chromium"):
            in_the_page(wars, Path(scratch, "page"))
        export_batches(Path(scratch, "export"))
