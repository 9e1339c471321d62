// The column editor shows only the fields that the chosen type reads.
const form = document.getElementById("column-form");

/** @param {string} type */
function readBy(type) {
  const options = [...form.querySelectorAll("option[data-reads]")];
  return options.filter(({ value }) => !type || value === type).flatMap(({ dataset }) => dataset.reads.split(" "));
}

function showFields() {
  const { type, entry_type: entryType } = form.elements;
  const own = readBy(type.value);
  const reads = own.includes("entry_type") && entryType.value ? [...own, ...readBy(entryType.value)] : own;
  const readBySome = readBy("");
  for (const field of form.querySelectorAll("[data-field]")) {
    field.hidden = readBySome.includes(field.dataset.field) && !reads.includes(field.dataset.field);
  }
}

if (form) {
  form.addEventListener("change", showFields);
  addEventListener("pageshow", showFields);
  showFields();
  document.querySelector(".column-list [aria-current]")?.scrollIntoView({ block: "nearest" });
}
