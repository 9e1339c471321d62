// The steps of undo that only this page knows, because their cells were never saved. The server knows the rest.
import { sheet } from "./sheet.js";

// A step `took` some unsaved changes away and `put` others in their place. Its `revision` is the draft's when it was
// last done or undone, which gives its place among the saved steps.
export const steps = {
  done: [],
  undone: [],
  // How many things the designer has entered. An undone step can be redone only while this stays the same.
  entries: 0,
  // The revision at the last new step. As after any edit, what was undone before it cannot be redone.
  lastRecorded: 0,
};

export function recordStep(took, put) {
  steps.done.push({ took, put, revision: sheet.revision });
  steps.lastRecorded = sheet.revision;
}

/** Once changes are saved, the steps that led to them are one step, and the server's. */
export function forgetSteps(saved) {
  const isUnsaved = ({ took, put }) => ![...took, ...put].some((change) => saved.includes(change));
  [steps.done, steps.undone] = [steps.done.filter(isUnsaved), steps.undone.filter(isUnsaved)];
}
