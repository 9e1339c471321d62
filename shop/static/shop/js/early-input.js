// A page is drawn before its scripts have run. What is typed, chosen or pressed by then is held back until they have.
{
  // These two boxes are listened to from the start, in grid/early-keys.js and side-bar.js.
  const CONTROLS = ":is(input, select, textarea):not(#cell-input, #side-filter-input)";
  const PRESSABLE = "button, input[type=submit], summary, a[href]";
  const holding = new AbortController();
  const options = { capture: true, signal: holding.signal };
  /** @type {{ type: string, target: HTMLElement }[]} */
  const held = [];

  /** @param {Event} event @param {string} selector */
  function hold(event, selector) {
    const { type } = event;
    const target = event.target instanceof Element && event.target.closest(selector);
    if (!target) return;
    // A link needs no script. It waits only so as not to leave the page before what is held.
    const opensElsewhere = event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey);
    if (target.matches("a") && (!held.length || opensElsewhere)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // Whoever presses again, since nothing happened, means it once.
    if (!held.some((each) => each.type === type && each.target === target)) held.push({ type, target });
  }

  function play() {
    holding.abort();
    for (const { type, target } of held.splice(0)) {
      if (type === "click") target.click();
      else if (target instanceof HTMLFormElement) target.requestSubmit();
      else target.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }

  document.addEventListener("input", (event) => hold(event, CONTROLS), options);
  document.addEventListener("change", (event) => hold(event, CONTROLS), options);
  document.addEventListener("click", (event) => hold(event, PRESSABLE), options);
  document.addEventListener("submit", (event) => hold(event, "form"), options);
  document.addEventListener("readystatechange", () => {
    // Added this late, it comes after htmx and the others who wait for the same event.
    if (document.readyState === "interactive") addEventListener("DOMContentLoaded", play);
    // A page whose loading was stopped never gets that event.
    else play();
  });
}
