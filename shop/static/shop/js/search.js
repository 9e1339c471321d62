// Ctrl+K.
import { shortcutLetter } from "./dom.js";

const dialog = document.getElementById("search-dialog");
const input = document.getElementById("search-input");
const results = document.getElementById("search-results");
// The text that the results are for.
/** @type {string | null} */
let listed = null;
let goWhenFresh = false;

function open() {
  if (document.querySelector("dialog[open]")) return;
  listed = null;
  dialog.showModal();
  input.select();
  input.dispatchEvent(new Event("opened"));
}

/** @param {number} offset */
function choose(offset) {
  const links = [...results.querySelectorAll("a")];
  const index = links.findIndex((link) => link.classList.contains("chosen"));
  const next = links.at((index + offset) % links.length);
  links[index]?.classList.remove("chosen");
  next?.classList.add("chosen");
  next?.scrollIntoView({ block: "nearest" });
}

const go = () => results.querySelector(".chosen")?.click();

document.querySelector("[data-open-search]").addEventListener("click", open);
document.addEventListener("keydown", (event) => {
  if (shortcutLetter(event) !== "k") return;
  event.preventDefault();
  open();
});
dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("a")) && dialog.close());
input.addEventListener("input", () => (goWhenFresh = false));
// An input method types its last syllable again just before an arrow. The same results anew would undo the arrow.
results.addEventListener(
  "htmx:beforeSwap",
  ({ detail }) => (detail.shouldSwap &&= detail.requestConfig.parameters.q !== listed),
);
results.addEventListener("htmx:afterSwap", ({ detail }) => {
  choose(1);
  listed = detail.requestConfig.parameters.q;
  if (listed !== input.value) return;
  if (goWhenFresh) go();
  goWhenFresh = false;
});
input.addEventListener("keydown", (event) => {
  if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
  event.preventDefault();
  if (event.key !== "Enter") choose(event.key === "ArrowDown" ? 1 : -1);
  else if (listed === input.value) go();
  else goWhenFresh = true;
});
