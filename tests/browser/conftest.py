"""Pages in the Chromium that is on PATH. They are files, and any request or error fails a test."""

import shutil
import sys

import pytest

import minimax as mm

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# The page's draws come from Lehmer's generator, so that a failure can be repeated.
_SEEDED = "let seed = 2026; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"
_READ = """() => {
  const texts = (nodes) => [...nodes].map((node) => node.textContent);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const tables = all("table[id]").map((t) => [t.id, [...t.rows].map((row) => texts(row.cells))]);
  const lists = all("dl").map((list) => [list.id, texts(list.querySelectorAll("dd"))]);
  const moves = all("#moves button:enabled").map((button) => Number(button.value));
  return { ...Object.fromEntries([...tables, ...lists]), moves };
}"""


class Reader:
    """One tab."""

    def __init__(self, tab, folder):
        self.tab, self._folder = tab, folder

    def open(self, solution, **keywords):
        path = self._folder / "page.html"
        mm.to_html(solution, path, **keywords)
        self.tab.goto(path.as_uri())
        return self.tab

    def read(self):
        """Each table's rows and each list's figures by id, and the `moves` that are offered."""
        return self.tab.evaluate(_READ)

    def press(self, selector):
        self.tab.eval_on_selector(selector, "node => node.click()")


@pytest.fixture(scope="session")
def tab():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium")
    assert path, "These tests need chromium on PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        context = browser.new_context(offline=True)
        context.add_init_script(_SEEDED)
        yield context.new_page()  # one for all tests, since a new one costs more than most games
        browser.close()


@pytest.fixture
def reader(tab, tmp_path):
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message),  # such as a load that was blocked
        "request": lambda request: request.is_navigation_request() or faults.append(request.url),
    }
    tab.set_viewport_size({"width": 900, "height": 700})
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield Reader(tab, tmp_path)
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


@pytest.fixture
def no_picture(monkeypatch):
    """A picture takes longer than the rest of a small page."""
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
