// The grid's questions and refusals.
import { element } from "../dom.js";
import { asText, columnNamed, once, rowTitle, sheet } from "./sheet.js";

const MOST_LINES = 100;

/** @param {HTMLDialogElement} dialog */
async function show(dialog) {
  // Opening takes the focus, which would save a half-typed value.
  while (sheet.editing) await once("edit-ended");
  dialog.returnValue = "";
  dialog.showModal();
  if (dialog.hasAttribute("tabindex")) dialog.focus();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue;
}

/** "mine", "theirs", or "" when the designer has not chosen.
 * @param {Problem[]} conflicts @param {(uid: string, name: string) => TypedCell} cellOf */
export function askAboutConflicts(conflicts, cellOf) {
  const dialog = document.getElementById("conflict-dialog");
  const lines = conflicts.map(({ uid, column, current }) => {
    const { text, base } = cellOf(uid, column);
    const [seen, theirs] = [base.value, current].map((value) => asText(value, columnNamed(column)));
    const texts = [`${rowTitle(uid)} › ${columnNamed(column).label}`, seen, theirs, text];
    return element("tr", {}, ...texts.map((each) => element("td", { className: "prose" }, each || "—")));
  });
  dialog.querySelector("tbody").replaceChildren(...lines);
  return show(dialog);
}

/** "pass" when the designer wants to leave a refused undo and go on with the one before it.
 * @param {Problem[]} problems */
export function showRefusal(problems, { mayPass = false } = {}) {
  const dialog = document.getElementById("refusal-dialog");
  dialog.querySelector("[value=pass]").hidden = !mayPass;
  const lines = problems.slice(0, MOST_LINES).map(({ message }) => element("li", {}, message));
  dialog.querySelector("ul").replaceChildren(...lines, problems.length > MOST_LINES ? "…" : "");
  return show(dialog);
}
