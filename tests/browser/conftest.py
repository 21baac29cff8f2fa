from contextlib import contextmanager

import pytest

from tests.servers import Server

PATIENCE_MS = 20_000  # On a busy machine, a page can take seconds to open.


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.browser.phone import expect, find_chromium, launch

    if not find_chromium():
        pytest.skip("Browser tests: install Chromium, or set CHROMIUM to its path")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('browser') / 'spades.db'}") as server:
        yield server


@contextmanager
def phones_on(browser, server):
    """A maker of phones, none of which may meet a fault in a script."""
    from tests.browser.phone import Phone

    phones = []

    def make(on=server, **options):
        phones.append(Phone(browser, on.port, **options))
        phones[-1].context.set_default_timeout(PATIENCE_MS)
        return phones[-1]

    try:
        yield make
    finally:
        for phone in phones:
            phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def new_phone(browser, server):
    with phones_on(browser, server) as make:
        yield make


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def second(phone, new_phone):
    """Another phone on the first one's new game, with only its score link."""
    return new_phone().open(phone.start().page.url).asks("Ana bids")


@pytest.fixture
def own_server(browser, sqlite_url):
    """For a test that stops it."""
    with Server(sqlite_url) as server:
        yield server
