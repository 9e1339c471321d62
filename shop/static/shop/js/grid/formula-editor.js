// Typing = in a cell opens the column's formula. The server works out the preview, and only what it showed is saved.
import { fill, toast } from "../dom.js";
import { drawBox } from "../formulas/box.js";
import { claimBlankRow } from "./arrangement.js";
import { config } from "./config.js";
import { cancelEditing, focusGrid, input, openCell } from "./editor.js";
import { enqueue, post, saveCells } from "./saving.js";
import { activeCell } from "./selection.js";
import { emit, on, sheet, shown } from "./sheet.js";
import { steps } from "./steps.js";

const PAUSE_MS = 400;
const dialog = document.getElementById("formula-dialog");
const form = document.getElementById("formula-form");
const box = form.querySelector("textarea");
const preview = document.getElementById("formula-preview");
const refusal = document.getElementById("formula-refusal");
const reason = document.getElementById("formula-reason");
const [save, remove, oneCell, asText, restore] = ["save", "remove", "one-cell", "as-text", "restore"].map((name) =>
  dialog.querySelector(`button[id="formula-${name}"]`),
);
/** @type {{ column: Column, uid: string, seen: string }} `seen` is the formula that it had. */
let opened = null;
/** @type {Record<string, string>} */
let previewed = {};
/** @type {Map<string, string>} By the column's id, what stood in the box when it was closed without saving. */
const leftUnsaved = new Map();
let isSaving = false;
let pauseTimer = 0;
/** @type {(() => void) | null} What a key that came before the preview will do once that is there. */
let awaiting = null;

const fields = () => Object.fromEntries([...new FormData(form)].map(([name, text]) => [name, String(text)]));
const isFresh = () => Object.entries(fields()).every(([name, text]) => (previewed[name] ?? "") === text);
const askForPreview = () => htmx.trigger(form, "opened");

/** What has been `typed` after the = takes the place of the column's formula.
 * @param {Column} [column] */
export function openFormula(column = activeCell()?.column, typed = "") {
  if (!column || !config.editable) return;
  if (config.hasViewpoint) return toast(gettext("A formula holds at all times. Change it in the usual data."));
  if (!column.computable) return toast(fill(gettext("%(column)s cannot have a formula."), { column: column.label }));
  opened = { column, uid: activeCell()?.uid ?? "", seen: column.formula ?? "" };
  form.elements.row.value = opened.uid;
  box.value = typed || opened.seen;
  restore.hidden = !leftUnsaved.has(column.id);
  reason.value = document.getElementById("grid-reason").value;
  [previewed, awaiting, refusal.hidden] = [{}, null, true];
  preview.replaceChildren();
  showColumn();
  dialog.showModal();
  drawBox(box);
  box.setSelectionRange(typed.length, box.value.length);
  box.focus();
  askForPreview();
}

function showColumn() {
  form.elements.column.value = opened.column.name;
  document.getElementById("formula-column").textContent = `ƒ ${opened.column.label}`;
  offerButtons();
}

function offerButtons() {
  const { sound, value, shown: result } = document.getElementById("formula-outcome")?.dataset ?? {};
  save.disabled = isSaving || !isFresh() || sound === undefined;
  remove.hidden = !opened.column.formula;
  asText.hidden = !opened.column.takesAnyText || !opened.uid;
  [oneCell.hidden, oneCell.disabled] = [value === undefined, !isFresh()];
  oneCell.textContent = fill(gettext("Only this cell: %(value)s"), { value: result || "—" });
}

/** It waits for its turn behind the cells that are being saved, and is a step for Ctrl+Z as they are.
 * @param {string} formula */
function saveFormula(formula) {
  if (isSaving) return;
  const body = { fields: { ...fields(), formula }, seen: opened.seen, reason: reason.value };
  /** @param {Answer} answer */
  function answered({ problems, failure, notice }) {
    const objection = failure?.message ?? problems?.map(({ message }) => message).join(" ");
    isSaving = false;
    if (problems?.[0].conflict) opened.seen = opened.column.formula ?? "";
    Object.assign(refusal, { hidden: !objection, textContent: objection });
    offerButtons();
    if (!objection) finish();
    else if (dialog.open) return box.focus();
    if (objection || notice) toast(objection || notice);
  }
  isSaving = true;
  offerButtons();
  steps.entries += 1;
  enqueue({ run: async () => answered(await post("formula/", body)), stuck: (failure) => answered({ failure }) });
  emit("entered");
}

/** @param {string} text */
function enterInCell(text) {
  const { uid, column } = opened;
  saveCells([{ uid: uid === shown.blankUid ? claimBlankRow() : uid, column, text }], reason.value);
  finish();
}

function finish() {
  leftUnsaved.delete(opened.column.id);
  box.value = "";
  dialog.close();
  focusGrid();
}

// In a column of text, a cell that is opened with F2 can start with = like any other.
input.addEventListener("input", () => {
  const [cell, text] = [openCell(), input.value];
  if (!cell?.column.computable || !/^[=＝]/.test(text) || (cell.opening !== null && cell.column.takesAnyText)) return;
  cancelEditing();
  openFormula(cell.column, text.slice(1));
});
document.addEventListener("click", ({ target }) => {
  const id = target.closest("[data-formula-of]")?.dataset.formulaOf;
  if (id) openFormula(sheet.columns.find((column) => column.id === id));
});

form.addEventListener("input", () => {
  awaiting = null;
  offerButtons();
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("htmx:configRequest", ({ detail }) => {
  // The table may have been renamed since the page was drawn.
  detail.path = `${config.url}formula/preview/`;
  if (detail.triggeringEvent?.type === "paused") detail.formData.set("whole", "1");
});
preview.addEventListener("htmx:afterSwap", ({ detail }) => {
  previewed = detail.requestConfig.parameters;
  clearTimeout(pauseTimer);
  if (preview.querySelector("[data-partial]"))
    pauseTimer = setTimeout(() => dialog.open && isFresh() && htmx.trigger(form, "paused"), PAUSE_MS);
  offerButtons();
  const [line, list] = [preview.querySelector("[aria-current]"), preview.querySelector(".scrolling")];
  if (line && line.offsetTop > list.clientHeight * 0.7) list.scrollTop = line.offsetTop - list.clientHeight / 2;
  if (awaiting && dialog.open) oncePreviewed(awaiting);
});
document.body.addEventListener("draft-changed", () => dialog.open && !isSaving && askForPreview());
on("columns", () => {
  if (!opened) return;
  opened.column = sheet.columns.find(({ id }) => id === opened.column.id) ?? opened.column;
  showColumn();
  if (dialog.open && !isSaving) askForPreview();
});

/** @param {() => void} action */
function oncePreviewed(action) {
  awaiting = isFresh() ? null : action;
  if (!awaiting) action();
}

/** Enter goes first to a new constant that has no value yet. */
function entered() {
  const waiting = [...preview.querySelectorAll("input")].find(({ value }) => !value.trim());
  waiting ? waiting.focus() : save.click();
}
dialog.addEventListener("formula-entered", () => oncePreviewed(entered));
dialog.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.altKey || event.target.matches("input"))) return;
    event.preventDefault();
    event.stopPropagation();
    oncePreviewed(event.altKey ? () => oneCell.hidden || oneCell.click() : entered);
  },
  { capture: true },
);
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  if (box.value.trim() && box.value !== opened.seen) leftUnsaved.set(opened.column.id, box.value);
  if (!document.querySelector("dialog[open]")) focusGrid();
});
restore.addEventListener("click", () => {
  restore.hidden = true;
  box.value = leftUnsaved.get(opened.column.id);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});
save.addEventListener("click", () => saveFormula(box.value));
remove.addEventListener("click", () => saveFormula(""));
oneCell.addEventListener("click", () => enterInCell(document.getElementById("formula-outcome").dataset.value));
asText.addEventListener("click", () => enterInCell(`=${box.value}`));
