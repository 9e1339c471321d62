"""Runs axe-core on what a page shows now, light and dark."""

from pathlib import Path

from playwright.sync_api import expect

AXE = (Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
# More rows of the same kind only cost time.
REPEATS = [".tabulator-row:nth-child(n + 5)", "tbody > tr:nth-child(n + 13)", ".unconfirmed-row:nth-child(n + 6)"]
# With `preload`, axe copies imported style sheets inline, which the content security policy refuses.
SERIOUS_VIOLATIONS = """async (exclude) => {
  const run = async (theme, options) => {
    Object.assign(document.documentElement.dataset, { bsTheme: theme, theme });
    document.documentElement.classList.toggle("dark-mode", theme === "dark");
    for (const animation of document.getAnimations()) animation.cancel();
    const { violations } = await axe.run({ exclude }, { preload: false, resultTypes: ["violations"], ...options });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes: [node] }) => `${theme} ${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ""}`);
  };
  return [...(await run("dark", { runOnly: ["color-contrast", "link-in-text-block"] })), ...(await run("light"))];
}"""


def violations(page, *, with_side_bar=False):
    # An outdated answer is dimmed from the first key, before its request goes out.
    busy = page.locator(".htmx-request, .outdated, .awaited:visible, [aria-busy=true], #progress-sign:not([hidden])")
    expect(busy, f"{page.url} is still working").to_have_count(0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    found = page.evaluate(SERIOUS_VIOLATIONS, REPEATS if with_side_bar else [*REPEATS, ".side-bar", "#nav-sidebar"])
    return [f"{page.url} {violation}" for violation in found]
