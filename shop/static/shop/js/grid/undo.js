// Undo and redo go through saved steps and unsaved ones in the order that the designer made them.
import { toast } from "../dom.js";
import { showRefusal } from "./dialogs.js";
import { enqueue, exchange, isChange, post, saving } from "./saving.js";
import { emit, sheet } from "./sheet.js";
import { steps } from "./steps.js";

export function undo(passing = 0) {
  const { entries } = steps;
  const takeBack = (/** @type {Step} */ step) => {
    exchange(step.put, step.took, job);
    steps.undone.push({ ...step, revision: sheet.revision, entries });
    if (step.put.length) toast(gettext("Undone: your last entry, which was not saved. Ctrl+Y brings it back."));
    else showBroughtBack();
  };
  /** @type {Errand} */
  const job = {
    async run() {
      const step = steps.done.at(-1);
      const answer = await savedStepSince(step, "undo/", { passing, after: step?.revision });
      if (answer.problems) offerToPass(answer.problems, passing);
      else if (answer.failure || answer.notice) toast(answer.failure?.message ?? answer.notice);
      else if (step) takeBack(steps.done.pop());
      else toast(gettext("You have nothing to undo."));
    },
    stuck: () => takeBack({ took: [], put: [saving.queue.slice(0, saving.queue.indexOf(job)).findLast(isChange)] }),
  };
  emit("entered");
  enqueue(job);
}

export function redo() {
  const { entries } = steps;
  const nextStep = () => {
    steps.undone = steps.undone.filter((step) => step.entries === entries);
    return steps.undone.at(-1);
  };
  const doAgain = (/** @type {Step} */ step) => {
    exchange(step.took, step.put, job);
    // What goes into the queue becomes a step when it is answered.
    if (step.put.every(({ problems }) => problems.length)) steps.done.push({ ...step, revision: sheet.revision });
    if (step.put.length) showBroughtBack();
    else showDiscarded();
  };
  /** @type {Errand} */
  const job = {
    async run() {
      const step = nextStep();
      const answer = await savedStepSince(step, "redo/", { after: step?.revision ?? steps.lastRecorded });
      if (answer.problems) showRefusal(answer.problems);
      else if (answer.failure || answer.notice) toast(answer.failure?.message ?? answer.notice);
      else if (step) doAgain(steps.undone.pop());
      else toast(gettext("You have nothing to redo."));
    },
    stuck: ({ message }) => (nextStep() ? doAgain(steps.undone.pop()) : toast(message)),
  };
  emit("entered");
  enqueue(job);
}

/** The server goes first with any step of its own that is later. It has none if the draft has not moved.
 * @param {Step} step @param {string} path @param {object} body @returns {Answer | Promise<Answer>} */
const savedStepSince = (step, path, body) => (step?.revision === sheet.revision ? {} : post(path, body));

/** @param {Problem[]} problems @param {number} passing */
async function offerToPass(problems, passing) {
  if ((await showRefusal(problems, { mayPass: true })) === "pass") undo(passing + 1);
}

function showBroughtBack() {
  toast(gettext("Your unsaved values are back."));
  emit("refused");
}

export const showDiscarded = () => toast(gettext("Discarded. Ctrl+Z brings your values back."));
