// Saves a step on the new-game form: the short name follows the name, and choosing a file chooses to start from it.
const { elements } = document.getElementById("new-game");
const [name, slug, start, file] = ["name", "slug", "start", "import_file"].map((field) => elements.namedItem(field));

let slugTyped = slug.value !== "";
slug.addEventListener("input", () => (slugTyped = slug.value !== ""));
name.addEventListener("input", () => {
  if (!slugTyped) slug.value = (name.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, slug.maxLength);
});

file.addEventListener("change", () => file.files.length && (start.value = "file"));
for (const choice of start) choice.addEventListener("change", () => start.value !== "file" && (file.value = ""));

// A large file takes a while, and a second click would find the name taken.
const button = file.form.querySelector("button");
file.form.addEventListener("submit", () => button.classList.add("btn-loading", "disabled"));
window.addEventListener("pageshow", () => button.classList.remove("btn-loading", "disabled"));
