// The steps of undo that only this page knows, because their cells were never saved. The server knows the rest.
import { sheet } from "./sheet.js";

/** @type {{ done: Step[], undone: Step[], entries: number, lastRecorded: number }} */
export const steps = {
  done: [],
  undone: [],
  // How many things the designer has entered. An undone step can be redone only while this stays the same.
  entries: 0,
  // The revision at the last new step. As after any edit, what was undone before it cannot be redone.
  lastRecorded: 0,
};

/** @param {Change[]} took @param {Change[]} put */
export function recordStep(took, put) {
  steps.done.push({ took, put, revision: sheet.revision });
  steps.lastRecorded = sheet.revision;
}

/** Once changes are saved, the steps that led to them are one step, and the server's.
 * @param {Change[]} saved */
export function forgetSteps(saved) {
  const isUnsaved = (/** @type {Step} */ { took, put }) => ![...took, ...put].some((change) => saved.includes(change));
  [steps.done, steps.undone] = [steps.done.filter(isUnsaved), steps.undone.filter(isUnsaved)];
}
