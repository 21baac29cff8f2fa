import pytest

from tests.servers import Server


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.browser.phone import find_chromium, launch

    if not find_chromium():
        pytest.skip("Browser tests: install Chromium, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('browser') / 'spades.db'}") as server:
        yield server


@pytest.fixture
def new_phone(browser, server):
    from tests.browser.phone import Phone

    phones = []

    def make(on=server, **options):
        phones.append(Phone(browser, on.port, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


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
