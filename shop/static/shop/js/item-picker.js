// Suggestions under any input[data-suggestions]. A <datalist> would filter them again, each browser in its own way.
import { element } from "./dom.js";
import { faceElement } from "./faces.js";
import { fetchSuggestions } from "./suggestions.js";

const PAUSE_MS = 80;
const list = element("div", { id: "suggestions", className: "suggestions", popover: "manual", role: "listbox" });
document.getElementById("content").append(list);
// The input that the list is for, or is being fetched for.
/** @type {HTMLInputElement | null} */
let input = null;
let timer = 0;

/** @param {HTMLElement} target @returns {target is HTMLInputElement} */
const isPicker = (target) => target.matches?.("input[data-suggestions]");
const hasFocus = (/** @type {HTMLElement} */ target) => target === document.activeElement;
const options = () => [...list.querySelectorAll("[role=option]")];
const chosen = () => list.querySelector("[aria-selected=true]");

function close() {
  clearTimeout(timer);
  input?.setAttribute("aria-expanded", "false");
  input?.removeAttribute("aria-activedescendant");
  input = null;
  list.replaceChildren();
  list.togglePopover(false);
}

/** @param {HTMLInputElement} target */
function ask(target) {
  if (target !== input) close();
  input = target;
  choose(null);
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const typed = target.value;
    const answer = await fetchSuggestions(target.dataset.suggestions, typed);
    if (target === input && typed === target.value) show(answer);
  }, PAUSE_MS);
}

/** @param {Suggestions} suggestions */
function show({ options: offered, note, images }) {
  if (!offered.length) return close();
  const rows = offered.map(({ key, name, text, face }, index) => {
    const row = element("div", { id: `suggestion-${index}`, role: "option" }, name, element("code", {}, key));
    if (face) row.prepend(faceElement(face, images));
    row.dataset.text = text;
    return row;
  });
  list.replaceChildren(...rows, ...(note ? [element("p", { ariaHidden: "true" }, note)] : []));
  list.ariaLabel = input.ariaLabel ?? input.labels[0]?.textContent;
  list.togglePopover(true);
  list.scrollTop = 0;
  input.setAttribute("aria-controls", list.id);
  input.setAttribute("aria-expanded", "true");
  place();
}

function place() {
  if (!input) return;
  const box = input.getBoundingClientRect();
  const above = box.bottom + list.offsetHeight > innerHeight && box.top > list.offsetHeight;
  list.style.minWidth = `${box.width}px`;
  list.style.left = `${Math.min(box.left, innerWidth - list.offsetWidth)}px`;
  list.style.top = `${above ? box.top - list.offsetHeight - 2 : box.bottom + 2}px`;
}

/** @param {HTMLElement | null} option */
function choose(option) {
  chosen()?.removeAttribute("aria-selected");
  input.removeAttribute("aria-activedescendant");
  if (!option) return;
  option.setAttribute("aria-selected", "true");
  option.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-activedescendant", option.id);
}

/** @param {HTMLElement} option */
function take(option) {
  const target = input;
  // Leaving the box ends a Korean syllable that is still open, which would be typed again after the id.
  target.blur();
  target.value = option.dataset.text;
  target.focus();
  target.dispatchEvent(new Event("input", { bubbles: true }));
  close();
}

// What early-input.js plays may be for a box that has been left since.
document.addEventListener("input", ({ target }) => isPicker(target) && hasFocus(target) && ask(target));
document.addEventListener("click", ({ target }) => isPicker(target) && ask(target));
document.addEventListener("focusout", ({ target }) => target === input && close());
document.addEventListener("htmx:afterSwap", () => input && !input.isConnected && close());
document.addEventListener("scroll", place, true);
addEventListener("resize", place);
// The box keeps the focus.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => {
  const option = target.closest("[role=option]");
  if (option) take(option);
});

document.addEventListener("keydown", (event) => {
  // Safari ends Korean input with a key of code 229.
  if (!isPicker(event.target) || event.isComposing || event.keyCode === 229) return;
  const all = options();
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    const index = all.indexOf(chosen());
    if (!all.length) ask(event.target);
    else choose(event.key === "ArrowDown" ? all[(index + 1) % all.length] : all.at(Math.max(index, 0) - 1));
  } else if (event.key === "Enter" && chosen()) {
    event.preventDefault();
    take(chosen());
  } else if (event.key === "Tab" && chosen()) take(chosen());
  else if (event.key === "Enter" || event.key === "Escape") close();
});
