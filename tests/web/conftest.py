import shutil
import socket
import threading
import time

import pytest
import uvicorn
from fastapi.testclient import TestClient

from badugi.web.app import create_app
from tests.web.browser import DESKTOP, HOME_NETWORK_NAME, PHONE


@pytest.fixture
def client():
    """The site's routes, with no browser."""
    with TestClient(create_app(), base_url="http://localhost") as client:
        yield client


@pytest.fixture(scope="session")
def site():
    """The address of a running site."""
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(create_app(), log_level="warning"))
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    while not server.started:
        time.sleep(0.01)
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.should_exit = True
    thread.join(5)


@pytest.fixture(scope="module")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("the browser tests need Chromium on the PATH")
    from playwright.sync_api import sync_playwright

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
