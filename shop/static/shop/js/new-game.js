// Saves steps on the new-game form: the short name follows the name, and the name a folder that is chosen.
// Choosing a file also chooses to start from it.
import { forgetFile } from "./import.js";

const form = document.getElementById("import-form");
const { name, slug } = form.elements;
const start = /** @type {RadioNodeList} */ (form.elements.namedItem("start"));

let slugTyped = slug.value !== "";
slug.addEventListener("input", () => (slugTyped = slug.value !== ""));
function followName() {
  const words = name.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  if (!slugTyped) slug.value = words.join("-").slice(0, slug.maxLength);
}
name.addEventListener("input", followName);

form.addEventListener("file-taken", ({ detail }) => {
  start.value = "file";
  if (name.value.trim() || !detail.folder) return;
  // macOS hands Korean names over in parts.
  name.value = detail.folder.normalize("NFC").slice(0, name.maxLength);
  name.select();
  followName();
});
for (const choice of start) choice.addEventListener("change", () => start.value !== "file" && forgetFile());

// The button stands far from the name, which may be off the screen when it is missed.
form.addEventListener("htmx:afterSettle", () => {
  if (form.querySelector("[data-name-refused]")) (name.value.trim() ? slug : name).focus();
});
