"""Equity beside poker-equity, and the page's wait: python -m benchmarks.equity"""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

import httpx2
import poker_equity

from badugi.odds import equity
from benchmarks.referee import fastest
from tests.web.serving import running

DEALS = 4_000_000
PEER_DEALS = 500_000
FRESH = {"Connection": "close"}


def ours(hands, draws, threads=1, deals=DEALS):
    return partial(equity, hands, draws=draws, samples=deals, seed=0, threads=threads)


def rates():
    print(f"{'Million deals a second':<24}{'peer':>6}{'ours':>7}{'ratio':>7}", end="")
    print(f"{'2 threads':>11}{'ratio':>7}{'3 draws':>9}")
    for hands in (["As2h3d", "4c5d6h"], ["As2h3d", "9s8h7d6c"], ["As2h", "4c5d6h", "Ac7s"]):
        peer = partial(poker_equity.chunk_from_text, "badugi", hands, samples=PEER_DEALS, threads=1)
        theirs, mine = peer()["players"][0], ours(hands, 1)()
        assert abs(theirs["equity"] - mine.equity[0]) < 4 * theirs["std_error"]
        seconds = fastest(peer, ours(hands, 1), ours(hands, 1, 2), ours(hands, 3), rounds=5)
        base, (one, two, three) = (
            PEER_DEALS / seconds[0] / 1e6,
            (DEALS / s / 1e6 for s in seconds[1:]),
        )
        print(f"{' '.join(hands):<24}{base:6.1f}{one:7.1f}{one / base:7.1f}", end="")
        print(f"{two:11.1f}{two / one:7.2f}{three:9.1f}")
    for hands, deals in ((["tri:7", "any"], DEALS // 2), (["any"] * 8, DEALS // 20)):
        (seconds,) = fastest(ours(hands, 3, deals=deals), rounds=3)
        print(f"{len(hands)} ranges, 3 draws, one thread: {deals / seconds / 1e6:.1f}")


def first_use():
    command = [sys.executable, "-m", "badugi", "equity", "tri:7", "any"]
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"NUMBA_CACHE_DIR": folder}
        run = partial(subprocess.run, command, env=env, capture_output=True, check=True)
        cold, warm = fastest(run, run, rounds=1)
    print(f"The whole command: {cold:.1f} s at first use, then {warm:.1f} s")


def page():
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder)) as server,
        httpx2.Client(base_url=server.url, trust_env=False, timeout=60, headers=FRESH) as http,
    ):

        def ask(*hands):
            return http.get("/api/odds/equity", params={"hand": hands}).raise_for_status().json()

        for hands in (("As2h3dKs", "hit:tri:7"), ("tri:7", "20%"), ("any", "any")):
            assert ask(*hands)["margin"] <= 0.001
            (seconds,) = fastest(partial(ask, *hands), rounds=5)
            print(f"The page, {' against '.join(hands)}, to 0.1%: {1000 * seconds:.0f} ms")

        def wait_for_tables():
            time.sleep(0.005)
            return 1000 * fastest(partial(http.get, "/api/tables"), rounds=1)[0]

        idle = [wait_for_tables() for _ in range(200)]
        heavy = [threading.Thread(target=ask, args=["tri:7"] * 8) for _ in range(4)]
        for thread in heavy:
            thread.start()
        busy = []
        while any(thread.is_alive() for thread in heavy):
            busy.append(wait_for_tables())
        for name, waits in (("idle", idle), ("under four heavy queries", busy)):
            print(f"The room, {name}: {statistics.median(waits):.1f} ms, at worst {max(waits):.0f}")


if __name__ == "__main__":
    rates()
    first_use()
    page()
