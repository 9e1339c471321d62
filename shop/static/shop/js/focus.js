// htmx gives the focus back only to a control with an id. Without it, Tab would start again from the top of the page.
const CONTROLS = "a[href], button, summary, select, textarea, input:not([type=hidden])";
const content = document.getElementById("content");
/** @type {{ control: HTMLElement, index: number } | null} */
let held = null;

const controls = () => [...content.querySelectorAll(CONTROLS)].filter((control) => control.checkVisibility());
/** @param {HTMLElement} control */
const likeness = (control) => [control.tagName, control.getAttribute("name") ?? "", control.className].join();

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const control = /** @type {HTMLElement} */ (document.activeElement);
  held =
    detail.target.contains(control) && control.matches(":focus-visible")
      ? { control, index: controls().indexOf(control) }
      : null;
});

document.addEventListener("htmx:afterSwap", () => {
  if (!held || held.control.isConnected || document.activeElement !== document.body) return;
  const now = controls();
  const heir = now[Math.min(held.index, now.length - 1)];
  if (heir && likeness(heir) === likeness(held.control)) heir.focus();
  if (document.activeElement !== document.body) return;
  // A different control must not get the focus, or a second Enter would press it.
  const panel = heir?.closest(".panel, form") ?? content;
  panel.tabIndex = -1;
  panel.addEventListener("blur", () => panel.removeAttribute("tabindex"), { once: true });
  panel.focus({ preventScroll: true });
});

// When a dialog with a text box closes, Chromium gives the focus back but can leave the caret behind: nothing is typed.
document.addEventListener("focusin", ({ target, relatedTarget }) => {
  const fromDialog = relatedTarget instanceof Element && relatedTarget.closest("dialog");
  if (!fromDialog || target.closest("dialog") || !target.matches("input, textarea")) return;
  target.blur();
  target.focus({ preventScroll: true });
});
