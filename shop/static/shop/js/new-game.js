// Saves a step on the new-game form: the short name follows the name, and choosing a file chooses to start from it.
import { forgetFile } from "./import.js";

const form = document.getElementById("import-form");
const { name, slug } = form.elements;
const start = /** @type {RadioNodeList} */ (form.elements.namedItem("start"));

let slugTyped = slug.value !== "";
slug.addEventListener("input", () => (slugTyped = slug.value !== ""));
name.addEventListener("input", () => {
  const words = name.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  if (!slugTyped) slug.value = words.join("-").slice(0, slug.maxLength);
});

form.addEventListener("file-taken", () => (start.value = "file"));
for (const choice of start) choice.addEventListener("change", () => start.value !== "file" && forgetFile());

// The button stands far from the name, which may be off the screen when it is missed.
form.addEventListener("htmx:afterSettle", () => {
  if (form.querySelector("[data-name-refused]")) (name.value.trim() ? slug : name).focus();
});
