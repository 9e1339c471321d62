// The page of constants. A slider only writes into the box beside it, and the server is asked about the boxes.
import { dialAround } from "./dial.js";

const PAUSE_MS = 60;
const form = document.getElementById("constants-form");
const list = document.getElementById("constant-list");
const adding = document.getElementById("new-constant-form");
/** @type {WeakMap<HTMLInputElement, Dial | null>} By box. */
const dials = new WeakMap();
let [isAboutToAsk, isDragging, isOutdated] = [false, false, false];

const boxes = () => [...list.querySelectorAll("input[data-saved]")];
const isTried = (/** @type {HTMLInputElement} */ box) => box.value.trim() !== box.dataset.saved;
/** @param {Element} part */
function partsAround(part) {
  const line = part.closest(".constant-line");
  return { line, box: line.querySelector("input[data-saved]"), slider: line.querySelector("input[type=range]") };
}

/** Puts the box's value in the middle of its slider.
 * @param {HTMLInputElement} box */
function centre(box) {
  const [{ slider }, dial] = [partsAround(box), dialAround(box.value)];
  dials.set(box, dial);
  Object.assign(slider, { hidden: !dial, min: dial?.least, max: dial?.most, value: 0 });
  mark(box);
}

/** @param {HTMLInputElement} box */
function mark(box) {
  const { line, slider } = partsAround(box);
  line.classList.toggle("tried", isTried(box));
  slider.ariaValueText = box.value;
}

/** @param {HTMLInputElement} control @param {string} value */
function enter(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

list.addEventListener("input", ({ target }) => {
  const { box, slider } = partsAround(target);
  if (target === slider) box.value = dials.get(box).textAt(slider.valueAsNumber);
  (target === slider ? mark : centre)(box);
  // Not put off by the next move, so that the answer follows a drag and does not wait for its end.
  if (isAboutToAsk) return;
  isAboutToAsk = true;
  setTimeout(() => {
    isAboutToAsk = false;
    htmx.trigger(form, "tried");
  }, PAUSE_MS);
});
list.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-reset]")) return;
  const { box } = partsAround(target);
  enter(box, box.dataset.saved);
  box.focus();
});
list.addEventListener("keydown", (event) => {
  if (!event.target.matches(".constant-line input")) return;
  const { box, slider } = partsAround(event.target);
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (event.key === "Enter") document.querySelector("#save-constants:not([inert])")?.click();
  else if (event.key === "Escape") enter(box, box.dataset.saved);
  else if (step && event.target === box && dials.get(box)) enter(slider, String(slider.valueAsNumber + step));
  else return;
  event.preventDefault();
});

// A box that nobody has touched is no what-if, even once a colleague has changed its constant.
document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  if (elt !== form && elt !== list) return;
  for (const box of boxes()) isTried(box) ? formData.set(box.name, box.value) : formData.delete(box.name);
  formData.set("page", form.elements.page.value);
});

/** A new list would take the slider from under the pointer. */
function renewList() {
  isOutdated = isDragging;
  if (!isDragging) htmx.trigger(list, "outdated");
}
list.addEventListener("pointerdown", () => (isDragging = true));
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => {
    isDragging = false;
    if (isOutdated) renewList();
  });
}
document.body.addEventListener("draft-changed", renewList);
list.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asked = detail.requestConfig.formData;
  /** @param {HTMLInputElement} box */
  const hasMoved = (box) => box.value !== (asked.get(box.name) ?? box.dataset.saved);
  if (!isDragging && !boxes().filter(isTried).some(hasMoved)) return;
  detail.shouldSwap = false;
  renewList();
});
document.addEventListener("htmx:afterSwap", ({ target }) => target === list && boxes().forEach(centre));
adding?.addEventListener("htmx:beforeOnLoad", ({ detail }) => detail.xhr.status < 300 && adding.reset());

boxes().forEach(centre);
list.querySelector("[aria-current] input[data-saved]")?.focus();
