// A row's page follows the draft, and so do the fields that nobody has typed in. One that holds typing keeps the value
// that it was drawn with, so that saving it finds a colleague's edit.
const page = document.getElementById("row-page");
const form = () => document.getElementById("row-form");
/** @returns {Record<string, string>} */
const drawnTexts = (owner = form()) => JSON.parse(owner.elements.drawn.value);
/** @param {string} name */
const fieldOf = (name, owner = form()) => owner.elements[`cell.${name}`];
const typedNames = (owner = form()) =>
  Object.entries(drawnTexts(owner))
    .filter(([name, text]) => fieldOf(name, owner).value !== text.replace(/\r\n?/g, "\n"))
    .map(([name]) => name);
let leaving = false;
/** @type {Form} */
let previous = null;
/** @type {HTMLElement} */
let focused = null;

function markTyped() {
  const typed = typedNames();
  for (const name of Object.keys(drawnTexts()))
    fieldOf(name).closest(".row-field").classList.toggle("typed", typed.includes(name));
}

/** Where the row or a column has gone, the whole of the old form stays, for its values to be copied.
 * @param {string[]} typed */
function carryOver(typed) {
  if (!form()) return page.append(previous);
  if (!typed.every((name) => fieldOf(name))) return form().replaceWith(previous);
  const [before, now] = [drawnTexts(previous), drawnTexts()];
  for (const name of typed) {
    now[name] = before[name];
    fieldOf(name).closest(".row-field").replaceWith(fieldOf(name, previous).closest(".row-field"));
  }
  form().elements.drawn.value = JSON.stringify(now);
}

page.addEventListener(
  "htmx:beforeSwap",
  () => ([previous, focused] = [form(), /** @type {HTMLElement} */ (document.activeElement)]),
);
page.addEventListener("htmx:afterSwap", ({ target }) => {
  const typed = target === page && previous ? typedNames(previous) : [];
  if (typed.length) carryOver(typed);
  if (typed.length && page.contains(focused)) focused.focus({ preventScroll: true });
});
page.addEventListener("input", markTyped);
page.addEventListener("submit", () => (leaving = true));
addEventListener("pageshow", () => (leaving = false));
addEventListener("beforeunload", (event) => !leaving && form() && typedNames().length && event.preventDefault());
markTyped();
