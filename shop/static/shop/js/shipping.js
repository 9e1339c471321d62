// The review, merge and release pages.

// What is under review must not change under the reviewer's eyes, so the page only says that it is out of date.
document.body.addEventListener("draft-changed", () =>
  document.getElementById("out-of-date")?.removeAttribute("hidden"),
);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-comment-on]");
  if (!button) return;
  const dialog = document.getElementById("comment-dialog");
  const { elements } = dialog.querySelector("form");
  for (const name of ["table", "uid", "column", "key"]) elements[name].value = button.dataset[name];
  dialog.querySelector("h2").textContent = button.dataset.commentOn;
  dialog.showModal();
});

// Typing a third value for a conflict chooses it, and Enter there previews it instead of merging.
document.addEventListener("input", ({ target }) => {
  if (target.matches(".conflicts [type=text]"))
    target.closest("label").querySelector("input[type=radio]").checked = true;
});
// A preview must not wipe out an answer that was given while it was on its way. That answer brings its own.
const preview = document.getElementById("preview");
let answeredSince = false;
preview?.addEventListener("input", ({ target }) => (answeredSince ||= target.matches("#conflicts *")));
preview?.addEventListener("htmx:beforeRequest", ({ target }) => (answeredSince &&= target !== preview));
preview?.addEventListener(
  "htmx:beforeSwap",
  ({ detail, target }) => (detail.shouldSwap &&= !(answeredSince && target === preview)),
);
// A tick that "Settle the rest" made is no answer of its own, or choosing the other side there would change nothing.
preview?.addEventListener("click", ({ target }) => target.removeAttribute("data-as-the-rest"));
preview?.addEventListener("htmx:configRequest", ({ detail }) => {
  for (const tick of preview.querySelectorAll("input[data-as-the-rest]:checked")) detail.formData.delete(tick.name);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".conflicts input")) return;
  event.preventDefault();
  event.target.dispatchEvent(new Event("change", { bubbles: true }));
});

document.addEventListener(
  "change",
  ({ target }) => target.matches("[data-submit-on-change]") && target.form.requestSubmit(),
);
// On a shut list an arrow key is a change, which would be sent before the wanted line is reached.
document.addEventListener("keydown", (event) => {
  if (
    !event.key.startsWith("Arrow") ||
    event.altKey ||
    !event.target.matches("select[data-submit-on-change]") ||
    !event.target.showPicker
  )
    return;
  event.preventDefault();
  event.target.showPicker();
});
document.addEventListener("submit", (event) => {
  if (event.target.dataset.confirm && !confirm(event.target.dataset.confirm)) event.preventDefault();
});
