import shutil

import pytest
from fastapi.testclient import TestClient

from badugi.room.room import Room
from badugi.room.timing import Clock
from badugi.store.database import Store
from badugi.web.app import create_app
from badugi.web.network import Network
from tests.web.browser import DESKTOP, HOME_NETWORK_NAME, PHONE, WIDEST_FONT
from tests.web.serving import running, shared_runner


@pytest.fixture
def client(tmp_path):
    """The site's routes, with no browser."""
    with Store(tmp_path / "site") as store:
        app = create_app(Room(store, Clock()), Network(), shared_runner())
        with TestClient(app, base_url="http://localhost") as client:
            yield client


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture(scope="module")
def site(server):
    """The address of a running site."""
    return server.url


@pytest.fixture(scope="module")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("the browser tests need Chromium on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)  # a page may wait for a kernel to compile, on a busy machine
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path,
            args=[f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1", "--no-proxy-server"],
        )
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium, site):
    """Opens a page for a new visitor. A script error or a breach of the policy fails the test."""
    contexts, faults = [], []

    def open_page(viewport=DESKTOP, **options):
        options = {"base_url": site, "reduced_motion": "reduce", **options}
        contexts.append(chromium.new_context(viewport=viewport, **options))
        contexts[-1].add_init_script(WIDEST_FONT)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(PHONE, has_touch=True, is_mobile=True)
