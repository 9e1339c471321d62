// The import form. The browser holds the file, and sends it with every correction and with the confirmation.
import { element } from "./dom.js";
import { causeOfFailure, HTMX_FAILURES } from "./failures.js";
import { chosenMembers, droppedMembers, nameOf, packed } from "./folders.js";
import { forgetCorrections, skipRows } from "./new-tables.js";

const form = document.getElementById("import-form");
const preview = document.getElementById("import-preview");
const { import_file: picker, listing } = form.elements;
const folderPicker = document.getElementById("folder-input");
const fileName = document.getElementById("import-name");
const invitation = fileName.textContent;
/** @type {File | null} */
let held = null;
// Set when the form changes while a preview is on its way, which would put the old choices back.
let overtaken = false;
// The box in which a Korean syllable is being composed. A new preview would break the syllable, so it waits.
/** @type {HTMLElement | null} */
let composing = null;

function refresh() {
  overtaken = true;
  if (held) htmx.trigger(form, "preview");
}
form.addEventListener("htmx:beforeSend", () => (overtaken = false));
form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  overtaken ||= composing === document.activeElement;
  detail.isError ||= Boolean(detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain"));
  detail.shouldSwap &&= !overtaken && !detail.isError;
});
form.addEventListener("compositionstart", ({ target }) => (composing = target));
form.addEventListener("compositionend", () => {
  composing = null;
  if (overtaken) refresh();
});
form.addEventListener("input", ({ target }) => {
  if (target.type === "text" && preview.contains(target) && form.matches(".htmx-request")) refresh();
});

/** @param {Child[]} content */
const refusal = (...content) => element("div", { className: "problems", role: "alert" }, ...content);

function holdInForm() {
  const transfer = new DataTransfer();
  if (held) transfer.items.add(held);
  picker.files = transfer.files;
}

/** @param {string} message */
function refuse(message) {
  held = null;
  preview.replaceChildren(refusal(message));
}

function startOver() {
  preview.replaceChildren();
  forgetCorrections();
}

export function forgetFile() {
  held = null;
  holdInForm();
  fileName.textContent = invitation;
  form.classList.remove("has-file");
  startOver();
  overtaken = true;
}

/** @param {import("./folders.js").Member[]} members */
async function take(members) {
  if (folderPicker) folderPicker.value = ""; // Or choosing the same folder again would not count as a change.
  if (!members.length) return holdInForm(); // The dialog was cancelled.
  const name = nameOf(members);
  // The same file, mended, keeps its corrections.
  if (name !== held?.name) startOver();
  fileName.textContent = name;
  const isFolder = members.every(({ path }) => path.startsWith(`${name}/`));
  form.dispatchEvent(new CustomEvent("file-taken", { detail: { folder: isFolder ? name : "" } }));
  form.classList.add("has-file");
  try {
    const [{ path, file }] = members;
    const upload = path === name ? { content: file, listing: "" } : await packed(members, picker.accept.split(","));
    if (upload.content.size > Number(form.dataset.mostBytes)) refuse(form.dataset.tooLarge);
    // A copy, so that saving the file again in Excel cannot change what is confirmed.
    else held = new File([await upload.content.arrayBuffer()], name);
    listing.value = upload.listing;
  } catch {
    refuse(form.dataset.unreadable);
  }
  holdInForm();
  refresh();
}

/** Makes new columns of the headers that nobody has decided on, or takes that back.
 * @param {HTMLElement} within @param {boolean} wanted */
function takeUnknown(within, wanted) {
  for (const select of within.querySelectorAll("select[name*=':map:']")) {
    if (wanted && "unknown" in select.dataset) select.value ||= "+";
    else if (!wanted && select.value === "+") select.value = "";
  }
}

form.addEventListener("change", ({ target }) => {
  if (target === picker || target === folderPicker) return take(chosenMembers(target.files));
  if ("changesNoPreview" in target.dataset) return;
  if (target.name === "new_columns") takeUnknown(preview, target.checked);
  if ("startsOver" in target.dataset) startOver();
  refresh();
});
form.addEventListener("corrected", refresh);

form.addEventListener("click", ({ target }) => {
  if (target.dataset.skip) {
    const rows = form.elements[`${target.dataset.table}:skip_rows`];
    if (rows) rows.value = [rows.value.trim(), target.dataset.skip].filter(Boolean).join(", ");
    else skipRows(target.dataset.table, target.dataset.skip);
    refresh();
  } else if ("offer" in target.dataset) {
    /** @type {Control} */ (document.getElementById(target.dataset.for)).value = target.dataset.offer;
    refresh();
  } else if ("keepUnknown" in target.dataset) {
    takeUnknown(target.closest("details"), true);
    refresh();
  }
});

// A request holds at most 1,000 fields, and most of these say nothing.
form.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  for (const [name, value] of [...formData]) {
    const unused = name.includes(":title:") && !formData.get(name.replace(":title:", ":map:"));
    if (unused || (name.includes(":") && value === "")) formData.delete(name);
  }
});

// The last preview no longer shows what the form holds, so it must not be confirmed. What was typed in it stays.
for (const failure of HTMX_FAILURES) {
  form.addEventListener(failure, ({ detail: { xhr } }) => {
    const cause = causeOfFailure(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText);
    const button = { className: "btn btn-sm", onclick: refresh };
    const again = held && element("button", { type: "button", ...button }, gettext("Read the file again"));
    for (const stale of preview.querySelectorAll("#import-failure, .import-confirm button")) stale.remove();
    preview.prepend(Object.assign(refusal(cause, " ", again), { id: "import-failure" }));
  });
}
document.body.addEventListener("access-restored", refresh);

for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dragging", name === "dragover");
    if (name === "drop") droppedMembers(event.dataTransfer).then(take, () => refuse(form.dataset.unreadable));
  });
}
