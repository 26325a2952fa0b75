import sys

import httpx2
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web import steady
from tests.web.browsing import PATIENCE_MS, launch, open_page
from tests.web.push_service import PushService
from tests.web.serving import Server

Server.command = [sys.executable, steady.__file__]
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.kill()
    assert "Traceback" not in server.logged()


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops and starts it."""
    server = Server(tmp_path)
    yield server
    server.kill()


@pytest.fixture
def http(server):
    with httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens an address in a new browser, whose console must stay clean."""
    pages = []

    def visit(url, secret=None, **device):
        pages.append(open_page(browser, url, secret, **{"reduced_motion": "reduce"} | device))
        return pages[-1]

    yield visit
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture
def push_service(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    service = PushService()
    yield service
    service.close()
