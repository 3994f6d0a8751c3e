"""A kiosk whose loop is the test's own thread, with a real tab for each seat."""

from tests.browser.table import PHONE, TV, Tab
from tests.kit import LOOPBACK, with_example
from tests.web import HEARTBEAT, Served

KEEP_ALL_THAT_IS_SENT = """{
    const fetchAsUsual = fetch;
    window.received = "";
    window.fetch = async (...request) => {
        const response = await fetchAsUsual(...request);
        const keep = new WritableStream({write: text => void (window.received += text)});
        response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(keep).catch(() => {});
        return response;
    };
}"""


class Browsed(Served):
    """Each seat that joins has a tab too, and play waits until every tab has its page."""

    def __init__(self, path, browser, address=LOOPBACK, game="samsara"):
        super().__init__(with_example(game, path), address)
        self.browser, self.tabs, self._delivered = browser, {}, {}

    def join(self, *seats):
        super().join(*seats)
        for seat in seats:
            path = "table" if seat is None else f"#{self.tokens[seat]}"
            self.tabs[seat] = self.open(path, TV if seat is None else PHONE)
        return self.settle()

    def open(self, path, size=PHONE):
        return Tab(self.browser, f"{self.phones.url}/{path}", size, script=KEEP_ALL_THAT_IS_SENT)

    def received(self, seat):
        return self.tabs[seat].page.evaluate("received").replace(HEARTBEAT, "")

    def settle(self):
        super().settle()
        for seat in self.tabs:
            self.until(lambda seat=seat: self._has_its_page(seat))
        return self

    def _has_its_page(self, seat):
        page = self._page(seat).decode()
        if self._delivered.get(seat) != page:
            latest = "received.slice(received.lastIndexOf('data: {'))"
            if self.tabs[seat].page.evaluate(latest).startswith(page):
                self._delivered[seat] = page
        return self._delivered.get(seat) == page

    def shows(self, seat, text):
        self.until(lambda: text in self.tabs[seat].page.locator("body").inner_text())

    def sends(self, seat, name):
        """The tap reaches the server, where it waits until the kiosk's loop next turns."""
        page = self.tabs[seat].page
        with page.expect_request("**/tap"):
            page.get_by_role("button", name=name).first.click()

    def taps(self, seat, name):
        edition = self.sent(seat, "edition")
        self.sends(seat, name)
        self.until(lambda: self.sent(seat, "edition") != edition)

    def close(self):
        for tab in self.tabs.values():
            tab.page.context.close()
        super().close()
