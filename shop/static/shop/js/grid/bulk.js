// The bulk change dialog. The server works out the preview; applying saves exactly the cells that it showed.
import { withinLimit } from "./commands.js";
import { saveCells } from "./saving.js";
import { selected } from "./selection.js";
import { columnNamed } from "./sheet.js";

const dialog = document.getElementById("bulk-dialog");
const form = document.getElementById("bulk-form");
const preview = document.getElementById("bulk-preview");
const apply = document.getElementById("bulk-apply");
const reason = document.getElementById("bulk-reason");
/** @type {Record<string, string>} */
let previewed = {};

export function openBulk() {
  const { uids, columns } = selected();
  if (!withinLimit(uids.length * columns.length)) return;
  form.elements.selection.value = JSON.stringify({ rows: uids, columns: columns.map(({ name }) => name) });
  document.getElementById("bulk-selection").textContent =
    `${columns.map(({ label }) => label).join(", ")} × ${uids.length}`;
  reason.value = document.getElementById("grid-reason").value;
  preview.replaceChildren();
  asked();
  dialog.showModal();
  form.elements.amount.select();
  form.dispatchEvent(new Event("opened"));
}

/** Typing can leave the form as it was previewed: an input method types its last syllable again just before Enter. */
function offerApply() {
  const isForWhatIsTyped = [...new FormData(form)].every(([name, value]) => previewed[name] === value);
  apply.disabled = !isForWhatIsTyped || !document.getElementById("bulk-cells");
}

function asked() {
  offerApply();
  for (const field of form.querySelectorAll("[data-operations]")) {
    field.hidden = !field.dataset.operations.split(" ").includes(form.elements.operation.value);
  }
}

form.addEventListener("input", asked);
// The preview is worked out from saved values, which a colleague or the designer's own last entry has just changed.
document.body.addEventListener("draft-changed", () => {
  if (!dialog.open) return;
  apply.disabled = true;
  form.dispatchEvent(new Event("opened"));
});
preview.addEventListener("htmx:afterSwap", ({ detail }) => {
  previewed = detail.requestConfig.parameters;
  offerApply();
});
dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  apply.click();
});
apply.addEventListener("click", () => {
  /** @type {[uid: string, name: string, text: string, value: Value][]} */
  const cells = JSON.parse(document.getElementById("bulk-cells").textContent);
  const entries = cells.map(([uid, name, text, value]) => ({ uid, column: columnNamed(name), text, base: { value } }));
  saveCells(entries, reason.value);
  apply.disabled = true;
  dialog.close();
});
