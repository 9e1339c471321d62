// Ctrl+K.
import { shortcutLetter } from "./dom.js";

const dialog = document.getElementById("search-dialog");
const input = document.getElementById("search-input");
const results = document.getElementById("search-results");
let fresh = false;
let goWhenFresh = false;

function open() {
  if (document.querySelector("dialog[open]")) return;
  dialog.showModal();
  input.select();
  input.dispatchEvent(new Event("opened"));
}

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
input.addEventListener("input", () => (fresh = goWhenFresh = false));
results.addEventListener("htmx:afterSwap", ({ detail }) => {
  choose(1);
  fresh = detail.requestConfig.parameters.q === input.value;
  if (fresh && goWhenFresh) go();
  if (fresh) goWhenFresh = false;
});
input.addEventListener("keydown", (event) => {
  if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
  event.preventDefault();
  if (event.key !== "Enter") choose(event.key === "ArrowDown" ? 1 : -1);
  else if (fresh) go();
  else goWhenFresh = true;
});
