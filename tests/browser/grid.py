"""The table page as a designer's hands use it."""

from playwright.sync_api import expect

from tests.building import row_of, stored

# Unlike navigator.clipboard, this hands over HTML as it is.
_COPY = """data => {
  const fill = (event) => {
    for (const [type, text] of Object.entries(data)) event.clipboardData.setData(type, text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", fill, { capture: true, once: true });
  document.execCommand("copy");
}"""


class Grid:
    def __init__(self, page, draft, table, key=None, column=None, **query):
        """Opens the table, with that cell selected."""
        self.page, self.draft, self.table = page, draft, table
        row = None if key is None else self.row(key).uid
        page.goto(draft.url("table", table, row=row, column=column, **query))
        expect(page.locator("#grid-frame")).to_have_attribute("aria-busy", "false")
        self.active = page.locator("#grid [data-state~=active]")

    def row(self, key):
        """As it is stored now."""
        return row_of(stored(self.draft), self.table, key)

    def cell(self, key, label):
        heading = self.page.locator(".tabulator-col").filter(has=self.page.get_by_text(label, exact=True)).first
        field = heading.get_attribute("tabulator-field")
        return self.page.locator(f'[data-uid="{self.row(key).uid}"] > [tabulator-field="{field}"]')

    def marked(self, state):
        return self.page.locator(f"#grid [data-state~={state}]")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text, then="Enter"):
        self.page.keyboard.type(text)
        self.press(then)

    def paste(self, text, html=None):
        data = {"text/plain": text} | ({"text/html": html} if html else {})
        self.page.evaluate(_COPY, data)
        self.press("Control+v")

    def copy(self):
        self.press("Control+c")
        return self.page.evaluate("navigator.clipboard.readText()")

    def command(self, name, menu=None):
        if menu:
            self.page.locator(".toolbar summary", has_text=menu).click()
        self.page.locator(f"[data-command={name}]").click()

    def wait_until(self, state="saved"):
        expect(self.page.locator("#grid-saved")).to_have_attribute("data-state", state)

    def hide(self, label):
        menu = self.page.locator(".toolbar summary", has_text="Columns")
        menu.click()
        self.page.locator("#column-list").get_by_label(label, exact=True).uncheck()
        menu.click()


class HeldRequests:
    """A slow network: inside the block, these requests are sent but do not arrive."""

    def __init__(self, page, pattern):
        self.page, self.pattern, self.routes = page, pattern, []

    def __enter__(self):
        self.page.route(
            self.pattern, lambda route: route.continue_() if self.routes is None else self.routes.append(route)
        )

    def __exit__(self, *_):
        routes, self.routes = self.routes, None
        for route in routes:
            route.continue_()
