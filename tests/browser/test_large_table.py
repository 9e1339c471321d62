import json

from playwright.sync_api import expect

from bench.harness import made_up_items
from tests.browser.grid import Grid
from tests.building import add, save

SCROLL_AND_SEE_ROWS = """async (scroller, pixels) => {
  scroller.scrollTop += pixels;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const { left, top } = scroller.getBoundingClientRect();
  const rowAt = (y) => document.elementFromPoint(left + 9, top + y).closest(".tabulator-row");
  return Boolean(rowAt(2) && rowAt(scroller.clientHeight - 2));
}"""


def test_a_large_table_draws_only_the_rows_in_view_and_restyles_only_the_new_ones(browser, page, draft):
    save(draft, *(add("items", **values) for values in made_up_items(2000)))
    grid = Grid(page, draft, "items", "bench.item001000", "weight")
    expect(page.locator("#cell-details")).to_contain_text("bench.item001000")
    cells = page.locator(".tabulator-cell").count()
    assert page.locator(".tabulator-row").count() < 100

    browser.start_tracing(page=page, categories=["devtools.timeline"])
    for pixels in [-50] * 10 + [90] * 25:
        assert page.locator(".tabulator-tableholder").evaluate(SCROLL_AND_SEE_ROWS, pixels)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    # One careless CSS selector, such as `a + *`, makes every step restyle the whole grid.
    assert max(event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree") < cells

    grid.press("Control+ArrowDown")
    grid.type("77")
    grid.wait_until()
    assert grid.row("wand.quill").weight == 77
